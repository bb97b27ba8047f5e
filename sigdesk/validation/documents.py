"""Measures work on real documents: python -m sigdesk.validation.documents CORPORA"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import get_args

import cv2
import numpy as np

from sigdesk.arrays import Pixels
from sigdesk.checks.copies import find_copy
from sigdesk.errors import SigDeskError
from sigdesk.evidence.model import Model, enroll
from sigdesk.findings.finding import Verdict
from sigdesk.scans.document import Document
from sigdesk.scans.ink import darkness, separate, to_grey, without_specks
from sigdesk.scans.page import Page
from sigdesk.simulate.mishaps import simulated
from sigdesk.simulate.pages.scenes import SCENES, cover_of
from sigdesk.simulate.pages.stock import generated_stock
from sigdesk.simulate.rescans import faxed
from sigdesk.validation.copies import REFERENCES, copy_trials
from sigdesk.validation.corpora import Scan, Split, load_corpora
from sigdesk.validation.examinations import altered
from sigdesk.validation.letters import load_letters, signers
from sigdesk.validation.locating import cheques, grids, locating, share, sheets
from sigdesk.validation.panels import shuffled

_SEED = 0


def letters(corpora: Path, split: Split) -> Iterator[str]:
    """Each signature against its signer's others, and one of each other signer's against the same."""
    signed = signers(corpora / "letters", split)
    own, others = [], []
    for signer, signatures in signed.items():
        for position, signature in enumerate(signatures if len(signatures) > 1 else []):
            model = enroll(signatures[:position] + signatures[position + 1 :])
            own.append(model.examine(signature))
            strangers = [theirs[position % len(theirs)] for name, theirs in signed.items() if name != signer]
            others += [model.examine(stranger) for stranger in strangers]
    boxes = sum(len(letter.signed_by(split)) for letter in load_letters(corpora / "letters"))
    yield f"{len(signed)} signers; boxes with no handwriting found: {boxes - sum(map(len, signed.values()))}"
    for verdict in Verdict:
        yield f"own, {verdict}: {share(finding.verdict is verdict for finding in own)}"
    accepted = (Verdict.SAME_WRITER, Verdict.POSSIBLE_COPY)
    yield f"others', accepted: {share(finding.verdict in accepted for finding in others)}"
    for name, findings in (("own", own), ("others'", others)):
        yield f"{name}, given no LR: {share(f.reason and f.copy_of is None for f in findings)}"
    pairs = [pair for signatures in signed.values() for pair in combinations(signatures, 2)]
    yield f"pairs of one signer's that superimpose: {share(find_copy(a, [b]) == 0 for a, b in pairs)}"


def copies(corpora: Path, split: Split) -> Iterator[str]:
    random = np.random.default_rng(_SEED)
    for corpus in load_corpora([corpora]):
        trials = [copy_trials(w.genuine, random) for w in corpus.split(split)]
        caught, alarms = (share(outcome for trial in trials for outcome in trial[n]) for n in (0, 1))
        yield f"{corpus.name}: copies caught {caught}, false alarms {alarms}"


def gates(corpora: Path, split: Split) -> Iterator[str]:
    """What cleaning and the gates do to clean crops, and whether cut genuine ones escape a wrong verdict."""
    random = np.random.default_rng(_SEED)
    for corpus in load_corpora([corpora]):
        stopped, lost, cut = [], [], []
        for writer in corpus.split(split):
            model = _model(writer.genuine[:REFERENCES])
            for scan in writer.genuine[REFERENCES:] + writer.forged:
                page = Document.open(scan.path).page()
                try:
                    stopped.append(model.examine(page.signature()).cause is not None)
                except SigDeskError:
                    stopped.append(True)
                cleaning = page.cleaning(page.whole)
                tones = cleaning.marks.tones * without_specks(cleaning.marks)
                lost.append(1 - tones @ cleaning.is_kept / tones.sum())
            parts = [_cut(_grey(scan), random) for scan in writer.genuine[REFERENCES:][:4]]
            cut += [_verdict(model, part) is Verdict.DIFFERENT_WRITER for part in parts]
        yield f"{corpus.name}: stopped {share(stopped)}"
        yield f"{corpus.name}: ink removed {np.mean(lost):.2%}; over 5% from {share(np.array(lost) > 0.05)}"
        yield f"{corpus.name}: cut genuine signatures called different-writer {share(cut)}"


def faxes(corpora: Path, split: Split) -> Iterator[str]:
    """Six genuine signatures and six forgeries of each writer, faxed, against eight ordinary references."""
    verdicts: dict[str, list[Verdict]] = {"genuine": [], "forged": []}
    for writer in (writer for corpus in load_corpora([corpora]) for writer in corpus.split(split)):
        genuine = shuffled(writer.genuine)
        model = _model(genuine[:8])
        for kind, scans in (("genuine", genuine[8:]), ("forged", shuffled(writer.forged))):
            verdicts[kind] += [_verdict(model, faxed(_grey(scan))) for scan in scans[:6]]
    yield from _decided(verdicts)


def mishaps(corpora: Path, split: Split) -> Iterator[str]:
    """Three genuine signatures of each writer, badly scanned or cropped, against eight references."""
    verdicts: dict[str, list[Verdict]] = defaultdict(list)
    for corpus in load_corpora([corpora]):
        writers = corpus.split(split)
        for position, writer in enumerate(writers):
            genuine = shuffled(writer.genuine)
            model = _model(genuine[:8])
            for name, change in simulated(_grey(writers[position - 1].genuine[0])).items():
                verdicts[name] += [_verdict(model, change(_grey(scan)).copy()) for scan in genuine[8:11]]
    yield from _decided(verdicts)


def scenes(corpora: Path, split: Split) -> Iterator[str]:
    """One genuine signature of each writer in each simulated scene, read with no region given."""
    random, verdicts = np.random.default_rng(_SEED), defaultdict(list)
    stock = generated_stock(range(1, 5), random)
    for writer in (writer for corpus in load_corpora([corpora]) for writer in corpus.split(split)[:8]):
        genuine = shuffled(writer.genuine)
        if len(genuine) > 8:
            model, cover = _model(genuine[:8]), cover_of(_grey(genuine[8]))
            verdicts["on plain paper"].append(_verdict(model, ~np.pad(cover, 20)))
            for name, scene in SCENES.items():
                verdict = _verdict(model, scene(cover, stock, random).pixels)
                verdicts[name].append(verdict)
                verdicts["all scenes"].append(verdict)
    yield from _decided(verdicts)


def _decided(verdicts: dict[str, list[Verdict]]) -> Iterator[str]:
    for name, given in verdicts.items():
        for verdict in (Verdict.SAME_WRITER, Verdict.DIFFERENT_WRITER):
            yield f"{name}, {verdict}: {share(each is verdict for each in given)}"


def _model(references: Sequence[Scan]) -> Model:
    """A crop that is taken for a page is enrolled whole, as an examiner would."""
    return enroll(filter(None, map(altered, references)))


def _verdict(model: Model, pixels: Pixels) -> Verdict:
    """A refusal counts as inconclusive."""
    try:
        return model.examine(Page(pixels).signature()).verdict
    except SigDeskError:
        return Verdict.INCONCLUSIVE


def _grey(scan: Scan) -> Pixels:
    return to_grey(Document.open(scan.path).page().pixels)


def _cut(grey: Pixels, random: np.random.Generator) -> Pixels:
    """Without 20–60% of the signature's width or height, on one side."""
    turns = int(random.integers(4))
    turned = np.ascontiguousarray(np.rot90(grey, turns))
    _, top, _, height = cv2.boundingRect((separate(darkness(turned)) > 0).view(np.uint8))
    return np.ascontiguousarray(np.rot90(turned[top + int(random.uniform(0.2, 0.6) * height) :], -turns))


MEASURES: dict[str, Callable[[Path, Split], Iterator[str]]] = {
    measure.__name__: measure
    for measure in (locating, sheets, cheques, grids, letters, scenes, copies, gates, faxes, mishaps)
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpora",
        type=Path,
        help="the folder that holds the corpora and `letters`; `conditions` lies beside it",
    )
    parser.add_argument("--only", choices=MEASURES, action="append", help="by default, every measure")
    parser.add_argument("--writers", choices=get_args(Split), default="test")
    options = parser.parse_args(arguments)
    for name in options.only or MEASURES:
        for line in MEASURES[name](options.corpora, options.writers):
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
