"""An open registry, with what one run of the program keeps in memory about it."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from os import PathLike
from threading import Lock
from typing import TYPE_CHECKING, Generic, TypeVar

from sigdesk.registry.database import Database
from sigdesk.registry.store import Registry

if TYPE_CHECKING:
    from sigdesk.checks.outline import Outline
    from sigdesk.evidence.model import Model
    from sigdesk.scans.signature import Signature

T = TypeVar("T")


class Recent(Generic[T]):
    """The values last asked for. Two threads may build the same one; neither waits for the other."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, T] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        return self.put(key, self._values.get(key) or build())

    def put(self, key: Hashable, value: T) -> T:
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > self._size:
                self._values.popitem(last=False)
        return value


class Desk(Registry):
    def __init__(self, place: str | PathLike[str] | Database, password: str | None = None) -> None:
        super().__init__(place)
        self._password = password
        self.passwords: dict[str, str] = {}
        """Of encrypted originals, by SHA-256. They are never stored."""
        self.signatures: Recent[Signature] = Recent(64)
        self.models: Recent[Model] = Recent(6)
        self.outlines: Recent[Outline] = Recent(1000)

    def password_for(self, sha256: str) -> str | None:
        return self.passwords.get(sha256, self._password)
