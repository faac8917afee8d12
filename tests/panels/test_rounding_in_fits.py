"""No panel that fits a machine draws, counts or prints its rounding error."""

import io
import re

import numpy as np
import pytest
from degenerate import ADDITIVE, CANCELLING, CENTRED_XOR, MOVED_XOR, XOR, ring, twins
from driving import scene
from numpy.testing import assert_allclose
from reading import TINY, readouts, words

import svmwidgets as sw

WITH_A_KERNEL = {
    "classifier": lambda data, **more: sw.ClassifierPanel(data, **more),
    "network": lambda data, **more: sw.NetworkPanel(data, **more),
    "smo": lambda data, **more: sw.SMOPanel(data, step=1000, **more),
    "mercer": lambda data, **more: sw.MercerPanel(data, view="classifier", **more),
}
each_panel = pytest.mark.parametrize("make", WITH_A_KERNEL.values(), ids=WITH_A_KERNEL)


def layers(panel):
    return scene(panel).plots["surface"].layers


def lines(panel, *labels):
    chosen = (layer for layer in layers(panel) if getattr(layer, "label", None) in labels)
    return [line for layer in chosen for line in layer.lines]


def test_the_lesson_s_additive_kernel_gets_half_of_xor_at_every_width():
    panel = sw.ClassifierPanel("xor", kernel=ADDITIVE, plots=["surface"])
    for width in np.linspace(0.3, 3, 28):
        panel.update(width=width)
        assert np.mean(panel.result.predict(XOR[0]) == XOR[1]) == 0.5
        assert readouts(panel)["training accuracy"] == "50%"
        assert not lines(panel, "f = 0", "f = ±1")


@each_panel
@pytest.mark.parametrize(
    ("data", "kernel"),
    [(MOVED_XOR, ADDITIVE), (ring(), sw.Polynomial(3)), (twins(2), sw.Gaussian(0.7))],
    ids=["xor", "ring", "twins"],
)
def test_a_machine_that_learns_nothing_shows_nothing(make, data, kernel):
    panel = make(data, kernel=kernel, C=3)
    assert not layers(panel)[0].values.any()
    assert not lines(panel, "f = 0", "f = ±1")
    assert readouts(panel).get("training accuracy", "50%") == "50%"
    assert not TINY.search(words(panel))


@each_panel
def test_points_that_cancel_leave_one_straight_boundary(make):
    boundary = np.concatenate(lines(make(CANCELLING, kernel=sw.Gaussian(0.1)), "f = 0"))
    assert_allclose(boundary[:, 1], 0.5, atol=0.01)
    assert np.ptp(boundary[:, 0]) > 1


def test_points_that_cancel_put_little_ink_on_a_figure():
    figure = sw.ClassifierPanel(CANCELLING, kernel=sw.Gaussian(0.1), plots=["surface"]).figure()
    figure.savefig(raw := io.BytesIO(), format="rgba")
    pixels = np.frombuffer(raw.getvalue(), np.uint8).reshape(-1, 4)
    assert np.mean(pixels[:, :3].max(axis=1) < 90) < 0.025


@pytest.mark.parametrize("kernel", [sw.Linear(), sw.Gaussian(0.7), ADDITIVE])
def test_three_classes_that_cancel_have_no_borders(kernel):
    panel = sw.ClassifierPanel(twins(3), kernel=kernel, plots=["surface"])
    assert not lines(panel, "boundary")
    assert readouts(panel)["training accuracy"] == "33.3%"


def test_the_tuning_panel_draws_no_boundary_where_there_is_none():
    panel = sw.TuningPanel(twins(2), kernel=ADDITIVE, folds=2, C_values=[1], sweep_values=[0.5])
    assert not lines(panel, "f = 0")


@pytest.mark.parametrize("kind", [sw.MarginPanel, sw.LiftPanel])
@pytest.mark.parametrize("data", [MOVED_XOR, ring(), twins(2)], ids=["xor", "ring", "twins"])
def test_no_flat_cut_is_made_of_rounding(kind, data):
    panel = kind(data, C=3)
    assert "w = 0" in scene(panel).caption.message
    assert not lines(panel, "f = 0", "optimum")
    assert not TINY.search(words(panel))


@pytest.mark.parametrize("c", [0, 0.3, 2])
@pytest.mark.parametrize("C", [10, 1e6])
def test_centred_xor_is_one_term_at_every_step(c, C):
    """By symmetry f = ±x₁x₂ / 0.7², whatever c is."""
    panel = sw.XORPanel(CENTRED_XOR, c=c, C=C)
    assert re.search(r"f\(x\) = −?2\.041x₁x₂$", scene(panel).caption.formula)
    for step in ("gram", "dual", "multipliers", "bias", "boundary", "plane"):
        panel.update(step=step)
        assert not TINY.search(words(panel))


def test_the_worked_xor_has_no_tiny_term_anywhere_on_its_sliders():
    panel = sw.XORPanel(step="plane", plots=["working"])
    for c in (0, 0.04, 0.52, 1, 4):
        for C in (0.01, 0.3, 2, 10, 1000):
            panel.update(c=c, C=C)
            assert not TINY.search(words(panel))


@pytest.mark.parametrize(("c", "C"), [(0.2, 0.01), (1, 100)])
def test_a_point_that_cancels_another_leaves_no_stray_multiplier(c, C):
    """With one negative point under a positive one, those two reach C and f = 1."""
    X, y = np.vstack([XOR[0], [0, 0]]), [-1, 1, 1, 1, 1]
    panel = sw.XORPanel((X, y), c=c, C=C, plots=[])
    assert panel.result.multipliers.tolist() == [C, 0, 0, 0, C]
    assert scene(panel).caption.formula.endswith("f(x) = 1")


def test_the_classifier_s_gram_matrix_is_zero_at_right_angles():
    X, y = ring()
    panel = sw.ClassifierPanel((X, y), kernel=sw.Polynomial(2, 0), plots=["gram"])
    assert np.count_nonzero(scene(panel).plots["gram"].layers[0].values == 0) == 2 * len(X)


def test_a_solver_step_that_only_undoes_rounding_is_given_no_size():
    data = [-0.3, -0.1, 0.1, 0.3], [0, 1, 1, 0]
    panel = sw.SMOPanel(data, kernel=sw.Polynomial(2, 0), standardise=True, step=0)
    for step in range(panel.result.last + 1):
        panel.update(step=step)
        assert not TINY.search(words(panel))


@pytest.mark.parametrize("kernel", [sw.Linear(), sw.Gaussian(0.5)])
def test_targets_that_cancel_give_two_level_curves(kernel):
    x = np.linspace(0.1, 1, 9)
    panel = sw.RegressionPanel((np.tile(x, 2), np.concatenate([x, -x])), kernel=kernel)
    for layer in scene(panel).plots["fits"].layers:
        if layer.label in ("SVR", "kernel ridge"):
            assert not layer.lines[0][:, 1].any()
    assert not TINY.search(words(panel))


def test_a_line_that_svr_fits_exactly_has_no_error():
    x = np.linspace(-1, 1, 13)
    panel = sw.RegressionPanel((x, 0.3 * x), kernel=sw.Linear(), epsilon=0)
    assert readouts(panel)["SVR RMSE, held-out ¼"] == "0"


def test_a_constant_column_standardises_to_exactly_zero():
    panel = sw.XORPanel(([[0.3, 0.7]] * 3, [0, 1, 1]), standardise=True)
    assert panel._session.study.points.cloud.X.tolist() == [[0, 0]] * 3
