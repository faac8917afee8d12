import pickle
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from driving import lines_of, marks, picture, places_of, scene, send, send_only
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC, NuSVC

import svmwidgets as sw
from svmwidgets.scene import Text
from svmwidgets.session import errands
from svmwidgets.sklearn import SVC as OurSVC

X, Y = sw.datasets.moons(60)
Z, T = sw.datasets.moons(90, 0.3, seed=7)


def beside_linear(model, data=(X, Y), **settings):
    return sw.ComparePanel(data, models={"mine": model, "line": sw.Linear()}, **settings)


def words(plot):
    return " ".join(text for one in plot.layers if isinstance(one, Text) for text in one.strings)


def as_set(places):
    return {tuple(place) for place in np.round(places, 6).tolist()}


def test_the_first_view_agrees_with_scikit_learn_and_does_not_import_it():
    panel = sw.ComparePanel()
    unseen = sw.datasets.moons(500, 0.25, seed=1000)
    peers = {
        "linear": SVC(kernel="linear", tol=1e-9),
        "polynomial": SVC(kernel="poly", gamma=1, coef0=1, tol=1e-9),
        "gaussian": SVC(gamma=2, tol=1e-9),
        "neighbours": KNeighborsClassifier(),
    }
    for name, peer in peers.items():
        peer.fit(*panel.data)
        assert panel.measures[f"{name}_training_accuracy"] == peer.score(*panel.data)
        assert panel.measures[f"{name}_held_out_accuracy"] == peer.score(*unseen)
        kept = len(getattr(peer, "support_", panel.data))
        assert panel.measures[f"{name}_kept"] == kept
        assert f"keeps {kept} points" in words(scene(panel).plots[name.capitalize()])
    program = "import sys, svmwidgets as sw; sw.ComparePanel(); sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("k", [1, 4, 7])
@pytest.mark.parametrize("y", [Y, np.digitize(X[:, 0], [-0.5, 0.5])], ids=["two", "three"])
def test_our_neighbours_are_scikit_learns_far_from_the_origin_too(k, y):
    models = {"near": "neighbours", "line": "linear"}
    panel = sw.ComparePanel((X + 1e8, y), models=models, near__k=k, test=(Z + 1e8, y[0] + 0 * T))
    given = panel.result.entries["near"].trial.unseen.codes
    np.testing.assert_array_equal(np.unique(y)[given], KNeighborsClassifier(k).fit(X, y).predict(Z))
    np.testing.assert_array_equal(panel.model["near"].predict(Z + 1e8), np.unique(y)[given])


def test_an_unfitted_model_is_copied_and_follows_the_points_and_a_fitted_one_stays():
    fresh, fitted = KNeighborsClassifier(1), make_pipeline(StandardScaler(), SVC()).fit(X, Y)
    before = pickle.dumps((fresh, fitted))
    panel = sw.ComparePanel((X, Y), models={"fresh": fresh, "fitted": fitted})
    plots = scene(panel).plots
    assert [plot.title for plot in plots.values()] == ["fresh", "fitted (as fitted)"]
    row = fitted[-1].support_[0]
    send(panel, "drag", plot="fitted", group="point", id=int(row), x=1.5, y=1.0)
    moved = scene(panel).plots
    assert panel.model["fresh"].predict([[1.5, 1.0]]) == Y[row]
    for kept in ("free SV", "bounded SV"):
        assert as_set(marks(moved["fitted"], kept)) == as_set(marks(plots["fitted"], kept))
    np.testing.assert_array_equal(*(lines_of(p["fitted"], "f = 0")[0] for p in (plots, moved)))
    assert pickle.dumps((fresh, fitted)) == before
    assert np.isnan(panel.measures["fitted_held_out_accuracy"])  # it may have seen any of them


@pytest.mark.parametrize(
    "model",
    [
        SVC(C=3, class_weight={1: 4}),
        NuSVC(nu=0.4),
        OneVsRestClassifier(SVC(C=3)),
        OurSVC(kernel="rbf", C=3),
        make_pipeline(StandardScaler(), SVC(C=3)),
        make_pipeline(make_column_transformer((StandardScaler(), [1, 0])), SVC(C=3)),
        GridSearchCV(make_pipeline(PCA(2), SVC()), {"svc__C": [3]}, cv=2),
    ],
    ids=lambda model: type(model).__name__,
)
def test_support_vectors_boundary_and_margins_lie_where_the_model_has_them(model):
    panel = beside_linear(model)
    plot, fitted = scene(panel).plots["mine"], panel.model["mine"]
    final = getattr(fitted, "best_estimator_", getattr(fitted, "estimators_", [fitted])[0])
    support = (final[-1] if hasattr(final, "steps") else final).support_
    is_inside = (Y * fitted.decision_function(X))[support] < 0.99
    assert as_set(marks(plot, "free SV")) == as_set(X[support[~is_inside]])
    assert as_set(marks(plot, "bounded SV")) == as_set(X[support[is_inside]])
    for label, level in (("f = 0", 0), ("f = ±1", 1)):
        values = fitted.decision_function(np.vstack(lines_of(plot, label)))
        np.testing.assert_allclose(np.abs(values), level, atol=0.01)


@pytest.mark.parametrize(
    ("model", "keys"),
    [
        (LinearSVC(), {"f = 0", "f = ±1"}),
        (LogisticRegression(), {"f = 0"}),
        (KNeighborsClassifier(), {"probability = 0.5"}),
        (FixedThresholdClassifier(LogisticRegression(), threshold=0.9), {"boundary"}),
    ],
    ids=lambda model: type(model).__name__,
)
def test_the_boundary_is_where_predict_changes_and_nothing_else_is_made_up(model, keys):
    panel = beside_linear(model)
    plot = scene(panel).plots["mine"]
    labels = {getattr(one, "label", "") for one in plot.layers}
    assert labels - {"", "t = −1", "t = +1", "misclassified"} == keys
    line = np.vstack(lines_of(plot, (keys - {"f = ±1"}).pop()))
    around = [
        panel.model["mine"].predict(line + step) for step in 0.06 * np.r_[np.eye(2), -np.eye(2)]
    ]
    assert np.mean(np.ptp(around, axis=0) > 0) > 0.95


def test_our_own_fits_are_shown_as_they_are_in_the_datas_units():
    data = X * [1, 500], Y
    source = sw.ClassifierPanel(data)
    raw = sw.fit_svc(*data, sw.Gaussian(300), 5)
    models = {"model": source.model, "result": source.result, "fit": raw}
    panel = sw.ComparePanel(data, models=models, test=(Z * [1, 500], T), standardise=False)
    assert panel.measures["model_held_out_accuracy"] == source.model.score(Z * [1, 500], T)
    assert panel.measures["result_held_out_accuracy"] == source.model.score(Z * [1, 500], T)
    assert panel.measures["fit_held_out_accuracy"] == np.mean(raw.predict(Z * [1, 500]) == T)
    free = marks(scene(panel).plots["result"], "free SV")
    assert as_set(free) == as_set(data[0][source.result.free])


def test_a_model_of_a_bunch_or_of_a_frame_finds_its_labels_and_columns():
    bunch = load_breast_cancer()
    model = make_pipeline(StandardScaler(), SVC()).fit(bunch.data, bunch.target)
    panel = beside_linear(model, bunch)
    assert panel.measures["mine_training_accuracy"] == model.score(bunch.data, bunch.target)
    plot = scene(panel).plots[
        "mine"
    ]  # "malignant" is the model's 0, and the panel's positive class
    np.testing.assert_allclose(places_of(plot)[:, 1], -model.decision_function(bunch.data))
    assert plot.y.label == "−f(x)"
    assert len(marks(plot, "free SV")) + len(marks(plot, "bounded SV")) == len(model[-1].support_)
    table = load_iris(as_frame=True).frame
    columns = list(table)[3::-1]
    model = SVC().fit(table[columns], table["target"])
    score = beside_linear(model, table).measures["mine_training_accuracy"]
    assert score == model.score(table[columns], table["target"])
    by_name = make_pipeline(make_column_transformer(("passthrough", ["v"])), SVC())
    assert not beside_linear(
        by_name, pd.DataFrame({"u": X[:, 0], "v": X[:, 1], "y": Y})
    ).result.errors


def test_without_a_test_set_each_is_fitted_again_without_one_quarter():
    panel = beside_linear(KNeighborsClassifier(1))
    out = panel._session.study.points.split().left_out
    for name, peer in (("mine", KNeighborsClassifier(1)), ("line", SVC(kernel="linear"))):
        wanted = peer.fit(X[~out], Y[~out]).score(X[out], Y[out])
        assert panel.measures[f"{name}_held_out_accuracy"] == wanted


def test_a_lead_of_one_point_crowns_no_winner():
    wine = sw.ComparePanel(load_wine(), plots=[])
    assert (
        wine.measures["gaussian_held_out_accuracy"] == 1 > wine.measures["linear_held_out_accuracy"]
    )
    assert "luck could explain the gaps between the models" in scene(wine).caption.message
    rings = sw.ComparePanel("circles", models={"flat": "linear", "round": "rbf"}, plots=[])
    assert scene(rings).caption.message.startswith("round does best")


def test_named_parameters_become_sliders():
    models = {"My near": KNeighborsClassifier(), "pipe": make_pipeline(StandardScaler(), SVC(C=1))}
    sliders, ranges = ["n_neighbors", "pipe__svc__C"], {"my_near__n_neighbors": (1, 40)}
    panel = sw.ComparePanel((X, Y), models=models, sliders=sliders, ranges=ranges, test=(Z, T))
    assert list(panel.parameters) == ["my_near__n_neighbors", "pipe__svc__C"]
    assert panel.parameters["my_near__n_neighbors"].high == 40
    send(panel, "set", name="my_near__n_neighbors", value=33.0)
    send(panel, "set", name="pipe__svc__C", value=0.05)
    assert panel.measures["my_near_held_out_accuracy"] == KNeighborsClassifier(33).fit(X, Y).score(
        Z, T
    )
    assert (panel.model["pipe"][-1].C, models["pipe"][-1].C) == (0.05, 1)
    exec(panel.code(), names := {"your_models": models})
    assert picture(names["panel"]) == picture(panel)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"models": {"one": sw.Linear()}}, "2 to 6 models, not 1"),
        ({"models": {str(n): sw.Linear() for n in range(7)}}, "not 7"),
        ({"models": [sw.Linear(), SVC()]}, "a dict from names to models"),
        ({"models": SVC()}, "a dict from names to models"),
        ({"models": {"a": SVC, "b": "rbf"}}, r"is a class.*SVC\(\)"),
        ({"models": {"a": 3, "b": "rbf"}}, "'a' must be a kernel"),
        ({"models": {"a": "gausian", "b": "rbf"}}, "Did you mean 'gaussian'"),
        ({"models": {"a b": "poly", "A-b": "rbf"}}, "too alike"),
        ({"models": {"a": SVC(), "b": "rbf"}, "sliders": ["gamma"]}, "is 'scale'. A slider needs"),
        ({"models": {"a": SVC().fit(X, Y), "b": "rbf"}, "sliders": {"a": "C"}}, "never changed"),
        ({"sliders": ["width"]}, "No model has a parameter 'width'"),
        ({"neighbours__k": 0}, "at least 1"),
    ],
)
def test_bad_arguments(settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        sw.ComparePanel(**settings)


def test_disagreements_are_ringed_in_every_plot_and_a_click_says_who_says_what():
    panel = sw.ComparePanel(disagreements=True)
    given = np.array([model.predict(panel.data.X) for model in panel.model.values()])
    disputed = np.flatnonzero(np.ptp(given, axis=0))
    assert panel.measures["disputed"] == len(disputed) > 0
    for plot in scene(panel).plots.values():
        rings = [one.xy for one in plot.layers if getattr(one, "colour", "") == "alert"]
        assert as_set(np.vstack(rings)) == as_set(panel.data.X[disputed])
    row = next(int(row) for row in disputed if (given[1:, row] == -given[0, row]).all())
    send(panel, "press", plot="Gaussian", group="point", id=row)
    assert "Linear says" in scene(panel).caption.message
    assert "Polynomial, Gaussian and Neighbours say" in scene(panel).caption.message


class Stubborn:
    """A student's own class, which knows nothing of scikit-learn."""

    def __init__(self, fails_in=""):
        self.fails_in = fails_in

    def fit(self, X, y):
        if self.fails_in == "fit":
            raise RuntimeError("<b>no</b> luck")
        X[:] = 0
        return self

    def predict(self, X):
        if self.fails_in == "grid" and len(X) > 1000:
            raise MemoryError
        return np.where(X[:, 1] < 0, 1, -1)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (Stubborn("fit"), "RuntimeError: <b>no</b> luck"),
        (Stubborn("grid"), "MemoryError"),
        (LinearRegression(), "no classifier of -1 and 1"),
        (SVC().fit(np.c_[X, X], Y), "fitted on 4 features"),
        (sw.fit_svc(X, np.where(Y > 0, "a", "b"), sw.Linear()), "gives the label 'a'"),
    ],
    ids=["fit", "grid", "regressor", "features", "labels"],
)
def test_a_model_that_fails_says_so_in_its_own_plot_alone(model, message):
    panel = beside_linear(model)
    plots = scene(panel).plots
    assert message in words(plots["mine"])
    np.testing.assert_array_equal(places_of(plots["mine"]), X)
    assert panel.error is None
    assert lines_of(plots["line"], "f = 0")
    assert panel.measures["line_training_accuracy"] > 0.8


def test_a_model_that_only_answers():
    panel = beside_linear(Stubborn())
    assert panel.measures["mine_training_accuracy"] == np.mean(Stubborn().predict(X) == Y)
    assert np.abs(np.vstack(lines_of(scene(panel).plots["mine"], "boundary"))[:, 1]).max() < 0.03


class Gated(Stubborn):
    gate, fits = threading.Event(), 0

    def fit(self, X, y):
        Gated.fits += 1
        assert self.gate.wait(60)


def test_a_slow_model_holds_up_nothing_else_and_is_given_up_in_the_end(monkeypatch):
    Gated.gate.set()
    panel = beside_linear(Gated(), test=(Z, T))
    Gated.gate.clear()
    Gated.fits = 0
    for step in range(5):
        send_only(panel, "drag", plot="line", group="point", id=0, x=0.1 * step, y=1.0)
    shown = panel._session.on_show
    assert "still working" in words(shown.plots["mine"])
    assert places_of(shown.plots["line"])[0].tolist() == [0.4, 1.0]
    Gated.gate.set()
    assert "still working" not in words(scene(panel).plots["mine"])
    assert Gated.fits == 2  # for the first move and the last
    Gated.gate.clear()
    monkeypatch.setattr(errands, "PATIENCE", 0.05)
    send(panel, "delete", plot="line", group="point", id=0)
    assert "too slow" in words(scene(panel).plots["mine"])
    assert panel.measures["line_kept"] > 0
    Gated.gate.set()


def test_it_exports_but_says_why_it_has_no_state(tmp_path):
    panel = beside_linear(KNeighborsClassifier(), sliders=["n_neighbors"])
    assert "mine, n_neighbors = 5" in [
        axes.get_title("left") or axes.get_title() for axes in panel.figure().axes
    ]
    assert panel.save_html(tmp_path / "p.html", vary={"mine__n_neighbors": [1, 9]}).stat().st_size
    for save in (panel.to_json, lambda: panel.save_html(tmp_path / "q.html", live=True)):
        with pytest.raises(ValueError, match=r"model 'mine' is a Python object \(KNeighbors"):
            save()
