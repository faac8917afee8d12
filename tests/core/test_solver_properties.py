"""Seeded random problems against Clarabel and scikit-learn."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import classifier_dual, maximise_dual
from sklearn.kernel_ridge import KernelRidge
from sklearn.svm import SVC, SVR

import svmwidgets as sw

KERNELS = [
    sw.Linear(),
    sw.Polynomial(3, 1),
    sw.Polynomial(2, 0),
    sw.Gaussian(0.2),
    sw.Gaussian(2),
    sw.Laplacian(1),
    sw.Geometric(3),
    sw.Dirichlet(2),
    sw.Sinc(2),
    sw.Gaussian(0.5) + 0.5 * sw.Linear(),
]


def problem(seed):
    rng = np.random.default_rng(seed)
    sizes = (110, 200) if seed % 7 in (2, 5) else (6, 90)  # larger ones also release multipliers
    X = rng.normal(size=(rng.integers(*sizes), rng.integers(1, 4)))
    if seed % 3 == 0:
        X = X.round()  # repeated rows, some with both labels
    y = np.where(np.sin(2 * X[:, 0]) + rng.normal(size=len(X)) / 2 > 0, 1, -1)
    y[:2] = 1, -1
    return rng, X, y, KERNELS[seed % len(KERNELS)], 10 ** rng.uniform(-2, 3)


@pytest.mark.parametrize("seed", range(90))
def test_classifier_matches_a_qp_solver_and_certifies_itself(seed):
    rng, X, y, kernel, C = problem(seed)
    weights = np.append([1, 1], rng.choice([0, 0.5, 1, 3], len(X) - 2)) if seed % 2 else None
    fit = sw.fit_svc(X, y, kernel, C, weights)
    gram, bounds = kernel(X), C * (np.ones(len(X)) if weights is None else weights)
    assert fit.converged
    assert fit.kkt_violation <= 1e-6
    assert fit.objective == pytest.approx(classifier_dual(gram, y, bounds)[0], rel=1e-6)
    assert abs(fit.coef.sum()) <= 1e-12 * C * len(X)
    assert np.all((fit.coef * y >= 0) & (fit.multipliers <= bounds))
    values = gram @ fit.coef + fit.bias
    assert_allclose(fit.decision_function(X), values, atol=1e-6, rtol=1e-8)
    primal = fit.coef @ gram @ fit.coef / 2 + bounds @ np.maximum(1 - y * values, 0)
    assert fit.primal_objective == pytest.approx(primal, rel=1e-4)
    assert abs(fit.duality_gap) <= 1e-6 * fit.objective


@pytest.mark.parametrize("seed", range(60))
def test_a_warm_start_gives_the_cold_surface(seed):
    rng, X, y, kernel, C = problem(seed)
    earlier = [
        lambda: sw.fit_svc(X, y, kernel, C * 10 ** rng.uniform(-2, 1)),
        lambda: sw.fit_svc(X, y, sw.Gaussian(0.7), C),
        lambda: sw.fit_svc(X[:-3], y[:-3], kernel, C),
        lambda: sw.fit_svc(X + rng.normal(size=X.shape), -y, kernel, C),
    ][seed % 4]()
    at = rng.normal(size=(40, X.shape[1]))
    cold, warm = sw.fit_svc(X, y, kernel, C), sw.fit_svc(X, y, kernel, C, start=earlier)
    assert_allclose(warm.decision_function(at), cold.decision_function(at), atol=1e-4, rtol=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_regression_matches_a_qp_solver(seed):
    rng, X, _, kernel, C = problem(seed)
    y, epsilon = np.sin(X[:, 0]) + rng.normal(size=len(X)) / 4, [0, 0.05, 0.2][seed % 3]
    fit = sw.fit_svr(X, y, kernel, C, epsilon)
    none, full = np.zeros(len(X)), np.full(len(X), C)
    box = np.append(none, -full), np.append(full, none)
    best, _ = maximise_dual(np.tile(kernel(X), (2, 2)), np.append(y - epsilon, y + epsilon), *box)
    assert fit.objective == pytest.approx(best, rel=1e-6)
    assert abs(fit.duality_gap) <= 1e-5 * fit.objective
    assert not fit.coef[np.abs(fit.predict(X) - y) < epsilon - 1e-5].any()
    warm = sw.fit_svr(X, y, kernel, C, epsilon, start=sw.fit_svr(X, y, kernel, C / 3, 0.1))
    assert_allclose(warm.predict(X), fit.predict(X), atol=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_machines_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, at, weights = rng.normal(size=(300, 6)), rng.normal(size=(60, 6)), rng.uniform(0.2, 2, 300)
    y, kernel = X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=300) / 3, sw.Gaussian.from_gamma(0.2)
    for labels in (y > 0, np.digitize(y, [-1, 0, 1])):
        theirs = SVC(C=5, gamma=0.2, tol=1e-9, break_ties=True).fit(X, labels, weights)
        ours = sw.fit_svc(X, labels, kernel, 5, weights)
        assert_allclose(ours.decision_function(at), theirs.decision_function(at), atol=1e-4)
        assert ours.predict(at).tolist() == theirs.predict(at).tolist()
    theirs = SVR(C=5, gamma=0.2, tol=1e-9).fit(X, y, weights).predict(at)
    ours = sw.fit_svr(X, y, kernel, 5, sample_weight=weights).predict(at)
    assert_allclose(ours, theirs, atol=1e-4)
    theirs = KernelRidge(0.3, kernel="rbf", gamma=0.2).fit(X, y, weights).predict(at)
    ours = sw.fit_ridge(X, y, kernel, 0.3, bias=False, sample_weight=weights).predict(at)
    assert_allclose(ours, theirs, atol=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_a_hard_margin_is_found_exactly_when_a_linear_programme_finds_one(seed):
    from scipy.optimize import linprog

    _, X, y, _, _ = problem(seed)
    X, y = X[:9], y[:9]
    degree = 1 + seed % 3
    features = np.column_stack([sw.Polynomial(degree)(X), np.ones(len(X))])
    feasible = linprog(0 * features[0], -y[:, None] * features, -np.abs(y), bounds=(None, None))
    if feasible.success:
        fit = sw.fit_svc(X, y, sw.Polynomial(degree), math.inf)
        assert (y * fit.decision_function(X)).min() == pytest.approx(1, abs=1e-6)
    else:
        with pytest.raises(sw.NotSeparableError):
            sw.fit_svc(X, y, sw.Polynomial(degree), math.inf)


@pytest.mark.parametrize(("features", "degree"), [(10, 1), (3, 2), (3, 3), (2, 6)])
def test_inseparable_data_is_proved_so_in_few_steps(features, degree):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, features))
    y = X[:, 0] + rng.normal(size=200) > 0
    with pytest.raises(sw.NotSeparableError, match="with this kernel, and the dual is unbounded"):
        sw.fit_svc(X, y, sw.Polynomial(degree), math.inf, max_iter=600)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_ridge_on_many_points_solves_the_full_system(kernel, bias):
    rng = np.random.default_rng(1)
    X, weights = rng.uniform(-1, 1, (450, 1)), rng.uniform(0.5, 2, 450)
    y, size = np.sin(4 * X[:, 0]) + rng.normal(size=450) / 5, 450 + bias
    system = np.block([[kernel(X) + np.diag(0.01 / weights), np.ones((450, 1))], [np.ones(450), 0]])
    solved = np.linalg.solve(system[:size, :size], np.append(y, 0)[:size])
    fit = sw.fit_ridge(X, y, kernel, 0.01, bias, sample_weight=weights)
    assert_allclose(fit.coef, solved[:450], atol=1e-5)
    assert_allclose(fit.predict(X), kernel(X) @ solved[:450] + solved[450:].sum(), atol=1e-7)


def test_a_warm_start_too_large_to_keep_its_rows_gives_the_cold_curve():
    rng = np.random.default_rng(2)
    x = rng.uniform(0, 10, 1300)
    y = np.sin(x) + rng.normal(size=1300) / 5
    earlier = sw.fit_svr(x, y, sw.Gaussian(1), 2, 0.05)
    warm, cold = (sw.fit_svr(x, y, sw.Gaussian(0.8), 2, 0.05, start) for start in (earlier, None))
    assert_allclose(warm.predict(x), cold.predict(x), atol=1e-5)
