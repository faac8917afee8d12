"""Details of the lessons' panels that a student would trip over."""

from driving import scene, widget
from lesson_panels import lesson_panel


def test_the_first_table_has_no_slack_before_slack_is_taught():
    panel = lesson_panel("01-margins", 0)
    assert scene(panel).plots["table"].columns == ("point", "distance")


def test_a_slack_just_above_one_is_not_written_as_one():
    panel = lesson_panel("02-duality-and-soft-margins", 0)
    panel.update(C=0.01)
    assert scene(panel).plots["table"].rows[2][2:4] == ("−0.001", "1.001")


def test_the_slider_shows_where_the_plain_quotient_is_tried():
    panel = lesson_panel("04-kernel-trick-and-its-cost", 1)
    for ticked, shown in ((True, "6.283185307"), (False, "1")):
        widget(panel, "plain_quotient").value = ticked
        assert widget(panel, "x").children[1].value == shown
