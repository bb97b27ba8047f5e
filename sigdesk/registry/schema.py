"""The registry's format, which docs/registry.md describes. A change needs a new version and a migration."""

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"SigD")

_ID = "id INTEGER PRIMARY KEY AUTOINCREMENT"
_OF_CASE = f"{_ID}, case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE"
_OF_ITEM = f"{_ID}, item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE"
_OF_PAIR = f"{_OF_ITEM}, writer_id INTEGER NOT NULL REFERENCES writers"
_RECORD = "record TEXT NOT NULL"

# Parents before children, the order in which rows can be copied.
TABLES = {
    "settings": f"{_ID}, name TEXT NOT NULL UNIQUE, {_RECORD}",
    "originals": "sha256 TEXT NOT NULL PRIMARY KEY, data BLOB NOT NULL",
    "writers": f"{_ID}, name TEXT NOT NULL UNIQUE, numbered INTEGER NOT NULL",
    "known_signatures": f"""{_ID}, writer_id INTEGER NOT NULL REFERENCES writers ON DELETE CASCADE,
        sha256 TEXT NOT NULL REFERENCES originals, scan_key TEXT NOT NULL, role TEXT NOT NULL, {_RECORD}""",
    "cases": f"""{_ID}, number TEXT NOT NULL UNIQUE, details TEXT NOT NULL, opened TEXT NOT NULL,
        draft INTEGER NOT NULL, numbered INTEGER NOT NULL""",
    "items": f"{_OF_CASE}, sha256 TEXT NOT NULL REFERENCES originals, {_RECORD}",
    "twins": f"{_OF_ITEM}, other_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE",
    "pairs": _OF_PAIR,
    "calibrations": f"id TEXT NOT NULL PRIMARY KEY, {_RECORD}",
    "reference_sets": f"""sha256 TEXT NOT NULL PRIMARY KEY,
        writer_id INTEGER NOT NULL REFERENCES writers, {_RECORD}""",
    "findings": f"""{_OF_PAIR}, reference_set TEXT NOT NULL REFERENCES reference_sets,
        calibration_id TEXT NOT NULL REFERENCES calibrations, method TEXT NOT NULL, {_RECORD}""",
    "opinions": f"{_OF_PAIR}, {_RECORD}",
    "reveals": f"{_OF_PAIR}, {_RECORD}",
    "resolutions": f"{_OF_PAIR}, {_RECORD}",
    "worksheets": f"{_OF_ITEM}, writer_id INTEGER REFERENCES writers, {_RECORD}",
    "groupings": f"{_OF_CASE}, {_RECORD}",
    "bench_notes": f"{_OF_CASE}, {_RECORD}",
    "events": f"{_OF_CASE}, {_RECORD}",
    "reports": f"{_OF_CASE}, sha256 TEXT REFERENCES originals, {_RECORD}",
    "audit": """number INTEGER PRIMARY KEY AUTOINCREMENT, case_id INTEGER, writer_id INTEGER,
        digest TEXT NOT NULL, hash TEXT NOT NULL, entry TEXT""",
    "cache": """scan_key TEXT NOT NULL, kind TEXT NOT NULL, version TEXT NOT NULL,
        sha256 TEXT NOT NULL REFERENCES originals ON DELETE CASCADE,
        crc INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (scan_key, kind)""",
}

PAIR_TABLES = ("pairs", "findings", "opinions", "reveals", "resolutions", "worksheets")
"""Those whose rows tie an item to a writer."""

_INDEXES = {
    "known_signatures": ("writer_id, role", "sha256"),
    "items": ("case_id", "sha256"),
    "twins": ("item_id", "other_id"),
    "reference_sets": ("writer_id",),
    **dict.fromkeys(PAIR_TABLES, ("item_id", "writer_id")),
    "findings": ("item_id", "writer_id", "reference_set"),
    **dict.fromkeys(("groupings", "bench_notes", "events", "reports"), ("case_id",)),
    "audit": ("case_id, writer_id", "writer_id"),
    "cache": ("sha256",),
}


def statements(tables: dict[str, str], indexes: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
    """The SQL that makes these tables and indexes, spelt as SQLite keeps it."""
    return (
        *(f"CREATE TABLE {name} ({' '.join(columns.split())})" for name, columns in tables.items()),
        *(
            f"CREATE INDEX {table}_by_{columns.split(',')[0]} ON {table} ({columns})"
            for table, keys in indexes.items()
            for columns in keys
        ),
    )


STATEMENTS = statements(TABLES, _INDEXES)

_IN_CASE = "case_id = ?"
_ON_ITEM = "item_id IN (SELECT id FROM items WHERE case_id = ?)"

SEALED = {
    "settings": ("setting", "? = 0"),
    "writers": ("writer", "id = ?"),
    "known_signatures": ("reference", "writer_id = ?"),
    "cases": ("case", "id = ?"),
    "items": ("questioned item", _IN_CASE),
    "twins": ("comparison of items", _ON_ITEM),
    "pairs": ("requested comparison", _ON_ITEM),
    "findings": ("finding", _ON_ITEM),
    "opinions": ("opinion", _ON_ITEM),
    "reveals": ("reveal", _ON_ITEM),
    "resolutions": ("resolution", _ON_ITEM),
    "worksheets": ("worksheet", _ON_ITEM),
    "groupings": ("grouping", _IN_CASE),
    "bench_notes": ("bench notes", _IN_CASE),
    "events": ("case event", _IN_CASE),
    "reports": ("report", _IN_CASE),
}
"""The tables whose rows the audit trail seals: what a row is called, and the SQL for one owner's rows.

The owner is a writer, a case, or for settings 0. The other tables are keyed by their content's SHA-256.
"""
