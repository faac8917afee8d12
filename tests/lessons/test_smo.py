"""Lesson 7's tasks and lab, and its formulas and numbers against the solver's own run."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from answering import (
    card,
    choosing,
    clicking,
    press,
    set_control,
    solve,
    solve_lesson,
    typing,
)
from lesson_panels import lesson_names, lesson_panel, stops

import svmwidgets as sw
from svmwidgets import labs

LESSON = "07-smo"


@pytest.fixture(scope="module")
def run():
    return lesson_panel(LESSON, 1).result


@pytest.fixture(scope="module")
def names():
    return lesson_names(LESSON)


def smo_step(i, j, lam, t, K, E, C):
    """As the lesson writes it."""
    eta = K[i, i] + K[j, j] - 2 * K[i, j]
    if t[i] != t[j]:
        low, high = max(0, lam[j] - lam[i]), min(C, C + lam[j] - lam[i])
    else:
        low, high = max(0, lam[i] + lam[j] - C), min(C, lam[i] + lam[j])
    new = min(high, max(low, lam[j] + t[j] * (E[i] - E[j]) / eta))
    return lam[i] - t[i] * t[j] * (new - lam[j]), new


def clipped(run):
    return [
        (step.fit.coef - before.fit.coef)[step.pair[0]] < step.unclipped * (1 - 1e-9)
        for before, step in pairwise(run.steps)
        if step.pair
    ]


def the_first_step(panel):
    typing("4, 1/2")(panel)
    press(panel, "step_forward")
    run = panel.result
    assert (run.step.pair, run.step.unclipped) == ((1, 0), pytest.approx(0.5))
    assert run.fit.kkt_violation < 1e-12
    assert run.newton_steps == [2]


def sloping_down(panel):
    choosing("down")(panel)
    run = panel.result
    assert [run.steps[at].pair for at in (1, 7)] == [(1, 0), (25, 5)]
    assert run.fit.targets[[1, 0, 25, 5]].tolist() == [1, -1, 1, 1]


def clipped_by_the_partner(panel):
    typing("0.384")(panel)
    assert "That is the peak" in card(panel).feedback
    press(panel, "step_forward")  # the question keeps its numbers
    typing("0.736")(panel)
    assert panel.result.fit.multipliers[[25, 5]].round(3).tolist() == [1, 0.736]


def the_one_that_drops_out(panel):
    set_control(panel, "step", 27)
    clicking(2)(panel)
    assert "is a support vector" in card(panel).feedback
    clicking(17)(panel)
    path = np.array([step.fit.multipliers[16] for step in panel.result.steps])
    assert np.flatnonzero(path == 1).tolist() == list(range(4, 10))
    assert np.flatnonzero(path).max() == 20


def a_tiny_box(panel):
    assert (sum(clipped(panel.result)), len(clipped(panel.result))) == (8, 24)
    typing("15")(panel)
    assert clipped(panel.result) == [True] * 15


def a_huge_box(panel):
    set_control(panel, "C", 100)
    assert not card(panel).explanation
    set_control(panel, "step", stops(panel, "step")[-1])
    assert not any(clipped(panel.result))
    hard = sw.fit_svc(*panel.data, sw.Gaussian(0.5), C=np.inf)
    assert panel.result.fit.coef == pytest.approx(hard.coef, abs=1e-5)


def stepping(times):
    def solution(panel):
        for _ in range(times):
            assert not card(panel).explanation
            press(panel, "step_forward")

    return solution


def test_every_task():
    explanations = solve_lesson(
        LESSON,
        [the_first_step, typing("0.32"), typing("-1")],
        [
            sloping_down,
            clipped_by_the_partner,
            typing("0, 0.735"),
            typing("0.201"),
            the_one_that_drops_out,
            a_tiny_box,
            a_huge_box,
        ],
        [stepping(10), typing("0.391"), stepping(3)],
    )
    numbers = [
        ["{4}", "{0.5}"],
        ["s = {0.2}", "{0.32}"],
        ["w_0 = {−1}"],
        [],
        ["{0.384}", "L = {0.736}", "H = {1}"],
        ["−0.264", "0 and 0.736"],
        ["−0.179", "0.201"],
        [],
        ["15 steps", "30 multipliers"],
        ["3.72"],
        ["6.8646 to 7.1668"],
        ["0.391", "6.375", "24 pair steps and 3 Newton"],
        ["step 3 of 27", "3.84"],
    ]
    for explanation, expected in zip(explanations, numbers, strict=True):
        assert [one for one in expected if one not in explanation] == [], explanation


def variants(task, name):
    return [replace(task, given={**task.given, name: [value]}) for value in task.given[name]]


def test_every_given_box(names):
    tasks = variants(names["hand_tasks"][1], "box")
    panel = sw.SMOPanel(names["two_points"], kernel=sw.Linear(), step=0, tasks=tasks)
    solve(panel, map(typing, ["0.32", "0.18", "0.375", "0.42"]))


def test_every_given_point_and_step(names):
    bounds, error, gap = *names["pair_tasks"][2:4], names["gap_tasks"][1]
    tasks = [*variants(bounds, "n"), *variants(error, "n"), *variants(gap, "n")]
    # From the rounded numbers of the questions.
    answers = ["0, 0.735", "0, 0.806", "0, 0.553", "0.268, 1"]
    answers += ["0.2011", "0.1700", "0.1991", "-0.2359"]
    answers += ["0.3908", "0.8428", "0.6823", "0.3107"]
    solve(sw.SMOPanel(step=0, tasks=tasks), map(typing, answers))


def test_the_lab(names):
    labs.check("smo_step", smo_step)
    with pytest.raises(AssertionError):
        labs.check("smo_step", names["smo_step"])


def test_the_formulas_give_the_panels_steps_and_errors(run):
    K, t = sw.Gaussian(0.5)(run.fit.X), run.fit.targets
    for before, step in pairwise(run.steps):
        if step.pair:
            (i, j), old, new = step.pair, before.fit, step.fit
            lam, E = old.multipliers, K @ (old.multipliers * t) + old.bias - t
            first, second = smo_step(i, j, lam, t, K, E, 1)
            assert new.multipliers[[i, j]] == pytest.approx([first, second], abs=1e-12)
            E += t[i] * (first - lam[i]) * K[i] + t[j] * (second - lam[j]) * K[j]
            assert new.values - t == pytest.approx(E + new.bias - old.bias, abs=1e-12)


def test_the_formula_gives_the_panels_bias(run):
    K, t, has_free = sw.Gaussian(0.5)(run.fit.X), run.fit.targets, set()
    for step in run.steps:
        lam = step.fit.multipliers
        b, free, is_lower = t - K @ (lam * t), (lam > 0) & (lam < 1), (t > 0) == (lam == 0)
        has_free.add(free.any())
        bias = b[free].mean() if free.any() else (b[is_lower].max() + b[~is_lower].min()) / 2
        assert step.fit.bias == pytest.approx(bias, abs=1e-12)
    assert has_free == {True, False}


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


def test_the_code_cell_follows_the_same_run(names, run):
    assert [step.pair for step in names["steps"]] == [step.pair for step in run.steps]
