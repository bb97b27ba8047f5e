import numpy as np
import pytest

from sigdesk.package_data import data_path
from sigdesk.scans.segmenter import MODEL
from sigdesk.training.segmenter.material import Sheet, as_bytes
from sigdesk.training.segmenter.scenes import batch
from tests.paperwork import letter


@pytest.fixture(scope="module")
def scenes(samples):
    pixels, (box,) = letter(samples.pixels(0))
    boxes = np.array([[box.x, box.y, box.x + box.width, box.y + box.height]], float)
    places = np.array([[500.0, 600.0], [220.0, 180.0]])
    sheets = [Sheet((pixels < 150) * np.uint8(255), boxes, places[:1], places[1:])]
    pens = {"synthetic": [as_bytes(samples.signature(1).ink)]}
    return lambda seed: batch(sheets, pens, np.random.default_rng(seed))


def test_scenes_are_seeded_and_their_marks_are_labelled(scenes):
    marks, layers, weights, boxes = scenes(0)
    assert all(map(np.array_equal, scenes(0), (marks, layers, weights, boxes)))
    assert layers.max(1)[marks[:, 0] > 0.8].mean() > 0.99
    assert not weights[marks == 0].any()
    assert (boxes[:, 1:5].min(1)[boxes[:, 0] > 0] > 0).all()  # a core lies inside its box


def test_the_loss_falls(scenes):
    torch = pytest.importorskip("torch")
    from sigdesk.training.segmenter.__main__ import loss
    from sigdesk.training.segmenter.network import Segmenter

    torch.manual_seed(0)
    model, (marks, *targets) = Segmenter(), (torch.from_numpy(part[:2]) for part in scenes(0))
    optimiser, losses = torch.optim.SGD(model.parameters(), 0.02), []
    for _ in range(5):
        optimiser.zero_grad()
        (total := loss(model(marks), *targets).sum()).backward()
        optimiser.step()
        losses.append(total.item())
    assert losses[-1] < 0.9 * losses[0]


def test_the_shipped_network_is_small():
    assert data_path(MODEL).stat().st_size < 2_000_000
