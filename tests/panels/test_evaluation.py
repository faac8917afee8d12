import threading

import numpy as np
import pytest
from driving import lines_of, marks, picture, places_of, scene, send, send_only
from sklearn import metrics
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import svmwidgets as sw
from svmwidgets.studies.evaluation.measures import Curves

X, Y = sw.datasets.imbalanced(120, 0.6)
Z, T = sw.datasets.imbalanced(150, 0.6, seed=3)


def assert_measures(panel, truth, given, scores, positive=1):
    is_positive, is_called = truth == positive, given == positive
    wanted = {
        "accuracy": metrics.accuracy_score(truth, given),
        "precision": metrics.precision_score(is_positive, is_called, zero_division=0),
        "recall": metrics.recall_score(is_positive, is_called),
        "f1": metrics.f1_score(is_positive, is_called),
        "auc": metrics.roc_auc_score(is_positive, scores),
        "average_precision": metrics.average_precision_score(is_positive, scores),
    }
    assert {name: panel.measures[name] for name in wanted} == pytest.approx(wanted, abs=1e-12)
    np.testing.assert_array_equal(panel.result.matrix, metrics.confusion_matrix(truth, given))


def handle(panel, plot):
    return places_of(scene(panel).plots[plot], "threshold")[0]


def test_it_opens_where_accuracy_misleads():
    panel = sw.EvaluationPanel()
    measures = panel.measures
    assert measures["accuracy"] > 0.9 == measures["baseline"]
    assert measures["recall"] < 1 / 3 < 0.85 < measures["auc"]
    assert "misleads" in scene(panel).caption.message
    panel.update(class_weight="balanced")
    assert panel.measures["accuracy"] < measures["accuracy"]
    assert panel.measures["recall"] > measures["recall"] + 0.2


@pytest.mark.parametrize("is_fitted", [False, True])
@pytest.mark.parametrize(
    "model",
    [
        SVC(C=5),
        SVC(C=1e-3),  # calls nothing positive
        KNeighborsClassifier(4),  # many ties, some on the threshold itself
        DecisionTreeClassifier(max_depth=2, random_state=0),
        FixedThresholdClassifier(LogisticRegression(), threshold=0.15),
    ],
    ids=lambda model: type(model).__name__,
)
def test_measures_are_scikit_learns(model, is_fitted):
    fitted = clone(model).fit(X, Y)
    panel = sw.EvaluationPanel((X, Y), test=(Z, T), model=fitted if is_fitted else model)
    has_f = hasattr(fitted, "decision_function")
    scores = fitted.decision_function(Z) if has_f else fitted.predict_proba(Z)[:, 1]
    assert_measures(panel, T, fitted.predict(Z), scores)
    np.testing.assert_array_equal(scores > panel.result.threshold, fitted.predict(Z) > 0)
    panel.update(threshold=(level := float(np.sort(scores)[-20])))
    assert_measures(panel, T, np.where(scores > level, 1, -1), scores)
    panel.update(positive=-1)
    assert_measures(panel, T, fitted.predict(Z), -scores, -1)


def test_curves_with_ties():
    rng = np.random.default_rng(0)
    for _ in range(40):
        scores, truth = rng.integers(0, rng.integers(1, 9), 30) / 7, rng.permutation(30) < 8
        curves = Curves.of(scores, truth)
        roc = metrics.roc_curve(truth, scores, drop_intermediate=False)[:2]
        np.testing.assert_allclose(curves.roc.T, roc)
        precision, recall, _ = metrics.precision_recall_curve(truth, scores)
        np.testing.assert_allclose(curves.precision_recall.T, [recall[-2::-1], precision[-2::-1]])
        assert curves.auc == pytest.approx(metrics.roc_auc_score(truth, scores))
        for count in range(len(curves.scores) + 1):
            assert (curves.scores > curves.threshold_catching(count)).sum() == count


def test_the_threshold_moves_the_point_on_each_curve_and_the_line_on_the_surface():
    panel = sw.EvaluationPanel((X, Y), test=(Z, T), model=sw.Gaussian(1))
    f = panel.model.decision_function(Z)
    send(panel, "drag", plot="scores", group="threshold", id=0, x=-0.6004, y=0.3)
    assert panel.settings["threshold"] == handle(panel, "scores")[0] == -0.6
    called = f > -0.6
    recall = called[T > 0].mean()
    np.testing.assert_allclose(handle(panel, "roc"), [called[T < 0].mean(), recall])
    np.testing.assert_allclose(handle(panel, "precision"), [recall, np.mean(T[called] > 0)])
    line = np.vstack(lines_of(scene(panel).plots["surface"], "threshold"))
    np.testing.assert_allclose(panel.model.decision_function(line), -0.6, atol=2e-3)
    for plot, curve in (("roc", "roc"), ("precision", "precision_recall")):
        place = getattr(panel.result.curves, curve)[40]
        send(panel, "press", plot=plot, x=place[0], y=place[1])
        np.testing.assert_allclose(handle(panel, plot), place)
    send(panel, "click", name="own_threshold")
    assert panel.settings["threshold"] == 0


def test_the_histograms_hold_every_point_of_each_class():
    panel = sw.EvaluationPanel((X, Y), test=(Z, T))
    plot, f = scene(panel).plots["scores"], panel.model.decision_function(Z)
    most = {place: int(text) for place, text in plot.y.ticks}
    for label, side in (("t = +1 (15 points)", 1), ("t = −1 (135 points)", -1)):
        bars = lines_of(plot, label)
        counts = [abs(bar[2, 1]) * most[side] for bar in bars]
        middles = np.array([bar[:2, 0].mean() for bar in bars])
        nearest = np.abs(f[side == T, None] - middles).argmin(axis=1)
        np.testing.assert_allclose(counts, np.bincount(nearest))


def test_a_tied_vote_is_drawn_on_the_side_that_it_counts_for():
    panel = sw.EvaluationPanel((X, Y), test=(Z, T), model=KNeighborsClassifier(2))
    plot = scene(panel).plots["scores"]
    most = {place: int(text) for place, text in plot.y.ticks}[1]
    above = sum(bar[2, 1] for bar in lines_of(plot, "t = +1 (15 points)") if bar[0, 0] > 0.5)
    assert (panel.result.scores[T > 0] == 0.5).any()
    assert round(most * above) == panel.result.hits


def test_a_click_on_a_cell_marks_its_points_and_a_second_lets_go():
    panel = sw.EvaluationPanel((X, Y), test=(Z, T))
    before = picture(panel)
    send(panel, "press", plot="matrix", x=0.4, y=1.7)
    missed = (T > 0) & (panel.model.predict(Z) < 0)
    layers = scene(panel).plots["surface"].layers
    ringed = np.vstack([one.xy for one in layers if getattr(one, "colour", "") == "accent"])
    np.testing.assert_array_equal(ringed, Z[missed])
    assert (
        f"{missed.sum()} points of the class t = +1 that are given t = −1"
        in scene(panel).caption.message
    )
    send(panel, "press", plot="matrix", x=0.9, y=1.1)
    assert picture(panel) == before


@pytest.mark.parametrize("model", [None, make_pipeline(StandardScaler(), LogisticRegression())])
def test_several_classes_get_the_matrix_and_one_against_the_rest(model):
    A, a = load_wine(return_X_y=True)
    A = A[:, :4]
    panel = sw.EvaluationPanel((A[::2], a[::2]), test=(A[1::2], a[1::2]), model=model, positive=1)
    scores, given = panel.model.decision_function(A[1::2]), panel.model.predict(A[1::2])
    assert_measures(panel, a[1::2], given, scores[:, 1])
    panel.update(threshold=(level := float(np.quantile(scores[:, 1], 0.8))))
    others = 2 * scores[:, [0, 2]].argmax(axis=1)
    assert_measures(panel, a[1::2], np.where(scores[:, 1] > level, 1, others), scores[:, 1])
    plot = scene(panel).plots["surface"]
    np.testing.assert_allclose(places_of(plot, "test point")[:, 1], scores[:, 1])
    assert lines_of(plot, "threshold")[0][:, 1].tolist() == [level, level]


def test_with_no_test_set_it_never_judges_what_it_fitted():
    bunch = load_breast_cancer()
    model = make_pipeline(StandardScaler(), LogisticRegression())
    panel = sw.EvaluationPanel(bunch, model=model)
    (A, a), out = panel.data, panel._session.study.points.split().left_out
    model.fit(A[~out], a[~out])
    assert_measures(
        panel, a[out], model.predict(A[out]), model.decision_function(A[out]), "malignant"
    )
    panel.update(model=model)
    assert_measures(panel, a, model.predict(A), model.decision_function(A), "malignant")
    assert "held_out_accuracy" not in panel.measures
    assert "flatter" in " ".join(scene(panel).notes)


def test_a_model_of_a_bunch_keeps_its_own_positive_class_and_sign():
    bunch = load_breast_cancer()
    model = make_pipeline(StandardScaler(), SVC()).fit(bunch.data, bunch.target)
    panel, f = (
        sw.EvaluationPanel(bunch, model=model, threshold=1),
        model.decision_function(bunch.data),
    )
    np.testing.assert_array_equal(panel.result.scores, f)
    assert panel.measures["recall"] == metrics.recall_score(bunch.target, f > 1)
    assert scene(panel).plots["scores"].x.label == "f(x)"
    panel.update(positive="malignant")
    assert scene(panel).plots["scores"].x.label == "−f(x)"


def test_pairwise_scores_are_combined_by_class():
    A, a = load_wine(return_X_y=True)
    given, plain = SVC(decision_function_shape="ovo").fit(A, a), SVC().fit(A, a)
    panel = sw.EvaluationPanel(A, a, model=given)
    assert_measures(panel, a, plain.predict(A), plain.decision_function(A)[:, 2], 2)
    assert given.decision_function_shape == "ovo"


def test_a_test_set_of_one_class_has_no_curves():
    panel = sw.EvaluationPanel((X, Y), test=(Z[T < 0], T[T < 0]))
    assert np.isnan(panel.measures["auc"])
    assert not len(marks(scene(panel).plots["roc"], "threshold"))
    send(panel, "press", plot="roc", x=0.5, y=0.5)
    assert panel.error is None


def test_a_threshold_outlasts_the_sliders_but_not_the_model():
    panel = sw.EvaluationPanel(threshold=-0.5, cell=(1, 0))
    panel.update(C=3)
    assert picture(sw.from_json(panel.to_json())) == picture(panel)
    assert panel.settings["threshold"] == -0.5
    panel.update(model=KNeighborsClassifier())
    assert panel.settings["threshold"] == 0.5
    assert not {"C", "kernel", "sigma", "class_weight"} & panel.settings.keys()
    with pytest.raises(ValueError, match="its model is a Python object"):
        panel.to_json()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"positive": 0}, "no class '0'"),
        ({"cell": (0, 2)}, "has 2 rows"),
        ({"model": SVC(), "class_weight": "balanced"}, "Set it on your model"),
        ({"model": SVC(), "kernel": "linear"}, "own machine"),
        ({"model": SVC(), "C": 5}, "own machine"),
    ],
    ids=str,
)
def test_bad_arguments(settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        sw.EvaluationPanel(**settings)


class Gated(KNeighborsClassifier):
    gate = threading.Event()

    def fit(self, X, y):
        assert self.gate.wait(60)
        return super().fit(X, y)


def test_while_a_slow_model_works_no_old_score_passes_for_the_new():
    Gated.gate.set()
    panel = sw.EvaluationPanel((X, Y), test=(Z, T), model=Gated())
    Gated.gate.clear()
    send_only(panel, "delete", plot="surface", group="point", id=1)
    shown = panel._session.on_show
    assert (shown.caption.tone, shown.caption.measures) == ("interim", {})
    assert len(places_of(shown.plots["surface"])) == len(X) - 1
    Gated.gate.set()
    fitted = KNeighborsClassifier().fit(*panel.data)
    assert_measures(panel, T, fitted.predict(Z), fitted.predict_proba(Z)[:, 1])


def test_a_model_that_fails_is_the_panels_error():
    panel = sw.EvaluationPanel((X, Y), model=SVC(kernel="round"))
    assert "'kernel' parameter of SVC" in panel.error
    assert panel.measures == {}
