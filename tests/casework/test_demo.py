from sigdesk.casework.demo import create_demo
from sigdesk.casework.desk import Desk
from sigdesk.casework.export import prepare_report


def test_the_sample_case_is_what_its_notes_say(tmp_path, pages_of):
    number = create_demo(tmp_path)
    with Desk(tmp_path) as desk:
        case = desk.cases.numbered(number)
        findings = desk.findings.of(case.id)
        verdicts = [each.finding.verdict for each in findings]
        assert verdicts == ["same-writer", "different-writer", "possible-copy", "same-writer"]
        assert findings[2].copied_reference.label == "R3"

        desk.items.remove(findings[1].item_id)
        first = pages_of(prepare_report(desk, case.id).pdf)[0]
    assert "Synthetic signatures" in first
    assert "Removed from the case: Q2." in first
