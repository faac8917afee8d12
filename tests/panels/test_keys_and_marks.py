"""Keys list what is on a plot, and every panel marks its support vectors alike."""

import numpy as np
import pytest
from driving import scene

import svmwidgets as sw
from svmwidgets.scene import Axis, Path, Plot, Points
from svmwidgets.scene.keys import with_true_keys
from svmwidgets.scene.shapes import rectangle, xy


def keys(plot):
    return [layer.label for layer in plot.layers if getattr(layer, "label", "")]


def layer(plot, label):
    return next(each for each in plot.layers if getattr(each, "label", "") == label)


@pytest.mark.parametrize(
    ("mark", "is_listed"),
    [
        (Points(xy([5, 0.5], 1), label="a"), True),
        (Points(xy([-1, 5], 0.5), label="a"), False),
        (Points(np.empty((0, 2)), label="a"), False),
        (Path([], label="a"), False),
        (Path([xy([-1, 2], 0.5)], label="a"), True),
        (Path([xy([-1, np.nan, 2], 0.5)], label="a"), False),
        (Path([xy([-1, 2], [0.5, 3])], label="a"), False),
        (Path([rectangle((-1, 2), (-1, 2))], label="a"), False),
        (Path([rectangle((-1, 2), (-1, 2))], fill=1, label="a"), True),
        (Path([rectangle((2, 3), (-1, 2))], fill=1, label="a"), False),
    ],
)
def test_a_key_needs_a_mark_within_the_axes(mark, is_listed):
    plot = with_true_keys(Plot("", Axis(0, 1), Axis(1, 0), [mark], ""))
    assert keys(plot) == ["a"] * is_listed


def test_keys_follow_the_fit():
    panel = sw.XORPanel()
    kinds = {"t = −1", "t = +1", "free SV", "bounded SV", "misclassified"}

    def listed():
        surface, lifted = (scene(panel).plots[name] for name in ("surface", "lifted"))
        assert keys(lifted) == keys(lifted.solid)
        assert kinds & {*keys(lifted)} == kinds & {*keys(surface)} - {"misclassified"}
        return [key for key in keys(surface) if key in kinds]

    assert listed() == ["t = −1", "t = +1", "free SV"]
    panel.update(C=4)
    assert listed() == ["t = −1", "t = +1", "free SV", "bounded SV"]
    panel.update(C=0.01)
    assert "misclassified" in listed()


@pytest.mark.parametrize("kind", [sw.ClassifierPanel, sw.MarginPanel, sw.SMOPanel, sw.NetworkPanel])
def test_free_support_vectors_have_rings_and_bounded_ones_solid_squares(kind):
    panel = kind(C=1)
    fit, plot = getattr(panel.result, "fit", panel.result), scene(panel).plots["surface"]
    rings, squares = layer(plot, "free SV"), layer(plot, "bounded SV")
    assert (rings.shape, rings.filled, squares.shape, squares.filled) == (
        ("circle", False, "square", True)
    )
    assert rings.xy == pytest.approx(fit.X[fit.free])
    assert squares.xy == pytest.approx(fit.X[fit.bounded])


def test_among_three_classes_a_point_at_any_machines_bound_has_a_square():
    X = np.random.default_rng(0).normal(size=(45, 2))
    panel = sw.ClassifierPanel(X, np.digitize(X[:, 0], [-0.5, 0.5]), C=3, standardise=False)
    plot, largest = scene(panel).plots["surface"], np.abs(panel.result.coef).max(axis=0)
    assert layer(plot, "bounded SV").xy == pytest.approx(X[largest == 3])
    assert layer(plot, "free SV").xy == pytest.approx(X[(largest > 0) & (largest < 3)])


def test_a_crowd_of_marks_is_pale_and_lies_beneath_the_boundary():
    plot = scene(sw.ClassifierPanel(size=700, noise=0.5, C=0.01, plots="surface")).plots["surface"]
    assert len(layer(plot, "bounded SV").xy) > 500
    assert layer(plot, "bounded SV").opacity < 0.3
    assert keys(plot).index("misclassified") < keys(plot).index("f = 0")


def spectrum(kernel):
    plot = scene(sw.ClassifierPanel(size=30, kernel=kernel, plots="spectrum")).plots["spectrum"]
    return plot, -plot.y.low / (plot.y.high - plot.y.low)


def test_a_proven_kernels_spectrum_has_no_room_below_zero():
    plot, below = spectrum(sw.Gaussian(0.5))
    assert below < 0.1
    assert "μ < 0" not in keys(plot)


def test_the_first_negative_eigenvalue_moves_no_axis():
    (before, below), (after, _) = (
        spectrum(sw.Formula("exp(-dist^p)", p=power)) for power in (1.9, 2.5)
    )
    assert below < 0.35
    assert (after.y.low, after.y.high) == pytest.approx((before.y.low, before.y.high))
    assert "μ < 0" not in keys(before)
    dots = layer(after, "μ < 0")
    assert dots.xy[:, 1].min() > after.y.low
    assert after.y.units.values(dots.xy[:, 1]) == pytest.approx(dots.link.values["μ"])


def test_selecting_a_point_adds_no_key():
    panel = sw.ClassifierPanel(size=40)
    before = keys(scene(panel).plots["surface"])
    panel.update(selected=3)
    plot = scene(panel).plots["surface"]
    assert keys(plot) == before
    assert ["contours: K(selected, x)"] in [getattr(each, "strings", ()) for each in plot.layers]
