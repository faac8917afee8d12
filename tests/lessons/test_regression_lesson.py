"""Lesson 8's tasks and lab, and the numbers that it claims."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from answering import choosing, clicking, press, setting, solve, solve_lesson, typing
from driving import scene, send
from lesson_panels import lesson_names, lesson_panel

import svmwidgets as sw
from svmwidgets import labs
from svmwidgets.datasets.signals import SIGNALS, low_tones

LESSON = "08-regression"
opened = partial(lesson_panel, LESSON)
OUTLIERS, TUBE, HIGH_TONES = range(3)


def errors(panel, digits=4, **changes):
    panel.update(**changes)
    return round(panel.result.svr_error, digits), round(panel.result.ridge_error, digits)


def drag_point_48_up(panel):
    before, x = panel.result, panel.data.X[47, 0]
    assert round(x, 3) == 0.021
    send(panel, "drag", plot="fits", group="point", id=47, x=x, y=scene(panel).plots["fits"].y.high)
    after = panel.result
    assert after.svr.values == pytest.approx(before.svr.values, abs=1e-7)
    assert after.ridge.values[47] - before.ridge.values[47] > 0.01


def tune_ridge(panel):
    setting(outliers=0)(panel)
    assert panel.measures["ridge_error"] < 0.0087
    assert not panel.tasks[3].done
    press(panel, "reset")
    setting(ridge=0.1)(panel)


def click_below_the_tube(panel):
    fit = panel.result.svr
    clicking(int(np.argmin(fit.y - fit.values)) + 1)(panel)


def flatten(panel):
    setting(C=0.002, ridge=32)(panel)
    found = panel.result
    assert max(np.ptp(found.svr.values), np.ptp(found.ridge.values)) < 0.25 * np.ptp(found.svr.y)


def test_every_task():
    explanations = solve_lesson(
        LESSON,
        [
            typing("(-1, -5)"),
            choosing("Only ridge"),
            drag_point_48_up,
            tune_ridge,
            choosing("Ridge"),
        ],
        [click_below_the_tube, choosing("15 to 45"), choosing("falls"), flatten],
        [setting(sigma=0.003), setting(C=100)],
    )
    expected = [
        ["−5"],
        [],
        ["from 7.42", "stays at 1."],
        ["0.00857", "0.00354"],
        ["0.00323", "0.00268", "0.00458", "0.015"],
        [],
        ["33 are left", "from 0.00292 to 0.00347"],
        ["11 support vectors", "0.0167"],
        ["92 points"],
        ["0.0038", "0.00867"],
        ["79 points", "0.00368"],
    ]
    for text, phrases in zip(explanations, expected, strict=True):
        assert all(phrase in text for phrase in phrases), text


def test_the_two_weights_for_every_seed():
    task = lesson_names(LESSON)["outlier_tasks"][0]
    answers = {-0.05: "-1, -5", 0.04: "1, 4", -0.03: "-1, -3", 0.06: "1, 6", -0.07: "-1, -7"}
    panel = sw.RegressionPanel(tasks=[replace(task, given={"r": [r]}) for r in task.given["r"]])
    solve(panel, [typing(answers[r]) for r in task.given["r"]])


def test_the_derived_dual_touches_the_primal():
    fit = opened(OUTLIERS).result.svr
    K, y, beta, C, epsilon = fit.kernel(fit.X), fit.y, fit.coef, 1, 0.003
    r, norm = y - K @ beta - fit.bias, beta @ K @ beta
    above, below = np.maximum(r - epsilon, 0), np.maximum(-r - epsilon, 0)
    upper, lower = np.maximum(beta, 0), np.maximum(-beta, 0)
    dual = beta @ y - epsilon * (upper + lower).sum() - norm / 2
    assert dual == pytest.approx(norm / 2 + C * (above + below).sum(), rel=1e-6)
    assert upper * (epsilon + above - r) == pytest.approx(0, abs=1e-7)
    assert (C - upper) * above == pytest.approx(0, abs=1e-7)
    biases = y - K @ beta - epsilon * np.sign(beta)
    assert biases[fit.free] == pytest.approx(fit.bias, abs=1e-7)


def test_the_lab():
    def kernel_ridge(K, y, ridge):
        ones = np.ones((len(y), 1))
        matrix = np.block([[K + ridge * np.eye(len(y)), ones], [ones.T, 0]])
        unknowns = np.linalg.solve(matrix, np.append(y, 0))
        return unknowns[:-1], unknowns[-1]

    labs.check("kernel_ridge", kernel_ridge)
    with pytest.raises(AssertionError):
        labs.check("kernel_ridge", lesson_names(LESSON)["kernel_ridge"])


def test_no_ridge_catches_up():
    panel = opened(OUTLIERS)
    error, ridge = min((errors(panel, 12, ridge=r)[1], r) for r in np.logspace(-6, 2, 33))
    assert (round(error, 4), ridge) == (0.0086, pytest.approx(0.1))


def test_svr_wins_the_first_twenty_samples():
    panel = opened(OUTLIERS)
    assert all(np.less(*errors(panel, 8, seed=seed)) for seed in range(20))


def test_with_no_tube_every_point_is_needed():
    found = opened(TUBE, epsilon=0).result
    assert len(found.svr.support) == len(found.ridge.support) == 100


def test_the_noise_is_18_percent_of_the_signal():
    clean = low_tones(outliers=0, noise=0).y
    noise = [low_tones(outliers=0, seed=seed).y - clean for seed in range(50)]
    assert np.std(noise) / np.std(clean) == pytest.approx(0.18, abs=0.01)
    assert round(0.178 * SIGNALS["low_tones"].rms, 3) == 0.008
    assert round(np.std(clean), 3) == 0.046  # the RMSE of a flat line


def test_a_wide_tube_shaves_the_peaks():
    shaved = (
        low_tones(noise=0, outliers=0).y.max() - opened(TUBE, epsilon=0.03).result.svr.values.max()
    )
    assert 0.015 < shaved < 0.03


def test_high_tones():
    panel = opened(HIGH_TONES)
    assert errors(panel, 3) == (0.019, 0.015)
    panel.update(sigma=0.0002)
    narrow = panel.result
    for fit in (narrow.svr, narrow.ridge):
        assert fit.values == pytest.approx(fit.y, abs=0.0031)


def test_units():
    names = lesson_names(LESSON)
    kernel, fit, louder = names["kernel"], names["fit"], names["louder"]
    assert louder.support.tolist() == fit.support.tolist()
    assert louder.values == pytest.approx(1000 * fit.values, abs=1e-3)
    with pytest.warns(UserWarning, match="flat"):
        assert np.ptp(sw.fit_svr(*low_tones(outliers=0), kernel, 1, 0.1).values) == 0
