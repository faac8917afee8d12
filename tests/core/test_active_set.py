"""The walk inside a Newton step, against a QP solver."""

import decimal
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import maximise_dual

import svmwidgets as sw
from svmwidgets.solver.active_set import Subproblem
from svmwidgets.solver.arithmetic import to_decimals
from svmwidgets.solver.newton import newton_move
from svmwidgets.solver.work import advance, finish


def subproblem(seed, loose=12, pinned=30):
    rng = np.random.default_rng(seed)
    gram = sw.Gaussian(0.6)(rng.normal(size=(loose + pinned, 3)))
    place = np.append(rng.uniform(0.1, 0.9, loose), rng.integers(0, 2, pinned))
    return Subproblem(
        gram, rng.normal(size=len(gram)), -place, 1 - place, np.full(len(gram), 1e-10)
    )


@pytest.mark.parametrize("seed", range(20))
def test_one_step_that_releases_reaches_the_optimum_of_its_box(seed):
    part = subproblem(seed)
    move = finish(newton_move(part, True, False, 1e-9))
    best, _ = maximise_dual(part.gram, part.residual, part.below, part.above)
    assert part.residual @ move - move @ part.gram @ move / 2 == pytest.approx(best, rel=1e-7)
    left = (part.residual - part.gram @ move)[(move > part.below) & (move < part.above)]
    assert_allclose(left, left.mean(), rtol=0, atol=1e-13)
    assert abs(move.sum()) < 1e-13


def test_refining_a_move_along_a_flat_direction_does_not_spoil_it():
    gram, rooms = sw.Gaussian(1)([0, 1e-6, 1, 2]), np.array([1.0, 2, 2, 2])
    # The ridge stops the twins at 0.8, and taking its error away would carry one past 1.
    residual = gram @ [0, 0, 0.3, -0.3] + [8e-11, -8e-11, 0, 0]
    part = Subproblem(gram, residual, -rooms, rooms, np.full(4, 1e-10))
    assert np.ptp(residual - gram @ finish(newton_move(part, True, False, 1e-9))) < 1e-9


def test_a_step_in_decimals_pauses_at_its_deadline():
    with decimal.localcontext(decimal.Context(70)):
        part = Subproblem(*map(to_decimals, subproblem(0, pinned=0)))
        work = newton_move(part, True, False, None)
        assert not any(advance(work, -math.inf) for _ in part.gram)
        assert finish(work) is not None
