import numpy as np
import pytest
from driving import lines_of, picture, scene, send
from scipy.optimize import minimize_scalar
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.svm import SVC

import svmwidgets as sw

X, Y = sw.datasets.imbalanced(80, 0.6)
THREE = np.where(X[:, 1] < -0.8, "low", np.where(Y > 0, "rare", "usual"))
WEIGHTS = ["balanced", {1: 6.5}, {-1: 0.2, 1: 3}]


def theirs(weights, y=Y, **settings):
    return SVC(**{"C": 10, "gamma": 2} | settings, class_weight=weights, tol=1e-9).fit(X, y)


@pytest.mark.parametrize("weights", WEIGHTS, ids=str)
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("ClassifierPanel", {}),
        ("NetworkPanel", {}),
        ("SMOPanel", {"step": 10_000}),
        ("TuningPanel", {"C_values": [10], "sweep_values": [0.5]}),
        ("EvaluationPanel", {"test": (X, Y)}),
    ],
)
def test_the_fit_agrees_with_svc(name, settings, weights):
    panel = getattr(sw, name)(X, Y, gamma=2, C=10, class_weight=weights, **settings)
    wanted = theirs(weights).decision_function(X)
    np.testing.assert_allclose(panel.model.decision_function(X), wanted, atol=2e-4)
    assert np.abs(wanted - theirs(None).decision_function(X)).max() > 0.1


@pytest.mark.parametrize("weights", ["balanced", {"rare": 8}], ids=str)
def test_several_classes_and_the_code_that_rebuilds_them(weights):
    panel = sw.ClassifierPanel(X, THREE, gamma=2, class_weight=weights)
    wanted = theirs(weights, THREE).decision_function(X)
    np.testing.assert_allclose(panel.model.decision_function(X), wanted, atol=2e-4)
    exec(panel.code(), names := {})
    assert picture(names["panel"]) == picture(panel) == picture(sw.from_json(panel.to_json()))
    np.testing.assert_allclose(names["model"].decision_function(X), wanted, atol=2e-4)


def test_folds_and_the_held_out_quarter_balance_their_own_rows():
    panel = sw.TuningPanel(X, Y, class_weight="balanced", C_values=[10], sweep_values=[0.5])
    search, model = panel.result.search, SVC(C=10, gamma=2, class_weight="balanced", tol=1e-9)
    scores = cross_val_score(model, X, Y, cv=PredefinedSplit(search.folds))
    np.testing.assert_allclose(search.fold_accuracy[0, 0], scores)
    panel = sw.ClassifierPanel(X, Y, class_weight="balanced")
    out = panel._session.study.points.split().left_out
    assert panel.measures["held_out_accuracy"] == model.fit(X[~out], Y[~out]).score(X[out], Y[out])
    points = panel._session.study.points
    uneven = points.cloud.only((Y > 0) | (np.arange(80) < 27))
    assert set(points.fitted(sw.Linear(), 1, part=uneven).bounds) == {32 / (2 * 8), 32 / (2 * 24)}


def test_the_controls_lead_from_balanced_to_a_slider_for_each_class():
    panel = sw.ClassifierPanel(X, Y)
    plain = panel.measures
    send(panel, "set", name="class_weight", value="balanced")
    assert "by 0.556 for t = −1 and 5 for t = +1" in " ".join(scene(panel).notes)
    send(panel, "set", name="class_weight", value="by class")
    assert [panel.parameters[f"weight_{code}"].value for code in (0, 1)] == [0.556, 5]
    send(panel, "set", name="weight_0", value=1)
    assert panel.measures == pytest.approx(sw.ClassifierPanel(X, Y, class_weight={1: 5}).measures)
    panel.update(class_weight=None)
    assert panel.measures == pytest.approx(plain)
    panel.update(class_weight={1: 5})
    panel.update(data=(X, THREE))
    assert panel.settings["class_weight"] == "equal"


def test_margins_price_each_slack_by_its_class():
    prices = np.where(Y > 0, 6.0, 1.0)
    panel = sw.MarginPanel(X, Y, class_weight={1: 6}, line=(0.2, -1, -0.3, 1))
    model = theirs({1: 6}, kernel="linear", C=1)
    w, slacks = model.coef_[0], np.maximum(1 - Y * model.decision_function(X), 0)
    assert panel.measures["primal"] == pytest.approx(w @ w / 2 + prices @ slacks, rel=1e-5)
    distances = Y * ((X - (0.2, -1)) @ np.array([2, 0.5]) / np.hypot(2, 0.5))
    best = minimize_scalar(
        lambda norm: norm**2 / 2 + prices @ np.maximum(1 - norm * distances, 0),
        bounds=(0, 20),
        options={"xatol": 1e-9},
    )
    assert panel.measures["your_primal"] == pytest.approx(best.fun, rel=1e-6)
    objectives = scene(panel).plots["objectives"]
    assert lines_of(objectives, "primal")[0][:, 1].min() == pytest.approx(1, abs=1e-5)
    assert lines_of(objectives, "dual")[0][:, 1].max() == pytest.approx(1, abs=1e-5)
    kinds = [row[-1] for row in scene(panel).plots["table"].rows]
    assert kinds.count("free") == panel.measures["free"]
    assert kinds.count("bounded") == panel.measures["bounded"]


def test_smos_box_has_a_side_for_each_multiplier():
    panel = sw.SMOPanel(X, Y, C=0.5, class_weight={1: 3}, step=1)
    (box,) = lines_of(scene(panel).plots["pair"], "box")
    assert box.max(axis=0).tolist() == [
        1.5 if Y[row] > 0 else 0.5 for row in panel.result.step.pair
    ]
    assert sorted(box.max(axis=0)) == [0.5, 1.5]


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ("balance", "Did you mean 'balanced'"),
        ({0: 2}, "names 0, but the classes are -1 and 1"),
        ({1: -2}, r"class_weight\[1\].*positive"),
        ({1: "much"}, "must be a number"),
        ([1, 5], "a dict from labels to weights"),
        (np.array([1, 5]), "a dict from labels to weights"),
    ],
    ids=str,
)
def test_bad_weights(weights, message):
    with pytest.raises((ValueError, TypeError), match=message):
        sw.ClassifierPanel(X, Y, class_weight=weights)
