from sigdesk.casework import cases, custody
from sigdesk.casework.demo import create_demo
from sigdesk.casework.desk import Desk
from sigdesk.casework.export import prepare_report
from sigdesk.casework.overview import overview


def test_the_sample_case_is_what_its_notes_say(tmp_path, pages_of):
    number = create_demo(tmp_path)
    with Desk(tmp_path) as desk:
        file = cases.read(desk, cases.numbered(desk, number).id)
        genuine, imitation, copy, agreement = file.examinations
        assert min(genuine.finding.log10_lr, agreement.finding.log10_lr) > 0 >= imitation.finding.log10_lr
        assert copy.copied_reference.label == "R3"
        assert [cell.wanting for cell in overview(file).values()] == [[], [], ["unreviewed"], []]
        assert (file.concerns, len(file.disagreements), custody.check(desk)) == ([], 1, [])

        desk.items.remove(imitation.item_id)
        text = " ".join(pages_of(prepare_report(desk, file.case.id, short=True).pdf))
    assert "Synthetic signatures" in text
    assert "Removed from the case: Q2." in text
