import math

import numpy as np
import pytest

import svmwidgets as sw
from svmwidgets.datasets.dataset import stratified_sample
from svmwidgets.studies.base.points import BUILT_IN_SETS


@pytest.mark.parametrize("name", sorted(BUILT_IN_SETS.keys() - {"xor"}))
def test_sets_are_seeded_and_grow_by_adding_points(name):
    make = getattr(sw.datasets, name)
    assert make(50, seed=3) == make(50, seed=3) != make(50, seed=4)
    assert np.array_equal(make(80).X[:50], make(50).X)
    assert set(make(2).y) == {-1, 1}
    assert np.std(make(4000, 0.25).X - make(4000, 0).X) == pytest.approx(0.25, rel=0.05)


def test_shapes_are_what_their_names_say():
    X, y = sw.datasets.checkerboard(500)
    assert np.array_equal(np.floor(X).sum(axis=1) % 2 == 1, y > 0)
    X, y = sw.datasets.circles(noise=0)
    assert np.hypot(*X.T) == pytest.approx(np.where(y > 0, 0.6, 1.3))
    X, y = sw.datasets.noisy_xor(noise=0)
    assert np.array_equal(np.sign(-X[:, 0] * X[:, 1]), y)
    assert np.mean(sw.datasets.imbalanced().y > 0) == 0.1
    assert sw.fit_svc(*sw.datasets.blobs(), sw.Linear(), math.inf).margin > 0.2
    assert sw.fit_svc(*sw.datasets.band(), sw.Polynomial(2), math.inf).converged


def test_a_stratified_sample_keeps_proportions_and_rare_classes():
    codes = np.repeat([0, 1, 2], [9000, 999, 1])
    assert np.bincount(codes[stratified_sample(codes, 100)]).tolist() == [89, 10, 1]
