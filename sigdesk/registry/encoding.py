"""Records to JSON and back. Reading builds only the record asked for, and checks every type."""

import json
from dataclasses import is_dataclass
from functools import cache
from hashlib import sha256
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from sigdesk.errors import SigDeskError

T = TypeVar("T")


def encode(record: object) -> str:
    return json.dumps(record, default=_plain, separators=(",", ":"), sort_keys=True, allow_nan=False)


def decode(kind: type[T], text: str) -> T:
    try:
        record: T = _build(kind, json.loads(text))
    except (ArithmeticError, AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise SigDeskError("A record in the registry is damaged; check the registry.") from error
    return record


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _plain(value: Any) -> object:
    return vars(value) if is_dataclass(value) else value.item()  # otherwise a numpy scalar


_fields = cache(get_type_hints)


def _build(kind: Any, value: Any) -> Any:
    if type(value) is kind:
        return value
    if isinstance(kind, UnionType):  # always `X | None`
        return None if value is None else _build(get_args(kind)[0], value)
    if get_origin(kind) is tuple:
        kinds = get_args(kind)
        kinds = kinds[:1] * len(value) if kinds[-1] is ... else kinds
        return tuple(_build(*pair) for pair in zip(kinds, value, strict=True))
    if get_origin(kind) is dict:
        return {name: _build(get_args(kind)[1], entry) for name, entry in value.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: _build(_fields(kind)[name], field) for name, field in value.items()})
    if (built := kind(value)) != value:  # an enumeration, or a whole number that stands for a float
        raise TypeError(f"expected {kind.__name__}")
    return built
