"""What is said beside a verdict."""

import shutil
from html import escape
from pathlib import Path

from PIL import Image

from sigdesk.casework import cases
from sigdesk.casework.desk import Desk
from sigdesk.findings.wording import SUPERSEDED
from sigdesk.registry.database import FILE_NAME
from tests.gui.examiner import Examiner


def test_a_reference_that_did_not_count_is_marked_with_the_reason(bench, reference_files, tmp_path):
    with Image.open(reference_files[0]) as image:
        image.save(tmp_path / "again.jpg", quality=90)
    bench.drop(bench.page.references, tmp_path / "again.jpg")
    bench.press("Examine again")
    finding, score = bench.state.examination.finding, bench.go("Score")
    assert bench.page.references.strip.item(3).text() == "R4 · unused"
    assert score.usage.text() == " ".join(finding.usage(["R1", "R2", "R3", "R4"]))
    assert "R4" in score.usage.text()
    assert finding.rates
    assert all(escape(cell) in score.view.rates.text() for each in finding.rates for cell in each.cells)


def test_a_finding_of_the_first_release_is_marked_as_superseded(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "registry" / "format-1" / FILE_NAME, tmp_path)
    desk = Desk(tmp_path)
    examiner = Examiner(desk, cases.numbered(desk, "FORMAT-1").id)
    assert SUPERSEDED.sentence in examiner.page.banner.caution.text()
    assert examiner.page.questioned.strip.item(0).text().endswith("superseded")
    assert all("Superseded model" in " ".join(row) for row in examiner.go("Results").table.rows)
    examiner.press("Renew outdated findings")
    assert [each.finding.superseded for each in examiner.state.file.examinations] == [True, False]
    assert not examiner.state.examination.finding.superseded
    examiner.close()
