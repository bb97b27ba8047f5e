import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from sigdesk.registry.checking import faults
from sigdesk.registry.records import Annotation, CaseDetails, Conclusion, Opinion, Provenance
from tests.desks import tamper


def test_the_chain_is_as_documented(desk, finding):
    link = ""
    with closing(sqlite3.connect(desk.database.path)) as database:
        for case_id, writer_id, entry in database.execute("SELECT case_id, writer_id, entry FROM audit"):
            digest = sha256(entry.encode()).hexdigest()
            link = sha256(f"{link} {case_id or 0} {writer_id or 0} {digest}".encode()).hexdigest()
    assert desk.audit.head().hash == link
    assert {"when", "who", "what"} <= json.loads(entry).keys()


def test_every_change_is_one_entry_and_repeating_it_is_none(desk, writer, case, finding):
    changes = [
        lambda: desk.writers.rename(writer.id, "B"),
        lambda: desk.references.describe(1, Provenance("1999")),
        lambda: desk.references.set_aside(1, "Faint"),
        lambda: desk.references.reinstate(1),
        lambda: desk.references.set_scale(1, 200),
        lambda: desk.cases.update(case.id, CaseDetails("2026-14", notes="Seen")),
        lambda: desk.items.annotate(finding.item_id, [Annotation((0, 0), (1, 1))]),
        lambda: desk.items.set_scale(finding.item_id, 200),
        lambda: desk.opinions.save(Opinion(finding.item_id, writer.id, Conclusion.PROBABLE)),
    ]
    for change in changes:
        before = len(desk.audit.entries(case.id))
        change()
        change()
        assert len(desk.audit.entries(case.id)) == before + 1
        assert faults(desk) == []


def test_a_case_s_trail_has_its_writers_and_nobody_else(desk, case, finding):
    desk.writers.add("Unrelated")
    desk.cases.add(CaseDetails("Unrelated"))
    trail = [entry.what for entry in desk.audit.entries(case.id)]
    assert trail == [entry.what for entry in desk.audit.entries()[:-2]]


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        (
            "UPDATE originals SET data = CAST(data || 'x' AS BLOB) WHERE rowid = 2",
            "genuine-1.png (writer Sample",
        ),
        ("UPDATE originals SET data = x'00' WHERE rowid = 4", "genuine-100.png (case 2026-14)"),
        ("DELETE FROM originals WHERE rowid = 1", "missing from originals"),
        ("UPDATE audit SET entry = replace(entry, 'R2', 'R9')", "entry 3 has been altered"),
        ("UPDATE audit SET entry = NULL WHERE number = 2", "entry 2 has been blanked"),
        ("UPDATE audit SET entry = NULL WHERE number = 8", "entry 8 has been blanked"),
        ("UPDATE audit SET case_id = NULL WHERE number = 7", "broken at entry 7"),
        ("DELETE FROM audit WHERE number = 3", "before entry 4"),
        ("DELETE FROM audit WHERE number = 8", "after entry 7"),
        ("UPDATE findings SET record = json_set(record, '$.finding.log10_lr', 9.0)", "finding 1 is not as"),
        ("DELETE FROM findings", "finding 1 is missing"),
        ("UPDATE reference_sets SET record = json_remove(record, '$[0]')", "references behind a finding"),
        ("UPDATE calibrations SET record = record || ' '", "is altered"),
        ("UPDATE writers SET name = 'Someone else'", "writer 1 is not as"),
        ("INSERT INTO writers VALUES (7, 'Smuggled', 0)", "writer 7 is not as"),
        ("UPDATE known_signatures SET role = 'set aside' WHERE id = 2", "reference 2 is not as"),
        ("UPDATE reference_sets SET record = x'00'", "Row 1 of reference_sets is damaged"),
        ("UPDATE audit SET case_id = x'00' WHERE number = 5", "Row 5 of audit is damaged"),
        ("CREATE TRIGGER t AFTER INSERT ON audit BEGIN SELECT 1; END", "not those of a SigDesk registry"),
    ],
)
def test_the_check_names_what_was_changed_behind_the_program_s_back(desk, finding, statement, named):
    desk.calibrations.adopt(None)
    assert faults(desk) == []
    tamper(desk.database.path, statement)
    assert named in "\n".join(faults(desk))
