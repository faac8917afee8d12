"""The numbers that lesson 3 claims."""

from functools import partial

import numpy as np
import pytest
from lesson_panels import lesson_panel, message, readouts

opened = partial(lesson_panel, "03-lifting-and-xor")


def xor(**changes):
    return opened(3, **changes).result


def wrong(fit):
    return np.flatnonzero(fit.targets * fit.values <= 0).tolist()


@pytest.mark.parametrize(("bend", "margin"), [(1, "0.447"), (0.5, "0.235"), (0.1, "0.0479")])
def test_bending_changes_the_margin_and_not_the_boundary(bend, margin):
    panel = opened(0, bend=bend)
    assert "x = −0.774 and 1.17: every point is right" in message(panel)
    assert readouts(panel)["margin in feature space"] == margin


def test_too_little_bend():
    assert wrong(opened(0, bend=0).result)
    slight = opened(0, bend=0.01)
    assert slight.result.C == 1000
    assert slight.result.slacks.any()
    assert "−0.774" not in message(slight)


def test_five_runs_need_degree_four():
    panels = {degree: opened(1, degree=degree) for degree in (1, 2, 3, 4, 8)}
    assert [degree for degree, panel in panels.items() if not wrong(panel.result)] == [4, 8]
    for degree, weights in ((4, 5), (8, 9)):
        shown = readouts(panels[degree])
        assert shown["primal unknowns"].startswith(f"{weights} weights")
        assert shown["dual unknowns"] == "20 multipliers"


def test_bowl_and_saddle():
    panel, errors = opened(2), []
    assert panel.settings["dataset"] == "circles"
    for dataset in ("circles", "noisy_xor"):
        for shape in ("bowl", "saddle"):
            panel.update(dataset=dataset, shape=shape)
            errors.append(len(wrong(panel.result)))
    assert errors == [1, 20, 23, 0]


@pytest.mark.parametrize("C", [6, 10])
def test_the_solution_by_hand(C):
    fit = xor(C=C)
    np.testing.assert_allclose(fit.multipliers, [6, 4, 4, 2])
    assert (fit.bias, fit.objective, fit.margin) == pytest.approx((-1, 8, 0.25))


def test_lowering_the_penalty():
    assert xor(C=5.9).bias > -1
    fit = xor(C=5)
    np.testing.assert_allclose([*fit.multipliers, fit.bias], [5, 3.4, 3.4, 1.8, -0.6])
    assert xor(C=3.5).bias == pytest.approx(0, abs=1e-9)
    assert [wrong(xor(C=C)) for C in (5, 3.6, 3.4, 1)] == [[], [], [0], [0]]


def test_the_positive_class_gets_two_small_corners():
    side, fit = (np.arange(1000) + 0.5) / 1000, xor()
    values = fit.dual.function.on_grid(side, side)
    np.testing.assert_allclose(values, 2 * (side - side[:, None]) ** 2 - 1, atol=1e-9)
    assert round((values > 0).mean(), 3) == round((1 - 0.5**0.5) ** 2, 3) == 0.086
    assert fit.decision_function([[0.5, 0.5]]) == pytest.approx([-1])


def test_a_constant_widens_the_margin_and_makes_a_hyperbola():
    fit = xor(c=1)
    assert round(fit.margin, 3) == 0.306
    lifted = np.column_stack([fit.X, np.ones(4)])
    conic = lifted.T * fit.coef @ lifted + np.diag([0, 0, fit.bias])
    assert np.linalg.det(conic[:2, :2]) < -0.1
    assert abs(np.linalg.det(conic)) > 0.1
