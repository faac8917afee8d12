"""Scale, offset, precision, degeneracy and extreme C, checked by invariances and by mpmath."""

import math

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog

import svmwidgets as sw

X, Y = sw.datasets.moons(60, 0.3, seed=1)
X = np.round(X * 64) / 64  # so that adding a large offset is exact


@pytest.mark.parametrize("scale", [1e-100, 1e-12, 1e9, 1e100])
def test_rescaled_data_gives_the_same_machine(scale):
    for plain, scaled, C in [
        (sw.Gaussian(0.5), sw.Gaussian(0.5 * scale), 10),
        (sw.Linear(), sw.Linear(), 10 / scale**2),
    ]:
        expected = sw.fit_svc(X, Y, plain, 10)
        fit = sw.fit_svc(X * scale, Y, scaled, C)
        assert_allclose(fit.decision_function(X * scale), expected.values, atol=1e-6)
        assert fit.support.tolist() == expected.support.tolist()


@pytest.mark.parametrize("features", [2, 8])
@pytest.mark.parametrize("kernel", [sw.Linear(), sw.Gaussian(1), sw.Laplacian(1), sw.Sinc(1)])
def test_an_offset_changes_nothing(kernel, features):
    points = np.tile(X, features // 2)
    shifted = points + 1.7e12
    for machine in (sw.fit_svc, sw.fit_svr, sw.fit_ridge):
        expected = machine(points, Y, kernel).decision_function(points)
        assert_allclose(machine(shifted, Y, kernel).decision_function(shifted), expected, atol=1e-5)


@pytest.mark.parametrize(("scale", "offset"), [(1e-30, 0), (1e30, 0), (1, 1e9)])
def test_regression_follows_the_units_of_its_targets(scale, offset):
    expected = sw.fit_svr(X[:, 0], X[:, 1], sw.Gaussian(0.5), 3, 0.1)
    fit = sw.fit_svr(X[:, 0], X[:, 1] * scale + offset, sw.Gaussian(0.5), 3 * scale, 0.1 * scale)
    assert_allclose((fit.predict(X[:, 0]) - offset) / scale, expected.values, atol=1e-5)


@pytest.mark.parametrize(
    ("degree", "scale", "offset", "C"),
    [(3, 10, 2000, 1), (2, 1e4, 0, 1), (5, 100, 300, 100), (7, 1e3, 0, 1e-3), (3, 1, 0, 1e14)],
)
def test_unscaled_polynomials_close_the_duality_gap_in_mpmath(degree, scale, offset, C):
    points = X * scale + offset
    fit = sw.fit_svc(points, Y, sw.Polynomial(degree), C)
    function = fit.dual.function
    assert fit.converged
    with mpmath.workdps(150):
        rows, centres = mpmath.matrix(points.tolist()), mpmath.matrix(function.centres.tolist())
        beta = mpmath.matrix([str(weight) for weight in function.weights])
        response = (rows * centres.T).apply(lambda dot: (dot + 1) ** degree) * beta
        values = [value + mpmath.mpf(str(function.offset)) for value in response]
        norm = sum(b * response[int(i)] for b, i in zip(beta, fit.support, strict=True))
        dual = sum(map(abs, beta)) - norm / 2
        slack = sum(max(0, 1 - t * f - 1e-9) for t, f in zip(Y.tolist(), values, strict=True))
        assert abs(norm / 2 + C * slack - dual) < 1e-6 * dual
    assert fit.objective == pytest.approx(float(dual), rel=1e-9)
    assert_allclose(fit.decision_function(points), np.array(values, float), rtol=1e-9)


@pytest.mark.parametrize("C", [1e8, 1e15, 1e100])
def test_a_huge_penalty_minimises_the_total_slack(C):
    count = len(X)
    rows = np.hstack([-Y[:, None] * np.column_stack([X, np.ones(count)]), -np.eye(count)])
    limits = [(None, None)] * 3 + [(0, None)] * count
    least = linprog([0] * 3 + [1] * count, rows, -np.ones(count), bounds=limits).fun
    fit = sw.fit_svc(X, Y, sw.Linear(), C)
    assert np.maximum(1 - Y * fit.decision_function(X), 0).sum() == pytest.approx(least, rel=1e-6)


@pytest.mark.parametrize("C", [1e-8, 1e-30, 1e-200])
def test_a_tiny_penalty_compares_the_class_means(C):
    fit = sw.fit_svc(X, Y, sw.Gaussian(0.5), C)
    response = sw.Gaussian(0.5)(X) @ Y
    midpoint = -(response[Y > 0].max() + response[Y < 0].min()) / 2
    assert_allclose(fit.decision_function(X) / C, response + midpoint, atol=1e-9)


def test_a_very_wide_gaussian_is_the_linear_machine():
    sigma = 1e7
    fit = sw.fit_svc(X, Y, sw.Gaussian(sigma), sigma**2)
    assert_allclose(fit.decision_function(X), sw.fit_svc(X, Y, sw.Linear()).values, atol=1e-5)


def test_a_very_narrow_gaussian_memorises():
    fit = sw.fit_svc(X, Y, sw.Gaussian(1e-200), math.inf)
    assert_allclose(fit.coef, Y)


@pytest.mark.parametrize("gap", [1e-3, 1e-9, 1e-14])
def test_a_thin_hard_margin(gap):
    fit = sw.fit_svc([-5, -1, 0, gap, 2, 7], [0, 0, 0, 1, 1, 1], sw.Linear(), math.inf)
    assert fit.margin == pytest.approx(gap / 2, rel=1e-6)


@pytest.mark.parametrize("kernel", [sw.Linear(), sw.Gaussian(), sw.Dirichlet(), sw.Sigmoid()])
def test_one_point_with_both_labels_has_no_hard_margin(kernel):
    with pytest.raises(sw.NotSeparableError):
        sw.fit_svc(np.vstack([X, X[:1]]), np.append(Y, -Y[0]), kernel, math.inf)


def test_a_kernel_that_is_zero_everywhere():
    fit = sw.fit_svc(np.zeros((5, 2)), [0, 0, 0, 1, 1], sw.Polynomial(2, 0), 3)
    assert (fit.objective, fit.bias, fit.margin) == (12, -1, math.inf)


def test_precision_that_float64_lacks_is_reported():
    doubled = np.vstack([X, X]), np.append(Y, -Y)
    with pytest.warns(sw.ConvergenceWarning, match="Rounding.*Lower C"):
        assert not sw.fit_svc(*doubled, sw.Gaussian(), 1e15).converged


@pytest.mark.parametrize("wild", [0, 1e9])
def test_neither_a_flat_baseline_nor_a_wild_target_spoils_the_tolerance(wild):
    x = np.linspace(-10, 10, 101)
    y = np.exp(-(x**2))
    y[0] += wild
    fit = sw.fit_svr(x, y, sw.Gaussian(1), 1, 0.01)
    assert fit.converged
    assert_allclose(np.abs(fit.predict(x) - y)[fit.free], 0.01, atol=1e-7)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(
    ("x", "kernel"),
    [
        (np.arange(2000.0, 2021), sw.Polynomial(3)),
        (np.arange(3.0, 60, 3), sw.Polynomial(6)),
        (1.7e12 + 864e5 * np.arange(20), sw.Linear()),
    ],
)
def test_ridge_on_unscaled_data_matches_mpmath(x, kernel, bias):
    y, count = np.sin(np.arange(len(x)) / 4), len(x)
    with mpmath.workdps(150):
        column = mpmath.matrix(x.tolist())
        gram = (column * column.T).apply(
            lambda dot: (dot + getattr(kernel, "c", 0)) ** kernel.polynomial_degree
        )
        system = mpmath.ones(count + bias)
        system[:count, :count] = gram + mpmath.eye(count)
        if bias:
            system[count, count] = 0
        coef = np.array(mpmath.lu_solve(system, y.tolist() + [0] * bias).tolist(), float)[:count, 0]
    fit = sw.fit_ridge(x, y, kernel, bias=bias)
    assert_allclose([fit.coef, fit.predict(x), fit.values], [coef, y - coef, y - coef], atol=1e-6)
    assert fit.objective == pytest.approx(coef @ y / 2)


@pytest.mark.parametrize("bias", [True, False])
def test_ridge_has_the_primal_weights(bias):
    fit = sw.fit_ridge(X + 3, Y, sw.Linear(), bias=bias)
    assert_allclose((X + 3) @ fit.w + fit.bias, fit.values, atol=1e-9)


@pytest.mark.parametrize("sigma", [0.6, 1e-3])
def test_a_start_for_another_kernel_never_leaves_a_fit_worse_than_nothing(sigma):
    start = sw.fit_svc(X, Y, sw.Gaussian(sigma), 100)
    with pytest.warns(sw.ConvergenceWarning):
        assert sw.fit_svc(X, Y, sw.Polynomial(3), 100, start=start, max_iter=0).objective >= 0


@pytest.mark.parametrize("C", [0.1, 7, 1000])
def test_when_w_is_zero_rounding_decides_no_prediction(C):
    points, labels = sw.datasets.xor()
    fit = sw.fit_svc(points * 0.3 + 0.1, labels, sw.Linear() + sw.Polynomial(1), C)
    assert (fit.margin, set(fit.decision_function(X))) == (math.inf, {0})
