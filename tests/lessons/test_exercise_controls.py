"""The panels of lessons 1 to 5 show the controls that their exercises ask for, and Reset."""

import pytest
from driving import scene, widget
from lesson_panels import run_lesson, shown_controls

NEEDED = {
    "01-margins": ["show", "", "size tool undo", "tool undo"],
    "02-duality-and-soft-margins": ["C", "C show", "C hard_margin", ""],
    "03-lifting-and-xor": ["bend", "degree", "dataset shape", "step C c"],
    "04-kernel-trick-and-its-cost": [
        "degree x y",
        "degree plain_quotient",
        "kernel sigma order x y",
        "degree inputs",
        "inputs size degree",
    ],
    "05-gram-matrices-and-mercer": [
        "sigma",
        "kernel matrix",
        "kernel degree rank",
        "k k0 size",
        "k k0 C",
    ],
}


@pytest.mark.parametrize("lesson", NEEDED)
def test_the_controls_are_on_screen(lesson):
    for panel, names in zip(run_lesson(lesson)[0], NEEDED[lesson], strict=True):
        assert {"reset", *names.split()} <= set(shown_controls(panel))


def test_the_first_table_has_no_slack_before_slack_is_taught():
    panel = run_lesson("01-margins")[0][0]
    assert scene(panel).plots["table"].columns == ("point", "distance")


def test_a_slack_just_above_one_is_not_written_as_one():
    panel = run_lesson("02-duality-and-soft-margins")[0][0]
    panel.update(C=0.01)
    assert scene(panel).plots["table"].rows[2][2:4] == ("−0.001", "1.001")


def test_the_slider_shows_where_the_plain_quotient_is_tried():
    panel = run_lesson("04-kernel-trick-and-its-cost")[0][1]
    for ticked, shown in ((True, "6.283185307"), (False, "1")):
        widget(panel, "plain_quotient").value = ticked
        assert widget(panel, "x").children[1].value == shown
