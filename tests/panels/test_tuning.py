import numpy as np
import pytest
from driving import scene
from scipy.stats import binomtest
from sklearn.datasets import load_wine
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets.session import clock
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Click, Drag, Press, Set
from svmwidgets.studies.base.settings import values_of
from svmwidgets.studies.luck import sign_test
from svmwidgets.studies.tuning import study
from svmwidgets.studies.tuning.study import TuningStudy

SMALL = {"size": 40, "sweep_values": [0.2, 0.5, 2], "C_values": [1, 10]}


def opened(plots=None, **settings):
    return Session.start(TuningStudy, SMALL | settings, plots=plots)


def by_scikit_learn(session, model):
    split = PredefinedSplit(session.result.search.folds)
    return cross_val_score(model, *session.data, cv=split).mean()


def test_it_opens_with_its_map():
    session = Session.start(TuningStudy, {})
    assert list(session.scene.plots) == ["map", "surface", "curve"]
    assert session.scene.plots["map"].layers[0].values.shape == (10, 7)
    assert session.result.score.accuracy == pytest.approx(
        by_scikit_learn(session, SVC(gamma=2, C=10))
    )


def test_a_click_shows_the_model_that_the_cell_scores():
    session = opened()
    search, plot = session.result.search, session.scene.plots["map"]
    assert (dict(plot.x.ticks)[0], dict(plot.y.ticks)[2]) == ("1", "2")
    session.handle([Press("map", x=0.3, y=2.4)])
    assert (session.result.fit.kernel, session.result.fit.C) == (sw.Gaussian(2), 1)
    assert session.result.search is search
    expected = by_scikit_learn(session, SVC(gamma=1 / 8, C=1, tol=1e-8))
    assert plot.layers[0].values[2, 0] == pytest.approx(100 * expected)
    session.handle([Press("curve", x=-50, y=70)])
    assert session.study.menu.kernel.sigma == 0.2


def test_a_model_between_cells_gets_its_own_score():
    session = opened()
    for sigma, C in ((0.1, 3), (5, 0.2)):
        session.update(sigma=sigma, C=C)
        model = SVC(gamma=0.5 / sigma**2, C=C, tol=1e-8)
        assert session.result.score.accuracy == pytest.approx(by_scikit_learn(session, model))


@pytest.mark.parametrize(
    "event",
    [
        Set("noise", 0.1),
        Set("folds", 3),
        Drag("surface", "point", 0, x=0, y=0),
    ],
)
def test_a_spoiled_map_is_emptied_and_then_computed_again_unasked(event, monkeypatch):
    session = opened(search=True)
    first = session.result.search
    monkeypatch.setattr(clock, "FIRST_SECONDS", 0)
    session.handle([event], hurried=True)
    assert not any(hasattr(layer, "scale") for layer in session.on_show.plots["map"].layers)
    assert session.result.search not in (None, first)
    expected = by_scikit_learn(session, SVC(gamma=2, C=10, tol=1e-8))
    assert session.result.search.accuracy[1, 1] == pytest.approx(expected)


def test_a_slow_search_pauses_until_search_is_pressed(monkeypatch):
    monkeypatch.setitem(vars(study._FILLING), "patience", 0.001)
    session = opened(size=150, C_values=None, sweep_values=None)
    assert session.result.search is None
    assert "Search" in session.scene.caption.message
    session.update(C=3)
    assert [c.enabled for c in session.controls() if c.name in ("search", "best")] == [True, False]
    session.handle([Click("search")])
    assert session.result.search.best_accuracy > 0.85


def test_reset_brings_the_first_map_back():
    session = opened()
    first = session.result.search
    session.update(size=50)
    session.handle([Click("reset")])
    assert session.result.search is first


def test_a_long_search_waits_to_be_asked_for():
    session = opened(size=2100, sweep_values=[1], C_values=[1], folds=2)
    assert session.result.search is None
    session.update(search=True)
    assert session.result.search.best_accuracy > 0.85


def test_many_features_are_all_fitted_and_standardised_within_folds():
    X, y = sw.datasets.moons(45)
    X = np.column_stack([np.random.default_rng(0).normal(size=45) ** 3, X * [1, 1000]])
    session = opened(data=(X, np.where(y > 0, "yes", "no")), search=True)
    assert session.study.search
    assert session.result.fit.X.shape[1] == 3
    assert "nothing leaks" in " ".join(session.scene.notes)
    model = make_pipeline(StandardScaler(), SVC(gamma=2, C=10, tol=1e-8))
    assert session.result.search.accuracy[1, 1] == pytest.approx(by_scikit_learn(session, model))


def test_a_pinned_model_stays_while_another_kernel_is_tried():
    session = opened()
    score = session.result.score
    session.handle([Click("pin"), Set("kernel", "linear")])
    assert list(session.scene.plots) == ["map", "surface", "pinned"]
    assert session.result.pinned_fit.kernel == sw.Gaussian(0.5)
    assert (session.result.pinned_score.correct == score.correct).all()
    session.handle([Click("unpin")])
    assert "curve" in session.scene.plots
    assert "curve" in opened(["curve"], pinned_kernel=sw.Linear()).scene.plots


@pytest.mark.parametrize(("wins", "losses"), [(2, 11), (4, 3), (5, 5), (0, 1), (700, 600)])
def test_the_sign_test(wins, losses):
    assert sign_test(wins, losses) == pytest.approx(binomtest(wins, wins + losses).pvalue)


@pytest.mark.slow
@pytest.mark.parametrize(
    "kernel",
    [
        *TuningStudy.menu.names,
        sw.Gaussian() + sw.Laplacian(),
        sw.Custom(lambda X, Z, a=1.0: (X @ Z.T + a) ** 2),
    ],
)
def test_best_shows_the_top_cell_of_every_kernel(kernel):
    session = opened(kernel=kernel, sweep_values=None, folds=2, search=True)
    session.handle([Click("best")])
    assert session.result.score.accuracy == session.result.search.best_accuracy


def test_another_parameter_can_be_mapped_and_the_fields_rebuild_the_study():
    session = opened(kernel="polynomial", sweep="c", pinned_kernel=sw.Linear(), search=True)
    assert list(session.result.search.grid) == ["c", "C"]
    fields = values_of(session.study)
    assert TuningStudy().with_settings(**fields) == session.study
    session.update(kernel="gaussian")
    assert list(session.result.search.grid) == ["sigma", "C"]


def test_too_few_points_leave_them_editable():
    session = opened(data=([[0, 0], [1, 1], [2, 0], [0, 2], [3, 3]], [0, 0, 0, 0, 1]))
    assert "two points of each class" in session.error
    assert session.scene.plots["surface"].pointer == "edit"


@pytest.mark.parametrize(
    "settings", [{"sweep": "gamma"}, {"sweep_values": [-1]}, {"C_values": []}, {"folds": 1}]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValueError, match=r"must|cannot"):
        opened(**settings)


@pytest.mark.parametrize("sweep_values", [[0.5], [0.001, 0.5]])
def test_a_lone_best_cell_is_not_said_to_be_like_itself(sweep_values):
    session = opened(sweep_values=sweep_values, C_values=[10], sigma=0.5, C=10)
    assert session.scene.caption.message.startswith("This model has the best score. No rival")


def test_a_gap_within_two_standard_errors_is_not_called_overfitting():
    panel = sw.TuningPanel(load_wine(return_X_y=True), sweep_values=[2, 10], C_values=[1])
    panel.update(sigma=2.5, C=10, search=True)
    score = panel.result.score
    assert 0.02 < score.training_accuracy - score.accuracy < 2 * score.standard_error
    assert scene(panel).caption.message.startswith("It gets 96.7% of the held-out points right")
