"""Labels, bad input, limits, steps, the row cache and published results."""

import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets.solver import Limits, Problem, Rows, solve

X, Y = sw.datasets.moons(120, 0.3)
KERNEL = sw.Gaussian(0.5)


@pytest.mark.parametrize(
    "pair",
    [
        ("b", "a"),
        (True, False),
        (2.5, -1.0),
        (7, "seven"),
        ((1, 2), (0, 1)),
        (b"y", b"n"),
        (2**70, 1),
    ],
)
def test_labels_come_back_as_given(pair):
    labels = [pair[0], pair[0], pair[1], pair[1]]
    predicted = sw.fit_svc([0, 1, 5, 6], labels, sw.Linear()).predict([0, 1, 5, 6]).tolist()
    assert predicted == labels
    assert list(map(type, predicted)) == list(map(type, labels))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"X": [[0, 1], [math.nan, 1]]}, r"NaN\) in row 1. Drop"),
        ({"X": [[0, 1], [math.inf, 1]]}, "infinite"),
        ({"X": [[0, 1], [2]]}, "rows of one length"),
        ({"X": [["a"], ["b"]]}, "real numbers"),
        ({"X": [1j, 2]}, "real numbers"),
        ({"X": np.zeros((2, 2, 2))}, "one row for each point"),
        ({"X": [], "y": []}, "no points"),
        ({"y": [0, 1, 1]}, "2 rows but y has 3"),
        ({"y": [1, 1]}, "only one class"),
        ({"y": [1, None]}, "missing"),
        ({"y": [1, math.nan]}, "missing"),
        ({"X": range(200), "y": np.linspace(0, 1, 200)}, "fit_svr"),
        ({"C": 0}, "C must be positive"),
        ({"C": math.nan}, "finite"),
        ({"C": "1"}, "must be a number"),
        ({"kernel": "rbf"}, "sw.Gaussian"),
        ({"sample_weight": [1, -1]}, "negative"),
        ({"sample_weight": [1, 0]}, "only one class"),
        ({"start": 3}, "earlier result"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        sw.fit_svc(**{"X": [0, 1], "y": [0, 1], "kernel": KERNEL} | arguments)


def test_prediction_checks_the_features():
    with pytest.raises(ValueError, match="fitted on 2 features but Z has 1"):
        sw.fit_svc(X, Y, KERNEL).predict([0.5, 0.5])


@pytest.mark.parametrize("limit", [{"max_iter": 5}, {"time_limit": 1e-9}])
def test_stopping_early_warns_and_stays_feasible(limit):
    with pytest.warns(sw.ConvergenceWarning, match="Lower C"):
        fit = sw.fit_svc(X, Y, KERNEL, 100, **limit)
    best = sw.fit_svc(X, Y, KERNEL, 100, start=fit)
    assert not fit.converged
    assert fit.objective < best.objective < fit.primal_objective
    assert best.objective == pytest.approx(sw.fit_svc(X, Y, KERNEL, 100).objective)


def test_an_interrupt_leaves_the_start_usable(monkeypatch):
    data = sw.datasets.moons(600, 0.3)
    start = sw.fit_svc(*data, KERNEL, 1)

    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(start.gram.rows, "_compute", interrupt)
        with pytest.raises(KeyboardInterrupt):
            sw.fit_svc(*data, KERNEL, 1e-3, start=start)
    again, cold = (sw.fit_svc(*data, KERNEL, 1e-3, start=earlier) for earlier in (start, None))
    assert_allclose(again.values, cold.values, atol=1e-8)


def test_a_fit_is_untouched_by_later_edits_and_pickles():
    points = X.copy()
    fit = sw.fit_svc(points, Y, KERNEL)
    points += 1
    assert_allclose(pickle.loads(pickle.dumps(fit)).decision_function(X), fit.values, atol=1e-12)
    moved = sw.fit_svc(points * 2, Y, KERNEL, start=fit)
    assert moved.objective == pytest.approx(sw.fit_svc(points * 2, Y, KERNEL).objective)


@pytest.mark.filterwarnings("ignore:The Gram matrix is not")
def test_a_non_concave_dual_forgets_its_start():
    kernel = sw.Sigmoid(2, -1)
    warm = sw.fit_svc(X, Y, kernel, 10, start=sw.fit_svc(X, Y, KERNEL, 10))
    assert np.array_equal(warm.coef, sw.fit_svc(X, Y, kernel, 10).coef)


def test_steps_are_deterministic_rise_and_end_on_the_fit():
    first, second = (list(sw.svc_steps(X, Y, KERNEL, 5)) for _ in range(2))
    assert [step.pair for step in first] == [step.pair for step in second]
    assert np.diff([step.fit.objective for step in first]).min() > -1e-10
    assert np.array_equal(first[-1].fit.coef, sw.fit_svc(X, Y, KERNEL, 5).coef)
    assert [step.fit.converged for step in first] == [False] * (len(first) - 1) + [True]


@pytest.mark.parametrize("cached_rows", [2, 7, 50])
def test_a_small_row_cache_changes_nothing(cached_rows):
    gram, targets = KERNEL(X), Y.astype(float)
    rows = Rows(lambda chosen: gram[chosen].copy(), gram.diagonal(), cached_rows * 8 * len(X))
    solution = solve(
        Problem(rows, targets, np.minimum(5 * targets, 0), np.maximum(5 * targets, 0)), Limits()
    )
    assert_allclose(
        solution.response + solution.bias, sw.fit_svc(X, Y, KERNEL, 5).values, atol=1e-6
    )


@pytest.mark.slow
def test_a_fit_past_the_matrix_limit_agrees_with_scikit_learn():
    data = sw.datasets.moons(11_000, 0.2)
    theirs = SVC(gamma=2, tol=1e-5).fit(*data).decision_function(X)
    assert_allclose(sw.fit_svc(*data, KERNEL).decision_function(X), theirs, atol=2e-3)


def test_whole_matrices_are_refused():
    points = np.zeros((30_000, 2))
    for call in (
        lambda: KERNEL(points),
        lambda: KERNEL(points, points),
        lambda: sw.fit_ridge(points, points[:, 0], KERNEL),
        lambda: sw.check_mercer(KERNEL, points),
    ):
        with pytest.raises(ValueError, match="limit"):
            call()


@pytest.mark.parametrize(
    "kernel",
    [KERNEL, sw.Linear(), sw.Polynomial(6), sw.Dirichlet(), sw.Laplacian(), sw.Geometric()],
)
def test_the_quick_surface_is_the_decision_function(kernel):
    rng = np.random.default_rng(0)
    fit = sw.fit_svc(np.column_stack([X, rng.normal(size=(len(X), 2)) / 3]), Y, kernel)
    xs, ys, through = np.linspace(-2, 2, 9), np.linspace(-1, 1, 7), np.array([9, 0.3, 9, -0.2])
    places = [[y, 0.3, x, -0.2] for y in ys for x in xs]
    surface = fit.dual.function.on_grid(xs, ys, through, (2, 0))
    assert_allclose(surface.ravel(), fit.decision_function(places), atol=1e-7, rtol=1e-8)


def right(fit, data):
    return int((fit.predict(data[0]) == data[1]).sum())


def test_published_heart_scale(public_data):
    data = tuple(sw.read_data(public_data / "heart_scale"))
    fit = sw.fit_svc(*data, sw.Gaussian.from_gamma(1 / 13))
    assert (round(fit.objective, 5), round(fit.bias, 4)) == (100.87729, -0.4245)
    assert (len(fit.support), right(fit, data)) == (132, 234)


@pytest.mark.slow
def test_published_svmguide1(public_data):
    train, test = (sw.read_data(public_data / name) for name in ("svmguide1", "svmguide1.t"))
    assert right(sw.fit_svc(*train, sw.Gaussian.from_gamma(1 / 4)), tuple(test)) == 2677
    low, width = train.X.min(axis=0), np.ptp(train.X, axis=0)
    train, test = ((2 * (data.X - low) / width - 1, data.y) for data in (train, test))
    # The guide's 3,846 counts one point that is right only at LIBSVM's loose tolerance of 1e-3.
    fit, exact = sw.fit_svc(*train, sw.Gaussian.from_gamma(1 / 4)), SVC(gamma=1 / 4, tol=1e-9)
    assert right(fit, test) == right(exact.fit(*train), test) == 3845
    assert np.sum((2 * test[1] - 1) * fit.decision_function(test[0]) > -1e-3) == 3846
    assert right(sw.fit_svc(*train, sw.Gaussian.from_gamma(2), 2), test) == 3875


def test_published_mixture(public_data):
    data = tuple(sw.read_data(public_data / "mixture.txt"))
    strict = sw.fit_svc(*data, sw.Linear(), 10_000)
    assert (round(strict.objective, 2), right(strict, data)) == (1_229_796.44, 146)
    assert right(sw.fit_svc(*data, sw.Linear(), 0.01), data) == 148
    assert right(sw.fit_svc(*data, sw.Gaussian.from_gamma(1)), data) == 168
