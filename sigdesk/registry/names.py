"""Names that users give to writers and cases."""

import unicodedata

from sigdesk.errors import SigDeskError

LONGEST_NAME = 200


def tidy_name(name: str, what: str) -> str:
    """One spelling for names that look the same, so that a keyboard or a stray space makes no new writer."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name:
        raise SigDeskError(f"{what} cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise SigDeskError(f"{what} can be at most {LONGEST_NAME} characters long.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise SigDeskError(f"{what} cannot hold control characters: {name!r}.")
    return name


def same_person(a: str, b: str) -> bool:
    """Whether two names differ only in case, spacing and punctuation. An empty name is nobody's."""
    first, second = (
        "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())) for name in (a, b)
    )
    return bool(first) and first == second


def readable(file_name: str) -> str:
    """A file name can hold bytes that are not text, which neither a report nor a terminal can show."""
    return file_name.encode(errors="replace").decode()
