"""The log of unexpected exceptions. It says where in the program each arose, and nothing about the case."""

import logging
import platform
import traceback
from collections.abc import Iterator
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from platformdirs import user_log_path

from sigdesk import __version__

MOST_BYTES = 500_000


def log_path() -> Path:
    return user_log_path("SigDesk", appauthor=False) / "sigdesk.log"


def log_exception(error: BaseException) -> str:
    """Returns a sentence for the user. Never raises: the fault may well be a full disk."""
    heading = f"SigDesk {__version__}, Python {platform.python_version()}, {platform.platform()}"
    record = logging.makeLogRecord({"msg": "\n".join([heading, *_trace(error)])})
    sentence = f"SigDesk met an unexpected {type(error).__name__}; everything reported as saved is safe."
    with suppress(OSError):
        log_path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(
            RotatingFileHandler(log_path(), maxBytes=MOST_BYTES, backupCount=2, encoding="utf-8")
        ) as log:
            log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            log.emit(record)
        sentence += f" Where it arose is in {log_path()}, which holds no names or images."
    return sentence


def _trace(error: BaseException | None) -> Iterator[str]:
    """Messages quote names and files, and paths name the account, so only types and modules are kept."""
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield f"{type(error).__module__}.{type(error).__qualname__}"
        for frame, line in traceback.walk_tb(error.__traceback__):
            yield f"  {frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_qualname}"
        error = error.__cause__ or error.__context__
