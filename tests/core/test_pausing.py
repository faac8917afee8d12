"""A fit that its deadline pauses goes on from there, to the answer of an unbroken one."""

import copy
import gc
import math
import pickle
import weakref
from functools import partial
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import svmwidgets as sw
from svmwidgets.machines import classify
from svmwidgets.machines.regression import regress
from svmwidgets.solver import Limits, Stop
from svmwidgets.solver.bordered import bordered, invert_bordered, is_definite, solve_bordered
from svmwidgets.solver.work import finish

PAST = Limits(deadline=-math.inf)
X, Y = sw.datasets.moons(300, 0.3)
TWICE = np.vstack([X[:30], X[:30]]), np.tile(Y[:30], 2)
KERNEL = sw.Gaussian(0.5)


def slices_of(fit, start=None):
    """Each paused fit, and last the finished one."""
    for _ in range(20_000):
        yield (start := fit(PAST, None, start))
        if start.dual.stop is not Stop.TIME:
            return
    pytest.fail("It makes no progress.")


FITS = {
    "classifier": partial(classify, X, Y, KERNEL, 10),
    "hundreds free": partial(classify, X, Y, sw.Gaussian(0.03), 10),
    "none free": partial(classify, *sw.datasets.moons(600, 0.3), KERNEL, 1e-3),
    "many optima": partial(classify, *TWICE, KERNEL, 10),
    "not concave": partial(classify, X[:60], Y[:60], sw.Sigmoid(2, -1), 10),
    "in Decimals": partial(classify, X[:14] * 1000, np.arange(14) % 3 > 0, sw.Polynomial(2), 10),
    "regression": partial(regress, X[:150, :1], X[:150, 1], KERNEL, 10, 0.1),
}


@pytest.mark.parametrize("is_warm", [False, True])
@pytest.mark.parametrize("name", FITS)
def test_slices_end_on_the_unbroken_answer(name, is_warm):
    fit = FITS[name]
    start = fit.func(*fit.args[:2], sw.Gaussian(0.6), *fit.args[3:], Limits()) if is_warm else None
    whole, (*paused, last) = fit(Limits(), None, start), slices_of(fit, start)
    assert len(paused) > 1
    assert (last.converged, last.iterations, last.bias) == (True, whole.iterations, whole.bias)
    assert (last.dual.function.digits is not None) == (name == "in Decimals")
    assert_array_equal(last.coef, whole.coef)
    for interim in paused[::5]:
        shown = interim.values, interim.values_at(interim.X), interim.objective, interim.duality_gap
        assert all(np.isfinite(numbers).all() for numbers in shown)


def test_a_warm_start_is_drawn_before_its_residual_is_known():
    data = tuple(sw.datasets.moons(3000, 0.3))
    start = sw.fit_svc(*data, KERNEL)
    first = classify(*data, sw.Gaussian(0.49), 1, PAST, None, start)
    assert (first.iterations, first.converged) == (0, False)
    assert_allclose(first.values_at(data[0]), start.values, atol=0.2)
    assert start.gram is None
    assert classify(*data, first.kernel, 1, PAST, None, first).gram is first.gram is not None


def test_the_second_solve_is_pending_unless_time_is_finally_up():
    fit = FITS["many optima"]
    start = fit(Limits())
    paused = next(islice(slices_of(fit, start), 20, None))
    assert paused.dual.stop is Stop.TIME
    assert paused.objective == pytest.approx(start.objective)
    assert fit(Limits(deadline=-math.inf, is_final=True), None, paused).converged


def test_a_hard_margin_is_refused_only_with_proof_or_when_time_is_finally_up():
    fit, count = partial(classify, X[:20], np.arange(20) % 3 > 0, sw.Linear(), math.inf), 0
    slices = slices_of(fit)
    with pytest.raises(sw.NotSeparableError, match="No hard margin exists"):
        sum(count := count + 1 for _ in slices)
    paused = next(islice(slices_of(fit), count - 5, None))
    with pytest.raises(sw.NotSeparableError, match="No hard margin was found"):
        fit(Limits(deadline=-math.inf, is_final=True), None, paused)


def test_machines_that_have_finished_wait_for_the_others():
    fit = partial(classify, X[:60], np.arange(60) % 3, KERNEL, 10)
    whole, start = fit(Limits()), fit(PAST)
    for _ in range(sum(len(list(slices_of(one))) + 1 for one in machines_of(whole)) - 1):
        start = fit(PAST, None, start)
    assert (start.converged, start.iterations) == (True, whole.iterations)
    assert_array_equal(start.coef, whole.coef)


def machines_of(fit):
    return [partial(classify, one.X, one.targets, KERNEL, 10) for one in fit.machines.values()]


def paused_fit():
    return next(islice(slices_of(FITS["classifier"]), 30, None))


@pytest.mark.parametrize("other", [(Y, KERNEL, 3), (-Y, KERNEL, 10), (Y, sw.Gaussian(0.4), 10)])
def test_for_another_problem_a_paused_fit_is_a_warm_start(other):
    warm, cold = sw.fit_svc(X, *other, start=paused_fit()), sw.fit_svc(X, *other)
    assert_allclose(warm.coef, cold.coef, rtol=1e-6)


def test_a_paused_fit_survives_copies_and_interrupts(monkeypatch):
    paused, fit = paused_fit(), FITS["classifier"]
    copies = [copy.copy(paused), copy.deepcopy(paused), pickle.loads(pickle.dumps(paused))]

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("svmwidgets.solver.newton.walk", interrupt)
        with pytest.raises(KeyboardInterrupt):
            fit(Limits(), None, paused)
    for start in (paused, *copies):
        assert_allclose(fit(Limits(), None, start).coef, fit(Limits()).coef, rtol=1e-6)


def test_a_paused_fit_that_is_dropped_frees_its_rows_at_once():
    gc.disable()
    try:
        rows = weakref.ref(paused_fit().gram.rows)
        assert rows() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("shift", [0, -1])
def test_a_system_in_blocks_agrees_with_lapack(shift):
    gram = sw.Gaussian(0.1)(X) + shift
    system, right = finish(bordered(gram, np.full(len(X), 1e-3))), np.append(Y, 0.5)
    assert_allclose(finish(invert_bordered(system)), np.linalg.inv(system), atol=1e-8)
    assert_allclose(
        finish(solve_bordered(system, right)), np.linalg.solve(system, right), atol=1e-8
    )
    assert finish(is_definite(system))
    assert not finish(is_definite(finish(bordered(gram, np.full(len(X), -1e-3)))))
