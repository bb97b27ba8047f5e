"""Every later version must pass these on the same files: never regenerate `format-1`.

Its signatures are synthetic and its figures made up, so that it depends on no model.
"""

import shutil
from pathlib import Path

import pytest

from sigdesk import Verdict
from sigdesk.casework import custody, export, fitted
from sigdesk.casework.desk import Desk
from sigdesk.casework.examination import examine_item
from sigdesk.casework.reproduction import reproduce
from sigdesk.registry.records import Acquisition, Annotation, Conclusion, Medium, Provenance, Timing, Writer
from sigdesk.scans.signature import Brush, Edits

FORMAT_1 = Path(__file__).with_name("format-1")


@pytest.fixture(params=["registry", "bundle"])
def old(request, tmp_path):
    if request.param == "registry":
        shutil.copy(FORMAT_1 / "registry.sqlite3", tmp_path)
    else:
        custody.restore(tmp_path, FORMAT_1 / "bundle")
    with Desk(tmp_path) as desk:
        yield desk


def test_everything_reads_as_it_was_written(old):
    assert custody.check(old) == []
    assert old.writers.all() == [Writer(1, "Sample writer Ä", references=2, forgeries=1)]
    known = old.references.of(1)
    assert [(one.label, one.set_aside) for one in known] == [
        ("R1", ""),
        ("R2", "Faint"),
        ("R3", ""),
        ("F4", ""),
    ]
    assert known[0].provenance == Provenance("2020-01-02", Acquisition.COLLECTED, Medium.ORIGINAL)
    assert old.cases.numbered("FORMAT-1").details.submitter == "Sample submitter"
    item = old.items.get(1)
    assert item.scan.edits == Edits((Brush(((20, 20), (30, 25)), 4),), rotation=2)
    assert (item.annotations, item.set_dpi, item.twins) == (
        (Annotation((100, 80), (60, 20), "Sample note"),),
        301,
        (2,),
    )
    [stored] = old.findings.of(1)
    assert (stored.finding.verdict, stored.finding.log10_lr, stored.outdated) == (
        Verdict.SAME_WRITER,
        1.5,
        "",
    )
    assert stored.basis.references == (known[0], known[2])
    assert old.calibrations.get(stored.finding.calibration_id).curve("strokes", 2).log10_lr(0.75) == 1.5
    [opinion] = old.opinions.of(1)
    assert (opinion.conclusion, opinion.reasons, opinion.stale) == (Conclusion.PROBABLE, "Sample reasons", "")
    assert (opinion.made, opinion.made_by, opinion.timing) == ("2027-01-02T15:34:24Z", "sample", Timing.AFTER)


def test_work_goes_on_under_today_s_model(old, pages_of):
    attempt = reproduce(old, 1)
    assert attempt.agrees is None
    assert all(version in attempt.message for version in ("0.0.0", "made-up-model", "made-up-cleaning"))
    assert "LR 31" in " ".join(pages_of(export.prepare_report(old, 1).pdf))
    assert len(fitted.deviation(old, old.findings.get(1)).counterparts) == 2
    assert reproduce(old, examine_item(old, 1, 1).id).agrees
    assert custody.check(old) == []
