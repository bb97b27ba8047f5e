"""The tables of format 1, as SigDesk 0.2.0 made them. This file never changes."""

from sigdesk.registry.schema import statements

_TABLES = {
    "originals": "sha256 TEXT NOT NULL PRIMARY KEY, data BLOB NOT NULL",
    "writers": "id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, numbered INTEGER NOT NULL",
    "known_signatures": """
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        writer_id INTEGER NOT NULL REFERENCES writers ON DELETE CASCADE,
        sha256 TEXT NOT NULL REFERENCES originals,
        scan_key TEXT NOT NULL,
        role TEXT NOT NULL,
        record TEXT NOT NULL""",
    "cases": """
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        number TEXT NOT NULL UNIQUE,
        details TEXT NOT NULL,
        opened TEXT NOT NULL,
        draft INTEGER NOT NULL,
        numbered INTEGER NOT NULL""",
    "items": """
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
        sha256 TEXT NOT NULL REFERENCES originals,
        record TEXT NOT NULL""",
    "twins": """
        item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
        other_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
        PRIMARY KEY (item_id, other_id)""",
    "calibrations": "id TEXT NOT NULL PRIMARY KEY, adopted INTEGER NOT NULL, record TEXT NOT NULL",
    "reference_sets": """
        sha256 TEXT NOT NULL PRIMARY KEY,
        writer_id INTEGER NOT NULL REFERENCES writers,
        record TEXT NOT NULL""",
    "findings": """
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
        writer_id INTEGER NOT NULL REFERENCES writers,
        reference_set TEXT NOT NULL REFERENCES reference_sets,
        calibration_id TEXT NOT NULL REFERENCES calibrations,
        method TEXT NOT NULL,
        record TEXT NOT NULL""",
    "opinions": """
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
        writer_id INTEGER NOT NULL REFERENCES writers,
        record TEXT NOT NULL,
        UNIQUE (item_id, writer_id)""",
    "audit": """
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        case_id INTEGER,
        writer_id INTEGER,
        digest TEXT NOT NULL,
        hash TEXT NOT NULL,
        entry TEXT""",
    "cache": """
        scan_key TEXT NOT NULL,
        kind TEXT NOT NULL,
        version TEXT NOT NULL,
        sha256 TEXT NOT NULL REFERENCES originals ON DELETE CASCADE,
        crc INTEGER NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (scan_key, kind)""",
}

_INDEXES = {
    "known_signatures": ("writer_id, role", "sha256"),
    "items": ("case_id", "sha256"),
    "twins": ("other_id",),
    "reference_sets": ("writer_id",),
    "findings": ("item_id", "writer_id", "reference_set"),
    "opinions": ("writer_id",),
    "audit": ("case_id", "writer_id"),
    "cache": ("sha256",),
}

STATEMENTS = statements(_TABLES, _INDEXES)
