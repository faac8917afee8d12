"""The numbers in lesson 1."""

import math
from functools import partial

import numpy as np
import pytest
from lesson_panels import lesson_panel, readouts

import svmwidgets as sw

opened = partial(lesson_panel, "01-margins")


def refitted(panel, rows):
    X, y = panel.data
    return sw.fit_svc(np.delete(X, rows, axis=0), np.delete(y, rows), sw.Linear(), math.inf)


def test_the_first_line_and_the_best():
    panel = opened(0)
    assert readouts(panel)["your margin"] == "0.289"
    fit = panel.result
    assert round(fit.margin, 3) == 0.766
    assert {row + 1: fit.targets[row] for row in fit.support} == {11: -1, 18: 1, 19: -1}


@pytest.mark.parametrize(("corner", "weight", "primal"), [(2, 0.5, 0.25), (1, 1, 1)])
def test_two_points(corner, weight, primal):
    panel = opened(1)
    X, y = panel.data
    assert X.tolist() == [[0, 0], [2, 2]]
    panel.update(data=(X * corner / 2, y))
    fit = panel.result
    assert [*fit.w, fit.bias, fit.primal_objective] == pytest.approx([weight, weight, -1, primal])
    assert fit.margin == pytest.approx(corner / math.sqrt(2))


def test_deleting_points():
    panel = opened(2)
    idle = np.flatnonzero(panel.result.coef == 0)
    assert len(idle) == 17
    fit = refitted(panel, idle)
    assert [*fit.w, fit.bias] == pytest.approx([*panel.result.w, panel.result.bias])
    assert round(refitted(panel, [17]).margin, 3) == 0.872


@pytest.mark.parametrize(("size", "margin"), [(20, 0.766), (100, 0.539), (500, 0.477)])
def test_more_data(size, margin):
    fit = opened(2, size=size).result
    assert (round(fit.margin, 3), len(fit.support)) == (margin, 3)


def test_the_outlier():
    panel = opened(3)
    assert round(panel.result.margin, 3) == 0.393
    assert round(refitted(panel, [1]).margin, 3) == 0.832
    X, y = panel.data.X.copy(), panel.data.y
    X[1] = X[y < 0].mean(axis=0)
    panel.update(data=(X, y))
    assert "No hard margin" in panel.error
