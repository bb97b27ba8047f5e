"""The papers' four methods, as casework uses them."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.svm import SVC, OneClassSVM

import sigdesk
from sigdesk.methods.papers import hot_classifiers
from sigdesk.methods.papers.one_class import OneClassSvm
from sigdesk.methods.papers.texture import writer_units
from sigdesk.methods.verifier import verifier_class
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.simulate.writers import Pen
from sigdesk.validation.study import HOT_METHODS

TEXTURE_METHODS = ("run-length", *HOT_METHODS)
each_method = pytest.mark.parametrize("method", TEXTURE_METHODS)


def test_the_gaussian_case_is_scikit_learns_one_class_svm():
    known, others = np.random.default_rng(0).normal(size=(2, 12, 5))
    oracle = OneClassSVM(gamma=1 / 7, nu=0.4, tol=1e-6).fit(known)
    svm = OneClassSvm(cdist(known, known, "sqeuclidean"), width=7, nu=0.4)
    expected = np.log(oracle.score_samples(others) / oracle.offset_)
    np.testing.assert_allclose(svm.decision(cdist(others, known, "sqeuclidean")), expected, atol=1e-4)


def test_hot_svm_decides_as_scikit_learn_does():
    genuine, forged, others = np.random.default_rng(0).normal(0, 0.4, (3, 8, 5))
    oracle = SVC(C=10, gamma=0.5).fit(np.r_[genuine, forged], [1] * 8 + [0] * 8)
    np.testing.assert_allclose(hot_classifiers.svm(genuine, forged)(others), oracle.decision_function(others))


@pytest.mark.parametrize("noise", [0, 1e-6, 100])
def test_neither_identical_nor_wild_references_set_the_scale(noise):
    references = np.random.default_rng(0).normal(0, noise, (8, 20))
    assert 0.5 < np.exp(np.log(writer_units(references, 1.0)).mean()) < 2


def test_usual_references_come_out_about_one_apart():
    references = np.random.default_rng(0).normal(0, 0.2 / 40**0.5, (8, 20))
    assert pdist(references / writer_units(references, 0.2)).mean() == pytest.approx(1, abs=0.1)


@each_method
@pytest.mark.parametrize("count", [1, 6])
def test_the_writer_scores_above_imitators_and_strangers(method, count, samples, samples_of):
    verifier = verifier_class(method)(samples.signatures(count))
    genuine = np.mean([verifier.score(samples.signature(n)) for n in range(6, 10)])
    assert genuine > np.mean([verifier.score(each) for each in samples.signatures(4, forged=True)])
    assert genuine > max(verifier.score(samples_of(seed).signature(0)) for seed in (2, 3))
    assert len(verifier.reference_scores()) == (count if count > 1 else 0)


@each_method
def test_the_order_of_references_and_forgeries_changes_nothing(method, samples):
    references, forgeries = samples.signatures(5), samples.signatures(3, forged=True)
    forward, backward = (verifier_class(method)(references[::s], forgeries[::s]) for s in (1, -1))
    assert forward.score(samples.signature(9)) == backward.score(samples.signature(9))


@each_method
def test_known_forgeries_are_used_by_the_hot_methods_only(method, samples):
    references = samples.signatures(6)
    plain, informed = (
        sigdesk.enroll(references, method, known) for known in ((), samples.signatures(3, True))
    )
    before, after = (model.examine(samples.signature(8, forged=True)) for model in (plain, informed))
    assert not before.used_forgeries
    assert after.used_forgeries == (after.score != before.score) == (method in HOT_METHODS)
    assert (after.threshold != before.threshold) == (method in HOT_METHODS)


@each_method
@pytest.mark.parametrize("pen", [Pen(width=5), Pen(ink=130, paper=200), Pen(dpi=150), Pen(dpi=600)])
def test_another_pen_or_scan_does_not_accuse(method, pen, samples):
    questioned = signature_from_pixels(samples.writer.genuine(7, pen))
    assert sigdesk.enroll(samples.signatures(6), method).examine(questioned).verdict != "different-writer"


@each_method
def test_a_far_broader_pen_gives_no_ratio_and_says_why(method, samples):
    questioned = signature_from_pixels(samples.writer.genuine(7, Pen(width=9)))
    finding = sigdesk.enroll(samples.signatures(6), method).examine(questioned)
    assert finding.log10_lr == 0
    assert "would measure the pen" in finding.reason
