"""The numbers in lesson 7."""

from dataclasses import replace

import numpy as np
import pytest

import svmwidgets as sw
from svmwidgets.studies.smo.replay import PairMove


@pytest.fixture(scope="module")
def run():
    return sw.SMOPanel(step=0).result


def clipped(run):
    positions = [position for position, step in enumerate(run.steps) if step.pair]
    return [PairMove.of(replace(run, position=position)).is_clipped for position in positions]


@pytest.mark.parametrize(("C", "multiplier", "gain"), [(1, 0.5, 0.5), (0.2, 0.2, 0.32)])
def test_one_step_by_hand(C, multiplier, gain):
    run = sw.SMOPanel(([[0, 0], [2, 0]], [-1, 1]), kernel=sw.Linear(), C=C, step=1).result
    assert (run.step.pair, run.step.unclipped) == ((1, 0), pytest.approx(0.5))
    assert [*run.fit.multipliers, run.dual[1]] == pytest.approx([multiplier, multiplier, gain])
    assert run.fit.kkt_violation < 1e-12
    assert run.newton_steps == ([2] if C == 1 else [])


def test_the_pair_is_chosen_as_the_text_says(run):
    gram = sw.Gaussian(0.5)(run.fit.X)
    for before, step in zip(run.steps, run.steps[1:], strict=False):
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
    first, seventh = (PairMove.of(replace(run, position=position)) for position in (1, 7))
    assert (first.rows + 1).tolist() == [2, 1]
    assert first.end.tolist() == [1, 1]
    assert (seventh.rows + 1).tolist() == [26, 6]
    assert run.fit.targets[seventh.rows].tolist() == [1, 1]
    assert (seventh.end - seventh.start).round(3).tolist() == [0.264, -0.264]
    assert seventh.end[0] == 1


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
    small, large = (sw.SMOPanel(C=C, step=999).result for C in (0.01, 100))
    assert clipped(small) == [True] * 15
    assert (small.last, len(small.fit.bounded)) == (15, 30)
    assert not any(clipped(large))
    assert not len(large.fit.bounded)


def test_the_code_cell_follows_the_same_run(run):
    steps = sw.svc_steps(*sw.datasets.moons(30), sw.Gaussian(0.5), C=1)
    assert [step.pair for step in steps] == [step.pair for step in run.steps]
