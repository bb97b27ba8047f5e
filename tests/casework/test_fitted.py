import sigdesk
from sigdesk.casework import writers
from sigdesk.casework.desk import Desk
from sigdesk.evidence.model import Model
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
