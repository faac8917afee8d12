import math

import numpy as np
import pytest
from oracles import classifier_dual
from scipy.optimize import minimize_scalar
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets.render.wire import encode
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Click, Drag, Press
from svmwidgets.studies.margin.street import cheapest_norm, optimal_street, street_through
from svmwidgets.studies.margin.study import MarginStudy

X, Y = sw.datasets.moons(40)


def opened(**settings):
    return Session.start(MarginStudy, settings)


def layer(session, plot, label):
    layers = session.scene.plots[plot].layers
    return next(layer for layer in layers if getattr(layer, "label", "") == label)


def drag(handle, x, y):
    return Drag("surface", "handle", handle, x=x, y=y, gesture="one")


@pytest.mark.parametrize("C", [0.01, 1, 300])
def test_the_fit_agrees_with_other_solvers(C):
    session = opened(C=C)
    points, targets = session.data
    best, _ = classifier_dual(points @ points.T, targets, np.full(len(points), C))
    assert session.result.objective == pytest.approx(best, rel=1e-7)
    assert session.result.primal_objective == pytest.approx(best, rel=1e-6)
    theirs = SVC(kernel="linear", C=C, tol=1e-9).fit(points, targets)
    assert session.result.w == pytest.approx(theirs.coef_[0], rel=2e-3)


@pytest.mark.parametrize("C", [0.003, 0.3, 30])
def test_the_cheapest_norm_is_the_minimum_of_the_primal(C):
    for seed in range(20):
        distances = np.random.default_rng(seed).normal(0.4, 0.7, 12).round(1)

        def cost(norm, distances=distances):
            return norm**2 / 2 + C * np.maximum(1 - norm * distances, 0).sum()

        found = minimize_scalar(cost, bounds=(0, 100), options={"xatol": 1e-10})
        assert cheapest_norm(distances, C) == pytest.approx(found.x, abs=1e-5)


@pytest.mark.parametrize("settings", [{}, {"data": "blobs", "hard_margin": True}])
def test_no_line_beats_the_optimum_and_its_own_line_ties(settings):
    session = opened(**settings)
    cloud, fit = session.study.points.cloud, session.result
    for ends in np.random.default_rng(0).normal(size=(200, 2, 2)):
        assert street_through(cloud, ends, fit.C).cost >= fit.objective
    best = optimal_street(cloud, fit)
    ends = best.origin + np.outer([0, 1], best.normal[::-1] * [1, -1])
    for order in (ends, ends[::-1]):
        own = street_through(cloud, order, fit.C)
        assert (own.cost, own.margin) == pytest.approx((fit.objective, fit.margin))


@pytest.mark.parametrize("data", ["overlapping_blobs", (X * [9, 1] + 50, Y)])
def test_the_drawn_lines_are_level_sets_of_f(data):
    session = opened(data=data)
    f = session.result.decision_function
    assert f(layer(session, "surface", "optimum").lines[0]) == pytest.approx([0, 0], abs=1e-9)
    kerbs = np.concatenate(layer(session, "surface", "margins").lines)
    assert f(kerbs) == pytest.approx([-1, -1, 1, 1])
    paying = session.result.slacks > 0
    starts, ends = np.array(layer(session, "surface", "slack ξ/‖w‖").lines).transpose(1, 0, 2)
    assert f(ends) == pytest.approx(session.result.targets[paying])
    lengths = session.result.slacks[paying] * session.result.margin
    assert np.hypot(*(ends - starts).T) == pytest.approx(lengths)


@pytest.mark.parametrize("settings", [{}, {"data": "blobs", "hard_margin": True}, {"data": "xor"}])
def test_the_primal_stays_above_the_dual_and_they_touch(settings):
    session = opened(**settings)
    assert layer(session, "objectives", "primal").lines[0][:, 1].min() == pytest.approx(1)
    assert layer(session, "objectives", "dual").lines[0][:, 1].max() == pytest.approx(1)


def test_the_table_is_linked_to_the_points_and_keeps_the_selected_one():
    session = opened(size=300)
    fit = session.result
    farthest = int((fit.targets * fit.values).argmax())
    session.handle([Press("table", "point", farthest)])
    table = session.scene.plots["table"]
    assert session.result is fit
    assert "100 of 300" in table.title
    assert table.link.ids[table.marked].tolist() == [farthest]
    for row, cells in zip(table.link.ids, table.rows, strict=True):
        kind = "free" if row in fit.free else "bounded" if row in fit.bounded else "outside"
        assert (cells[0].split()[0], cells[-1]) == (str(row + 1), kind)


def test_dragging_a_handle_does_not_refit_and_can_be_undone():
    session = opened(show="both", tool="add0")
    fit = session.result
    session.handle([Press("surface", "handle", 0, x=0, y=0), drag(0, 1, -1), drag(1, -1, 1)])
    assert session.study.line == (1, -1, -1, 1)
    assert session.result is fit
    session.handle([drag(0, -1, 1), drag(7, 0, 0), drag(None, 0, 0)])
    assert session.study.line == (1, -1, -1, 1)
    session.handle([Click("undo")])
    assert session.study.line is None


def test_the_line_is_in_the_datas_units_and_leaves_with_the_data():
    session = opened(data=(X * [100, 1], Y), line=[0, -1, 50, 1])
    assert (session.study.show, session.study.points.standardise) == ("both", True)
    space = session.study.points.space
    handles = session.scene.plots["surface"].layers[-1].xy
    assert space.scaling.undone(handles).ravel() == pytest.approx([0, -1, 50, 1])
    session.update(data="blobs")
    assert session.study.line is None
    session.update(line=(0, 0, 1, 1))
    session.update(size=30)
    assert session.study.line == (0, 0, 1, 1)


def test_with_one_feature_the_line_is_a_threshold():
    session = opened(data=([0, 1, 5, 6], list("aabb")), hard_margin=True, show="both")
    session.handle([drag(1, 2, 0.3)])
    readouts = dict(session.scene.caption.readouts)
    assert (readouts["your margin"], readouts["margin 1/‖w‖"]) == ("1", "2")


def test_your_line_alone_does_not_give_the_optimum_away():
    session = opened(show="line")
    labels = {getattr(layer, "label", "") for layer in session.scene.plots["surface"].layers}
    assert not labels & {"optimum", "free SV"}
    assert "λ" not in session.scene.plots["table"].columns


def test_a_line_that_does_not_separate_has_no_hard_margin():
    session = opened(data="blobs", C=math.inf, line=(-1, -0.6, 1, 0.6))
    assert dict(session.scene.caption.readouts)["your primal"] == "∞"
    assert "no hard margin" in session.scene.caption.message


def test_xor_has_no_boundary():
    session = opened(data="xor", show="both")
    assert session.scene.caption.formula.startswith("f(x) = w·x + w₀ = 0·x₁ + 0·x₂")
    assert encode(session.scene).root


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"hard_margin": True}, "not separable"),
        ({"data": (X, np.arange(40) % 3)}, "two classes"),
        ({"data": (X, np.ones(40))}, "only one class"),
        ({"data": (X[:0], Y[:0])}, "no points"),
    ],
)
def test_what_cannot_be_fitted_stays_editable(settings, cause):
    session = opened(show="both", **settings)
    assert cause in session.error
    assert session.scene.plots["surface"].pointer == "edit"


@pytest.mark.parametrize("line", [(1, 2, 1, 2), (1, 2, 3), (0, 0, 1, math.nan), (0, 0, 1, 1e200)])
def test_a_bad_line_is_refused(line):
    with pytest.raises(ValueError, match="line"):
        opened(line=line)
