import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="training needs the `train` extra")

from sigdesk.methods.strokes.blending import blend_costs  # noqa: E402
from sigdesk.methods.strokes.scoring import EVEN_GAIN  # noqa: E402
from sigdesk.networks import network  # noqa: E402
from sigdesk.training.strokes import fitting  # noqa: E402
from sigdesk.training.strokes.exporting import export, imported  # noqa: E402
from sigdesk.training.strokes.loss import blend_gains  # noqa: E402
from sigdesk.training.strokes.material import Hand, Sample  # noqa: E402
from sigdesk.training.strokes.network import StrokeNetwork, Widths, _sample  # noqa: E402
from sigdesk.training.strokes.pretrained import adopted, narrowed  # noqa: E402
from sigdesk.training.strokes.stages import Stage  # noqa: E402

STAGE = Stage(steps=2, rate=0.004)
WIDTHS = (Widths(32, 16), Widths(32, 16), Widths(32, 16))


def untrained():
    torch.manual_seed(0)
    return StrokeNetwork(WIDTHS)


def example(height=96, width=192):
    return torch.rand(1, 1, height, width), torch.rand(1, 400, 2) * torch.tensor([width, height])


def test_sampling_agrees_with_pytorchs():
    torch.manual_seed(0)
    maps, points = torch.rand(2, 5, 8, 12), torch.rand(2, 30, 2) * torch.tensor([11, 7])
    grid = 2 * points / torch.tensor([11, 7]) - 1
    expected = torch.nn.functional.grid_sample(maps, grid[:, None], align_corners=True)[:, :, 0].mT
    assert torch.allclose(_sample(maps, points), torch.nn.functional.layer_norm(expected, (5,)), atol=1e-2)


def test_a_resumed_run_equals_an_unbroken_one(samples, tmp_path, monkeypatch):
    hand = Hand(*([Sample(each.ink) for each in samples.signatures(6, forged)] for forged in (False, True)))
    corpora, draw, drawn = {"synthetic": [hand]}, fitting.draw, []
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


def test_adopted_weights_compute_what_the_published_layers_do():
    torch.manual_seed(0)
    published, functional = {}, torch.nn.functional

    def layer(convolution, norm, x, outputs, size, stride):
        weight = published[f"{convolution}.weight"] = torch.randn(outputs, x.shape[1], size, size) / 30
        values = {
            name: 0.5 + torch.rand(outputs) for name in ("running_mean", "running_var", "weight", "bias")
        }
        published.update({f"{norm}.{name}": value for name, value in values.items()})
        return functional.batch_norm(functional.conv2d(x, weight, None, stride, size // 2), **values)

    canvas, pixels = example()
    photograph = 2.2 - 4 * functional.pad(canvas, (4, 4, 4, 4)).expand(
        1, 3, -1, -1
    )  # paper goes on beyond it
    x = functional.max_pool2d(layer("conv1", "bn1", photograph, 64, 7, 2).relu()[..., 2:-2, 2:-2], 3, 2, 1)
    sampled = []
    for level, width in ((1, 64), (2, 128), (3, 256)):
        for name, stride in ((f"layer{level}.0", min(level, 2)), (f"layer{level}.1", 1)):
            inner = layer(f"{name}.conv1", f"{name}.bn1", x, width, 3, stride).relu()
            if stride > 1:
                x = layer(f"{name}.downsample.0", f"{name}.downsample.1", x, width, 1, stride)
            x = (x + layer(f"{name}.conv2", f"{name}.bn2", inner, width, 3, 1)).relu()
        sampled.append(_sample(x, pixels / 2 ** (level + 1)))
    features = adopted(published, [(canvas, pixels)]).features(canvas, pixels)
    assert torch.allclose(features, torch.cat([0.7 * sampled[1], sampled[2]], 2), atol=1e-3)


def test_narrowing_drops_a_channel_that_repeats_another_and_loses_nothing():
    full = untrained()
    with torch.no_grad():
        repeated = full.levels[2][1].first
        repeated.weight[5], repeated.bias[5] = 2 * repeated.weight[3], 2 * repeated.bias[3]
    narrow = narrowed(full, (*WIDTHS[:2], Widths(32, 15)), [example() for _ in range(4)])
    unseen = example()
    assert torch.allclose(narrow.features(*unseen), full.features(*unseen), atol=0.02)
    assert (narrow(*unseen) * full(*unseen)).sum(2).min() > 0.999


@pytest.mark.filterwarnings("ignore")
def test_the_exported_network_agrees_at_another_size(tmp_path):
    model = untrained()
    export(model, [example()], tmp_path / "model.onnx")
    canvas, points = example(120, 262)
    (output,) = network(tmp_path / "model.onnx").run(
        None, {"canvas": canvas.numpy(), "points": points.numpy()}
    )
    np.testing.assert_allclose(output, model(canvas, points).detach(), atol=0.05)
    again = imported(tmp_path / "model.onnx")
    assert torch.allclose(again(canvas, points), model(canvas, points), atol=0.02)


def test_the_blend_gain_that_is_trained_on_is_the_one_that_is_scored():
    torch.manual_seed(0)
    descriptors = torch.nn.functional.normalize(1 + torch.randn(5, 7, 16), dim=2)
    counterparts, kept = torch.randint(7, (5, 4, 7)), ~torch.eye(4, dtype=torch.bool)[torch.arange(5) % 4]
    gaps = np.stack([descriptors[n, counterparts[4, n]] - descriptors[4] for n in (1, 2, 3)], 1)
    products = gaps @ gaps.mT
    single, blend = (
        2 * np.log(np.sqrt(costs + 0.01).mean(0)).mean()
        for costs in (products.diagonal(0, 1, 2) / 2, blend_costs(products))
    )
    expected = single - blend - EVEN_GAIN * np.log(3)
    assert blend_gains(descriptors, counterparts, kept)[4].item() == pytest.approx(expected, abs=1e-4)
