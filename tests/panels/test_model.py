"""`panel.model` takes the data as its owner has it, and `result` warns if it is given that."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from driving import scene
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.metrics import r2_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

import svmwidgets as sw

POINTS, SIGNS = sw.datasets.moons(24, noise=0.3)
PEOPLE = pd.DataFrame(POINTS * [12, 2e4] + [45, 6e4], columns=["age", "pay"]).assign(
    label=np.where(SIGNS > 0, "1", "01")
)
X, Y = PEOPLE[["age", "pay"]].to_numpy(), PEOPLE["label"].to_numpy()
SIX = pd.DataFrame({"age": [20, 25, 30, 50, 55, 60], "pay": [20e3, 30e3, 25e3, 90e3, 80e3, 95e3]})
GAUSSIAN = {"kernel": sw.Gaussian(1.0)}, {"gamma": 0.5}


def bowl(A, B):
    return A @ B.T + np.outer((A**2).sum(axis=1), (B**2).sum(axis=1))


# A panel's settings, and scikit-learn's for the same machine.
CLASSIFIERS = {
    "ClassifierPanel": GAUSSIAN,
    "NetworkPanel": GAUSSIAN,
    "SMOPanel": (GAUSSIAN[0] | {"step": 2000}, GAUSSIAN[1]),
    "MercerPanel": (GAUSSIAN[0] | {"view": "classifier"}, GAUSSIAN[1]),
    "TuningPanel": (GAUSSIAN[0] | {"C_values": [2], "sweep_values": [1]}, GAUSSIAN[1]),
    "MarginPanel": ({}, {"kernel": "linear"}),
    "LiftPanel": ({}, {"kernel": bowl}),
    "XORPanel": ({"c": 1}, {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
}


def fit_of(panel):
    return getattr(panel.result, "fit", panel.result)


@pytest.mark.parametrize("standardise", [True, False])
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_the_model_is_scikit_learn_s_pipeline(name, standardise):
    ours, theirs = CLASSIFIERS[name]
    frame = PEOPLE if standardise else PEOPLE.assign(age=POINTS[:, 0], pay=POINTS[:, 1])
    points = frame[["age", "pay"]].to_numpy()
    scaler = StandardScaler(with_mean=standardise, with_std=standardise)
    expected = make_pipeline(scaler, SVC(C=2, tol=1e-8, **theirs)).fit(points, Y)
    axes = {"x_feature": "age", "y_feature": "pay"}
    model = getattr(sw, name)(frame, C=2, standardise=standardise, plots=[], **axes, **ours).model
    for given in (points, frame, frame.iloc[:, ::-1], pl.DataFrame(dict(frame[["pay", "age"]]))):
        assert_allclose(
            model.decision_function(given), expected.decision_function(points), atol=1e-4
        )
    assert model.predict(frame).tolist() == expected.predict(points).tolist()
    assert model.score(frame, Y) == expected.score(points, Y)


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_the_result_keeps_its_units_and_warns_of_raw_ones(name):
    panel = getattr(sw, name)(PEOPLE, standardise=True, plots=[], **CLASSIFIERS[name][0])
    fit, raw = fit_of(panel), panel.data.X
    assert_allclose(fit.X, StandardScaler().fit_transform(raw), atol=1e-12)
    assert (fit.predict(fit.X) == panel.model.predict(raw)).all()
    for given in (raw, raw[:1] * 1.01, PEOPLE):
        with pytest.warns(UserWarning, match=r"panel\.model") as caught:
            fit.predict(given)
        assert caught[0].filename == __file__


def test_six_people():
    panel = sw.ClassifierPanel(SIX.assign(label=[*"nnnyyy"]))
    assert panel.model.predict(panel.data.X).tolist() == [*"nnnyyy"]
    with pytest.warns(UserWarning, match="model"):
        panel.result.predict(panel.data.X)


@pytest.mark.parametrize("load", [load_breast_cancer, load_iris])
@pytest.mark.parametrize("all_features", [True, False])
def test_a_table_with_many_columns(load, all_features):
    bunch = load(as_frame=True)
    panel = sw.ClassifierPanel(bunch, all_features=all_features, standardise=True, plots=[])
    model, fit, (points, labels) = panel.model, panel.result, panel.data
    theirs = SVC(C=fit.C, gamma=0.5 / fit.kernel.sigma**2, tol=1e-6, break_ties=True)
    expected = make_pipeline(StandardScaler(), theirs).fit(points, labels).predict(points)
    assert len(model.feature_names) == (bunch.data.shape[1] if all_features else 2)
    assert (model.predict(points) == expected).all()
    assert (model.predict(bunch.frame.iloc[:, ::-1]) == expected).all()
    pairs = getattr(fit, "machines", {}).items()
    unseen = points[::5] + 0.01 * points.std(axis=0)
    for machine, raw in [
        (fit, points),
        (fit, unseen),
        *((m, points[fit.rows[p]]) for p, m in pairs),
    ]:
        with pytest.warns(UserWarning, match="model"):
            machine.decision_function(raw)
    # Warnings are errors here, so these show that standard deviations give none.
    fit.predict(np.random.default_rng(0).uniform(-6, 6, (200, points.shape[1])))
    for label in fit.classes:
        fit.predict(fit.X[labels == label] * 1.1)
    for row in fit.X[::10]:
        fit.predict([row])


def test_a_result_in_the_data_s_units_never_warns():
    panel = sw.ClassifierPanel((POINTS, SIGNS), standardise=False, plots=[])
    assert (panel.result.predict(X) == panel.model.predict(X)).all()


def test_the_model_follows_the_panel_and_an_earlier_one_stays():
    panel = sw.ClassifierPanel(PEOPLE, x_feature="age", y_feature="pay", plots=[])
    earlier, values = panel.model, panel.model.decision_function(X)
    panel.update(x_feature="pay", y_feature="age")
    assert panel.model.feature_names == ("pay", "age")
    assert_allclose(panel.model.decision_function(PEOPLE), values, atol=1e-5)
    panel.update(kernel="linear")
    assert (earlier.decision_function(X) == values).all()


def test_there_is_no_model_without_a_fit():
    failed = sw.ClassifierPanel("xor", kernel="linear", hard_margin=True)
    for panel in (failed, sw.GramPanel(size=10), sw.CostPanel(), sw.MercerPanel(size=10)):
        assert panel.model is None


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        (PEOPLE[["age"]], "missing 'pay'"),
        (np.ones((2, 3)), "takes 2 features"),
        (np.ma.masked_equal([[30, -999]], -999), "missing value"),
    ],
)
def test_the_model_refuses_what_it_cannot_match(given, complaint):
    with pytest.raises(ValueError, match=complaint):
        sw.ClassifierPanel(PEOPLE, plots=[]).model.predict(given)


def test_codes_are_not_scored_against_names():
    bunch = load_iris()
    with pytest.raises(ValueError, match="setosa"):
        sw.ClassifierPanel(bunch, plots=[]).model.score(bunch.data, bunch.target)


@pytest.mark.parametrize("scale_x", [True, False])
def test_a_regression_takes_its_own_dates(scale_x):
    days = np.arange(30.0)
    series = pd.Series(900 + 100 * np.sin(days / 5), pd.date_range("2024-02-20", periods=30))
    panel = sw.RegressionPanel(series.to_frame("v"), scale_x=scale_x, C=500, epsilon=5, plots=[])
    model = panel.model
    assert model.score(series.index, series) > 0.98
    for given in (days, series.to_frame("v"), series.index.strftime("%Y-%m-%d").tolist()):
        assert_allclose(model.predict(given), panel.result.svr.values)
    assert model.ridge.score(days, series) == pytest.approx(
        r2_score(series, panel.result.ridge.values)
    )


def test_a_regression_s_model_is_scikit_learn_s():
    x = np.linspace(1000, 2000, 30)
    y, between = 50 * np.sin(x / 150), x[:-1] + 7
    panel = sw.RegressionPanel((x, y), kernel=sw.Gaussian(100), C=40, epsilon=2, plots=[])
    expected = SVR(gamma=0.5e-4, C=40, epsilon=2, tol=1e-7).fit(x[:, None], y)
    assert_allclose(panel.model.predict(between), expected.predict(between[:, None]), atol=1e-2)


@pytest.mark.parametrize("frame_type", [pd.DataFrame, pl.DataFrame])
def test_fits_and_kernels_match_columns_by_name(frame_type):
    frame = frame_type({"w": [0.0, 1, 4, 5], "h": [5.0, 4, 1, 0]})
    swapped, kernel = frame[["h", "w"]], sw.Linear()
    assert sw.fit_svc(frame, [*"aabb"], kernel).predict(swapped).tolist() == [*"aabb"]
    assert sw.fit_svc(frame, [*"aabc"], kernel, 100).predict(swapped).tolist() == [*"aabc"]
    for fit in (sw.fit_svr(frame, range(4), kernel), sw.fit_ridge(frame, range(4), kernel)):
        assert_allclose(fit.predict(swapped), fit.predict(frame.to_numpy()))
    assert_allclose(kernel(frame, swapped), frame.to_numpy() @ frame.to_numpy().T)


@pytest.mark.parametrize("name", [*CLASSIFIERS, "GramPanel"])
def test_the_legend_keeps_the_order_of_ordered_categories(name):
    order = ["low", "high"]
    labels = pd.Categorical(np.where(SIGNS > 0, "high", "low"), order, ordered=True)
    panel = getattr(sw, name)(PEOPLE.assign(label=labels), **CLASSIFIERS.get(name, [{}])[0])
    listed = [getattr(layer, "label", "") for layer in scene(panel).plots["surface"].layers]
    assert [label for label in listed if label in order] == order
