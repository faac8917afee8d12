import math

import numpy as np
import pytest
from driving import scene
from oracles import classifier_dual

import svmwidgets as sw
from svmwidgets.render.wire import encode
from svmwidgets.scene import Points, Text
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Orbit
from svmwidgets.studies.drawing.features import feature_weights, written_sum
from svmwidgets.studies.lift.plots import crossings
from svmwidgets.studies.lift.study import LiftStudy


def start(**settings):
    return Session.start(LiftStudy, settings)


def drawn_points(plot):
    layers = [layer for layer in plot.layers if isinstance(layer, Points) and layer.link]
    ids = np.concatenate([layer.link.ids for layer in layers])
    return np.concatenate([layer.xy for layer in layers])[np.argsort(ids)]


def labelled(plot, label):
    return next(layer for layer in plot.layers if getattr(layer, "label", "") == label)


@pytest.mark.parametrize(
    ("settings", "lift"),
    [
        ({}, lambda x: [x, x**2]),
        ({"degree": 1}, lambda x: [x]),
        ({"degree": 4, "bend": 0.3}, lambda x: [x, 0.3 * x**2, 0.3 * x**3, 0.3 * x**4]),
        ({"data": "circles", "bend": 0.5}, lambda a, b: [a, b, (a**2 + b**2) / 2]),
        ({"data": "noisy_xor", "shape": "saddle"}, lambda a, b: [a, b, a * b]),
    ],
)
def test_it_is_the_linear_machine_on_the_features(settings, lift):
    session = start(C=5, **settings)
    X, y = session.data
    images, fit = np.column_stack(lift(*X.T)), session.result
    objective, coef = classifier_dual(images @ images.T, y, np.full(len(y), 5.0))
    assert fit.objective == pytest.approx(objective, rel=1e-7)
    np.testing.assert_allclose(feature_weights(fit, fit.kernel.features), coef @ images, atol=1e-4)

    names = {"panel": session}
    exec(session.study.sklearn_code(), names)
    np.testing.assert_allclose(names["model"].decision_function(images), fit.values, atol=5e-3)


def test_three_points_by_hand():
    # The images (±1, 1) and (0, 0) are best split by the line at height ½: f = 1 − 2x².
    session = start(data=([-1.0, 0, 1], [-1, 1, -1]), C=math.inf)
    assert "f(x) = −2x² + 1," in session.scene.caption.formula
    assert session.result.margin == pytest.approx(0.5)
    cuts = crossings(session.study.points.cloud, session.result)
    np.testing.assert_allclose(cuts, [-(0.5**0.5), 0.5**0.5], atol=1e-5)


@pytest.mark.parametrize("degree", [2, 3, 6])
def test_distances_from_the_drawn_line_are_those_in_feature_space(degree):
    session = start(degree=degree, bend=0.7)
    plot, fit = session.scene.plots["lifted"], session.result
    (line,) = labelled(plot, "f = 0").lines
    along, offsets = line[-1] - line[0], drawn_points(plot) - line[0]
    distances = offsets @ (along[1], -along[0]) / np.linalg.norm(along)
    distances *= np.sign(distances[0] * fit.values[0])
    np.testing.assert_allclose(distances, fit.values * fit.margin, rtol=1e-6)
    assert (plot.x.high - plot.x.low) / (plot.y.high - plot.y.low) == pytest.approx(plot.aspect)


def test_points_out_of_view_are_counted():
    plot = start(degree=8).scene.plots["lifted"]
    heights = drawn_points(plot)[:, 1]
    hidden = np.count_nonzero((heights > plot.y.high) | (heights < plot.y.low))
    (note,) = (layer.strings for layer in plot.layers if isinstance(layer, Text))
    assert note == [f"{hidden} points out of view"]


def test_axes_hold_still_while_the_axis_bends():
    plots = [start(bend=bend).scene.plots["lifted"] for bend in (0, 0.4, 1)]
    assert len({(plot.x, plot.y.low, plot.y.high) for plot in plots}) == 1


def test_turning_does_not_refit():
    session = start(data="circles")
    fit = session.result
    session.handle([Orbit(-30, 200)])
    assert session.result is fit
    assert session.scene.plots["lifted"].orbit == (330, 90)


def test_without_a_hard_margin_the_points_stay_on_show():
    session = start(bend=0, C=math.inf)
    assert "not separable" in session.error
    assert not drawn_points(session.scene.plots["lifted"])[:, 1].any()
    session.update(bend=0.01)
    assert session.error is None


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (([0.0, 1, 2], ["a", "b", "c"]), "two classes"),
        (([0.0, 1], [1, 1]), "only one class"),
        ((np.empty((0, 2)), []), "no points"),
        (([1e200, 2e200], [0, 1]), "overflow"),
    ],
)
def test_data_that_cannot_be_fitted(data, reason):
    session = start(data=data, standardise=False)
    assert reason in session.error
    assert encode(session.scene).parts


def test_cuts_are_given_in_the_users_units():
    X, y = sw.datasets.band(40)
    session = start(data=(2000 + 10 * X, y), standardise=True)
    assert "x = 1992.3 and 2011.7:" in session.scene.caption.message


def test_written_sums():
    assert written_sum([(-1, "x"), (0, "y"), (2.5, "z"), (-1, "")]) == "−x + 2.5z − 1"
    assert written_sum([(2e-7, "x")]) == "2×10⁻⁷·x"
    assert written_sum([(0, "x")]) == "0"


def test_data_far_from_unit_size_is_standardised_before_it_is_lifted():
    session = start(data=([2000, 2010, 2020], [0, 1, 0]))
    assert session.study.points.standardise
    assert session.result.values == pytest.approx([-1, 1, -1])


def test_the_tables_multipliers_give_its_weights():
    panel = sw.LiftPanel()
    table, (X, t) = scene(panel).plots["weights"], panel.data
    numbers = np.array([float(value.replace("−", "-")) for *_, value in table.rows])
    rows, of_points = table.link.ids[table.link.ids >= 0], numbers[table.link.ids >= 0]
    assert rows.tolist() == panel.result.support.tolist()
    assert (of_points * t[rows]) @ X[rows] ** [1, 2] == pytest.approx(numbers[1:3], abs=0.02)
    assert table.rows[-1][1:] == ("37 others", "0")
