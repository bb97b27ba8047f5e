"""What holds for the whole registry: the laboratory's details, and its calibrations."""

from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from sigdesk.registry.cases import in_words
from sigdesk.registry.encoding import digest, encode
from sigdesk.registry.records import Laboratory
from sigdesk.registry.refusals import Altered
from sigdesk.registry.table import Table, changed_fields

if TYPE_CHECKING:
    from sigdesk.evidence.calibration import Calibration

T = TypeVar("T")


class Settings(Table):
    def get(self, name: str, default: T) -> T:
        return next(iter(self._records(type(default), "settings", 0, "name = ?", name)), default)

    def put(self, name: str, record: object, what: str) -> None:
        with self._database.writing():
            self._database.run("DELETE FROM settings WHERE name = ?", name)
            self._database.insert("settings", name, encode(record))
            self._audit.record(what)

    def laboratory(self) -> Laboratory:
        return self.get("laboratory", Laboratory())

    def set_laboratory(self, laboratory: Laboratory) -> None:
        with self._database.writing():
            if changes := changed_fields(self.laboratory(), laboratory):
                self.put("laboratory", laboratory, f"Changed the laboratory's {in_words(changes)}")


class Calibrations(Table):
    def current(self) -> "Calibration":
        """The laboratory's own if it has adopted one, else the one that ships."""
        from sigdesk.evidence.calibration import Calibration

        adopted = self.adopted()
        return self.get(adopted) if adopted else Calibration.shipped()

    def adopted(self) -> str:
        """The id of the laboratory's own, or an empty string."""
        return self._registry.settings.get("calibration", "")

    def get(self, calibration_id: str) -> "Calibration":
        from sigdesk.evidence.calibration import Calibration

        shipped = Calibration.shipped()
        return shipped if calibration_id == shipped.id else _parse_calibration(self.text(calibration_id))

    def text(self, calibration_id: str) -> str:
        texts = self._database.column("SELECT record FROM calibrations WHERE id = ?", calibration_id)
        if not texts or digest(str(texts[0]))[:12] != calibration_id:
            raise Altered(f"Calibration {calibration_id} is altered, or missing from the registry.")
        return str(texts[0])

    def keep(self, calibration: "Calibration") -> None:
        if not self._database.rows("SELECT 1 FROM calibrations WHERE id = ?", calibration.id):
            self._database.run(
                "INSERT INTO calibrations VALUES (?, ?)", calibration.id, calibration.to_json()
            )

    def adopt(self, calibration: "Calibration | None") -> None:
        """Uses this calibration from now on, or with None the one that ships. Findings keep their own."""
        with self._database.writing():
            if calibration:
                self.keep(calibration)
            self._registry.settings.put(
                "calibration",
                calibration.id if calibration else "",
                f"Adopted calibration {calibration.id}: {calibration.population}"
                if calibration
                else "Returned to the calibration that ships with SigDesk",
            )


@lru_cache(maxsize=4)
def _parse_calibration(text: str) -> "Calibration":
    from sigdesk.evidence.calibration import Calibration

    return Calibration.from_json(text)
