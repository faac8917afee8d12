"""Captions count in English, and offer only the remedies that are on show."""

import re

import numpy as np
import pytest
from degenerate import ADDITIVE, XOR
from driving import send
from lesson_panels import run_lesson
from reading import words

import svmwidgets as sw

MISCOUNTED = re.compile(
    r"(?<![\d.,])(0 of (those|them|the)\b|0 points|1 of (them|those|\d+ points) (pay|are|have)\b"
    r"|1 (point|multiplier|unit|support vector|step)s)"
)
ORDER = re.compile(
    r"(^|[.:,] |or )(press|click|drag|tick|raise|lower|widen|standardise|add (a|some)"
    r"|use (a|fewer)|try another|move the)\b",
    re.IGNORECASE | re.MULTILINE,
)
ONE_CLASS = XOR[0], [1] * 4
FLAT = np.arange(9.0), np.arange(9.0) % 2
# Each with a control that one of its remedies needs.
TROUBLES = [
    (sw.ClassifierPanel, {"data": "xor", "kernel": ADDITIVE}, "kernel"),
    (sw.ClassifierPanel, {"data": "xor", "kernel": "linear", "hard_margin": True}, "kernel"),
    (sw.ClassifierPanel, {"data": "imbalanced", "size": 40, "C": 1e-3}, "C"),
    (sw.ClassifierPanel, {"data": ONE_CLASS}, "tool"),
    (sw.ClassifierPanel, {"size": 30, "kernel": sw.Sigmoid(3, 1)}, "kernel"),
    (sw.MarginPanel, {"data": "xor", "hard_margin": True}, "C"),
    (sw.SMOPanel, {"data": "xor", "kernel": "linear", "hard_margin": True}, "kernel"),
    (sw.RegressionPanel, {"data": FLAT, "epsilon": 5}, "epsilon"),
    (sw.TuningPanel, {"data": "xor", "folds": 5}, "folds"),
]


@pytest.mark.parametrize("kind", [sw.ClassifierPanel, sw.MarginPanel, sw.LiftPanel, sw.SMOPanel])
def test_counts_of_none_and_one_are_english(kind):
    more = {"kernel": "linear"} if kind in (sw.ClassifierPanel, sw.SMOPanel) else {}
    for stray in (-2, -0.6, 1.5):
        X = [[-2, 0], [-1, 1], [-1, -1], [1, 1], [1, -1], [2, 0], [stray, 0.1]]
        panel = kind((X, [0, 0, 0, 1, 1, 1, 0]), **more)
        for C in (0.6, 100):
            panel.update(C=C)
            assert not MISCOUNTED.search(words(panel))


def test_one_point_pays():
    X = [[-1, 1], [-1, -1], [1, 1], [1, -1], [-0.5, 0]]
    panel = sw.ClassifierPanel((X, [0, 0, 1, 1, 0]), kernel="linear", C=0.6)
    assert "1 of them pays for slack at C = 0.6, and no point is misclassified" in words(panel)


@pytest.mark.parametrize(("kind", "settings", "control"), TROUBLES)
def test_a_remedy_comes_and_goes_with_its_control(kind, settings, control):
    with_it, without = (kind(**settings, controls=names, plots=[]) for names in ([control], []))
    assert ORDER.search(words(with_it))
    assert not ORDER.search(words(without))


@pytest.mark.slow
def test_a_drag_in_the_first_tuning_lesson_leaves_a_way_back():
    panel = run_lesson("09-choosing-a-kernel", most=1)[0][0]
    before = panel.result.search.accuracy
    send(panel, "drag", plot="surface", group="point", id=0, x=0.3, y=0.3, gesture="a")
    assert (panel.result.search.accuracy != before).any()
    assert {"best", "reset"} <= {control.name for control in panel._session.controls()}
    send(panel, "click", name="reset")
    assert (panel.result.search.accuracy == before).all()
