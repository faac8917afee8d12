"""The numbers in lesson 7."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from lesson_panels import lesson_names, lesson_panel

import svmwidgets as sw

opened = partial(lesson_panel, "07-smo")


@pytest.fixture(scope="module")
def run():
    return opened(1).result


def pair_step(run, position):
    """The two rows that a step moved, and their multipliers before and after."""
    rows = np.array(run.steps[position].pair)
    return rows, *(run.steps[at].fit.multipliers[rows] for at in (position - 1, position))


def clipped(run):
    return [
        (step.fit.coef - before.fit.coef)[step.pair[0]] < step.unclipped * (1 - 1e-9)
        for before, step in pairwise(run.steps)
        if step.pair
    ]


@pytest.mark.parametrize(("C", "multiplier", "gain"), [(1, 0.5, 0.5), (0.2, 0.2, 0.32)])
def test_one_step_by_hand(C, multiplier, gain):
    run = opened(0, C=C, step=1).result
    assert (run.step.pair, run.step.unclipped) == ((1, 0), pytest.approx(0.5))
    assert [*run.fit.multipliers, run.dual[1]] == pytest.approx([multiplier, multiplier, gain])
    assert run.fit.kkt_violation < 1e-12
    assert run.newton_steps == ([2] if C == 1 else [])


def test_the_pair_is_chosen_as_the_text_says(run):
    gram = sw.Gaussian(0.5)(run.fit.X)
    for before, step in pairwise(run.steps):
        if step.pair:
            (i, j), fit = step.pair, before.fit
            errors, top = fit.values - fit.targets, (fit.targets > 0) * 1.0
            can_rise, can_fall = fit.coef < top, fit.coef > top - 1
            slopes = errors - errors[i]
            assert errors[i] == pytest.approx(errors[can_rise].min())
            assert fit.kkt_violation == pytest.approx(slopes[can_fall].max())
            gains = slopes**2 / np.maximum(4 - 4 * gram[i], 1e-12)
            assert gains[j] == pytest.approx(gains[can_fall & (slopes > 0)].max())


def test_the_diagonals(run):
    rows, _, end = pair_step(run, 1)
    assert (rows + 1).tolist() == [2, 1]
    assert end.tolist() == [1, 1]
    rows, start, end = pair_step(run, 7)
    assert (rows + 1).tolist() == [26, 6]
    assert run.fit.targets[rows].tolist() == [1, 1]
    assert (end - start).round(3).tolist() == [0.264, -0.264]
    assert end[0] == 1


def test_what_is_lost(run):
    assert run.primal[9:11].round(2).tolist() == [6.86, 7.17]
    path = np.array([step.fit.multipliers[16] for step in run.steps])
    assert np.flatnonzero(path == 1).tolist() == list(range(4, 10))
    assert np.flatnonzero(path).max() == 20


def test_stopping_early(run):
    numbers = [run.dual[12], run.primal[12], run.primal[12] - run.dual[12], run.dual[-1]]
    assert np.round(numbers, 3).tolist() == [6.329, 6.720, 0.391, 6.375]
    assert (run.last, len(run.newton_steps)) == (27, 3)
    right = [(step.fit.targets * step.fit.values > 0).all() for step in run.steps]
    assert right == [False] * 3 + [True] * 25
    assert round(run.dual[3], 2) == 3.84


def test_the_size_of_the_box(run):
    assert (sum(clipped(run)), len(clipped(run))) == (8, 24)
    small, large = (opened(1, C=C, step=999).result for C in (0.01, 100))
    assert clipped(small) == [True] * 15
    assert (small.last, len(small.fit.bounded)) == (15, 30)
    assert not any(clipped(large))
    assert not len(large.fit.bounded)


def test_the_code_cell_follows_the_same_run(run):
    steps = lesson_names("07-smo")["steps"]
    assert [step.pair for step in steps] == [step.pair for step in run.steps]
