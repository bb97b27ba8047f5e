import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="training needs the `train` extra")

from sigdesk.methods.strokes.alignment import TETHER, WORST_COST, align, pull  # noqa: E402
from sigdesk.networks import network  # noqa: E402
from sigdesk.training.strokes import fitting  # noqa: E402
from sigdesk.training.strokes.exporting import export, imported  # noqa: E402
from sigdesk.training.strokes.inking import Inked, inked_hand  # noqa: E402
from sigdesk.training.strokes.loss import match_costs  # noqa: E402
from sigdesk.training.strokes.material import Hand, Sample  # noqa: E402
from sigdesk.training.strokes.network import StrokeNetwork, Widths, _sample  # noqa: E402
from sigdesk.training.strokes.pretrained import adopted, narrowed  # noqa: E402
from sigdesk.training.strokes.stages import Stage  # noqa: E402
from sigdesk.training.strokes.warping import new_writers  # noqa: E402

STAGE = Stage(steps=3, rate=0.004, hands=1, fresh=1, memory=2)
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


@pytest.fixture(scope="module")
def material(samples):
    kinds = ([Sample(each.ink) for each in samples.signatures(6, forged)] for forged in (False, True))
    return {"synthetic": [Hand(*kinds)]}


def test_two_sittings_are_compared_only_with_each_other():
    hand, split = Hand(["first"] * 10 + ["later"] * 10, ["forged"] * 3, later=10), 0
    for seed in range(20):
        chosen, occasions = hand.choose(np.random.default_rng(seed))
        assert [each == "forged" for each in chosen] == [each < 0 for each in occasions]
        if len(set(occasions[:6])) < 6:
            split += 1
            assert occasions[:6] == [int(each == "later") for each in chosen[:6]]
    assert split > 10


def test_a_new_writers_points_stay_on_the_ink(material):
    torch.manual_seed(0)
    hands = [inked_hand(material, np.random.default_rng(seed)) for seed in range(3)]
    canvases, pixels, _ = new_writers(Inked(*map(torch.stack, zip(*hands, strict=True))))
    near, (x, y) = torch.nn.functional.max_pool2d(canvases, 5, 1, 2)[:, 0], pixels.long().permute(2, 0, 1)
    assert (near[torch.arange(len(near))[:, None], y, x] > 0.1).float().mean() > 0.97
    assert (near > 0.1).float().mean() < 0.35


def test_the_costs_that_are_trained_on_are_the_ones_that_are_scored():
    torch.manual_seed(0)
    descriptors = torch.nn.functional.normalize(1 + torch.randn(2, 3, 48, 8), dim=3)
    points = torch.randn(2, 1, 48, 2) + 0.1 * torch.randn(2, 3, 48, 2)
    forward, backward = match_costs(descriptors, points, 2)
    own, known = points[1, 2:].numpy(), points[1, :2].numpy()
    alike = (descriptors[1, 2] @ descriptors[1, :2].mT).numpy()
    costs = np.minimum(1 - alike - pull(align(own, known, alike), known, TETHER), WORST_COST)
    np.testing.assert_allclose(forward[1, 2], costs.min(2), atol=1e-3)
    np.testing.assert_allclose(backward[1, 2], costs.min(1), atol=1e-3)


@pytest.mark.skipif(torch.cuda.is_available(), reason="a GPU adds gradients in no fixed order")
def test_a_resumed_run_equals_an_unbroken_one(material, tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_SAVE_EVERY", 1)
    monkeypatch.setattr(fitting, "_WORKERS", 0)
    whole, steps = fitting.fit(untrained(), material, STAGE, tmp_path / "whole.pt", 0), []

    def interrupted(inked):
        steps.append(1)
        if len(steps) == 3:
            raise InterruptedError
        return new_writers(inked)

    monkeypatch.setattr(fitting, "new_writers", interrupted)
    with pytest.raises(InterruptedError):
        fitting.fit(untrained(), material, STAGE, tmp_path / "broken.pt", 0)
    resumed = fitting.fit(untrained(), material, STAGE, tmp_path / "broken.pt", 0)
    assert len(steps) == 4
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
