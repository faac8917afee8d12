"""Where f is 0 on paper it is exactly 0, and where it is merely small it is kept."""

import numpy as np
import pytest
from degenerate import ADDITIVE, CANCELLING, MOVED_XOR, XOR, ring, twins
from numpy.testing import assert_allclose

import svmwidgets as sw

LINE = np.linspace(-1, 2, 25)
PLANE = np.stack(np.meshgrid(LINE, LINE), axis=-1).reshape(-1, 2)
KERNELS = [sw.Linear(), sw.Polynomial(3), sw.Gaussian(0.7), ADDITIVE]


@pytest.mark.parametrize("data", [XOR, MOVED_XOR])
@pytest.mark.parametrize("C", [1e-3, 1, 1e3, 1e8])
def test_an_additive_kernel_learns_nothing_of_xor(data, C):
    X, y = data
    for width in np.geomspace(0.05, 20, 12):
        fit = sw.fit_svc(X, y, ADDITIVE.with_values(width=width), C)
        assert np.mean(fit.predict(X) == y) == 0.5
        assert not fit.decision_function(PLANE).any()
        assert not fit.values.any()
        assert (fit.w_norm_squared, fit.margin) == (0, np.inf)


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_a_low_polynomial_learns_nothing_of_a_ring(degree):
    fit = sw.fit_svc(*ring(), sw.Polynomial(degree), C=10)
    assert not fit.decision_function(PLANE).any()


@pytest.mark.parametrize("kernel", KERNELS)
def test_twins_of_opposite_classes_leave_nothing(kernel):
    assert not sw.fit_svc(*twins(2), kernel, C=3).decision_function(PLANE).any()


@pytest.mark.parametrize("kernel", KERNELS)
def test_rounding_breaks_no_tie_between_three_classes(kernel):
    fit = sw.fit_svc(*twins(3), kernel, C=3)
    assert not np.ptp(fit.decision_function(PLANE), axis=0).any()
    assert set(fit.predict(PLANE)) == {0}


def test_points_that_cancel_do_not_drown_the_tails_of_the_others():
    """f = K((1, 1), x) − K((1, 0), x), which is 10⁻²² beside the six that cancel."""
    fit = sw.fit_svc(*CANCELLING, sw.Gaussian(0.1), C=10)
    bumps = [np.exp(-((PLANE - centre) ** 2).sum(axis=1) / 0.02) for centre in ([1, 1], [1, 0])]
    assert_allclose(fit.decision_function(PLANE), bumps[0] - bumps[1], rtol=1e-6)


@pytest.mark.parametrize("C", [1e-20, 1e-12, 1e-6])
def test_a_tiny_f_is_not_mistaken_for_noise(C):
    """Every multiplier is at C, so w = CΣtx."""
    X, y = sw.datasets.blobs(20)
    fit = sw.fit_svc(X, y, sw.Linear(), C)
    assert_allclose(fit.w, C * (y @ X), rtol=1e-9)
    assert (fit.predict(X) == y).all()


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("fit_curve", [sw.fit_svr, sw.fit_ridge])
def test_targets_that_cancel_give_a_flat_curve(fit_curve, kernel):
    x = np.linspace(-1, 1, 9) * 0.9
    heights = 1 + np.cos(3 * x) / 3
    fit = fit_curve(np.tile(x, 2), np.concatenate([heights, -heights]), kernel)
    assert not fit.predict(LINE).any()


@pytest.mark.parametrize("scale", [1e-15, 1e15])
def test_a_regression_s_floor_follows_the_units_of_y(scale):
    x = np.linspace(0, 3, 20)
    usual, scaled = (
        sw.fit_svr(x, unit * np.sin(x), sw.Gaussian(), 5 * unit, 0.05 * unit) for unit in (1, scale)
    )
    assert_allclose(scaled.predict(LINE) / scale, usual.predict(LINE), atol=1e-5)


def test_cross_validation_counts_no_luck():
    X, y = (np.concatenate([part] * 3) for part in MOVED_XOR)
    grid = {"width": [0.3, 0.7, 1.1, 2.3], "C": [1, 100]}
    search = sw.grid_search(X, y, ADDITIVE, grid, folds=np.arange(12) // 4)
    assert (search.accuracy == 0.5).all()
    assert (search.training_accuracy == 0.5).all()
