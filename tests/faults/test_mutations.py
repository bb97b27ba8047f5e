"""Seeded damage to every accepted file format, and to backups: a result or a SigDeskError, nothing else."""

import io
import math
import os
import random
import shutil
from pathlib import Path

import pytest
from PIL import Image

from sigdesk import SigDeskError
from sigdesk.casework import custody
from sigdesk.casework.desk import Desk
from sigdesk.casework.examination import examine
from sigdesk.casework.intake import Incoming
from tests.desks import reseal

ROUNDS = int(os.environ.get("SIGDESK_MUTATIONS", "10"))

FORMATS = {
    "grey.png": ("L", {}),
    "deep.png": ("I;16", {}),
    "clear.png": ("RGBA", {}),
    "colour.jpg": ("RGB", {}),
    "print.jpg": ("CMYK", {"progressive": True}),
    "fax.tif": ("1", {"compression": "group4", "dpi": (204, 98)}),
    "colour.tif": ("RGB", {"compression": "tiff_lzw"}),
    "palette.bmp": ("P", {}),
    "palette.gif": ("P", {}),
    "colour.webp": ("RGB", {}),
    "scan.pdf": ("L", {"resolution": 200}),
}


def mutations(data, seed):
    chance = random.Random(seed)
    for _ in range(ROUNDS):
        changed = bytearray(data)
        for _ in range(chance.choice([1, 1, 2, 8])):
            # Headers and directories lie at the two ends.
            near = chance.randrange(min(200, len(data)))
            at = chance.choice([near, len(data) - 1 - near, chance.randrange(len(data))])
            changed[at : at + chance.choice([0, 1, 1, 1, 4])] = chance.choice(
                [b"\0", b"\xff", chance.randbytes(1)]
            )
        yield bytes(changed[: chance.randrange(len(data))] if chance.random() < 0.15 else changed)


@pytest.mark.parametrize("name", FORMATS)
def test_a_mutated_scan(desk, writer, case, samples, name):
    mode, options = FORMATS[name]
    image = Image.fromarray(samples.pixels(100)).convert(mode, dither=Image.Dither.NONE)
    image.save(file := io.BytesIO(), Image.registered_extensions()[Path(name).suffix], **options)
    survive(desk, writer, case, name, file.getvalue())


def test_a_mutated_heic(desk, writer, case):
    photo = Path(__file__).parents[1] / "scans" / "data" / "synthetic.heic"
    survive(desk, writer, case, photo.name, photo.read_bytes())


def survive(desk, writer, case, name, data):
    files = [Incoming(Path(name), content) for content in (data, *mutations(data, name))]
    sound, *outcomes = examine(desk, writer.id, files, case.id)
    assert sound.error is None
    for outcome in outcomes:
        assert name in str(outcome.error) or math.isfinite(outcome.examination.finding.log10_lr)
    assert custody.check(desk) == []


def test_a_mutated_backup_is_always_refused(desk, finding, tmp_path):
    custody.backup(desk, backup := tmp_path / "backup")
    sound = backup.read_bytes()
    for data in {*mutations(sound, 0), b""} - {sound}:
        backup.write_bytes(data)
        with pytest.raises(SigDeskError, match="backup: "):
            custody.restore(tmp_path / "new", backup)
    assert list(tmp_path.iterdir()) == [backup]


def test_a_mutated_backup_with_a_fresh_checksum_is_refused_or_whole(desk, case, finding, tmp_path):
    custody.backup(desk, backup := tmp_path / "backup")
    sound, chance = backup.read_bytes(), random.Random(1)

    def mutate():
        data = bytearray(backup.read_bytes())
        page = 4096 * chance.randrange(36)  # the schema and the small tables, filled from each page's end
        data[page + chance.choice([chance.randrange(110), 4095 - chance.randrange(300)])] = chance.randrange(
            256
        )
        backup.write_bytes(data)

    for trial in range(5 * ROUNDS):
        backup.write_bytes(sound)
        reseal(backup, mutate)
        with Desk(tmp_path / str(trial)) as new:
            try:
                custody.restore(new, backup)
            except SigDeskError:
                assert new.is_empty()
            else:
                assert (custody.check(new), new.findings.of(case.id)) == ([], [finding])
        shutil.rmtree(new.folder)
