"""Every table, changed behind the program's back."""

from contextlib import suppress

import pytest

from sigdesk import SigDeskError
from sigdesk.casework import cases, closing, custody, grouping, items, opinions, review, writers
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Altered, Assessment, Feature, Observation, Worksheet
from sigdesk.registry.schema import SEALED, TABLES
from tests.desks import opine, store_finding, tamper


@pytest.fixture
def worked(suspects, tmp_path):
    """With a row in every table."""
    desk = suspects
    cases.edit_laboratory(desk, {"name": "Sample laboratory"})
    cases.save_bench_notes(desk, 1, "Private")
    items.compare_with(desk, [1], 2)
    store_finding(desk, 1, 1)
    opine(desk, 1, 1)
    opine(desk, 1, 1, "elimination", reviewer="R")
    review.resolve(desk, 1, [(1, 1)], "Agreed to differ")
    opinions.save_worksheet(desk, Worksheet(1, 1, (Observation(Feature.SLANT, Assessment.SIMILAR),)))
    grouping.regroup(desk, 1, [[1, 2]])
    desk.items.set_twins(1, {desk.items.get(2): [desk.items.get(1)]})
    closing.authorise(desk, 1, "Sample examiner")
    closing.export_pdf(desk, desk.case_file(1), "first", b"%PDF", tmp_path / "report.pdf")
    return desk


def read_everything(desk):
    file = cases.read(desk, 1)
    cases.laboratory(desk), cases.bench_notes(desk, 1), cases.trail(desk, 1)
    desk.calibrations.text(file.examinations[0].finding.calibration_id)
    for item in file.items:
        desk.originals.read(item.scan.sha256)


def work_on(desk):
    """Ordinary changes, between them to every sealed table, of which any may be refused."""
    yield lambda: cases.edit_laboratory(desk, {"address": "Here"})
    yield lambda: cases.edit_details(desk, 1, {"title": "New"})
    yield lambda: cases.save_bench_notes(desk, 1, "More")
    yield lambda: writers.rename(desk, 1, "C")
    yield lambda: writers.set_aside(desk, 1, "Faint")
    yield lambda: opine(desk, 1, 1, "indications")
    yield lambda: opinions.save_worksheet(desk, Worksheet(1, 1))
    yield lambda: grouping.regroup(desk, 1, [[2, 3]])
    yield lambda: items.remove(desk, 1)
    yield lambda: cases.delete(desk, 1)
    yield lambda: writers.delete(desk, 1)


CHANGES = {
    "writers": "name = 'Someone else'",
    "cases": "details = json_set(details, '$.examiner', 'Someone else')",
    "twins": "other_id = 3",
    "pairs": "writer_id = 1",
    "originals": "data = x'00'",
    "audit": "entry = replace(entry, 'Added', 'Found')",
}


@pytest.mark.parametrize("table", sorted(TABLES.keys() - {"cache"}))
def test_a_changed_row_is_never_shown_and_never_resealed(worked, table):
    read_everything(worked)
    assert custody.check(worked) == []
    rows = "rowid = 7" if table == "originals" else f"rowid = (SELECT min(rowid) FROM {table})"
    tamper(
        worked.database.path,
        f"UPDATE {table} SET {CHANGES.get(table, 'record = record || char(32)')} WHERE {rows}",
    )
    with pytest.raises(
        SigDeskError, match=SEALED[table][0] if table in SEALED else "altered|no longer matches"
    ):
        read_everything(worked)
    if table in SEALED:
        with Desk(worked.folder) as afresh:
            for change in work_on(afresh):
                with suppress(SigDeskError):
                    change()
    assert custody.check(worked)


@pytest.mark.parametrize("table", sorted(SEALED))
def test_a_deleted_row_is_missed(worked, table):
    tamper(worked.database.path, f"DELETE FROM {table} WHERE id = (SELECT min(id) FROM {table})")
    with pytest.raises(Altered, match=f"{SEALED[table][0]} 1 is missing"):
        read_everything(worked)


def test_an_earlier_version_of_a_row_cannot_be_put_back(worked):
    [earlier] = worked.database.column("SELECT details FROM cases")
    cases.edit_details(worked, 1, {"title": "New"})
    tamper(worked.database.path, "UPDATE cases SET details = ?", earlier)
    with pytest.raises(Altered, match="Case 1: The record of case 1"):
        cases.read(worked, 1)


def test_a_smuggled_opinion_is_refused(worked):
    tamper(worked.database.path, "INSERT INTO opinions SELECT NULL, 2, 1, record FROM opinions LIMIT 1")
    with pytest.raises(Altered, match="opinion 3"):
        cases.read(worked, 1)


def test_one_altered_case_or_writer_leaves_the_others_in_use(suspects, cli):
    cases.open_case(suspects, "2")
    tamper(
        suspects.database.path,
        "UPDATE cases SET details = json_set(details, '$.title', 'Planted') WHERE id = 1",
    )
    tamper(suspects.database.path, "UPDATE writers SET name = 'Planted' WHERE id = 1")
    for command, key, sound in (("cases", "number", "2"), ("writers", "name", "B")):
        printed = cli(command, "--json")
        assert (printed.status, [row[key] for row in printed.json]) == (1, [sound])
        assert "1 is not as the audit trail sealed it" in printed.err
    assert cli("edit-case", "2", "--title", "Still works").status == 0


def test_one_scan_s_cached_ink_cannot_stand_in_for_another_s(suspects):
    first, second = (suspects.items.get(item_id).scan for item_id in (1, 2))
    for scan, data in ((first, b"first"), (second, b"second")):
        suspects.cache.put(scan, "sample", "1", data)
    swap = "UPDATE cache SET (crc, data) = (SELECT crc, data FROM cache WHERE data = ?) WHERE kind = 'sample'"
    tamper(suspects.database.path, swap, b"first")
    assert [suspects.cache.get(scan, "sample", "1") for scan in (first, second)] == [b"first", None]


def test_the_list_of_cases_trusts_no_altered_closing(suspects):
    closing.close(suspects, cases.open_case(suspects, "2").id)
    assert [case.closed for case in cases.all_cases(suspects)] == [True, False]
    tamper(suspects.database.path, "UPDATE events SET record = replace(record, 'closed', 'reopened')")
    assert [bool(case.damage) for case in cases.all_cases(suspects)] == [True, False]
