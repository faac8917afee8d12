"""The tasks, the labs and the numbers in lesson 2."""

from dataclasses import replace

import numpy as np
import pytest
from answering import card, choosing, press, set_control, setting, solve, solve_lesson, typing
from driving import scene, send
from lesson_panels import lesson_names, lesson_panel

import svmwidgets as sw
from svmwidgets import labs

LESSON = "02-duality-and-soft-margins"


@pytest.fixture(scope="module")
def names():
    return lesson_names(LESSON)


def place_line(panel, *ends):
    for handle, (x, y) in enumerate(ends):
        send(panel, "drag", plot="surface", group="handle", id=handle, x=x, y=y)


def find_more_mistakes(panel):
    for C in (0.01, 100):  # three mistakes at a smaller C, and one at a larger
        set_control(panel, "C", C)
        assert not panel.tasks[1].done
    set_control(panel, "C", 10)


def approach_the_floor(panel):
    set_control(panel, "C", 0.01)
    assert "The problem has changed" in card(panel).feedback
    press(panel, "reset")
    place_line(panel, (-0.9, 0.6), (0.4, -1.0))


def beat_the_optimum_on_both_counts(panel):
    place_line(panel, (-0.9, 0.6), (0.4, -1.0))
    assert not panel.tasks[2].done
    place_line(panel, (-0.6, 0.8), (0.5, -0.75))
    assert panel.measures["misclassified"] == 1
    assert panel.measures["your_margin"] > 0.566


def find_the_threshold(panel):
    hard = panel.result
    typing("3.24")(panel)
    for C in (3.25, 10_000):
        setting(hard_margin=False, C=C)(panel)
        assert panel.result.multipliers == pytest.approx(hard.multipliers)


def count_the_free(panel):
    typing("0")(panel)
    fit = panel.result
    low, high = -1 - fit.values[fit.targets < 0].min(), 1 - fit.values[fit.targets > 0].max()
    assert low == pytest.approx(-high)
    assert high > 0
    assert fit.targets.sum() == 0


def find_the_touching_point(panel):
    typing("(1/2, 1/2, 0)")(panel)
    assert [row[-1] for row in scene(panel).plots["table"].rows] == ["free", "free", "touching"]
    send(panel, "drag", plot="surface", group="point", id=2, x=1.9, y=1.0)
    assert panel.result.multipliers[2] > 0


def test_every_task_can_be_solved():
    dearer, mistakes, settled, _, floor, beaten, cap, outlier, cheap, touching = solve_lesson(
        LESSON,
        [choosing("narrower margin, and less"), find_more_mistakes, choosing("stays the same")],
        [choosing("infty"), approach_the_floor, beat_the_optimum_on_both_counts],
        [find_the_threshold, choosing("takes slack"), count_the_free],
        [find_the_touching_point],
    )
    assert "from 1.28 to 0.566, and the total slack from 8.24 to 4.05" in dearer
    assert "3 points are misclassified, although the total slack is 3.83 against 4.05" in mistakes
    assert "was 3.27, and is 3.27" in settled
    assert "No line gets below 5.611" in floor
    assert "costs 6.607, against the optimum's 5.611" in beaten
    assert "largest is 3.241" in cap
    assert "0.778" in outlier
    assert "from 0.393 to 0.796" in outlier
    assert "0 free and 20 bounded" in cheap
    assert "{0.5}" in touching


def test_every_given_number_works(names):
    (task,) = names["touching_tasks"]
    each = [replace(task, given={"a": [a]}) for a in task.given["a"]]
    answers = [0.5, 2, 0.125, 0.32]

    def as_the_panel_has_it(value):
        def solution(panel):
            typing(f"{value}, {value}, 0")(panel)
            assert panel.result.multipliers == pytest.approx([value, value, 0])

        return solution

    panel = sw.MarginPanel(names["three_points"], C=10, tasks=each)
    solve(panel, [*map(as_the_panel_has_it, answers)])


def test_on_overlapping_classes_the_line_settles_and_the_multipliers_do_not(names):
    low, high = (sw.fit_svc(names["X"], names["t"], sw.Linear(), C) for C in (200, 10_000))
    assert [*high.w, high.bias] == pytest.approx([*low.w, low.bias])
    assert (low.multipliers.max(), high.multipliers.max()) == (200, 10_000)


def dual_objective(lam, t, K):
    return lam.sum() - (lam * t) @ K @ (lam * t) / 2


def bias(lam, t, K, C):
    b, free = t - K @ (lam * t), (lam > 0) & (lam < C)
    if free.any():
        return b[free].mean()
    is_lower = (lam == 0) == (t > 0)
    return (b[is_lower].max() + b[~is_lower].min()) / 2


def kkt_violations(lam, t, f, C):
    short = 1 - t * f
    return np.where(lam == 0, short.clip(0), np.where(lam == C, (-short).clip(0), abs(short)))


@pytest.mark.parametrize("solution", [dual_objective, bias, kkt_violations])
def test_the_labs_are_unfinished_and_can_be_solved(names, solution):
    with pytest.raises(AssertionError):
        labs.check(solution.__name__, names[solution.__name__])
    labs.check(solution.__name__, solution)


def test_scipy_reaches_the_optimum_but_not_in_three_steps(names):
    panel = lesson_panel(LESSON, 4)
    assert panel.measures["your_dual"] == pytest.approx(5.611, abs=5e-4)
    assert panel.measures["your_dual"] == pytest.approx(panel.measures["dual"])
    assert panel.measures["your_kkt_violation"] < 1e-4
    t = names["t"]
    early = names["minimize"](
        names["negative_dual"],
        np.zeros(len(t)),
        method="SLSQP",
        bounds=[(0, 1)] * len(t),
        constraints={"type": "eq", "fun": lambda lam: lam @ t},
        options={"maxiter": 3},
    )
    panel.update(multipliers=early.x.round(10))
    assert panel.measures["your_dual"] < 0.99 * panel.measures["dual"]
    assert panel.measures["your_kkt_violation"] > 0.1
