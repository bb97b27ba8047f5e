import numpy as np
import pytest

from sigdesk.scans.segmenter import CELL, DISTANCE_UNIT, SHIPPED, View, as_input
from sigdesk.simulate.pages.sheet import Layer, Sheet
from sigdesk.training.segmenter.windows import Windows, window


def test_windows_are_seeded(stock):
    first, again = (Windows(stock, np.random.default_rng(0)).batches()[0][0] for _ in range(2))
    assert all(map(np.array_equal, first, again))


def test_a_window_holds_the_answers_for_what_was_laid_on_the_sheet():
    sheet = Sheet.of(np.full((96, 160, 3), 250, np.uint8))
    outline = np.pad(np.zeros((42, 74), np.uint8), 3, constant_values=255)
    sheet.lay(outline, 40, 24, (0, 0, 0), Layer.SIGNATURE)
    sheet.lay(np.full((3, 160), 255, np.uint8), 0, 50, (0, 0, 0), Layer.PRINT)
    sheet.lay(np.full((3, 20), 255, np.uint8), 130, 80, (0, 0, 0), Layer.NOTE)
    found = window(sheet, (96, 160), 0, False, np.random.default_rng(0))
    answers = {(25, 80): (1, 0, 1), (51, 41): (1, 1, 1), (81, 140): (1, 0, 0)}
    assert {place: tuple(found.pixels[:3, *place]) for place in answers} == answers
    assert tuple(found.pixels[:2, 51, 10]) == (0, 1)
    rows, columns = np.nonzero(found.cells[0])
    sides = (np.stack([columns, rows] * 2, 1) + 0.5) * CELL
    sides += found.cells[2:6, rows, columns].T * DISTANCE_UNIT * (-1, -1, 1, 1)
    assert np.unique(sides, axis=0).tolist() == [[40, 24, 120, 72]]


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")  # of PyTorch's exporter
def test_training_lowers_the_loss_resumes_and_exports_what_it_learned(stock, samples, tmp_path):
    torch = pytest.importorskip("torch")
    from sigdesk.scans.ink import darkness
    from sigdesk.training.segmenter.fitting import Trainer, export

    sheet = Sheet.of(np.full((64, 96, 3), 250, np.uint8))
    sheet.lay(~samples.pixels(0)[::6, ::8], 5, 10, (0, 0, 0), Layer.SIGNATURE)
    trainer, batches = Trainer(), [[window(sheet, (64, 96), 0, False, np.random.default_rng(0))]] * 3
    losses = [trainer.learn(batches, 3e-4).sum() for _ in range(4)]
    assert losses[-1] < 0.9 * losses[0]
    trainer.save(tmp_path / "checkpoint")
    resumed = Trainer()
    resumed.load(tmp_path / "checkpoint")
    for each in (trainer, resumed):
        each.learn(batches, 3e-4)
    assert all(map(torch.equal, trainer.model.parameters(), resumed.model.parameters()))
    export(trainer.model, tmp_path / "segmenter.onnx")
    expected = trainer.model(torch.from_numpy(as_input(darkness(sheet.pixels))).permute(2, 0, 1)[None])
    view = View.of(sheet.pixels, 1, tmp_path / "segmenter.onnx")
    assert view.cell_outputs == pytest.approx(expected[1][0].detach().numpy(), abs=1e-3)


def test_the_shipped_network_is_small():
    assert SHIPPED.stat().st_size < 10_000_000
