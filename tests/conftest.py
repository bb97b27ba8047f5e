"""What every test shares: generated signatures, the optional corpora, and isolation from the user's data."""

import os
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from PIL import Image

from sigdesk.scans.reading import signature_from_pixels
from sigdesk.simulate.pages.stock import generated_stock
from sigdesk.simulate.writers import SyntheticWriter

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Importing OpenCV points Qt at OpenCV's own plug-ins and fonts, which PySide6 cannot load.
os.environ.pop("QT_QPA_PLATFORM_PLUGIN_PATH", None)
os.environ.pop("QT_QPA_FONTDIR", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    max_examples=25,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def registry_folder(tmp_path_factory, monkeypatch):
    """A registry folder of this test's own, not yet created. Settings and logs are kept beside it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SIGDESK_REGISTRY", str(home / "registry"))
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
    return home / "registry"


@pytest.fixture(scope="session")
def corpora():
    folder = Path(os.environ.get("SIGDESK_CORPORA", Path(__file__).parents[2] / "shared" / "corpora"))
    if not folder.is_dir():
        pytest.skip("needs the research corpora of real signatures; set SIGDESK_CORPORA to their folder")
    return folder


class Samples:
    """One synthetic writer's signatures by sample number, each made once per test run. Do not alter them."""

    def __init__(self, seed, folder):
        self.writer = SyntheticWriter(seed)
        self.folder = folder
        self.file = cache(self._file)
        self.signature = cache(self._signature)

    def pixels(self, number, forged=False):
        return self.writer.imitation(number) if forged else self.writer.genuine(number)

    def files(self, count, forged=False):
        return [self.file(number, forged) for number in range(count)]

    def signatures(self, count, forged=False):
        return [self.signature(number, forged) for number in range(count)]

    def _file(self, number, forged=False):
        path = self.folder / f"{'imitation' if forged else 'genuine'}-{number}.png"
        Image.fromarray(self.pixels(number, forged)).save(path, dpi=(300, 300), compress_level=1)
        return path

    def _signature(self, number, forged=False):
        return signature_from_pixels(self.pixels(number, forged), f"sample {number}")


@pytest.fixture(scope="session")
def samples_of(tmp_path_factory):
    """`samples_of(seed)` is that synthetic writer's `Samples`."""
    return cache(lambda seed: Samples(seed, tmp_path_factory.mktemp(f"writer-{seed}-")))


@pytest.fixture(scope="session")
def samples(samples_of):
    return samples_of(1)


@pytest.fixture(scope="session")
def reference_files(samples):
    return samples.files(6)


@pytest.fixture(scope="session")
def genuine_file(samples):
    """By the writer of `reference_files`, and not one of them."""
    return samples.file(100)


@pytest.fixture(scope="session")
def imitation_file(samples):
    return samples.file(100, forged=True)


@pytest.fixture(scope="session")
def pages_of():
    """Each page's text, on one line, from the bytes of a PDF."""
    import pypdfium2

    def read(data):
        document = pypdfium2.PdfDocument(data)
        texts = [page.get_textpage().get_text_range() for page in document]
        document.close()
        return [" ".join(text.replace("\ufffe", "-").split()) for text in texts]

    return read


@pytest.fixture(scope="session")
def stock():
    """Generated material for the page simulator."""
    return generated_stock([5, 6], np.random.default_rng(0))
