"""The one way to what ships inside the package: models, calibration, fonts, templates."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path


def data_path(*parts: str) -> Path:
    return Path(str(files("sigdesk").joinpath("data", *parts)))


@cache
def data_digest(*names: str) -> str:
    """A short identifier of these files' contents, recorded with findings."""
    return sha256(b"".join(data_path(name).read_bytes() for name in names)).hexdigest()[:12]
