"""A search in slices of time."""

import itertools
import math
import time

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_iris

import svmwidgets as sw
from svmwidgets.machines import classify
from svmwidgets.machines.plan import Plan
from svmwidgets.machines.searching import Searching
from svmwidgets.solver import Limits, lockstep

MOONS = tuple(sw.datasets.moons(150, 0.3))
GRID = {"C": [100.0, 0.5, 5.0], "sigma": [0.2, 1.0]}
FOLDS = 5


@pytest.fixture
def ticking(monkeypatch):
    """A clock on which every reading takes a tenth of a millisecond."""
    readings = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: next(readings) / 10_000)


def planned(data, grid=GRID, kernel=None):
    return Plan.checked(*data, kernel or sw.Gaussian(), grid, FOLDS, 0, False)


@pytest.mark.parametrize("data", [MOONS, load_iris(return_X_y=True)])
def test_cells_fill_in_order_of_c_with_the_values_of_a_whole_search(data, ticking):
    whole = sw.grid_search(*data, sw.Gaussian(), GRID, folds=FOLDS)
    search, counts = Searching(planned(data), math.inf), []
    assert search.so_far() is None
    while not search.is_done:
        search.advance(0.0)
        pending, partial = search.pending, search.so_far()
        counts.append(pending.sum())
        assert not pending[1].any() or pending[0].all()
        if partial:
            assert_array_equal(partial.accuracy, np.where(pending, np.nan, whole.accuracy))
    assert len({*counts}) >= 5
    assert_array_equal(partial.correct, whole.correct)
    assert_array_equal(partial.training_accuracy, whole.training_accuracy)
    assert partial.converged.all()


@pytest.mark.parametrize(("seconds", "is_enough"), [(5, True), (0.008, False)])
def test_only_working_time_counts_against_a_fit(monkeypatch, seconds, is_enough):
    readings, idle = itertools.count(), 0
    monkeypatch.setattr(time, "monotonic", lambda: next(readings) / 1000 + idle)
    search = Searching(planned(MOONS, {"C": [100.0]}), seconds)
    while not search.is_done:
        search.advance(0.0)
        idle += 60
    assert search.so_far().converged.all() == is_enough


def test_a_search_that_fits_no_cell_raises_only_when_it_is_done():
    search = Searching(planned(MOONS, {"C": [math.inf]}, sw.Linear()), 10)
    assert search.so_far() is None
    search.advance(math.inf)
    with pytest.raises(ValueError, match=r"No cell.*No hard margin"):
        search.so_far()


def test_an_earlier_search_saves_work_and_changes_no_result(ticking):
    earlier = Searching(planned(MOONS, {"C": [100.0]}), math.inf)
    earlier.advance(math.inf)
    results, ticks = [], []
    for lender in (None, earlier):
        search, began = Searching(planned(MOONS, {"C": [101.0]}), 60, lender), time.monotonic()
        search.advance(math.inf)
        ticks.append(time.monotonic() - began)
        results.append(search.so_far().correct)
    assert_array_equal(*results)
    assert ticks[1] < ticks[0] / 2


@pytest.mark.parametrize(
    ("kernel", "standardise"),
    [(sw.Gaussian(), False), (sw.Gaussian(), True), (sw.Linear(), False), (sw.Sigmoid(), False)],
)
@pytest.mark.parametrize(("classes", "folds"), [(2, 10), (5, 2)])
def test_shared_work_gives_what_separate_fits_give(classes, folds, kernel, standardise):
    X = MOONS[0][:80]
    y = (X[:, 0] + MOONS[1][:80] / 3).argsort().argsort() * classes // 80
    search = sw.grid_search(X, y, kernel, {"C": [0.3, 30]}, folds=folds, standardise=standardise)
    for fold, (cell, C) in itertools.product(range(folds), enumerate(search.grid["C"])):
        out = search.folds == fold
        points = (X - X[~out].mean(axis=0)) / X[~out].std(axis=0) if standardise else X
        fit = classify(points[~out], y[~out], kernel, C, Limits())
        assert_array_equal(search.correct[cell, out], fit.predict(points[out]) == y[out])


def test_an_overflow_spoils_only_its_own_cells():
    grid = {"degree": [1, 2, 900], "C": [0.1, 1]}
    with pytest.warns(sw.ConvergenceWarning, match="2 of 6 cells.*overflow"):
        search = sw.grid_search(*MOONS, sw.Polynomial(), grid)
    assert np.isnan(search.accuracy).tolist() == [[False] * 2, [False] * 2, [True] * 2]


def test_a_search_goes_on_after_an_interrupt(monkeypatch):
    search = Searching(planned(MOONS), math.inf)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(lockstep, "_step", interrupt)
        with pytest.raises(KeyboardInterrupt):
            search.advance(math.inf)
    search.advance(math.inf)
    whole = sw.grid_search(*MOONS, sw.Gaussian(), GRID, folds=FOLDS)
    assert_array_equal(search.so_far().correct, whole.correct)


def test_folds_that_share_nothing_compute_each_kernel_value_once(monkeypatch):
    """A kernel of many features, and penalties at which no multiplier meets its bound."""
    rng, counts, evaluate = np.random.default_rng(0), [], sw.Sinc.evaluate
    X, y = rng.normal(size=(400, 6)), np.arange(400) % 2

    def counted(kernel, pairs):
        counts.append((values := evaluate(kernel, pairs)).size)
        return values

    monkeypatch.setattr(sw.Sinc, "evaluate", counted)
    grid = {"bandwidth": [8, 9, 10, 11], "C": [1e3, 1e4, 1e5]}
    assert sw.grid_search(X, y, sw.Sinc(), grid, standardise=True).converged.all()
    needed = 4 * FOLDS * 320 * 400
    assert needed < sum(counts) < 1.1 * needed
