"""Lesson 4's tasks and lab, and the numbers that it claims, at the lesson's own settings."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from answering import card, choosing, set_control, solve, solve_lesson, typing
from lesson_panels import errors_near_the_singularity, lesson_names, lesson_panel
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose

import svmwidgets as sw
from svmwidgets import labs

LESSON = "04-kernel-trick-and-its-cost"
opened = partial(lesson_panel, LESSON)
GEOMETRIC, GAUSSIAN, POLYNOMIAL = 0, 2, 3


def alternating(panel):
    choosing("between 1 and 0")(panel)
    assert panel.result.partial_sums.tolist() == [1, 0] * 5 + [1]


def at_the_next_peak(panel):
    for x in (0, math.pi, 6):
        set_control(panel, "x", x)
        assert not card(panel).explanation
    set_control(panel, "x", -6.3)


def wrong_in_silence(panel):
    choosing("no warning")(panel)
    assert round(panel.result.plain_quotient, 3) == 20.005
    near = errors_near_the_singularity(panel)
    assert np.median(near.plain[(near.distances > 0) & (near.distances < 1e-8)]) > 1e-7
    assert near.careful.max() < 1e-12
    set_control(panel, "degree", 4)
    assert panel.result.plain_quotient == pytest.approx(4.5)


def lowest_order(panel):
    for order in (8, 9, 10):  # a drag that passes the answer does not give it away
        set_control(panel, "order", order)
        assert (panel.measures["dot_product"] >= 0.99) == (order >= 9)
        assert not card(panel).explanation
    assert panel.result.terms[4] == pytest.approx(panel.result.terms.max())
    typing("10")(panel)
    assert "lowest" in card(panel).feedback
    set_control(panel, "x", 2)  # the explanation speaks of the question's own numbers
    typing("9")(panel)


def farther_out(panel):
    choosing("falls")(panel)
    set_control(panel, "order", 30)
    assert panel.result.closed_form == 1
    assert (panel.result.partial_sums >= 0.99).argmax() == 26
    assert panel.result.terms[16] == pytest.approx(panel.result.terms.max())


def test_every_task():
    explanations = solve_lesson(
        LESSON,
        [typing("15/8"), typing("2"), alternating],
        [typing("11, 5.5"), choosing("high, and half"), at_the_next_peak, wrong_in_silence],
        [lowest_order, farther_out],
        [typing("3.68"), choosing("stays"), typing("66"), choosing("About 100")],
    )
    numbers = [
        ["1.875"],
        ["1.999"],
        [],
        ["{11}", "{5.5}"],
        ["5.5 to 10.5", "0.57 to 0.3."],
        ["{5.49}"],
        ["20.005"],
        ["0.63", "0.979", "0.992"],
        ["0.043", "4 to 16", "order 26"],
        ["4,598,126", "4.2×10⁶", "3.68 GB"],
        ["{100}", "5,050"],
        ["{66}"],
        ["10,100 to 1,001,000"],
    ]
    for explanation, expected in zip(explanations, numbers, strict=True):
        assert [one for one in expected if one not in explanation] == [], explanation


@pytest.mark.parametrize(
    ("panel", "settings", "name", "place", "answers"),
    [
        (
            sw.KernelTrickPanel,
            {"kernel": sw.Geometric(3)},
            "series_tasks",
            0,
            ["15/8", "5/8", "65/8", "-13/8"],
        ),
        (sw.KernelTrickPanel, {}, "wave_tasks", 0, ["11, 5.5", "7, 3.5", "13, 6.5", "17, 8.5"]),
        (sw.CostPanel, {}, "cost_tasks", 0, ["3.68", "7.36", "18.4", "36.8"]),
        (sw.CostPanel, {}, "cost_tasks", 2, ["66", "45", "55", "36"]),
    ],
)
def test_every_given_number(panel, settings, name, place, answers):
    task = lesson_names(LESSON)[name][place]
    ((symbol, values),) = task.given.items()
    variants = [replace(task, given={symbol: [value]}) for value in values]
    solve(panel(**settings, tasks=variants), map(typing, answers))


def test_the_lab():
    def feature_map(X, c):
        (a, b), linear = X.T, math.sqrt(2 * c)
        return np.column_stack(
            [np.full(len(X), c), linear * a, linear * b, a * a, math.sqrt(2) * a * b, b * b]
        )

    labs.check("feature_map", feature_map)
    with pytest.raises(AssertionError):
        labs.check("feature_map", lesson_names(LESSON)["feature_map"])


@pytest.mark.parametrize(("degree", "zero"), [(5, 0.57), (10, 0.30)])
def test_the_first_zero_of_the_dirichlet_kernel(degree, zero):
    gaps = np.linspace(0, 1, 10_001)
    assert round(gaps[(sw.Dirichlet(degree)(gaps, [0]) < 0).argmax()], 2) == zero


def test_starting_the_sum_at_zero_is_off_by_a_half():
    from_zero = np.cos(np.arange(6)).sum()
    assert from_zero - sw.Dirichlet(5)([1], [0]).item() == pytest.approx(0.5)


def test_the_geometric_quotient_loses_half_its_digits():
    near = errors_near_the_singularity(opened(GEOMETRIC, degree=5))
    assert 1e-10 < np.nanmax(near.plain) < 1e-7


def test_the_first_few_gaussian_features_fit_any_labels():
    x, t, sigma = np.array([-1, -0.4, 0.1, 0.5, 1.2]), np.array([1, -1, 1, 1, -1]), 0.5
    p = Polynomial.fit(x, t / np.exp(-(x**2) / (2 * sigma**2)), 4).convert()
    w = [a * sigma**k * math.sqrt(math.factorial(k)) for k, a in enumerate(p.coef)]
    panel = opened(GAUSSIAN)
    for place, target in zip(x, t, strict=True):
        panel.update(x=place)
        assert panel.result.features_x @ w == pytest.approx(target)


def test_the_six_quadratic_features():
    panel, root = opened(POLYNOMIAL, x=1.3), math.sqrt(2)
    a, b = panel.result.x
    assert_allclose(panel.result.features_x, [1, root * a, root * b, a * a, root * a * b, b * b])
    panel.update(inputs=1, x=1, y=1)
    assert panel.result.terms.tolist() == [1, 2, 1]
    panel.update(kernel=sw.Geometric(2))
    assert panel.result.terms.tolist() == [1, 1, 1]
