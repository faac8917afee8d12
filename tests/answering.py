"""Doing a panel's tasks as a student does: by its card and its controls, without a browser."""

from driving import scene, send, type_into, widget
from lesson_panels import run_lesson, shown_controls


def card(panel):
    return scene(panel).task


def act(panel, action, value=None):
    send(panel, "task", action=action, index=card(panel).index, value=value)


def go(panel, index):
    act(panel, "go", index)


def set_control(panel, name, value):
    """A slider is dragged to one of its stops, or else has the value typed into its box."""
    control = shown_controls(panel)[name]
    assert control.enabled, f"{name} is greyed out"
    if not hasattr(control, "stops"):
        widget(panel, name).value = value
    elif value in control.stops and control.stops.index(value) != control.place:
        widget(panel, name).children[0].value = control.stops.index(value)
    else:
        type_into(panel, name, str(value))
    scene(panel)


def press(panel, name):
    widget(panel, name).click()
    scene(panel)


# Each of these gives a solution: a function of the panel.


def choosing(words):
    """The one option whose text holds these words."""

    def solution(panel):
        (place,) = [at for at, option in enumerate(card(panel).options) if words in option]
        act(panel, "answer", place)

    return solution


def typing(text):
    return lambda panel: act(panel, "answer", text)


def clicking(*numbers):
    """A point, an eigenvalue or a cell's two points, counted from 1."""

    def solution(panel):
        group = "eigenvalue" if card(panel).pick == "eigenvalue" else "point"
        layers = [
            one for plot in scene(panel).plots.values() for one in getattr(plot, "layers", ())
        ]
        kind = "cells" if len(numbers) == 2 else "link"
        links = [getattr(one, kind, None) for one in (*layers, *scene(panel).plots.values())]
        assert any(link and link.group == group for link in links), "there is nothing to click"
        act(panel, "answer", [number - 1 for number in numbers])

    return solution


def setting(**values):
    def solution(panel):
        for name, value in values.items():
            set_control(panel, name, value)

    return solution


def solve(panel, solutions):
    """One for each task, in order. Gives each task's explanation as the student then reads it."""
    explanations = []
    panel.tasks.check()
    for index, (task, solution) in enumerate(zip(panel.tasks, solutions, strict=True)):
        go(panel, index)
        assert not task.done, f"task {index + 1} is done before it is begun"
        solution(panel)
        assert task.correct, f"task {index + 1}: {card(panel).feedback}"
        assert card(panel).explanation, f"task {index + 1} has no explanation"
        explanations.append(card(panel).explanation)
    return explanations


def solve_lesson(name, *solutions):
    """A list for each of the lesson's panels that has tasks. Gives all their explanations."""
    panels = [panel for panel in run_lesson(name)[0] if panel.tasks]
    return [text for pair in zip(panels, solutions, strict=True) for text in solve(*pair)]
