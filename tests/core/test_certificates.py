"""The objectives and their gap are those of the function that a fit returns, converged or not."""

import math

import numpy as np
import pytest
from oracles import classifier_dual

import svmwidgets as sw

pytestmark = pytest.mark.filterwarnings("ignore::svmwidgets.ConvergenceWarning")

X, Y = sw.datasets.moons(60, noise=0.3)
PLACES = np.linspace(0, 3, 40)
HEIGHTS = np.sin(3 * PLACES) + np.random.default_rng(0).normal(0, 0.1, 40)
EPSILON = 0.1
LIMITS = [{}, {"tol": 1e-2}, {"max_iter": 15}]
KERNELS = [sw.Gaussian(0.1), sw.Gaussian(0.7), sw.Linear(), sw.Polynomial(3)]


def half_norm(fit):
    return fit.coef @ fit.kernel(fit.X) @ fit.coef / 2


def assert_certifies(fit, primal, dual):
    assert fit.primal_objective == pytest.approx(primal, rel=1e-7)
    assert fit.objective == pytest.approx(dual, rel=1e-7)
    assert fit.duality_gap == pytest.approx(primal - dual, abs=1e-7 * primal)


def test_a_loose_tolerance_shows_in_the_gap():
    points, labels = sw.datasets.moons(100, noise=0.3)
    fit = sw.fit_svc(points, labels, sw.Gaussian(0.1), C=1e4, tol=0.1)
    assert fit.duality_gap > 1
    hinge = np.maximum(0, 1 - labels * fit.decision_function(points)).sum()
    assert fit.primal_objective == pytest.approx(fit.w_norm_squared / 2 + 1e4 * hinge, rel=1e-9)


@pytest.mark.parametrize("tol", [1e-2, 1e-1])
def test_a_loose_tolerance_shows_in_a_regression_s_gap(tol):
    x = np.linspace(0, 3, 150)
    y = np.sin(3 * x) + np.random.default_rng(0).normal(0, 0.1, len(x))
    fit = sw.fit_svr(x, y, sw.Gaussian(0.05), 1e4, EPSILON, tol=tol)
    assert fit.duality_gap > 1
    outside = np.maximum(0, np.abs(y - fit.predict(x)) - EPSILON)
    assert fit.duality_gap == pytest.approx(half_norm(fit) + 1e4 * outside.sum() - fit.objective)


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("kernel", KERNELS)
def test_a_classifier_s_certificate(kernel, limits):
    weights = np.arange(len(X)) % 3
    for C in (0.01, 1e4):
        fit = sw.fit_svc(X, Y, kernel, C, weights, **limits)
        hinge = np.maximum(0, 1 - Y * fit.decision_function(X))
        primal = half_norm(fit) + C * weights @ hinge
        assert_certifies(fit, primal, fit.coef @ Y - half_norm(fit))


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("kernel", KERNELS)
def test_a_regression_s_certificate(kernel, limits):
    for C in (0.01, 1e3):
        fit = sw.fit_svr(PLACES, HEIGHTS, kernel, C, EPSILON, **limits)
        outside = np.maximum(0, np.abs(HEIGHTS - fit.predict(PLACES)) - EPSILON)
        dual = fit.coef @ HEIGHTS - EPSILON * np.abs(fit.coef).sum() - half_norm(fit)
        assert_certifies(fit, half_norm(fit) + C * outside.sum(), dual)


@pytest.mark.parametrize("limits", LIMITS)
def test_the_true_optimum_lies_in_the_gap(limits):
    kernel = sw.Gaussian(0.3)
    optimum, _ = classifier_dual(kernel(X), Y, np.full(len(X), 1e3))
    fit = sw.fit_svc(X, Y, kernel, 1e3, **limits)
    assert fit.objective <= optimum * (1 + 1e-8)
    assert fit.objective + fit.duality_gap >= optimum * (1 - 1e-8)


@pytest.mark.parametrize(
    "fit_with",
    [
        lambda **limits: sw.fit_svc(X, Y, sw.Gaussian(0.3), math.inf, **limits),
        lambda **limits: sw.fit_svr(PLACES, HEIGHTS, sw.Gaussian(0.1), math.inf, EPSILON, **limits),
    ],
    ids=["classifier", "regression"],
)
def test_a_hard_margin_is_certified_only_if_it_is_kept(fit_with):
    kept, broken = fit_with(), fit_with(max_iter=15)
    assert kept.primal_objective == pytest.approx(half_norm(kept), rel=1e-7)
    assert kept.duality_gap <= 1e-6 * kept.objective
    assert broken.slacks.max() > 0.01
    assert broken.duality_gap == math.inf


def test_three_classes_add_up_their_machines_gaps():
    labels = np.where(X[:, 0] > np.median(X[:, 0]), 0, Y)
    fit = sw.fit_svc(X, labels, sw.Gaussian(0.3), 100, max_iter=10)
    gap = 0
    for machine in fit.machines.values():
        hinge = np.maximum(0, 1 - machine.targets * machine.decision_function(machine.X))
        gap += 2 * half_norm(machine) + 100 * hinge.sum() - machine.multipliers.sum()
    assert fit.duality_gap == pytest.approx(gap, rel=1e-7)


@pytest.mark.parametrize("seed", range(4))
def test_rounding_never_makes_the_gap_negative(seed):
    fit = sw.fit_svc(*sw.datasets.moons(80, noise=0.3, seed=seed), sw.Linear(), 1e8)
    assert 0 <= fit.duality_gap <= 1e-6 * fit.objective
