from PIL import Image

import sigdesk
from sigdesk.casework import writers
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.evidence.model import Model
from sigdesk.findings.usage import WhyUnused
from sigdesk.methods.strokes.verifier import COMPARED
from tests.desks import examined


def test_what_enrolling_found_serves_later_runs_until_the_references_change(
    suspects, samples, genuine_file, monkeypatch
):
    writer, expected = suspects.writers.get(1), sigdesk.enroll(samples.files(3))
    scores, finding = tuple(expected.reference_scores()), expected.examine(genuine_file)
    monkeypatch.setattr(Model, "reference_scores", lambda self: [9.0])
    with Desk(suspects.folder) as later:
        found = examined(later, writer, genuine_file)
        assert (found.reference_scores, found.finding) == (scores, finding)
        writers.set_aside(later, 2, "Faint")
        assert examined(later, writer, genuine_file).reference_scores == (9.0,)


def test_a_later_run_with_many_references_gives_the_finding_of_a_fresh_fit(
    desk, samples, genuine_file, tmp_path
):
    with Image.open(samples.file(0)) as image:
        image.save(tmp_path / "again.jpg", quality=90)
    files = [*samples.files(COMPARED + 2), tmp_path / "again.jpg"]
    writer, expected = enroll(desk, "A", files).writer, sigdesk.enroll(files).examine(genuine_file)
    assert {each.why for each in expected.unused} >= {WhyUnused.COPY, WhyUnused.REPRESENTED}
    with Desk(desk.folder) as later:
        assert examined(later, writer, genuine_file).finding == expected
