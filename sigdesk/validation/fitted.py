"""Recognises the writers that the shipped models were fitted on, whatever their folders are now called."""

import json
from collections.abc import Collection, Iterable
from functools import cache

from sigdesk.package_data import data_path
from sigdesk.validation.corpora import Corpus, Split, Writer, split_of

FITTED_FILE = "fitted-writers.json"


def fingerprints(writer: Writer) -> list[str]:
    return sorted(scan.sha256[:10] for scan in writer.genuine)


def describe_fitted(writers: Iterable[Writer]) -> str:
    """The text of `FITTED_FILE`."""
    listed = {f"{writer.corpus}/{writer.name}": " ".join(fingerprints(writer)) for writer in writers}
    return json.dumps(listed, indent=0) + "\n"


@cache
def _splits() -> dict[str, Split]:
    """By "corpus/writer", and by the fingerprint of each of their genuine signatures."""
    listed = json.loads(data_path(FITTED_FILE).read_bytes())
    return {
        key: split_of(int(name.partition("/")[2]))
        for name, prints in listed.items()
        for key in (name, *prints.split())
    }


def split_for(corpus: Corpus, writer: Writer, calibrated_on: Collection[str] = ()) -> Split:
    """`test` for any writer that nothing was fitted on, and so for all of a laboratory's own.

    The owners' files of CEDAR and BHSig260 differ in bytes from the copies that were used, so they
    go by writer number. `calibrated_on` adds the fingerprints behind a laboratory's calibration.
    """
    keys = fingerprints(writer) + [f"{corpus.name.split()[0]}/{writer.name}"] * corpus.published
    for key in keys:
        if key in _splits():
            return _splits()[key]
    return "calibration" if any(key in calibrated_on for key in keys) else "test"
