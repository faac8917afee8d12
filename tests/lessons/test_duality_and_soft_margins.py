"""The numbers in lesson 2."""

from functools import partial

import numpy as np
import pytest
from driving import scene
from lesson_panels import lesson_panel, readouts

opened = partial(lesson_panel, "02-duality-and-soft-margins")


def errors(fit):
    return np.count_nonzero(fit.targets * fit.values <= 0)


@pytest.mark.parametrize(
    ("C", "margin", "slack", "wrong"),
    [(0.1, 1.28, 8.24, 1), (1, 0.566, 4.05, 2), (10, 0.514, 3.83, 3), (100, 0.122, 3.29, 1)],
)
def test_the_price_of_slack(C, margin, slack, wrong):
    fit = opened(0, C=C).result
    assert (float(f"{fit.margin:.3g}"), round(fit.slacks.sum(), 2)) == (margin, slack)
    assert errors(fit) == wrong


def test_a_wider_line_with_fewer_errors_costs_more():
    best, other = opened(1).result, opened(1, C=0.1).result
    assert (best.C, round(best.objective, 3)) == (1, 5.611)
    assert other.w_norm_squared / 2 + other.slacks.sum() > best.primal_objective
    on_line = [value for x in (-1, 1) for value in (x, -(other.bias + other.w[0] * x) / other.w[1])]
    shown = readouts(opened(1, line=on_line, show="line"))
    assert float(shown["your primal"]) > 5.611
    assert float(shown["your margin"]) > best.margin
    assert int(shown["misclassified"]) < errors(best)


def test_soft_becomes_hard():
    panel = opened(2)
    hard = panel.result
    assert round(hard.multipliers[1], 2) == round(hard.multipliers.max(), 2) == 3.24
    assert round(hard.margin, 3) == 0.393
    for C in (3.25, 5, 10_000):
        panel.update(C=C)
        assert panel.result.w == pytest.approx(hard.w)
    panel.update(C=1)
    fit = panel.result
    assert (fit.multipliers[1], round(fit.slacks[1], 3), round(fit.margin, 3)) == (1, 0.778, 0.796)


def test_a_touching_point():
    panel = opened(3)
    fit = panel.result
    assert [*fit.w, fit.bias, *fit.multipliers] == pytest.approx([1, 0, -1, 0.5, 0.5, 0])
    assert [row[-1] for row in scene(panel).plots["table"].rows] == ["free", "free", "touching"]
    panel.update(data=([[0, 0], [2, 0], [1.9, 1]], [-1, 1, 1]))
    assert panel.result.multipliers[2] > 0


def test_no_free_support_vector():
    fit = opened(0, C=0.01).result
    assert (len(fit.bounded), fit.targets.sum(), round(fit.margin, 2)) == (20, 0, 5.92)
    low, high = -1 - fit.values[fit.targets < 0].min(), 1 - fit.values[fit.targets > 0].max()
    assert low == pytest.approx(-high)
    assert high > 0
