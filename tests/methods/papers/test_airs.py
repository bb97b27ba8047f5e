import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import check_estimator

from sigdesk.methods.papers.airs import Airs


@pytest.fixture
def blobs():
    labels = np.arange(40) % 2
    return np.random.default_rng(0).normal(size=(40, 30)) + labels[:, None], labels


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_it_is_a_scikit_learn_estimator():
    check_estimator(Airs())


def test_the_seed_decides_the_cells(blobs):
    first, again, other = (Airs(random_state=seed).fit(*blobs).memory_cells_ for seed in (1, 1, 2))
    np.testing.assert_array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("k", [1, 3, 7])
def test_it_votes_as_the_k_nearest_cells_do(blobs, k):
    airs = Airs(k=k).fit(*blobs)
    queries = np.random.default_rng(1).normal(0.5, 1, (200, 30))
    oracle = KNeighborsClassifier(k).fit(airs.memory_cells_, airs.cell_classes_)
    np.testing.assert_array_equal(airs.predict(queries), oracle.predict(queries))


def gap(airs, vectors):
    return cdist(vectors, airs.memory_cells_).min(1).mean()


def test_without_mutation_each_class_keeps_only_its_seed_cell(blobs):
    airs = Airs(mutation_rate=0).fit(*blobs)
    assert airs.cell_classes_.tolist() == [0, 1]
    assert gap(airs, airs.memory_cells_) == pytest.approx(
        cdist(airs.memory_cells_, blobs[0]).min(1).max(), abs=1e-9
    )


@pytest.mark.parametrize(
    ("name", "less", "more"),
    [("stimulation_threshold", 0.1, 0.9), ("clonal_rate", 10, 100), ("mutation_rate", 0.002, 0.01)],
)
def test_more_refining_brings_the_cells_closer_to_the_antigens(blobs, name, less, more):
    far, near = (gap(Airs(**{name: value}).fit(*blobs), blobs[0]) for value in (less, more))
    assert near < 0.9 * far


def test_a_high_affinity_threshold_replaces_cells_where_a_low_one_adds_them(blobs):
    many, few = (len(Airs(affinity_threshold_scalar=s).fit(*blobs).memory_cells_) for s in (0.1, 1))
    assert few < 10 < 35 < many


def test_resources_go_to_the_most_stimulated():
    # Claims of 10, 7.5, 5 and 0, in order of stimulation.
    stimulation = np.array([0.5, 0.9, 0.7, 0.8])
    assert Airs(clonal_rate=10, resources=20)._compete(stimulation).tolist() == [1, 3]
    assert Airs(clonal_rate=10, resources=20)._compete(np.full(4, 0.5)).tolist() == [0, 1]


def test_identical_samples_do_not_stall_it():
    assert Airs().fit(np.ones((6, 3)), [0, 1] * 3).decision_function(np.ones((1, 3))) == 0
