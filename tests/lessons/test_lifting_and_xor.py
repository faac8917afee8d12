"""The tasks and the numbers in lesson 3."""

from dataclasses import replace

import numpy as np
import pytest
from answering import card, choosing, set_control, solve, solve_lesson, typing
from lesson_panels import lesson_names, message

import svmwidgets as sw

LESSON = "03-lifting-and-xor"


def wrong(panel):
    return np.flatnonzero(panel.result.targets * panel.result.values <= 0).tolist()


def predict_a_smaller_bend(panel):
    same = "x = −0.774 and 1.17: every point is right"
    assert same in message(panel)
    choosing("boundary stays")(panel)
    assert same in message(panel)
    set_control(panel, "bend", 0.01)
    assert panel.result.C == 1000
    assert panel.result.slacks.any()
    assert "−0.774" not in message(panel)


def find_the_lowest_degree(panel):
    typing("4")(panel)
    for degree in (3, 4):
        set_control(panel, "degree", degree)
        assert bool(wrong(panel)) == (degree < 4)


def find_data_for_the_saddle(panel):
    set_control(panel, "dataset", "blobs")
    assert "The bowl does well" in card(panel).feedback
    set_control(panel, "dataset", "noisy_xor")


def maximise_the_dual(panel):
    # The text's three derivatives, in λ₂, λ₃ and λ₄.
    rest = np.linalg.solve([[-1, 0, 1], [0, -1, 1], [1, 1, -4]], [-2, -2, 0])
    fit = panel.result
    assert [rest @ [1, 1, -1], *rest] == pytest.approx(fit.multipliers)
    assert (fit.bias, fit.objective, fit.margin) == pytest.approx((-1, 8, 0.25))
    typing("(6, 4, 4, 2)")(panel)


def measure_the_corners(panel):
    side = (np.arange(1000) + 0.5) / 1000
    values = panel.result.dual.function.on_grid(side, side)
    np.testing.assert_allclose(values, 2 * (side - side[:, None]) ** 2 - 1, atol=1e-9)
    assert round((values > 0).mean(), 3) == 0.086
    typing("8.6%")(panel)


def lower_the_penalty(panel):
    for C, bias in ((6, -1), (3.5, 0), (3.4, 0.04)):
        set_control(panel, "C", C)
        assert panel.result.bias == pytest.approx(bias, abs=1e-9)
    assert wrong(panel) == [0]
    assert "Too far" in card(panel).feedback
    assert not panel.tasks[1].done
    set_control(panel, "C", 5)


def add_a_constant(panel):
    choosing("rises")(panel)
    fit = panel.result
    assert round(fit.margin, 3) == 0.306
    lifted = np.column_stack([fit.X, np.ones(4)])
    conic = lifted.T * fit.coef @ lifted + np.diag([0, 0, fit.bias])
    assert np.linalg.det(conic[:2, :2]) < -0.1  # a hyperbola,
    assert abs(np.linalg.det(conic)) > 0.1  # and not two lines


def test_every_task_can_be_solved():
    slight, smaller, _, unknowns, circles, xor, _, _, penalty, _ = solve_lesson(
        LESSON,
        [choosing("Every point"), predict_a_smaller_bend],
        [find_the_lowest_degree, typing("(9, 20)")],
        [choosing("Under 75%"), find_data_for_the_saddle],
        [maximise_the_dual],
        [measure_the_corners, lower_the_penalty, add_a_constant],
    )
    assert "100% right" in slight
    assert "from 0.447 to 0.0479" in smaller
    assert "9 weights" in unknowns
    assert "20 multipliers" in unknowns
    assert "66.7% right" in circles
    assert "only 61.7%" in xor
    assert "the slack 0.4" in penalty
    assert "−0.6" in penalty


def test_every_given_degree_works():
    names = lesson_names(LESSON)
    task = names["degree_tasks"][1]
    each = [replace(task, given={"d": [d]}) for d in task.given["d"]]
    panel = sw.LiftPanel((names["x"], names["t"]), tasks=each)
    solve(panel, [typing(f"{weights}, 20") for weights in (9, 6, 7, 8)])
