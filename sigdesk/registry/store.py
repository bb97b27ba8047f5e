"""A registry folder, opened."""

from os import PathLike
from pathlib import Path
from typing import Self

from sigdesk.registry.audit import Audit
from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.cases import Cases
from sigdesk.registry.database import Database
from sigdesk.registry.events import Events, Reports
from sigdesk.registry.findings import Findings
from sigdesk.registry.items import Items
from sigdesk.registry.opening import open_folder
from sigdesk.registry.opinions import Opinions
from sigdesk.registry.originals import Cache, Originals
from sigdesk.registry.schema import TABLES
from sigdesk.registry.settings import Calibrations, Settings
from sigdesk.registry.worksheets import Reveals, Worksheets
from sigdesk.registry.writers import References, Writers


class Registry:
    """Safe to share between threads, and to open from several programs at once."""

    def __init__(self, place: str | PathLike[str] | Database, *, create: bool = True) -> None:
        self.database = database = place if isinstance(place, Database) else open_folder(Path(place), create)
        self.folder, self.read_only = database.folder, database.read_only
        self.audit = Audit(database)
        self.originals = Originals(database)
        self.cache = Cache(database)
        self.settings = Settings(self)
        self.calibrations = Calibrations(self)
        self.writers = Writers(self)
        self.references = References(self)
        self.cases = Cases(self)
        self.items = Items(self)
        self.findings = Findings(self)
        self.opinions = Opinions(self)
        self.worksheets = Worksheets(self)
        self.reveals = Reveals(self)
        self.events = Events(self)
        self.reports = Reports(self)

    def case_file(self, case_id: int) -> CaseFile:
        """The whole case at one moment, with every seal verified."""
        with self.database.reading():
            case, items = self.cases.get(case_id), self.items.of(case_id)
            examinations = self.findings.of(case_id, items)
            versions, sheets = self.opinions.versions(case_id, items), self.worksheets.of(case_id)
            pairs = set(self.items.requested(case_id))
            for records in (examinations, versions, sheets):
                pairs |= {(one.item_id, one.writer_id) for one in records if one.writer_id}
            writers = {key: self.writers.get(key) for key in sorted({writer_id for _, writer_id in pairs})}
            return CaseFile(
                case=case,
                items=items,
                writers=writers,
                references={writer_id: self.references.of(writer_id) for writer_id in writers},
                pairs=sorted(pairs),
                examinations=examinations,
                versions=versions,
                worksheets=sheets,
                reveals=self.reveals.of(case_id),
                resolutions=self.opinions.resolutions(case_id),
                grouping=self.cases.grouping(case_id),
                events=self.events.of(case_id),
                reports=self.reports.of(case_id),
                revision=self.revision(),
            )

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
