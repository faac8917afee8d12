"""Panels that show the multipliers of another solver."""

import labs.solutions as s
import numpy as np
import pytest
from driving import lines_of, marks, picture, scene, send
from scipy.optimize import LinearConstraint, minimize
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets.studies.base.events import Click

X, Y = sw.datasets.overlapping_blobs(20, 0.55, 5)
PANELS = [
    (sw.MarginPanel, {}, {"kernel": "linear"}),
    (sw.SMOPanel, {"sigma": 0.5}, {"gamma": 2}),
]


def by_libsvm(X=X, C=1, **kernel):
    svc, lam = SVC(C=C, **kernel or {"kernel": "linear"}).fit(X, Y), np.zeros(len(X))
    lam[svc.support_] = np.abs(svc.dual_coef_[0])
    return svc, lam


def said(panel):
    return scene(panel).caption.message


@pytest.mark.parametrize(("kind", "ours", "theirs"), PANELS)
@pytest.mark.parametrize("C", [0.01, 1])
def test_libsvms_multipliers_are_confirmed_with_their_own_boundary(kind, ours, theirs, C):
    svc, lam = by_libsvm(C=C, **theirs)
    panel = kind(X, Y, C=C, multipliers=lam, **ours)
    assert "reach the optimum" in said(panel)
    assert panel.measures["your_dual"] == pytest.approx(panel.measures["dual"], rel=1e-5)
    surface = scene(panel).plots["surface"]
    boundary = np.concatenate(lines_of(surface, "your boundary"))
    assert svc.decision_function(boundary) == pytest.approx(0, abs=0.01)
    assert not len(marks(surface, "violates KKT"))
    assert picture(sw.from_json(panel.to_json())) == picture(panel)


@pytest.mark.parametrize("method", ["SLSQP", "trust-constr"])
def test_a_general_solvers_noise_is_no_violation(method):
    hessian = np.outer(Y, Y) * (X @ X.T)
    found = minimize(
        lambda lam: (lam @ hessian @ lam / 2 - lam.sum(), hessian @ lam - 1),
        np.full(20, 0.1),
        method=method,
        jac=True,
        hess=(lambda lam: hessian) if method == "trust-constr" else None,
        bounds=[(0, 1)] * 20,
        constraints=LinearConstraint(Y, 0, 0),
        tol=1e-10,
    )
    assert "reach the optimum" in said(sw.MarginPanel(X, Y, multipliers=found.x[:, None]))


def test_noise_either_side_of_the_bounds_is_allowed():
    noisy = by_libsvm()[1] + np.random.default_rng(0).normal(0, 1e-6, 20)
    assert "reach the optimum" in said(sw.MarginPanel(X, Y, multipliers=noisy))


def test_each_points_violation_is_that_of_the_definition():
    lam = np.zeros(20)
    lam[[Y.argmax(), Y.argmin()]] = 0.25  # both free, so each has the same say in the bias
    sums = X @ X.T @ (lam * Y)
    wanted = np.array(s.kkt_violations(lam, Y, sums + np.mean((Y - sums)[lam > 0]), 1))
    panel = sw.MarginPanel(X, Y, multipliers=lam)
    assert panel.measures["your_dual"] == pytest.approx(s.dual_objective(lam, Y, X @ X.T))
    assert panel.measures["your_kkt_violation"] == pytest.approx(wanted.max())
    table = scene(panel).plots["table"]
    assert [float(row[-1]) for row in table.rows] == pytest.approx(wanted[table.link.ids], abs=1e-3)
    assert marks(scene(panel).plots["surface"], "violates KKT") == pytest.approx(X[wanted > 0.002])
    assert "not optimal" in said(panel)


def test_infeasible_multipliers_are_said_and_never_pass():
    lam = by_libsvm()[1]
    assert "outside [0, 0.5]" in said(sw.MarginPanel(X, Y, C=0.5, multipliers=lam))
    assert "not feasible" in said(sw.MarginPanel(X, Y, multipliers=-lam))
    lam[lam.argmin()] = 0.5
    assert "0.5, not 0" in said(sw.MarginPanel(X, Y, multipliers=lam))
    assert "not optimal" in said(sw.MarginPanel(X, Y, multipliers=np.zeros(20)))


def test_a_wrong_multiplier_cannot_hide_as_noise_beside_a_huge_one():
    points, labels = [[-0.01], [0.01], [-9], [9]], [-1, 1, -1, 1]
    given = {"C": np.inf, "standardise": False}
    assert "reach" in said(sw.MarginPanel(points, labels, multipliers=[5e3, 5e3, 0, 0], **given))
    wrong = [4640, 4640, 0.4, 0.4]  # the same w
    assert "not optimal" in said(sw.MarginPanel(points, labels, multipliers=wrong, **given))


def test_features_that_the_panel_leaves_out_are_mentioned():
    panel = sw.MarginPanel(np.column_stack([X, X[:, 0] ** 2]), Y, multipliers=by_libsvm()[1])
    assert any("2 of the data's 3 features" in note for note in scene(panel).notes)


def test_what_is_no_multiplier_for_each_point_is_refused_and_changes_nothing():
    svc, lam = by_libsvm()
    panel = sw.MarginPanel(X, Y, multipliers=lam)
    before = picture(panel)
    for given, words in [
        (svc.dual_coef_, "signed products"),
        (lam * Y, "signed products"),
        (np.abs(svc.dual_coef_), r"has 9 values, and the panel has 20 points.*svc\.support_"),
        (np.ones((4, 5)), "shape"),
        (lam * np.nan, "NaN"),
        ([], "has 0 values"),
        ({"x": lam}, "not a dict"),
    ]:
        with pytest.raises((TypeError, ValueError), match=words):
            panel.update(multipliers=given)
    assert picture(panel) == before


def test_data_that_comes_with_multipliers_is_not_standardised():
    uneven = X * [1, 30]
    assert sw.MarginPanel(uneven, Y).settings["standardise"]
    panel = sw.MarginPanel(uneven, Y, multipliers=by_libsvm(uneven, kernel="linear", tol=1e-6)[1])
    assert panel.measures["your_dual"] == pytest.approx(panel.measures["dual"], rel=1e-4)
    exec(panel.code(), names := {})
    assert names["panel"].measures == pytest.approx(panel.measures)


@pytest.mark.parametrize(("kind", "ours", "theirs"), PANELS)
def test_multipliers_stay_with_their_points_through_edits(kind, ours, theirs):
    lam = by_libsvm(**theirs)[1]
    panel = kind(X, Y, C=1, multipliers=lam, **ours)
    spare = int(lam.argmin())
    send(panel, "delete", plot="surface", group="point", id=spare)
    assert "reach the optimum" in said(panel)
    panel.update(tool=f"add{int(Y[0] < 0)}")
    send(panel, "press", plot="surface", x=X[0, 0] + 0.01, y=X[0, 1])
    assert panel._session.study.multipliers == (*np.delete(lam, spare), 0)
    assert "not optimal" in said(panel)
    exec(panel.code(), names := {})
    assert names["panel"].measures == pytest.approx(panel.measures)

    panel.update(data="moons")
    assert "your_dual" not in panel.measures
    panel._session.handle([Click("undo")] * 3)
    assert panel._session.study.multipliers == tuple(lam)
