"""The numbers that lesson 8 claims."""

from functools import partial

import numpy as np
import pytest
from driving import scene, send
from lesson_panels import lesson_names, lesson_panel

import svmwidgets as sw
from svmwidgets.datasets.signals import SIGNALS, low_tones

opened = partial(lesson_panel, "08-regression")
OUTLIERS, TUBE, HIGH_TONES = range(3)


def errors(panel, digits=4, **changes):
    panel.update(**changes)
    return round(panel.result.svr_error, digits), round(panel.result.ridge_error, digits)


def test_dragging_point_48_up_moves_only_ridge():
    panel = opened(OUTLIERS)
    before, x = panel.result, panel.data.X[47, 0]
    assert round(x, 3) == 0.021
    assert (before.svr.coef[47], round(before.ridge.coef[47], 1)) == (1, 7.4)
    send(panel, "drag", plot="fits", group="point", id=47, x=x, y=scene(panel).plots["fits"].y.high)
    after = panel.result
    assert after.svr.values == pytest.approx(before.svr.values, abs=1e-7)
    assert after.ridge.values[47] - before.ridge.values[47] > 0.01


def test_the_table_of_outlier_shares():
    panel = opened(OUTLIERS)
    assert errors(panel, outliers=0) == (0.0032, 0.0027)
    assert errors(panel, outliers=0.1) == (0.0035, 0.0096)
    assert errors(panel, outliers=0.3) == (0.0046, 0.0150)


def test_no_ridge_catches_up():
    panel = opened(OUTLIERS)
    error, ridge = min((errors(panel, 12, ridge=r)[1], r) for r in np.logspace(-6, 2, 33))
    assert (round(error, 4), ridge) == (0.0086, pytest.approx(0.1))


def test_svr_wins_the_first_twenty_samples():
    panel = opened(OUTLIERS)
    assert all(np.less(*errors(panel, 8, seed=seed)) for seed in range(20))


@pytest.mark.parametrize(
    ("epsilon", "support", "error", "digits"),
    [(0, 100, 0.0029, 4), (0.01, 33, 0.0035, 4), (0.03, 11, 0.017, 3)],
)
def test_the_tube(epsilon, support, error, digits):
    found = opened(TUBE, epsilon=epsilon).result
    assert (len(found.svr.support), round(found.svr_error, digits)) == (support, error)
    assert len(found.ridge.support) == 100


def test_the_noise_is_18_percent_of_the_signal():
    clean = low_tones(outliers=0, noise=0).y
    noise = [low_tones(outliers=0, seed=seed).y - clean for seed in range(50)]
    assert np.std(noise) / np.std(clean) == pytest.approx(0.18, abs=0.01)


def test_a_wide_tube_shaves_the_peaks():
    assert round(0.178 * SIGNALS["low_tones"].rms, 3) == 0.008
    shaved = (
        low_tones(noise=0, outliers=0).y.max() - opened(TUBE, epsilon=0.03).result.svr.values.max()
    )
    assert 0.015 < shaved < 0.03


def test_small_c_and_large_ridge_flatten():
    found = opened(TUBE, C=0.001, ridge=100).result
    assert len(found.svr.bounded) > 90
    assert max(np.ptp(found.svr.values), np.ptp(found.ridge.values)) < 0.15 * np.ptp(found.svr.y)


def test_high_tones():
    panel = opened(HIGH_TONES)
    assert errors(panel, 3) == (0.019, 0.015)
    assert len(panel.result.svr.bounded) == 79
    assert errors(panel, sigma=0.003) == (0.0038, 0.0087)
    assert errors(opened(HIGH_TONES), C=100)[0] == 0.0037
    narrow = opened(HIGH_TONES, sigma=0.0002).result
    for fit in (narrow.svr, narrow.ridge):
        assert fit.values == pytest.approx(fit.y, abs=0.0031)


def test_units():
    names = lesson_names("08-regression")
    kernel, fit, louder = names["kernel"], names["fit"], names["louder"]
    assert louder.support.tolist() == fit.support.tolist()
    assert louder.values == pytest.approx(1000 * fit.values, abs=1e-3)
    with pytest.warns(UserWarning, match="flat"):
        assert np.ptp(sw.fit_svr(*low_tones(outliers=0), kernel, 1, 0.1).values) == 0
