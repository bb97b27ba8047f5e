import numpy as np
import pytest
from PIL import Image

from sigdesk.scans.reading import signature_from_pixels
from sigdesk.validation.documents import main
from sigdesk.validation.letters import load_letters, overprinter, signers
from tests.paperwork import letter


@pytest.fixture(scope="module")
def folder(samples_of, tmp_path_factory):
    """Signer 001 is for training and 004 for testing; page 5 has both, and page 3 has none."""
    folder = tmp_path_factory.mktemp("corpora") / "letters"
    (folder / "pages").mkdir(parents=True)
    rows = ["page,writer,x,y,width,height"]
    for number, signed in {1: [1], 2: [4], 3: [], 5: [1, 4]}.items():
        pixels, boxes = letter(*(samples_of(signer).pixels(number) for signer in signed), lines=6)
        Image.fromarray(pixels > 190).save(folder / "pages" / f"{number:04}.tif", compression="group4")
        for signer, box in zip(signed, boxes, strict=True):
            rows.append(f"{number:04}.tif,{signer:03},{box.x},{box.y},{box.width},{box.height}")
    (folder / "boxes.csv").write_text("\n".join(rows))
    return folder


def test_a_page_with_a_held_out_signer_is_never_trained_on(folder):
    assert [page.split for page in load_letters(folder)] == ["training", "test", "calibration", "test"]
    assert {name: len(found) for name, found in signers(folder, "test").items()} == {"004": 2}


def test_overprinting_is_seeded_and_adds_print_that_cleaning_removes(folder, samples):
    overprint = overprinter(folder, "training")
    first, again = (overprint(samples.pixels(0), np.random.default_rng(3)) for _ in range(2))
    assert np.array_equal(first, again)
    assert set(np.unique(first)) == {0, 255}
    kept = signature_from_pixels(first)
    assert (kept.ink > 0.5).sum() * kept.to_page[0, 0] ** 2 < 0.9 * (first == 0).sum()


def test_the_command_counts_found_and_false_boxes(folder, capsys):
    main([str(folder.parent), "--only", "locating", "--only", "letters"])
    printed = capsys.readouterr().out
    assert "signatures found: 100.0% (2 of 2)" in printed
    assert "(0 on 2 pages)" in printed
    assert "own, possible-copy: 0.0% (0 of 2)" in printed
