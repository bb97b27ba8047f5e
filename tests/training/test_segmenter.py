import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from sigdesk.scans.clean.glance import GLANCER, odds_of_clean, thumbnail
from sigdesk.scans.ink import darkness
from sigdesk.scans.segmenter import CELL, DISTANCE_UNIT, MODEL, SHIPPED, View, brought_out
from sigdesk.simulate.pages.sheet import Layer, Sheet
from sigdesk.training.segmenter.answers import glanced, window
from sigdesk.training.segmenter.windows import Lesson, Windows


@pytest.fixture
def sheet():
    """An outline for a signature, with 732 pixels, a rule through it, and a note."""
    sheet = Sheet.of(np.full((96, 160, 3), 250, np.uint8))
    outline = np.pad(np.zeros((42, 74), np.uint8), 3, constant_values=255)
    sheet.lay(outline, 40, 24, (0, 0, 0), Layer.SIGNATURE)
    sheet.lay(np.full((3, 160), 255, np.uint8), 0, 50, (0, 0, 0), Layer.PRINT)
    sheet.lay(np.full((3, 20), 255, np.uint8), 130, 80, (0, 0, 0), Layer.NOTE)
    return sheet


def test_lessons_are_seeded(stock):
    first, again = (Windows(stock, np.random.default_rng(0)).lesson(50_000) for _ in range(2))
    for batches in zip(first, again, strict=True):
        assert all(map(np.array_equal, *batches))


def test_the_cells_in_a_signature_s_core_point_to_its_box(sheet):
    cells = window(sheet, (96, 160), 0, False, np.random.default_rng(0)).cells
    rows, columns = np.nonzero(cells[0])
    sides = (np.stack([columns, rows] * 2, 1) + 0.5) * CELL
    sides += cells[2:6, rows, columns].T * DISTANCE_UNIT * (-1, -1, 1, 1)
    assert np.unique(sides, axis=0).tolist() == [[40, 24, 120, 72]]


def test_the_pixels_hold_the_answers_for_what_was_laid_on_the_sheet(sheet):
    torch = pytest.importorskip("torch")
    from sigdesk.training.segmenter.losses import pixel_answers

    image = window(sheet, (96, 160), 0, False, np.random.default_rng(0)).image
    dark, layers = torch.from_numpy(image).permute(2, 0, 1)[None].float().split(3, 1)
    (wanted,), (weights,) = pixel_answers(brought_out(dark), layers, torch.ones(1))
    answers = {(25, 80): [1, 0, 1], (51, 41): [1, 1, 1], (81, 140): [1, 0, 0]}
    assert {place: wanted[:, *place].tolist() for place in answers} == answers
    assert wanted[:2, 51, 10].tolist() == [0, 1]
    assert not weights[:, 5, 5].any()


def test_a_thumbnail_knows_what_share_of_its_ink_is_foreign(sheet):
    rule, note, crossings = 3 * 160, 3 * 20, 2 * 3 * 3
    beside_the_crossings = 2 * crossings
    expected = (rule + note - crossings - beside_the_crossings) / (732 + rule + note - crossings)
    assert glanced(sheet, np.random.default_rng(4)).foreign == pytest.approx(expected, abs=0.01)


def test_a_step_lowers_the_loss_of_both_networks(stock):
    torch = pytest.importorskip("torch")
    from sigdesk.training.segmenter.fitting import Trainer

    made = Windows(stock, np.random.default_rng(0)).lesson(1)
    cleaning, glancing = ([torch.from_numpy(field) for field in batch] for batch in made[1:])
    trainer = Trainer()
    first, _, last = (trainer.learn(Lesson(cleaning, cleaning, glancing), 1e-4) for _ in range(3))
    assert last[:-2].sum() < first[:-2].sum()
    assert last[-2:].sum() < first[-2:].sum()


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")  # of PyTorch's exporter
def test_training_stops_by_the_clock_and_exports_what_it_saved(stock, sheet, tmp_path):
    torch = pytest.importorskip("torch")
    from sigdesk.training.segmenter.exporting import export
    from sigdesk.training.segmenter.fitting import Lessons, Trainer, train

    trained, saved = train(Lessons(stock, 1), 1, 1, tmp_path / "weights.pt", print), Trainer()
    export(trained.segmenter, trained.glancer, tmp_path)
    saved.models.load_state_dict(torch.load(tmp_path / "weights.pt"))
    dark = darkness(sheet.pixels)
    cells = saved.segmenter(brought_out(torch.from_numpy(dark).permute(2, 0, 1)[None]))[1]
    view = View.of(sheet.pixels, 1, tmp_path / MODEL)
    assert view.cell_outputs == pytest.approx(cells[0].detach().numpy(), abs=1e-3)
    ink = cv2.cvtColor(dark, cv2.COLOR_RGB2GRAY) / np.float32(255)
    whole = saved.glancer(torch.from_numpy(thumbnail(ink))[None, None] / 255)[0]
    assert odds_of_clean(ink, tmp_path / MODEL) == pytest.approx(whole.exp().item(), rel=1e-3)


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")
def test_rounding_to_8_bits_shrinks_the_segmenter_and_keeps_its_answers(stock, tmp_path):
    pytest.importorskip("torch")
    from sigdesk.training.segmenter.exporting import export, make_quick
    from sigdesk.training.segmenter.fitting import Trainer

    trainer, windows = Trainer(), Windows(stock, np.random.default_rng(0))
    lessons = [windows.lesson(1) for _ in range(2)]
    export(trainer.segmenter, trainer.glancer, tmp_path)
    exact = Path(shutil.copy(tmp_path / MODEL, tmp_path / "exact.onnx"))
    make_quick(tmp_path, lessons)
    pixels = ~lessons[0].cleaning[0][0, ..., :3]
    before, after = (View.of(pixels, 1, path).pixel_logits.ravel() for path in (exact, tmp_path / MODEL))
    assert np.corrcoef(before, after)[0, 1] > 0.99
    assert (tmp_path / MODEL).stat().st_size < exact.stat().st_size / 3


def test_the_shipped_networks_are_small():
    assert SHIPPED.stat().st_size + SHIPPED.with_name(GLANCER).stat().st_size < 10_000_000
