import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

import sigdesk
from sigdesk.evidence import grouping
from sigdesk.methods.strokes.network import SHIPPED


def test_each_hand_is_a_group_and_an_imitation_is_in_neither(samples, samples_of):
    pile = [*samples_of(2).files(3), samples.signature(0, forged=True), *samples.signatures(4)]
    assert sigdesk.group(pile) == [[4, 5, 6, 7], [0, 1, 2], [3]]


def test_a_hand_with_more_signatures_than_each_is_compared_with_stays_whole(samples, samples_of, monkeypatch):
    monkeypatch.setattr(grouping, "_COMPARED", 4)
    assert sigdesk.group(samples.signatures(12) + samples_of(2).signatures(2)) == [[*range(12)], [12, 13]]


@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_strangers_stand_alone(count, samples_of):
    assert sigdesk.group([samples_of(n + 1).signature(0) for n in range(count)]) == [
        [n] for n in range(count)
    ]


@given(st.integers(0, 10_000), st.integers(2, 15))
def test_linkage_agrees_with_scipys(seed, count):
    norms = SHIPPED.norms
    pairs = np.random.default_rng(seed).uniform(norms.steadiest, 0, count * (count - 1) // 2)
    labels = fcluster(linkage(pairs + 9, "average"), norms.typical + grouping._REACH + 9, "distance")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grouping, "_STEADINESS", 0)
        found = grouping.cluster(squareform(pairs), norms)
    assert sorted(found) == sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))
