"""Chooses what a case bundle holds: the case, and of its writers only what the case rests on."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from sigdesk.registry.archives import Rows
from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.chain import Link, Owner, next_link, now, user
from sigdesk.registry.encoding import digest, encode, row_digest
from sigdesk.registry.procedure import Event, EventKind
from sigdesk.registry.records import Reference
from sigdesk.registry.schema import SEALED, TABLES
from sigdesk.registry.seals import owner_of
from sigdesk.registry.store import Registry
from sigdesk.words import counted

WITHHELD = "The reason is withheld from the bundle."

Tables = dict[str, list[Any]]

_OF_CASE = [table for table in SEALED if owner_of(table, 1).case_id and table != "bench_notes"]
_NUMBERED = ("writers", "known_signatures", "cases", "items")


def needed(file: CaseFile, blind: bool) -> dict[int, list[Reference]]:
    """By writer id, the known signatures that a finding, an opinion or a worksheet rests on.

    A comparison that has not been made yet needs all that are in use. A blind bundle has none set aside.
    """
    ids = {known.id for one in file.examinations for known in (*one.basis.references, *one.basis.forgeries)}
    ids = ids.union(*(sheet.reference_ids for sheet in file.worksheets))
    as_they_stand = {writer_id for _, writer_id in set(file.pairs) - set(file.examined)}
    as_they_stand |= {one.writer_id for one in file.opinions if not one.stale}
    chosen = {}
    for writer_id, known in file.references.items():
        in_use = [one for one in known if not one.set_aside]
        if writer_id in as_they_stand or not any(one.id in ids for one in in_use):
            ids |= {one.id for one in in_use}
        chosen[writer_id] = [one for one in (in_use if blind else known) if one.id in ids]
    return chosen


def contents(file: CaseFile, blind: bool) -> list[str]:
    """A sentence for each thing that the bundle holds or leaves out."""
    sentences = [f"Case {file.case.details.number}, with its details and {counted(len(file.items), 'item')}."]
    sentences += [f"{item.label}: the whole of {item.scan.name}" for item in file.items]
    for writer_id, known in needed(file, blind).items():
        name = file.writers[writer_id].name
        sentences += [f"{one.label} of {name}: the whole of {one.scan.name}" for one in known]
        sentences += _left_out(file, writer_id, known)
    if blind:
        return [
            *sentences,
            "Left out: opinions, worksheets, findings, notes, arrows, reports and audit trail.",
        ]
    held = {
        "finding": file.examinations,
        "opinion": file.opinions,
        "worksheet": file.worksheets,
        "issued report": [report for report in file.reports if not report.draft],
    }
    return [
        *sentences,
        f"{', '.join(counted(len(records), noun) for noun, records in held.items())}, and the audit trail.",
        "Left out: bench notes, and the reasons for setting references aside.",
    ]


def bundle_rows(registry: Registry, case_id: int, blind: bool) -> Rows:
    """Call it, and iterate over the result, inside one `reading`. Every row has passed its seal."""
    file, seals, database = registry.case_file(case_id), registry.audit.seals, registry.database
    known = needed(file, blind)
    owned = {Owner(writer_id=key): _writer_rows(registry, key, chosen) for key, chosen in known.items()}
    owned[Owner()] = {"settings": seals.rows("settings", 0, "name = 'calibration'")}
    own = _blind_rows(registry, file) if blind else {table: seals.rows(table, case_id) for table in _OF_CASE}
    own["reveals"] = [row for row in own.get("reveals", ()) if row[2] in file.writers]
    if not blind:
        _keep_marks(file, known, own)
    owned[Owner(case_id)] = own
    tables: Tables = {"reference_sets": _trim_reference_sets(registry, own.get("findings", []))}
    tables |= {table: [row for rows in owned.values() for row in rows.get(table, ())] for table in SEALED}
    calibrations = {registry.calibrations.adopted(), *(row[4] for row in tables["findings"])} - {""}
    tables["calibrations"] = [(key, registry.calibrations.text(key)) for key in sorted(calibrations)]

    # A blind bundle starts a trail of its own, since even the number of entries would tell of the opinions.
    trail = [] if blind else list(_disclosed(registry, owned))
    cut = f"Case {file.case.details.number} was cut out as this {'blind ' * blind}bundle"
    for owner, rows in owned.items():
        notes = _left_out(file, owner.writer_id, known[owner.writer_id]) if owner.writer_id else []
        sealed = {f"{table}/{row[0]}": row_digest(row) for table in rows for row in rows[table]}
        last = trail[-1] if trail else Link(0, None, None, "", "", None)
        link = next_link(last.hash, owner, ". ".join([cut, *notes]), sealed, withholds=True, restates=True)
        trail.append(Link(last.number + 1, *link))
    tables["audit"] = trail
    sequences = dict(database.rows("SELECT * FROM sqlite_sequence"))
    sequences = {table: last for table, last in sequences.items() if table in _NUMBERED or not blind}
    tables["sqlite_sequence"] = list((sequences | {"audit": trail[-1].number}).items())

    files = {row[2] for table in ("items", "known_signatures", "reports") for row in tables[table]} - {None}
    query = "SELECT * FROM originals WHERE sha256 = ?"
    originals = chain.from_iterable(database.stream(query, fingerprint) for fingerprint in sorted(files))
    order = (table for table in (*TABLES, "sqlite_sequence") if table != "cache")
    return [(table, originals if table == "originals" else tables[table]) for table in order]


def _left_out(file: CaseFile, writer_id: int, chosen: list[Reference]) -> list[str]:
    others = (one for one in file.references[writer_id] if one not in chosen)
    labels = ", ".join(
        f"{one.label} ({'set aside' if one.set_aside else 'enrolled since'})" for one in others
    )
    return [f"Left out: {labels} of {file.writers[writer_id].name}."] if labels else []


def _writer_rows(registry: Registry, writer_id: int, chosen: list[Reference]) -> Tables:
    """A reason for setting a reference aside belongs to the writer, and may well name another case."""
    seals, by_id = registry.audit.seals, {one.id: one for one in chosen}
    rows = [
        (*row[:-1], encode(replace(one, set_aside=WITHHELD))) if one.set_aside else row
        for row in seals.rows("known_signatures", writer_id)
        if (one := by_id.get(row[0]))
    ]
    return {"writers": seals.rows("writers", writer_id), "known_signatures": rows}


def _blind_rows(registry: Registry, file: CaseFile) -> Tables:
    case = file.case
    details = replace(case.details, notes="", deviations="", examined_on="", opinion_first=True)
    [(_, number, _, *rest)] = registry.audit.seals.rows("cases", case.id)
    sent = Event(EventKind.SENT_FOR_REVIEW, now(), user(), sha256=registry.cases.origin(case.id))
    return {
        "cases": [(case.id, number, encode(details), *rest)],
        "items": [
            (one.id, case.id, one.scan.sha256, encode(replace(one, annotations=(), twins=())))
            for one in file.items
        ],
        "pairs": [(row_id, *pair) for row_id, pair in enumerate(file.pairs, 1)],
        "events": [(1, case.id, encode(sent))],
    }


def _keep_marks(file: CaseFile, known: dict[int, list[Reference]], own: Tables) -> None:
    """Without the references enrolled since, old work would read as current, so its mark is written in."""
    lacking = {
        writer_id
        for writer_id, chosen in known.items()
        if any(not one.set_aside and one not in chosen for one in file.references[writer_id])
    }
    for table, field, records in (
        ("findings", "outdated", file.examinations),
        ("opinions", "stale", file.versions),
    ):
        own[table] = [
            (*row[:-1], encode(json.loads(row[-1]) | {field: getattr(one, field)}))
            if row[2] in lacking
            else row
            for row, one in zip(own[table], records, strict=True)
        ]


def _trim_reference_sets(registry: Registry, findings: list[Any]) -> list[Any]:
    """The findings' sets of references without those set aside. Points `findings` at them, in place."""
    trimmed = {}
    for position, (finding_id, item_id, writer_id, key, *rest) in enumerate(findings):
        if key not in trimmed:
            [text] = registry.database.column("SELECT record FROM reference_sets WHERE sha256 = ?", key)
            text = encode([one for one in json.loads(text) if not one["set_aside"]])
            trimmed[key] = (digest(text), writer_id, text)
        findings[position] = (finding_id, item_id, writer_id, trimmed[key][0], *rest)
    return list(dict.fromkeys(trimmed.values()))


def _disclosed(registry: Registry, owned: dict[Owner, Tables]) -> Iterator[Link]:
    """The whole chain, so that it can be followed, with the words of other matters withheld.

    Of a writer's entries on known signatures, those stay that enrolled one in the bundle or left it as it is.
    """
    rows = (row for tables in owned.values() for row in tables.get("known_signatures", ()))
    held = {f"known_signatures/{row[0]}": row_digest(row) for row in rows}
    met: set[str] = set()
    for link in map(Link._make, registry.database.stream("SELECT * FROM audit")):
        is_disclosed = link.owner in owned and link.owner != Owner()
        if is_disclosed and link.writer_id and (entry := link.entry()):
            seals = {key: seal for key, seal in entry.seals.items() if key.startswith("known_signatures/")}
            is_disclosed = all(
                key in held and (key not in met or seal == held[key]) for key, seal in seals.items()
            )
            met |= seals.keys()
        yield link if is_disclosed else link._replace(text=None)
