"""Records to JSON and back. Reading builds only the record asked for, and checks every type."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any, TypeVar

import msgspec

from sigdesk.errors import SigDeskError

T = TypeVar("T")

_ROW = json.JSONEncoder(separators=(",", ":"), default=repr)  # damage can leave bytes in any column


def encode(record: object) -> str:
    """Seals cover this text, so its spelling of keys, numbers and escapes must never change."""
    plain = msgspec.to_builtins(record, enc_hook=lambda scalar: scalar.item())  # numpy's scalars
    return json.dumps(plain, separators=(",", ":"), sort_keys=True, allow_nan=False)


def decode(kind: type[T], text: str, upgrade: Callable[[Any], Any] = lambda stored: stored) -> T:
    """`upgrade` brings the parsed JSON of an earlier format to today's shape."""
    with suppress(msgspec.MsgspecError, RecursionError, TypeError, ValueError):
        return msgspec.json.decode(text, type=kind)  # twice as fast, and enough for nearly every record
    try:
        # Python's parser, because msgspec's refuses the lone surrogates of undecodable file names.
        return msgspec.convert(upgrade(json.loads(text)), kind)
    except (msgspec.ValidationError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise SigDeskError("A record in the registry is damaged; check the registry.") from error


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def row_digest(row: Sequence[object]) -> str:
    """The seal of a table's row."""
    return digest(_ROW.encode(row))
