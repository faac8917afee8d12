"""The tour's tasks, and what it says of the course."""

import re
from dataclasses import replace

from answering import card, choosing, clicking, press, solve, solve_lesson, typing
from driving import send
from lesson_panels import NOTEBOOKS, lesson_names, readouts

import svmwidgets as sw
from svmwidgets import tasks

LESSON = "00-tour"


def nudge(panel, row):
    x, y = panel.data.X[row] + 0.02
    send(panel, "drag", plot="surface", group="point", id=int(row), x=x, y=y)


def drag_a_ringed_point_and_then_a_pale_one(panel):
    fit = panel.result
    nudge(panel, fit.free[0])
    assert not panel.tasks[2].done
    assert "The model has changed" in card(panel).feedback
    press(panel, "reset")
    nudge(panel, (fit.targets * fit.values).argmax())


def click_the_lowest_eigenvalue(panel):
    clicking(1)(panel)
    assert not panel.tasks[5].done
    clicking(200)(panel)
    assert readouts(panel)["margin 1/‖w‖"] == "undefined"


def test_every_task_can_be_solved():
    narrow, cell, pale, *_ = solve_lesson(
        LESSON,
        [
            choosing("falls"),
            typing("0.607"),
            drag_a_ringed_point_and_then_a_pale_one,
            clicking(24),
            choosing("no solution"),
            click_the_lowest_eigenvalue,
        ],
    )
    assert "training accuracy is 100%, against 64.6%" in narrow
    assert "198 of the 200 points" in narrow
    assert "It holds 0.607" in cell
    assert "16 of the 200" in pale


def test_it_has_every_kind_of_task_and_each_given_distance_works():
    listed = lesson_names(LESSON)["tour_tasks"]
    assert set(map(type, listed)) == {tasks.Predict, tasks.Reach, tasks.Work, tasks.Choose}
    each = [replace(listed[1], given={"d": [d]}) for d in listed[1].given["d"]]
    answers = "0.607", "0.726", "0.487", "0.325", "0.278"
    solve(sw.ClassifierPanel(size=20, tasks=each), [*map(typing, answers)])


def test_the_lessons_take_as_long_as_it_says():
    tour, *lessons = (path.read_text("utf-8") for path in sorted(NOTEBOOKS.glob("*.ipynb")))
    assert "from 20 to 45 minutes" in tour
    minutes = [int(n) for n in re.findall(r"It takes\*\* about (\d+) minutes", "".join(lessons))]
    assert 20 <= min(minutes) <= max(minutes) <= 45
