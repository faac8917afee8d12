"""Machines that share their work give what each would give alone."""

import itertools
import math
import pickle
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import svmwidgets as sw
from svmwidgets.machines import classify
from svmwidgets.machines.binary import classifier_box
from svmwidgets.machines.dual import Gram
from svmwidgets.machines.sharing import Whole
from svmwidgets.solver import Limits, Problem, lockstep, solve
from svmwidgets.solver.work import finish

PAST = Limits(deadline=-math.inf)
RANDOM = np.random.default_rng(0)
CODES = RANDOM.integers(5, size=120)
BLOBS = RANDOM.normal(size=(120, 3)) + 1.5 * RANDOM.normal(size=(5, 3))[CODES]
CORNERS = np.array([[-1.0, -1, 0], [-1, 1, 0], [1, -1, 0], [1, 1, 0], [0, 0, 0]])
DATA = {
    "blobs": (BLOBS, CODES),
    "twins": (BLOBS.round(), CODES),
    "symmetric, with f = 0 on the grid": (CORNERS, np.arange(5)),
}
KERNELS = [sw.Gaussian(0.7), sw.Gaussian(500), sw.Laplacian(2), sw.Linear(), sw.Polynomial(2)]


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
@pytest.mark.parametrize("name", DATA)
def test_a_committee_gives_each_machines_own_values_and_zeros(name, kernel):
    fit = sw.fit_svc(*DATA[name], kernel, 3)
    functions = [machine.dual.function for machine in fit.machines.values()]
    points = np.vstack([fit.X, np.mgrid[-2:3, -2:3, 0:1].reshape(3, -1).T, [[40, 0, 0]]])
    grid = np.linspace(-2, 2, 9), np.linspace(-3, 3, 7), np.array([0.1, 0.2, 0.3]), (1, 0)
    for together, alone in (
        (fit.committee(points), [function(points) for function in functions]),
        (fit.committee.on_grid(*grid), [function.on_grid(*grid) for function in functions]),
    ):
        assert_allclose(together, alone, rtol=1e-9, atol=1e-11)
        assert_array_equal(np.sign(together), np.sign(alone))
    for machine in (fit, *fit.machines.values()):
        assert_array_equal(machine.training_labels, machine.predict(machine.X))
    assert_array_equal(fit.support, np.flatnonzero(fit.coef.any(axis=0)))


def test_a_prediction_computes_each_kernel_value_once(monkeypatch):
    fit, sizes, evaluate = sw.fit_svc(BLOBS, CODES, sw.Gaussian(), 3), [], sw.Gaussian.evaluate

    def counted(kernel, pairs):
        sizes.append(np.prod(pairs.shape))
        return evaluate(kernel, pairs)

    monkeypatch.setattr(sw.Gaussian, "evaluate", counted)
    fit.predict(BLOBS[:50] + 0.1)
    assert sum(sizes) == 50 * len(fit.support)


@pytest.mark.parametrize("C", [0.01, 10])
@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
@pytest.mark.parametrize("name", ["blobs", "twins"])
def test_each_machine_is_the_optimum_that_it_would_reach_alone(name, kernel, C):
    weights = np.resize([1, 1, 0.3, 2, 0], 120)
    fit = sw.fit_svc(*DATA[name], kernel, C, weights)
    assert fit.converged
    for pair, machine in fit.machines.items():
        alone = sw.fit_svc(machine.X, machine.targets, kernel, C, weights[fit.rows[pair]])
        assert machine.objective == pytest.approx(alone.objective, rel=1e-9)
        assert machine.duality_gap <= 1e-6 * machine.objective
        assert_allclose(machine.values, alone.values, atol=1e-5)
        pulls = kernel(machine.X) @ machine.coef
        assert_allclose(pulls + machine.bias, machine.values, atol=1e-7)
        assert (machine.coef * machine.targets >= 0).all()
        assert (machine.multipliers <= machine.bounds).all()
        assert abs(machine.coef.sum()) < 1e-9 * C


@pytest.mark.parametrize("kernel", [sw.Gaussian(0.7), sw.Linear()], ids=repr)
@pytest.mark.parametrize("name", DATA)
def test_the_multipliers_do_not_depend_on_the_fits_before(name, kernel):
    (X, y), warm = DATA[name], None
    moved = np.vstack([X[:1] + 0.5, X[1:]])
    for points, C in ((X, 1), (X, 30), (moved, 30), (X, 0.1), (X, 3)):
        warm, cold = (sw.fit_svc(points, y, kernel, C, start=start) for start in (warm, None))
        assert_allclose(warm.coef, cold.coef, rtol=1e-6)
        for one, other in zip(warm.machines.values(), cold.machines.values(), strict=True):
            assert_array_equal(one.free, other.free)


def test_a_close_pair_far_from_the_rest_keeps_its_digits():
    X = BLOBS * np.where(CODES < 2, 1, 1e7)[:, None]
    machine = sw.fit_svc(X, CODES, sw.Gaussian(1e6), 1e12).machines[0, 1]
    alone = sw.fit_svc(machine.X, machine.targets, sw.Gaussian(1e6), 1e12)
    assert machine.converged
    assert_allclose(machine.values, alone.values, atol=1e-6)


def test_refits_and_their_labels_compute_no_row_twice(monkeypatch):
    computed, rows = [], sw.Laplacian.rows

    def counted(kernel, X):
        compute = rows(kernel, X)
        return lambda chosen: (computed.extend(np.arange(len(X))[chosen]), compute(chosen))[1]

    monkeypatch.setattr(sw.Laplacian, "rows", counted)
    fit = sw.fit_svc(BLOBS, CODES, sw.Laplacian(), 1)
    fit = sw.fit_svc(BLOBS, CODES, sw.Laplacian(), 2, start=fit)
    assert len({*computed}) == len(computed) >= len(fit.support)
    expected = fit.predict(BLOBS)
    monkeypatch.setattr(sw.Laplacian, "evaluate", None)
    assert_array_equal(fit.training_labels, expected)


@pytest.mark.parametrize("earlier", [None, slice(None), slice(1, None)])
@pytest.mark.parametrize("name", ["blobs", "twins"])
def test_slices_end_on_the_unbroken_answer_and_each_can_be_drawn(name, earlier):
    X, y = DATA[name]
    start = earlier and sw.fit_svc(X[earlier], y[earlier], sw.Gaussian(0.8), 3)
    fit = partial(classify, X, y, sw.Gaussian(0.7), 10)
    whole, sliced = fit(Limits(), None, start), fit(PAST, None, start)
    assert (sliced.is_paused, sliced.converged) == (True, False)
    if start:
        assert_allclose(sliced.decision_function(X), start.decision_function(X), atol=1e-9)
    for count in range(5000):
        if count % 40 == 0:
            assert_array_equal(sliced.training_labels, sliced.predict(X))
            assert np.isfinite([*sliced.coef.ravel(), sliced.objective, sliced.duality_gap]).all()
        if not (sliced := fit(PAST, None, sliced)).is_paused:
            break
    assert (sliced.converged, sliced.iterations) == (True, whole.iterations)
    assert_array_equal(sliced.coef, whole.coef)


def test_a_paused_fit_survives_pickling_and_a_change_of_problem():
    fit, paused = partial(classify, BLOBS, CODES, sw.Gaussian(0.7)), None
    for _ in range(80):
        paused = fit(10, PAST, None, paused)
    for C, start in ((3, paused), (10, pickle.loads(pickle.dumps(paused))), (10, paused)):
        assert_allclose(fit(C, Limits(), None, start).coef, fit(C, Limits()).coef, rtol=1e-6)


@pytest.mark.parametrize("limit", [{"max_iter": 5}, {"time_limit": 1e-9}])
def test_a_final_limit_leaves_every_machine_with_a_true_certificate(limit):
    start = sw.fit_svc(BLOBS, CODES, sw.Gaussian(2), 10)
    best = sw.fit_svc(BLOBS, CODES, sw.Gaussian(0.7), 10)
    with pytest.warns(sw.ConvergenceWarning):
        fit = sw.fit_svc(BLOBS, CODES, best.kernel, 10, start=start, **limit)
    for machine, optimum in zip(fit.machines.values(), best.machines.values(), strict=True):
        assert machine.kernel == best.kernel
        assert machine.iterations <= 5
        assert machine.objective <= optimum.objective <= machine.primal_objective


def test_the_lockstep_leaves_the_solver_little_to_do(monkeypatch):
    monkeypatch.setattr(lockstep, "_STEPS", 10)
    problems, stack = [], []
    for sigma, size in ((0.3, 120), (1, 90), (3, 60)) * 3:
        gram, targets = Gram(sw.Gaussian(sigma), BLOBS[:size]), np.where(CODES[:size] < 2, 1.0, -1)
        problems.append(Problem(gram.rows, targets, *classifier_box(targets, np.full(size, 2.0))))
        halves = np.full(size, 0.5)
        curvatures = lockstep.curvatures(gram.kernel(gram.X), halves, halves)
        stack.append(np.pad(curvatures, (0, 120 - size), constant_values=1))
    work = lockstep.approach(
        problems, [None] * 9, lambda live: lambda i: np.array(stack)[live, i], 120
    )
    for problem, (beta, _) in zip(problems, finish(work), strict=True):
        assert ((problem.lower <= beta) & (beta <= problem.upper)).all()
        assert abs(beta.sum()) < 1e-12
        assert solve(problem, Limits(max_steps=0), beta).violation < 0.1001


def test_machines_that_c_does_not_touch_are_carried_over_only_while_that_holds():
    X, kernel = BLOBS + 8 * CORNERS[CODES], sw.Gaussian(3)
    fit = sw.fit_svc(X, CODES, kernel, 100)
    largest = np.abs(fit.coef).max()
    for C in (1000, math.inf, 3 * largest, largest / 2, 100):
        earlier, fit = fit, sw.fit_svc(X, CODES, kernel, C, start=fit)
        assert_allclose(fit.coef, sw.fit_svc(X, CODES, kernel, C).coef, rtol=1e-6)
        for pair, machine in fit.machines.items():
            is_same = machine.dual.function is earlier.machines[pair].dual.function
            assert is_same or min(C, earlier.C) < 2 * largest
            assert machine.C == machine.bounds[0] == C
    for changed in ({"kernel": sw.Gaussian(2)}, {"sample_weight": np.arange(120) % 2}):
        problem = {"X": X, "y": CODES, "kernel": kernel, "C": 100} | changed
        assert_allclose(sw.fit_svc(**problem, start=fit).coef, sw.fit_svc(**problem).coef, 1e-6)


@pytest.mark.parametrize(
    "kernel", [sw.Gaussian(5), sw.Gaussian(0.1), sw.Gaussian(1e4), sw.Laplacian(5)], ids=repr
)
def test_a_shared_matrix_is_right_when_it_is_mirrored_in_stages(kernel):
    X, codes = np.random.default_rng(0).normal(size=(700, 20)), np.arange(700) % 3
    whole, everyone = Whole(kernel, X, codes), np.arange(700)
    whole.between(everyone[::50], everyone)
    stages = 0
    while list(itertools.islice(whole.subset(everyone).prepare(), 1)):
        stages += 1
    assert stages == 4
    expected = whole.fitting_kernel(X)
    assert_allclose(whole.between(everyone, everyone), expected, rtol=1e-11)
