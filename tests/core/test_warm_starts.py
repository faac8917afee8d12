"""A warm start changes how soon the answer comes, and not the answer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import svmwidgets as sw
from svmwidgets.machines import classify
from svmwidgets.solver import Limits

LATTICE = np.mgrid[-3:4, -3:4].reshape(2, -1).T / 2


def repeated(size, copies):
    X, y = sw.datasets.moons(size)
    return np.vstack([X, X[:copies]]), np.append(y, y[:copies])


DATA = {
    "moons": tuple(sw.datasets.moons(60)),
    "duplicates": repeated(40, 20),
    "duplicates, with rows computed on demand": repeated(200, 100),
    "lattice": (LATTICE, np.where(LATTICE[:, 0] > 0, 1, -1)),
}


def walk(X, y, seed, steps=12):
    """The points, kernel and C after each of a panel's gestures."""
    random, sigma, C = np.random.default_rng(seed), 0.5, 1.0
    for _ in range(steps):
        gesture, row = random.choice(["sigma", "C", "drag", "delete"]), random.integers(len(X))
        if gesture == "sigma":
            sigma = 10 ** random.uniform(-1, 1)
        elif gesture == "C":
            C = 10 ** random.uniform(-1, 2)
        elif gesture == "drag":
            X = X.copy()
            X[row] += random.normal(0, 0.2, 2)
        else:
            X, y = np.delete(X, row, axis=0), np.delete(y, row)
        yield X, y, (sw.Gaussian(sigma), sw.Linear(), sw.Polynomial(2))[seed % 3], C


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fit", [sw.fit_svc, sw.fit_svr])
@pytest.mark.parametrize("name", DATA)
def test_the_multipliers_do_not_depend_on_the_fits_before(name, fit, seed):
    warm = None
    for problem in walk(*DATA[name], seed):
        warm, cold = fit(*problem, start=warm), fit(*problem)
        assert_array_equal(warm.free, cold.free)
        assert_array_equal(warm.bounded, cold.bounded)
        assert_allclose(warm.coef, cold.coef, rtol=1e-6)


@pytest.mark.parametrize("size", [200, 1200])
def test_a_start_still_saves_steps_where_the_optimum_is_unique(size):
    X, y = sw.datasets.moons(size)
    cold = sw.fit_svc(X, y, sw.Gaussian(0.5), 10)
    assert sw.fit_svc(X, y, sw.Gaussian(0.5), 10, start=cold).iterations < cold.iterations / 10


def test_with_too_many_free_multipliers_to_check_it_starts_again(monkeypatch):
    problem = *DATA["moons"], sw.Gaussian(0.5), 10
    cold = sw.fit_svc(*problem)
    monkeypatch.setattr("svmwidgets.solver.smo._MAX_CHECKED", len(cold.free) - 1)
    assert sw.fit_svc(*problem, start=cold).iterations == cold.iterations


def test_duplicates_are_noticed_in_a_large_problem():
    problem = *repeated(700, 500), sw.Gaussian(0.5)
    warm = sw.fit_svc(*problem, 10, start=sw.fit_svc(*problem, 3))
    assert_array_equal(warm.coef, sw.fit_svc(*problem, 10).coef)


@pytest.mark.parametrize("limits", [Limits(max_steps=10), Limits(any_optimum=True)])
def test_the_warm_optimum_is_kept_if_the_cold_one_is_out_of_reach_or_not_needed(limits):
    problem = *DATA["duplicates"], sw.Gaussian(0.5), 10
    cold = sw.fit_svc(*problem)
    warm = classify(*problem, limits, start=cold)
    assert warm.converged
    assert warm.iterations < 10 < cold.iterations
