"""A test set is scored, drawn apart, and kept away from the model."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from driving import marks, picture, places_of, scene, send, upload
from sklearn.datasets import load_breast_cancer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC, SVR

import svmwidgets as sw
from svmwidgets.publish.links import link_to, opened_link
from svmwidgets.session.privacy import with_columns_in_use
from svmwidgets.session.storage import stored_settings

X, Y = sw.datasets.moons(60)
Z, T = sw.datasets.moons(90, 0.4, seed=7)
FITTING = {
    "ClassifierPanel": {},
    "TuningPanel": {"C_values": [1], "sweep_values": [1]},
    "MarginPanel": {},
    "LiftPanel": {},
    "XORPanel": {},
    "NetworkPanel": {},
    "SMOPanel": {"step": 10_000},
    "MercerPanel": {"view": "classifier", "kernel": "gaussian"},
    "EvaluationPanel": {},
}


def frame(points, labels, **more):
    kinds = np.where(labels > 0, "b", "a")
    return pd.DataFrame({"u": points[:, 0], "v": points[:, 1], **more, "label": kinds})


def notes(panel):
    return " ".join(scene(panel).notes)


@pytest.mark.parametrize("name", FITTING)
def test_each_panel_scores_and_draws_it_and_fits_as_without(name):
    kind, settings = getattr(sw, name), FITTING[name]
    panel = kind((X, Y), test=(Z, T), **settings)
    assert panel.measures["held_out_accuracy"] == panel.model.score(Z, T)
    surface = scene(panel).plots["surface"]
    np.testing.assert_allclose(places_of(surface, "test point"), Z)
    tested = [one for one in surface.layers if getattr(one, "link", None)]
    assert all(one.filled != (one.link.group == "test point") for one in tested if len(one.xy))
    wrong = marks(surface, "mistake" if name == "EvaluationPanel" else "test mistake")
    np.testing.assert_allclose(wrong, Z[panel.model.predict(Z) != T])
    if name != "EvaluationPanel":  # which holds a quarter out if it has no test set
        alone = kind((X, Y), **settings).model.decision_function(Z)
        np.testing.assert_allclose(panel.model.decision_function(Z), alone, atol=1e-9)


def test_nothing_is_learnt_from_it_not_even_the_scaling():
    units = [1, 1000]
    panel = sw.ClassifierPanel((X * units, Y), test=(Z * units * 3 + 5, T))
    assert panel.settings == sw.ClassifierPanel((X * units, Y)).settings
    assert panel.settings["standardise"]
    svc = SVC(C=10, gamma=0.5 / panel.settings["sigma"] ** 2, tol=1e-8)
    theirs = make_pipeline(StandardScaler(), svc).fit(X * units, Y)
    assert panel.measures["held_out_accuracy"] == theirs.score(Z * units * 3 + 5, T)
    plot = scene(panel).plots["surface"]
    places = places_of(plot, "test point")
    assert ((places > (plot.x.low, plot.y.low)) & (places < (plot.x.high, plot.y.high))).all()


def test_the_map_owes_nothing_to_it():
    maps = (
        sw.TuningPanel((X, Y), C_values=[1], sweep_values=[0.3, 1], **test).result.search.accuracy
        for test in ({}, {"test": (Z, -T)})
    )
    np.testing.assert_array_equal(*maps)


def test_regression_reports_its_error_there():
    train, test = sw.datasets.ripple(60), sw.datasets.ripple(40, seed=3)
    panel = sw.RegressionPanel(train, test=test, sigma=1.5, C=2, epsilon=0.05)
    theirs = SVR(gamma=0.5 / 1.5**2, C=2, epsilon=0.05, tol=1e-9).fit(*train)
    error = np.sqrt(np.mean((theirs.predict(test.X) - test.y) ** 2))
    assert panel.measures["held_out_error"] == pytest.approx(error, rel=1e-5)
    ridge = np.sqrt(np.mean((panel.model.ridge.predict(test.X) - test.y) ** 2))
    assert panel.measures["ridge_error"] == pytest.approx(ridge)
    np.testing.assert_allclose(places_of(scene(panel).plots["fits"], "test point")[:, 1], test.y)


@pytest.mark.parametrize(
    ("data", "test"),
    [
        (frame(X, Y), frame(Z, T, spare=1.0)[["label", "spare", "v", "u"]]),
        (frame(X, Y), (Z, frame(Z, T)["label"].to_numpy())),
        ((X, frame(X, Y)["label"]), frame(Z, T)),
        (
            (frame(X, Y)[["u", "v"]], frame(X, Y)["label"].to_numpy()),
            frame(Z, T)[["v", "u", "label"]],
        ),
        (
            frame(X, Y).replace({"a": "aé"}),
            frame(Z, T).replace({"a": "Ae\u0301"}).rename(columns=str.upper),
        ),
        ((X, Y.astype(str)), (Z, T)),
        ((X, Y), (Z, T.astype(float))),
    ],
)
def test_columns_go_by_name_or_else_by_position(data, test):
    panel = sw.ClassifierPanel(data, test=test)
    np.testing.assert_array_equal(panel.test.X, Z)
    assert panel.measures["held_out_accuracy"] == sw.ClassifierPanel(X, Y).model.score(Z, T)


def test_a_headerless_file_and_a_sparse_one():
    read = lambda text: sw.read_data(io.StringIO(text))  # noqa: E731
    bare = read(frame(Z, T).to_csv(header=False, index=False))
    np.testing.assert_allclose(sw.ClassifierPanel(frame(X, Y), test=bare).test.X, Z)
    train = read("1 1:1 2:1 3:1\n-1 1:2 3:2\n1 2:3 3:1\n-1 1:4 2:1\n")
    panel = sw.ClassifierPanel(train, all_features=True, test=read("1 1:1 2:5\n-1 1:3\n"))
    assert panel.test.X.tolist() == [[1, 5, 0], [3, 0, 0]]
    assert "does not write x3" in notes(panel)


def test_a_bunchs_classes_may_go_by_their_numbers():
    bunch = load_breast_cancer()
    test = bunch.data[::9] * 1.01, bunch.target[::9]
    panel = sw.ClassifierPanel(bunch, test=test, class_weight={0: 5}, plots=[])
    np.testing.assert_array_equal(panel.test.y, bunch.target_names[test[1]])
    assert "5 for malignant" in notes(panel)


def test_dates_count_from_the_training_datas_first_day():
    days = pd.DataFrame(
        {"day": pd.date_range("2024-01-01", periods=30), "y": np.arange(30.0) ** 0.5}
    )
    assert sw.RegressionPanel(days[:20], test=days[20:]).test.X[:, 0].tolist() == [*range(20, 30)]


@pytest.mark.parametrize(
    ("data", "test", "message"),
    [
        ((X, Y), (np.c_[Z, Z], T), "has 4 features, but the data has 2"),
        (frame(X, Y), frame(Z, T).rename(columns={"v": "w"}), "lacks the column 'v'.*'w'"),
        (frame(X, Y), frame(Z, T, w=1.0).drop(columns="label"), "'label', which holds the right"),
        ((X, Y), (Z, 2 * T), "labels -2 and 2, which no training point has.*-1 and 1"),
        ((X, Y), Z, "test set cannot be used: An array needs its targets"),
        ((X, Y), (Z * np.nan, T), "test set cannot be used.*missing value"),
        ((X, Y), (Z[:0], T[:0]), "no rows"),
        ((X, Y), "held.csv", "sw.read_data"),
    ],
)
def test_a_set_that_does_not_fit_is_refused_and_nothing_changes(data, test, message):
    panel = sw.ClassifierPanel(data)
    before = picture(panel)
    with pytest.raises((ValueError, TypeError), match=message):
        panel.update(test=test)
    assert (picture(panel), panel.test) == (before, None)


def test_a_panel_that_fits_nothing_says_so():
    with pytest.raises(TypeError, match="takes no test set"):
        sw.GramPanel(test=(Z, T))


def test_it_waits_while_it_does_not_fit():
    wide = frame(X, Y, w=X[:, 0] ** 2)
    panel = sw.ClassifierPanel(wide, x_feature="u", y_feature="v", test=frame(Z, T))
    score = panel.measures["held_out_accuracy"]
    panel.update(y_feature="w")
    assert panel.test is None
    assert "lacks the column 'w'" in notes(panel)
    panel.update(y_feature="v", dataset="circles")
    assert panel.test is None
    panel.update(dataset="own", y_feature="v")
    assert panel.measures["held_out_accuracy"] == score


def test_a_pair_is_not_scored_against_another_target():
    data = pd.DataFrame(
        {"u": X[:, 0], "v": X[:, 1], "side": np.where(X[:, 0] > 0, 1, -1), "label": Y}
    )
    test = pd.DataFrame(Z, columns=["u", "v"]), T
    panel = sw.ClassifierPanel(data, x_feature="u", y_feature="v", test=test)
    panel.update(target="side")
    assert panel.test is None
    assert "holds values of 'label', not 'side'" in notes(panel)


def test_a_built_in_name_is_a_fresh_sample_and_the_training_points_are_called_out():
    fresh = sw.ClassifierPanel(noise=0.3, test="moons")
    assert fresh.measures == sw.ClassifierPanel(noise=0.3).measures
    assert "also occur" not in notes(fresh)
    assert "60 also occur in the training data" in notes(sw.ClassifierPanel(X, Y, test=(X, Y)))


def test_a_second_upload_with_its_own_menus_then_removed_and_brought_back():
    panel = sw.ClassifierPanel()
    upload(panel, "train.csv", frame(X, Y).to_csv(index=False).encode())
    upload(panel, "other.csv", b"p,q,label\n1,2,a\n3,4,b\n", is_test=True)
    assert "other.csv was not loaded. The test set lacks the columns 'u' and 'v'" in panel.error
    upload(panel, "test.csv", b"u;v;label\n1,234;2,000;a\n-1,234;-2,000;b\n", is_test=True)
    assert "Test: Decimal mark" in panel.error
    send(
        panel, "set", name="test_upload_decimal", value=panel._session.controls()[-1].options[-1][0]
    )
    assert (panel.error, len(panel.test), len(panel.data)) == (None, 2, 60)
    send(panel, "click", name="remove_test")
    assert panel.test is None
    send(panel, "click", name="undo")
    assert len(panel.test) == 2


def test_its_points_cannot_be_edited_and_do_not_block_adding():
    panel = sw.ClassifierPanel((X, Y), test=(Z, T))
    for kind in ("delete", "flip", "drag"):
        send(panel, kind, plot="surface", group="test point", id=3, x=0, y=0)
    assert panel.data == sw.ClassifierPanel(X, Y).data
    panel.update(tool="add1")
    send(panel, "press", plot="surface", group="test point", id=3, x=0.1, y=0.2)
    assert (len(panel.data), len(panel.test)) == (61, 90)


def test_states_code_and_links_keep_it_and_pages_carry_only_its_columns_in_use():
    data, test = (frame(*part, secret=part[0][:, 0] + 0.123456) for part in ((X, Y), (Z, T)))
    panel = sw.ClassifierPanel(data, x_feature="u", y_feature="v", test=test)
    assert picture(sw.from_json(panel.to_json())) == picture(panel)
    exec(panel.code(), names := {})
    assert names["panel"].measures == panel.measures
    study = panel._session.study
    narrow = with_columns_in_use(study)
    assert "secret" not in json.dumps(stored_settings(narrow))
    opening = sw.ClassifierPanel()._session.study
    for other in (narrow, opened_link(link_to(study, opening), opening)[0]):
        np.testing.assert_array_equal(other.source.test_data.X, Z)


def test_a_huge_one_is_sampled():
    panel = sw.ClassifierPanel((X, Y), test=sw.datasets.moons(10_500, seed=2), plots=[])
    assert len(panel.test) == 10_000
    assert "10,000 of its 10,500 rows" in notes(panel)


@pytest.mark.slow
def test_svmguide1_gives_its_published_scores(public_data):
    paths = public_data / "svmguide1", public_data / "svmguide1.t"
    panel = sw.ClassifierPanel(
        paths[0], test=paths[1], all_features=True, plots=[], gamma=0.25, C=1
    )
    assert panel.measures["held_out_accuracy"] == 2677 / 4000
    (A, a), (B, b) = map(sw.read_data, paths)
    scaler = MinMaxScaler((-1, 1)).fit(A)
    panel.update(data=(scaler.transform(A), a), test=(scaler.transform(B), b), gamma=0.25)
    assert panel.measures["held_out_accuracy"] == 3845 / 4000  # LIBSVM's tolerance gives 3,846
    panel.update(gamma=2, C=2)
    assert panel.measures["held_out_accuracy"] == 3875 / 4000
    opening = sw.ClassifierPanel(paths[0], test=paths[1], all_features=True, plots=[])
    assert opening.measures["held_out_accuracy"] >= 0.965
