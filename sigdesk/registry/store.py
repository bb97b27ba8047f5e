"""A registry folder, opened."""

from os import PathLike
from pathlib import Path
from typing import Self

from sigdesk.registry.audit import Audit
from sigdesk.registry.cases import Cases, Items, Opinions
from sigdesk.registry.database import Database
from sigdesk.registry.findings import Calibrations, Findings
from sigdesk.registry.originals import Cache, Originals
from sigdesk.registry.schema import TABLES
from sigdesk.registry.writers import References, Writers


class Registry:
    """Safe to share between threads, and to open from several programs at once."""

    def __init__(self, place: str | PathLike[str] | Database) -> None:
        self.database = database = place if isinstance(place, Database) else Database.in_folder(Path(place))
        self.folder = database.path.parent
        self.audit = Audit(database)
        self.originals = Originals(database)
        self.cache = Cache(database)
        self.writers = Writers(database)
        self.references = References(database)
        self.cases = Cases(database)
        self.items = Items(database)
        self.opinions = Opinions(database)
        self.findings = Findings(database)
        self.calibrations = Calibrations(database)

    def revision(self) -> int:
        """Grows with every change, whichever program made it."""
        return int(self.database.column("SELECT coalesce(max(number), 0) FROM audit")[0])

    def is_empty(self) -> bool:
        """Whether it has never held anything, so that an archive may be restored into it."""
        return not any(self.database.rows(f"SELECT 1 FROM {table} LIMIT 1") for table in TABLES)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
