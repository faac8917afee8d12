"""Numbers as students type them, and how near is near enough."""

import pytest
from typed_answers import READ, UNREAD

import svmwidgets as sw
from svmwidgets import tasks
from svmwidgets.tasks.typed import read_answer


@pytest.mark.parametrize(("text", "values"), READ)
def test_it_is_read(text, values):
    assert read_answer(text, len(values), values[0]) == pytest.approx(values, rel=1e-12)


@pytest.mark.parametrize("text", UNREAD, ids=lambda text: text[:20])
def test_it_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match=r"cannot be read.*such as"):
        read_answer(text, 1)


@pytest.mark.parametrize(("text", "count"), [("1, 2", 1), ("1", 2), ("1, 2, 3", 2)])
def test_the_wrong_count_is_named(text, count):
    with pytest.raises(ValueError, match=f"takes {count} number"):
        read_answer(text, count)


def marked(answer, typed, **options):
    task = sw.CostPanel(tasks=[tasks.Work("What?", answer, **options)], plots=[]).tasks[0]
    task.answer(typed)
    return task.feedback


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("sqrt(2)", ["1.41", "1,414", "1.4", "√2", "1.42"], ["1.5", "1", "1.44"]),
        ("198", ["198", "198.0"], ["197", "199", "200"]),
        ("4598126", ["4,598,126"], ["4598127", "4.6e6"]),
        ("1", ["1", "0.995"], ["0.98"]),
        ("0", ["0", "1e-9"], ["0.01"]),
        ("3e-49", ["3e-49"], ["0", "4e-49"]),
        ("inf", ["∞"], ["1e300"]),
        ("(1/3, 1e-17, -2)", ["0.33, 0, -2"], ["0.33, 0.1, -2", "0.3, 0, -2"]),
        ([0.5, 2], ["½, 2"], ["1, 2"]),
    ],
)
def test_the_usual_tolerance(answer, right, wrong):
    assert [marked(answer, typed) for typed in right] == ["Right."] * len(right)
    assert all(marked(answer, typed).startswith("Not yet") for typed in wrong)


def test_an_authors_tolerance_replaces_it():
    assert marked("198", "180", tolerance=0.1) == "Right."
    assert marked("sqrt(2)", "1.4", tolerance=1e-3).startswith("Not yet")


@pytest.mark.parametrize(
    ("answer", "typed", "hint"),
    [
        ("0.3", "-0.3", "sign"),
        ("0.3", "0.6", "twice"),
        ("0.3", "0.15", "half"),
        ("0.3", "10/3", "reciprocal"),
        ("0.3", "0.09", "square of"),
        ("0.3", "√0.3", "square root"),
        ("0.3", "30", "percentage"),
        ("0.3", "0.31", "close"),
        ("0.3", "7", "The author's hint"),
        ("0.3", "0.9", "Thrice"),
        ("(1, 3)", "3, 1", "order"),
        ("(1, 3)", "1, -3", "sign of number 2"),
    ],
)
def test_the_hint_fits_the_slip(answer, typed, hint):
    assert hint in marked(answer, typed, hint="The author's hint.", slips={"0.9": "Thrice."})


def test_an_authors_slip_comes_before_the_usual_one():
    assert "whole width" in marked("0.3", "0.6", slips={"0.6": "That is the whole width."})
