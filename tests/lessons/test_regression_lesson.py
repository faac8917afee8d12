"""The numbers that lesson 8 claims."""

import numpy as np
import pytest

import svmwidgets as sw
from svmwidgets.datasets.signals import SIGNALS, low_tones
from svmwidgets.studies.base import Event
from svmwidgets.studies.regression import RegressionStudy


def result(**settings):
    return RegressionStudy().with_settings(**settings).compute()


def errors(digits=4, **settings):
    found = result(**settings)
    return round(found.svr_error, digits), round(found.ridge_error, digits)


def test_dragging_point_48_up_moves_only_ridge():
    study = RegressionStudy()
    before, x = study.compute(), study.data.X[47, 0]
    assert round(x, 3) == 0.021
    assert (before.svr.coef[47], round(before.ridge.coef[47], 1)) == (1, 7.4)
    after = study.after(Event("drag", "fits", x, study.scales.y[1], "point", 47)).compute()
    assert after.svr.values == pytest.approx(before.svr.values, abs=1e-7)
    assert after.ridge.values[47] - before.ridge.values[47] > 0.01


def test_the_table_of_outlier_shares():
    assert errors(outliers=0) == (0.0032, 0.0027)
    assert errors(outliers=0.1) == (0.0035, 0.0096)
    assert errors(outliers=0.3) == (0.0046, 0.0150)


def test_no_ridge_catches_up():
    error, ridge = min((result(ridge=r).ridge_error, r) for r in np.logspace(-6, 2, 33))
    assert (round(error, 4), ridge) == (0.0086, pytest.approx(0.1))


def test_svr_wins_the_first_twenty_samples():
    assert all(np.less(*errors(8, seed=seed)) for seed in range(20))


@pytest.mark.parametrize(
    ("epsilon", "support", "error", "digits"),
    [(0, 100, 0.0029, 4), (0.01, 33, 0.0035, 4), (0.03, 11, 0.017, 3)],
)
def test_the_tube(epsilon, support, error, digits):
    found = result(outliers=0, epsilon=epsilon)
    assert (len(found.svr.support), round(found.svr_error, digits)) == (support, error)
    assert len(found.ridge.support) == 100


def test_the_noise_is_18_percent_of_the_signal():
    clean = low_tones(outliers=0, noise=0).y
    noise = [low_tones(outliers=0, seed=seed).y - clean for seed in range(50)]
    assert np.std(noise) / np.std(clean) == pytest.approx(0.18, abs=0.01)


def test_a_wide_tube_shaves_the_peaks():
    assert round(0.178 * SIGNALS["low_tones"].rms, 3) == 0.008
    shaved = (
        low_tones(noise=0, outliers=0).y.max() - result(outliers=0, epsilon=0.03).svr.values.max()
    )
    assert 0.015 < shaved < 0.03


def test_small_c_and_large_ridge_flatten():
    found = result(outliers=0, C=0.001, ridge=100)
    assert len(found.svr.bounded) > 90
    assert max(np.ptp(found.svr.values), np.ptp(found.ridge.values)) < 0.15 * np.ptp(found.svr.y)


def test_high_tones():
    assert errors(3, data="high_tones") == (0.019, 0.015)
    assert len(result(data="high_tones").svr.bounded) == 79
    assert errors(data="high_tones", sigma=0.003) == (0.0038, 0.0087)
    assert errors(data="high_tones", C=100)[0] == 0.0037
    narrow = result(data="high_tones", sigma=0.0002)
    for fit in (narrow.svr, narrow.ridge):
        assert fit.values == pytest.approx(fit.y, abs=0.0031)


def test_units():
    X, y = low_tones()
    kernel = sw.Gaussian(0.004)
    fit, louder = sw.fit_svr(X, y, kernel, 1, 0.003), sw.fit_svr(X, 1000 * y, kernel, 1000, 3)
    assert louder.support.tolist() == fit.support.tolist()
    assert louder.values == pytest.approx(1000 * fit.values, abs=1e-3)
    with pytest.warns(UserWarning, match="flat"):
        assert np.ptp(sw.fit_svr(*low_tones(outliers=0), kernel, 1, 0.1).values) == 0
