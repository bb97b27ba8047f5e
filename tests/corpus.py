"""Small corpora of generated signatures, for the validation lab's tests."""

from PIL import Image

from sigdesk.simulate.writers import Pen, SyntheticWriter


def write_corpus(folder, writers, genuine=6, forged=5):
    for number in range(1, writers + 1):
        writer = SyntheticWriter(500 + number)
        for kind, count, sign in (("genuine", genuine, writer.genuine), ("forged", forged, writer.imitation)):
            home = folder / f"{number:03}" / kind
            home.mkdir(parents=True)
            for sample in range(count):
                Image.fromarray(sign(sample, Pen(dpi=200))).save(home / f"{sample:02}.png", compress_level=1)
    return folder
