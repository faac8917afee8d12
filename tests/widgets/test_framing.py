"""An author's limits and axis names, and the view that a user zooms to."""

import math

import numpy as np
import pytest
from driving import picture, scene, send

import svmwidgets as sw
from svmwidgets.publish.links import link_to, opened_link
from svmwidgets.scene import Image, Path

X, y = sw.datasets.moons(30)
NAMES = ("length", "mass", "age")
WIDE = np.column_stack([100 + 40 * X[:, 0], X[:, 1] / 10, np.arange(30)])
TABLE = sw.datasets.Dataset(WIDE, y, NAMES)
FRAMED = {"xlim": (60.0, 140.0), "ylim": (-0.1, 0.1), "xlabel": "$l$ <b>", "ylabel": "m (kg)"}
SMALL_MAP = {"C_values": (1, 100)}
ZOOMING = [
    *((name, {}) for name in ("Classifier", "Margin", "Lift", "Gram", "Network", "SMO", "XOR")),
    ("Classifier", {"dataset": "band"}),
    ("Margin", {"show": "both"}),
    ("Mercer", {}),
    ("Regression", {}),
    ("Tuning", SMALL_MAP),
]


def data_plot(panel):
    return next(plot for plot in scene(panel).plots.values() if getattr(plot, "zoom", None))


def limits(panel):
    """In the data's own units."""
    plot = data_plot(panel)
    return np.array([axis.units.values([axis.low, axis.high]) for axis in (plot.x, plot.y)])


def look(panel, *at):
    send(panel, "look", at=list(at) or None, subject=data_plot(panel).zoom.subject)


def zoomed_to(panel):
    return panel._session.study.source.zoomed_to


def is_to_scale(plot):
    return math.isclose((plot.x.high - plot.x.low) / (plot.y.high - plot.y.low), plot.aspect)


def framed_table():
    return sw.ClassifierPanel(TABLE, x_feature="length", y_feature="mass", **FRAMED)


@pytest.mark.parametrize(("name", "settings"), ZOOMING)
def test_a_zoomed_plot_is_redrawn_and_nothing_else_changes(name, settings, monkeypatch):
    panel = getattr(sw, f"{name}Panel")(size=24, **settings)
    opening, whole, before = picture(panel), limits(panel), scene(panel)
    solves = []
    monkeypatch.setattr(panel._session.clock, "limits", solves.append)
    middle = whole @ [0.55, 0.45]
    look(panel, *middle, 8)
    plot, lengths = data_plot(panel), np.ptp(whole, axis=1)
    sides = 2 if plot.zoom.y else 1
    wanted = middle[:, None] + np.outer(lengths, [-1 / 16, 1 / 16])
    np.testing.assert_allclose(limits(panel), [*wanted[:sides], *whole[sides:]])
    for image in (layer for layer in plot.layers if isinstance(layer, Image)):
        np.testing.assert_allclose(image.x, (plot.x.low, plot.x.high), atol=lengths[0] / 800)
    assert solves == []
    assert scene(panel).caption == before.caption
    for key, other in scene(panel).plots.items():
        if hasattr(other, "zoom") and not other.zoom:
            assert (other.x, other.y) == (before.plots[key].x, before.plots[key].y)
    assert not panel._session._editor.history
    look(panel)
    assert picture(panel) == opening


def test_a_zoomed_curve_is_computed_for_the_stretch_on_show():
    panel = sw.RegressionPanel(size=24)
    look(panel, 0.02, panel.model.predict([[0.02]])[0], 200)
    plot = data_plot(panel)
    curve = next(a for a in plot.layers if isinstance(a, Path) and a.label == "SVR").lines[0]
    assert ((curve[:, 0] >= plot.x.low) & (curve[:, 0] <= plot.x.high)).sum() >= 100


@pytest.mark.parametrize(
    ("given", "shown", "aspect"),
    [
        ({"xlim": (-2, 2), "ylim": (-1, 1)}, [(-2, 2), (-1, 1)], 2),
        ({"xlim": (0, 1), "ylim": (0, 1.5)}, [(0, 1), (0, 1.5)], 2 / 3),
        ({"xlim": (-6, 6), "ylim": (0, 1)}, [(-6, 6), (-1.5, 2.5)], 3),
        ({"xlim": (0, 1), "ylim": (0, 8)}, [(-1.5, 2.5), (0, 8)], 0.5),
        ({"xlim": (-5, 5)}, [(-5, 5), (-3.5, 4.5)], 1.25),
        ({"ylim": (-4, 4)}, [(-4.5, 5.5), (-4, 4)], 1.25),
        ({"ylim": (0, 0.2)}, [(0.2, 0.8), (0, 0.2)], 3),
    ],
)
def test_limits_are_exact_where_that_keeps_the_plot_to_scale(given, shown, aspect):
    panel = sw.ClassifierPanel("xor", **given)
    np.testing.assert_allclose(limits(panel), shown, atol=1e-12)
    assert data_plot(panel).aspect == pytest.approx(aspect)
    assert is_to_scale(data_plot(panel))


@pytest.mark.parametrize("standardise", [True, False])
def test_limits_and_names_are_in_the_datas_units_and_are_kept_everywhere(standardise):
    panel = framed_table()
    panel.update(standardise=standardise)
    plot = data_plot(panel)
    np.testing.assert_allclose(limits(panel), [FRAMED["xlim"], FRAMED["ylim"]])
    assert (plot.x.label, plot.y.label) == (FRAMED["xlabel"], FRAMED["ylabel"])
    assert is_to_scale(plot) == standardise
    opening = panel._session.study
    look(panel, 110, 0.02, 3)
    np.testing.assert_allclose(limits(panel).mean(axis=1), [110, 0.02])
    names = {}
    exec(panel.code().partition("# The same model")[0], names)
    for again in (sw.from_json(panel.to_json()), names["panel"]):
        np.testing.assert_allclose(limits(again), limits(panel))
        assert data_plot(again).y.label == FRAMED["ylabel"]
    assert opened_link(link_to(panel._session.study, opening), opening)[0] == panel._session.study


def test_on_one_feature_the_vertical_limits_are_those_of_f():
    panel = sw.ClassifierPanel("band", size=20, xlim=(-1, 1), ylim=(-9, 9), ylabel="score")
    look(panel, 0.5, 3, 2)
    np.testing.assert_allclose(limits(panel), [(0, 1), (-9, 9)])
    assert data_plot(panel).y.label == "score"


def test_limits_and_names_follow_their_column_and_come_back_with_undo():
    panel = framed_table()
    look(panel, 110, 0.02, 3)
    panel.update(x_feature="mass")  # the axes trade places
    np.testing.assert_allclose(limits(panel), [FRAMED["ylim"], FRAMED["xlim"]])
    panel.update(y_feature="age")
    assert (data_plot(panel).x.label, data_plot(panel).y.label) == (FRAMED["ylabel"], "age")
    panel.update(data="moons")
    assert picture(panel) == picture(sw.ClassifierPanel(kernel=panel._session.study.menu.kernel))
    for _ in range(3):
        send(panel, "click", name="undo")
    np.testing.assert_allclose(limits(panel), [FRAMED["xlim"], FRAMED["ylim"]])


def test_a_view_outlasts_sliders_and_undo_but_not_new_data_or_reset():
    panel = sw.ClassifierPanel(size=20, xlim=(-1, 1))
    opening, subject = picture(panel), data_plot(panel).zoom.subject
    look(panel, 0, 0, 2)
    send(panel, "click", name="reset")
    assert (picture(panel), bool(panel._session._editor.history)) == (opening, False)
    panel.update(size=30)
    look(panel, 0, 0, 2)
    panel.update(noise=0.1, C=1, xlabel="u")
    for _ in range(2):
        send(panel, "click", name="undo")
    assert (len(panel.data), zoomed_to(panel), data_plot(panel).x.label) == (20, (0, 0, 2), "u")
    panel.update(data="circles")
    send(panel, "look", at=[0, 0, 5], subject=subject)  # of the moons, and late
    np.testing.assert_allclose(limits(panel)[0], (-1, 1))


@pytest.mark.parametrize("view", [(1e99, 0, 1e99), (0, -1e99, 1e-300), (1.7e9, 0, 1e9)])
def test_an_extreme_view_is_limited(view):
    stamps = np.column_stack([1.7e9 + X[:, 0] / 100, X[:, 1]])
    panel = sw.ClassifierPanel(stamps, y)
    whole = limits(panel)
    look(panel, *view)
    assert panel.error is None
    times = np.ptp(whole, axis=1) / np.ptp(limits(panel), axis=1)
    assert 0.99 / 16 < times[0] < 1001
    assert np.all(17 * np.ptp(whole, axis=1) > np.abs(limits(panel) - whole).T)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"xlim": (2, 1)}, "xlim is reversed"),
        ({"ylim": (1, 1)}, "ylim .* nothing to show"),
        ({"xlim": (0, math.nan)}, "xlim must hold finite"),
        ({"xlim": (0, 10**400)}, "xlim must hold finite"),
        ({"xlim": "01"}, "xlim must be two numbers"),
        ({"xlim": 3}, "xlim must be two numbers"),
        ({"ylim": (0, None)}, "ylim must be two numbers"),
        ({"xlabel": 3}, "xlabel must be a str"),
        ({"zoomed_to": (0, 0, 0)}, "magnification above 0"),
    ],
)
def test_a_bad_value_raises_and_changes_nothing(setting, words):
    panel = sw.ClassifierPanel("xor", xlim=np.array([-1, 2]))
    before = panel.to_json()
    with pytest.raises((TypeError, ValueError), match=words):
        panel.update(C=3, **setting)
    assert panel.to_json() == before
