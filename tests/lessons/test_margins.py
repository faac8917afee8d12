"""The tasks and the numbers in lesson 1."""

from dataclasses import replace

import pytest
from answering import card, choosing, press, set_control, solve, solve_lesson, typing
from driving import send
from lesson_panels import lesson_names

import svmwidgets as sw

LESSON = "01-margins"


def drag(panel, group, index, x, y):
    send(panel, "drag", plot="surface", group=group, id=index, x=x, y=y)


def delete(panel, *numbers):
    set_control(panel, "tool", "delete")
    for number in numbers:
        send(panel, "press", plot="surface", group="point", id=number - 1)


def place_the_widest_line(panel):
    drag(panel, "point", 17, 0.2, 0.2)
    assert "A point has moved" in card(panel).feedback
    press(panel, "reset")
    drag(panel, "handle", 0, -0.7, 0.73)
    drag(panel, "handle", 1, 0.6, -1.07)


def delete_five_idle_points(panel):
    delete(panel, 18, 5, 4, 3, 2, 1)
    assert not panel.tasks[1].done
    assert panel.measures["margin"] == pytest.approx(0.872, abs=5e-4)
    assert "The line has moved" in card(panel).feedback
    press(panel, "reset")
    delete(panel, 5, 4, 3, 2, 1)


def delete_the_outlier(panel):
    delete(panel, 19)
    assert not panel.tasks[0].done
    press(panel, "undo")
    delete(panel, 2)
    assert panel.measures["margin"] == pytest.approx(0.832, abs=5e-4)


def drag_the_outlier_among_the_others(panel):
    drag(panel, "point", 1, -1.1, -0.7)
    assert "No hard margin" in panel.error


def test_every_task_can_be_solved():
    _, widest, pair, halved, flat, far, idle, more, outlier, _ = solve_lesson(
        LESSON,
        [choosing("both classes"), place_the_widest_line],
        [typing("(1/2, 1/2, -1)"), typing("√2"), typing("(-3, -1)")],
        [typing("1.85"), delete_five_idle_points, choosing("Narrower, with about as many")],
        [delete_the_outlier, drag_the_outlier_among_the_others],
    )
    assert "The widest margin is 0.766" in widest
    assert "between 3 ringed points" in widest
    assert "1.41" in pair
    assert "doubles to 1.41" in halved
    assert "from 0.25 to 1." in halved
    assert "from −3 to −1" in flat
    assert "distance is 1.85" in far
    assert "The 3 support vectors" in idle
    assert "from 0.766 to 0.477. Yet there are 3 support vectors" in more
    assert "the margin is 0.393" in outlier


def test_every_given_number_works():
    names = lesson_names(LESSON)
    pair, _, flat = names["two_point_tasks"]
    weights = "0.5, 0.5, -1", "0.25, 0.25, -1", "0.2, 0.2, -1", "0.4, 0.4, -1"
    for task, data, answers in (
        (pair, names["two_points"], weights),
        (flat, names["two_points"], ("-3, -1", "-7, -1", "-5, -1", "-11, -1")),
        (names["support_tasks"][0], "blobs", ("1.85", "1.67", "1.80", "1.57", "1.58")),
    ):
        ((name, values),) = task.given.items()
        each = [replace(task, given={name: [value]}) for value in values]
        solve(sw.MarginPanel(data, hard_margin=True, tasks=each), [*map(typing, answers)])
