"""An open registry, with what one run of the program keeps in memory about it."""

from collections.abc import Callable, Hashable
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from cachetools import LRUCache

from sigdesk.registry.database import Database
from sigdesk.registry.opening import holds_registry, open_nothing
from sigdesk.registry.store import Registry

if TYPE_CHECKING:
    from sigdesk.evidence.model import Model
    from sigdesk.scans.signature import Signature

__all__ = ["Desk", "Recent", "holds_registry"]

T = TypeVar("T")


class Recent(Generic[T]):
    """The values last asked for. Two threads may build the same one; neither waits for the other."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[Hashable, T] = LRUCache(size)
        self._lock = Lock()

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        with self._lock:
            if key in self._values:
                return self._values[key]
        return self.put(key, build())

    def put(self, key: Hashable, value: T) -> T:
        with self._lock:
            self._values[key] = value
        return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()


class Desk(Registry):
    """The window and the command line hand it to the use cases, and never reach into its stores."""

    def __init__(
        self, place: str | PathLike[str] | Database, password: str | None = None, *, create: bool = True
    ) -> None:
        super().__init__(place, create=create)
        self._password = password
        self.passwords: dict[str, str] = {}
        """Of encrypted originals, by SHA-256. They are never stored."""
        self.signatures: Recent[Signature] = Recent(64)
        self.models: Recent[Model] = Recent(6)

    @classmethod
    def unmade(cls, folder: Path) -> Self:
        """Reads as empty, for a folder where no registry has been made yet. It creates nothing there."""
        return cls(open_nothing(folder))

    def release(self) -> None:
        """Lets go of the signatures and models held in memory. They are read again when next needed."""
        self.models.clear()
        self.signatures.clear()

    def password_for(self, sha256: str) -> str | None:
        return self.passwords.get(sha256, self._password)
