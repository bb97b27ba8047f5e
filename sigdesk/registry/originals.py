"""Original files, byte for byte, and the rebuildable cache of what is computed from them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from zlib import crc32

from sigdesk.errors import SigDeskError
from sigdesk.registry.database import Database
from sigdesk.registry.encoding import decode, digest, encode
from sigdesk.registry.records import Scan


@lru_cache(maxsize=8192)
def scan_key(scan: Scan) -> str:
    scan = decode(Scan, encode(scan))  # as it will be read back: a rotation of 3 as 3.0
    edits = {name: value for name, value in vars(scan.edits).items() if value is not None}  # as in format 1
    return digest(encode((scan.sha256, scan.region, edits)))[:32]


class Originals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, data: bytes) -> None:
        """Bringing a file in again also mends a damaged copy of it."""
        fingerprint = sha256(data).hexdigest()
        with self._database.writing():
            if not self.is_sound(fingerprint):
                self._database.run(
                    "INSERT INTO originals VALUES (?1, ?2) ON CONFLICT (sha256) DO UPDATE SET data = ?2",
                    fingerprint,
                    data,
                )

    def read(self, fingerprint: str) -> bytes:
        data = b"".join(self._chunks(fingerprint))
        if sha256(data).hexdigest() != fingerprint:
            raise SigDeskError(self.describe_damage(fingerprint))
        return data

    def verify(self, fingerprint: str) -> None:
        if not self.is_sound(fingerprint):
            raise SigDeskError(self.describe_damage(fingerprint))

    def is_sound(self, fingerprint: str) -> bool:
        found = sha256()
        for chunk in self._chunks(fingerprint):
            found.update(chunk)
        return found.hexdigest() == fingerprint

    def describe_damage(self, fingerprint: str) -> str:
        names = self._database.column(
            """SELECT json_extract(record, '$.scan.name') || ' (writer ' || name || ')'
            FROM known_signatures JOIN writers ON writers.id = writer_id WHERE sha256 = ?1
            UNION SELECT json_extract(record, '$.scan.name') || ' (case ' || number || ')'
            FROM items JOIN cases ON cases.id = case_id WHERE sha256 = ?1
            UNION SELECT 'Report ' || json_extract(record, '$.identifier') FROM reports WHERE sha256 = ?1""",
            fingerprint,
        )
        if not names:
            return f"The original with SHA-256 {fingerprint} is damaged or no longer in the registry."
        return f"{', '.join(map(str, names))}: the stored original no longer matches its SHA-256."

    def erase_unused(self) -> None:
        self._database.run(
            "DELETE FROM reference_sets WHERE sha256 NOT IN (SELECT reference_set FROM findings)"
        )
        self._database.run(
            """DELETE FROM originals WHERE sha256 IN (SELECT sha256 FROM originals
            EXCEPT SELECT sha256 FROM known_signatures EXCEPT SELECT sha256 FROM items
            EXCEPT SELECT sha256 FROM reports)"""
        )

    def _chunks(self, fingerprint: str) -> Iterator[bytes]:
        with self._database.reading() as connection:
            for row in self._database.column("SELECT rowid FROM originals WHERE sha256 = ?", fingerprint):
                with connection.blobopen("originals", "data", row, readonly=True) as blob:
                    while chunk := blob.read(1 << 20):
                        yield chunk


class Cache:
    """Losing any of it costs only time. It goes when its original is erased, and is never backed up."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, scan: Scan, kind: str, version: str) -> bytes | None:
        query = "SELECT scan_key, crc, data FROM cache WHERE scan_key = ? AND kind = ? AND version = ?"
        rows = self._database.rows(query, scan_key(scan), kind, version)
        return next((data for key, crc, data in rows if _intact(key, crc, data)), None)

    def put(self, scan: Scan, kind: str, version: str, data: bytes) -> None:
        """Keeps nothing for a file that is not in the registry."""
        self._database.run(
            "INSERT OR REPLACE INTO cache SELECT ?, ?, ?, sha256, ?, ? FROM originals WHERE sha256 = ?",
            *(scan_key(scan), kind, version, _checksum(scan_key(scan), data), data, scan.sha256),
        )

    def offer(self, scan: Scan, kind: str, version: str, data: bytes) -> None:
        """As `put`, outside a change: a full or read-only registry can still be looked at."""
        with suppress(SigDeskError):
            self.put(scan, kind, version, data)

    def of_references(self, kind: str, version: str) -> Iterator[tuple[int, int, bytes | None]]:
        """(writer id, reference id, what is cached) for every reference in use."""
        with self._database.reading() as connection:
            for writer_id, reference_id, key, crc, data in connection.execute(
                """SELECT writer_id, id, known.scan_key, crc, data FROM known_signatures AS known
                LEFT JOIN cache ON cache.scan_key = known.scan_key AND kind = ? AND version = ?
                WHERE role = 'reference'""",
                (kind, version),
            ):
                yield writer_id, reference_id, data if _intact(key, crc, data) else None


def _checksum(key: str, data: bytes) -> int:
    """Covers the key too, so that one scan's ink cannot stand in for another's."""
    return crc32(data, crc32(str(key).encode()))


def _intact(key: str, crc: int, data: object) -> bool:
    return isinstance(data, bytes) and _checksum(key, data) == crc
