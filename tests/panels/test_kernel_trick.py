"""KernelTrickPanel: features against closed forms, the singular points, and its events."""

import math

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

import svmwidgets as sw
from svmwidgets.render.wire import encode
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Drag, Press
from svmwidgets.studies.kernel_trick.expansions import long_form
from svmwidgets.studies.kernel_trick.routes import approach
from svmwidgets.studies.kernel_trick.study import KernelTrickStudy


def opened(**settings):
    session = Session.start(KernelTrickStudy, settings)
    encode(session.scene)
    return session


def layer(session, plot, label):
    return next(item for item in session.scene.plots[plot].layers if item.label == label)


def control_names(session):
    return {control.name for control in session.controls()} - {"kernel", "x", "y", "reset"}


@pytest.mark.parametrize(
    ("settings", "count", "expected"),
    [
        ({"kernel": sw.Geometric(4)}, 5, lambda x: sum((0.6 * x) ** k for k in range(5))),
        ({"kernel": sw.Geometric(0)}, 1, np.ones_like),
        ({}, 11, lambda x: 0.5 + sum(np.cos(k * (x - 0.6)) for k in range(1, 6))),
        ({"kernel": sw.Dirichlet(0)}, 1, lambda x: np.full_like(x, 0.5)),
        ({"kernel": sw.Sinc(2), "nodes": 25}, 50, lambda x: 2 * np.sinc(2 * (x - 0.6) / np.pi)),
        ({"kernel": sw.Gaussian(1), "order": 30}, 31, lambda x: np.exp(-((x - 0.6) ** 2) / 2)),
        ({"kernel": sw.Polynomial(3, 2)}, 10, lambda x: (0.6 * x + 2.4) ** 3),
        ({"kernel": sw.Polynomial(4, 0), "inputs": 3}, 15, lambda x: (0.6 * x + 0.2) ** 4),
        ({"kernel": sw.Linear()}, 2, lambda x: 0.6 * x + 0.4),
    ],
)
def test_all_three_routes_give_the_kernel(settings, count, expected):
    session = opened(**settings)
    result = session.result
    assert len(result.features_x) == len(result.features_y) == count
    found = [result.closed_form, result.dot_product, result.partial_sums[-1]]
    assert_allclose(found, expected(np.ones(3)), rtol=1e-12)
    layers = {getattr(item, "label", ""): item for item in session.scene.plots["overlay"].layers}
    for drawn in (layers["closed form"].lines[0], layers["sum"].lines[0], layers["Φ(x)·Φ(y)"].xy):
        assert_allclose(drawn[:, 1], expected(drawn[:, 0]), atol=1e-12)
    assert layer(session, "error", "sum").xy[:, 1].max() < -12


@pytest.mark.parametrize(
    ("settings", "features"),
    [
        ({"kernel": sw.Geometric(2)}, {"1": 1, "x": 0.7, "x²": 0.49}),
        (
            {"kernel": sw.Dirichlet(1)},
            {"1/√2": 0.5**0.5, "cos x": math.cos(0.7), "sin x": math.sin(0.7)},
        ),
        ({"kernel": sw.Polynomial(2, 0)}, {"x₁²": 0.49, "√2·x₁x₂": 2**0.5 * 0.35, "x₂²": 0.25}),
        ({"kernel": sw.Polynomial(2, 2), "inputs": 1}, {"2": 2, "2·x": 1.4, "x²": 0.49}),
        (
            {"kernel": sw.Sinc(4), "nodes": 1},
            {"2 cos 2x": 2 * math.cos(1.4), "2 sin 2x": 2 * math.sin(1.4)},
        ),
        (
            {"kernel": sw.Gaussian(0.35), "order": 2},
            {
                "g(x)": math.exp(-2),
                "g(x)·x/σ": 2 * math.exp(-2),
                "g(x)·(x/σ)²/√2!": 4 * math.exp(-2) / 2**0.5,
            },
        ),
    ],
)
def test_each_feature_is_what_the_table_calls_it(settings, features):
    session = opened(x=0.7, view="features", **settings)
    assert [row[0] for row in session.scene.plots["features"].rows] == list(features)
    assert_allclose(session.result.features_x, list(features.values()))


@pytest.mark.parametrize("order", [0, 3, 12, 200])
def test_a_cut_gaussian_series_is_an_incomplete_gamma_function(order):
    result = opened(kernel=sw.Gaussian(0.1), x=1.4, y=1.5, order=order).result
    kept = mpmath.gammainc(order + 1, 14 * 15, regularized=True)
    assert result.dot_product == pytest.approx(float(kept * mpmath.exp(-0.5)), rel=1e-11, abs=0)


def test_an_approximation_is_never_called_equal():
    assert "off by" in opened(kernel="gaussian").scene.caption.message
    assert "off by" in opened(kernel="sinc", x=6).scene.caption.message
    assert "12 digits" in opened(kernel="sinc", x=6, nodes=30).scene.caption.message


def test_the_plain_dirichlet_quotient_is_wrong_without_a_nan():
    session = opened(plain_quotient=True)
    assert session.result.plain_quotient == pytest.approx(20.005, abs=1e-3)
    assert session.result.closed_form == pytest.approx(5.5, rel=1e-14)
    assert "20.005" in session.scene.caption.message


@pytest.mark.parametrize(("kernel", "limit"), [(sw.Geometric(5), 6), (sw.Sinc(2.5), 2.5)])
def test_the_other_plain_quotients_are_undefined(kernel, limit):
    session = opened(kernel=kernel, plain_quotient=True)
    assert math.isnan(session.result.plain_quotient)
    assert session.result.closed_form == limit
    assert ("plain quotient", "0/0") in session.scene.caption.readouts


@pytest.mark.parametrize("degree", [1, 5, 10, 3000])
@pytest.mark.parametrize("kind", [sw.Geometric, sw.Dirichlet, sw.Sinc])
def test_the_closed_forms_hold_twelve_digits_all_the_way_in(kind, degree):
    near = approach(kind(degree), long_form(kind(degree), inputs=1, order=0, nodes=1))
    assert near.distances[0] == 0
    assert near.careful.max() < 1e-12


def test_the_drawn_errors_are_the_true_ones():
    form = long_form(sw.Geometric(5), inputs=1, order=0, nodes=1)
    near = approach(sw.Geometric(5), form)
    x = 1 - near.distances[1:]
    with mpmath.workdps(40):
        true = [
            float(abs(plain - sum(mpmath.mpf(place) ** k for k in range(6))) / 6)
            for plain, place in zip(form.plain_quotient(x, 1.0).tolist(), x, strict=True)
        ]
    assert_allclose(near.plain[1:], true, atol=1e-15)


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        (sw.Laplacian(), "has features"),
        (sw.Sigmoid(), "fails Mercer"),
        (sw.Polynomial(2, -1), "fails Mercer"),
        (sw.Formula("exp(-l1)"), "may have none"),
        (sw.Custom(lambda X, Z: X @ Z.T), "may have none"),
        (sw.Gaussian() + sw.Dirichlet(), "its parts"),
        (sw.Dirichlet(10**9), "2,000,000,001 features"),
    ],
)
def test_a_kernel_that_is_not_written_out_is_drawn_and_explained(kernel, words):
    session = opened(kernel=kernel)
    result = session.result
    assert session.error is None
    assert words in session.scene.caption.message
    assert list(session.scene.plots) == ["overlay"]
    assert result.dot_product is None
    assert result.closed_form == kernel([result.x], [result.y])[0, 0]


def test_ripples_too_fine_to_draw_are_admitted_and_the_peak_is_kept():
    session = opened(kernel=sw.Dirichlet(10**6))
    assert "sample" in session.scene.notes[0]
    assert layer(session, "overlay", "closed form").lines[0][:, 1].max() == 10**6 + 0.5
    assert not opened().scene.notes


def test_overflow_is_explained_and_the_next_setting_recovers():
    session = opened(kernel=sw.Geometric(3000), x=1.5, y=0.1)
    assert "overflow" in session.error
    session.update(degree=3)
    assert session.error is None


def test_only_the_controls_that_apply_are_shown():
    assert control_names(opened()) == {"degree", "view", "plain_quotient"}
    assert control_names(opened(kernel="sinc")) == {"bandwidth", "nodes", "view", "plain_quotient"}
    assert control_names(opened(kernel="gaussian")) == {"sigma", "order", "view"}
    assert control_names(opened(kernel="polynomial")) == {"degree", "c", "inputs", "view"}


def test_dragging_moves_x_and_y_within_the_plot():
    session = opened()
    session.handle([Drag("overlay", "y", 0, x=-2.504)])
    session.handle([Press("overlay", x=3.0)])
    assert (session.study.x, session.study.y) == (3, -2.5)
    session.handle([Drag("overlay", "x", 0, x=1000000000.0)])
    assert session.study.x == 7
    before = session.study
    session.handle([Drag("overlay", "point", 9), Press("error")])
    assert session.study == before


def test_the_singular_point_holds_x_still_and_gives_it_back():
    session = opened(x=3, plain_quotient=True)
    session.handle([Press("overlay", x=1.0)])
    assert session.result.x[0] == 2 * math.pi
    session.update(plain_quotient=False)
    assert session.result.x[0] == 3


def test_a_narrower_plot_brings_a_far_point_back_unless_it_was_just_given():
    session = opened(x=6, y=-1)
    session.update(kernel="geometric")
    assert (session.study.x, session.study.y) == (1, -1)
    assert opened(kernel="geometric", x=6).scene.plots["overlay"].x.high == 6


def test_the_axes_hold_still_under_the_opening_sliders():
    session, seen = opened(), set()
    for changes in ({"degree": 1}, {"degree": 10}, {"x": -7}, {"y": 7}, {"x": 7}):
        session.update(**changes)
        seen.add(tuple((plot.x, plot.y) for plot in session.scene.plots.values()))
    assert len(seen) == 1


@pytest.mark.parametrize(
    "settings", [{"x": math.nan}, {"order": -1}, {"nodes": 0}, {"inputs": 1.5}, {"view": "sum"}]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        opened(**settings)


def test_the_room_to_grow_shows_what_the_last_degree_will_give():
    def line(session, plot, label):
        layers = session.scene.plots[plot].layers
        return next(each.lines[0] for each in layers if getattr(each, "label", "") == label)

    first, last = opened(), opened(degree=10)
    assert line(first, "partial_sums", "later") == pytest.approx(
        line(last, "partial_sums", "sum")[5:]
    )
    assert line(first, "partial_sums", "if x = y")[-1] == pytest.approx([10, 10.5])


@pytest.mark.parametrize(("kernel", "is_close"), [("dirichlet", True), ("gaussian", False)])
def test_errors_of_rounding_alone_get_a_close_axis(kernel, is_close):
    plot = opened(kernel=kernel).scene.plots["error"]
    dots = np.vstack([layer.xy for layer in plot.layers if getattr(layer, "shape", "")])
    assert dots[:, 1].max() < plot.y.high
    assert (plot.y.high < -10) == is_close
