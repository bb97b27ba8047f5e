import cv2
import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="training needs the `train` extra")

from sigdesk.networks import network  # noqa: E402
from sigdesk.training.strokes import fitting  # noqa: E402
from sigdesk.training.strokes.exporting import export  # noqa: E402
from sigdesk.training.strokes.network import StrokeNetwork, _sample  # noqa: E402
from sigdesk.training.strokes.stages import Stage  # noqa: E402

STAGE = Stage(steps=2, rate=0.004, unit=54, shares={})


def untrained():
    torch.manual_seed(0)
    return StrokeNetwork()


def test_sampling_agrees_with_pytorchs():
    torch.manual_seed(0)
    maps, points = torch.rand(2, 5, 8, 12), 0.85 * torch.rand(2, 30, 2)
    grid = 2 * points * torch.tensor([12 / 11, 8 / 7]) - 1
    expected = torch.nn.functional.grid_sample(maps, grid[:, None], align_corners=True)[:, :, 0].mT
    assert torch.allclose(_sample(maps, points), expected, atol=1e-5)


def test_a_resumed_run_equals_an_unbroken_one(samples, tmp_path, monkeypatch):
    inks = [[cv2.convertScaleAbs(s.ink, alpha=255) for s in samples.signatures(6, f)] for f in (False, True)]
    corpora, draw, drawn = {"synthetic": [inks]}, fitting.draw, []
    monkeypatch.setattr(fitting, "_SAVE_EVERY", 1)
    monkeypatch.setattr(fitting, "_WRITERS_PER_STEP", 1)
    whole = fitting.fit(untrained(), corpora, STAGE, tmp_path / "whole.pt", 0)

    def interrupted(*arguments):
        drawn.append(1)
        if len(drawn) == 2:
            raise InterruptedError
        return draw(*arguments)

    monkeypatch.setattr(fitting, "draw", interrupted)
    with pytest.raises(InterruptedError):
        fitting.fit(untrained(), corpora, STAGE, tmp_path / "broken.pt", 0)
    resumed = fitting.fit(untrained(), corpora, STAGE, tmp_path / "broken.pt", 0)
    assert len(drawn) == 3
    assert torch.equal(resumed.stem.weight, whole.stem.weight)
    assert not torch.equal(whole.stem.weight, untrained().stem.weight)


@pytest.mark.filterwarnings("ignore")
def test_the_exported_network_agrees_at_another_size(tmp_path):
    model = untrained()
    export(model, [(torch.rand(1, 1, 96, 192), torch.rand(1, 64, 2))], 54, tmp_path / "model.onnx")
    canvas, points = torch.rand(1, 1, 120, 264), torch.rand(1, 50, 2)
    outputs = network(tmp_path / "model.onnx").run(None, {"canvas": canvas.numpy(), "points": points.numpy()})
    for output, expected in zip(outputs, model(canvas, points), strict=True):
        np.testing.assert_allclose(output, expected.detach(), atol=0.05)
