"""The numbers that lesson 9 claims."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.datasets import load_breast_cancer, load_wine

import svmwidgets as sw
from svmwidgets.machines.search import grid_search
from svmwidgets.session.session import Session
from svmwidgets.studies.base import Event
from svmwidgets.studies.tuning import TuningStudy


def opened(**settings):
    return Session.start(TuningStudy, {"search": True, **settings})


def best_of(session, kernel):
    session.update(kernel=kernel, search=True)
    session.handle([Event("best")])
    return session.scene.caption


def fresh(session):
    return dict(session.scene.caption.readouts)["on 500 fresh points"]


def test_the_moons_map():
    assert round(100 * (0.9 * 0.1 / 120) ** 0.5, 1) == 2.7
    session = opened()

    def scores(digits, **settings):
        session.update(**settings)
        score = session.result.score
        return round(100 * score.training_accuracy, digits), round(100 * score.accuracy, digits)

    assert scores(0, sigma=0.02) == (100, 56)
    assert scores(1, sigma=20) == pytest.approx((83, 83), abs=0.5)
    assert scores(1, sigma=0.5, C=1)[1] == 93.3
    assert fresh(session) == "90.8%"
    assert session.result.search.best == {"sigma": 0.5, "C": 1}
    assert scores(1, sigma=2)[1] == 85.8
    assert scores(1, C=1000)[1] == 93.3


def test_the_winners_curse():
    session = opened(kernel="linear", pinned_kernel=sw.Gaussian(0.5), pinned_C=1)
    caption = best_of(session, "linear")
    assert "wins 2 held-out points and loses 11" in caption.message
    assert "p = 0.02" in caption.message
    assert dict(caption.readouts)["best cell"].startswith("85.8%")
    caption = best_of(session, "polynomial")
    assert "wins 4 held-out points and loses 3" in caption.message
    assert dict(caption.readouts)["best cell"] == "94.2% at D = 3, C = 1,000"
    assert (session.result.search.accuracy.size, fresh(session)) == (70, "83%")
    session.update(C=10)
    assert fresh(session) == "91.6%"


def test_wine():
    X, y = load_wine(return_X_y=True)
    spreads = np.sort(X.std(axis=0))
    assert (X.shape, spreads[-2:].round().tolist()) == ((178, 13), [14, 314])
    assert np.median(spreads) < 1
    assert spreads[-1] ** 2 > 0.99 * (spreads**2).sum()
    session = opened(data=(X, y))
    assert round(session.result.search.best_accuracy, 3) == 0.989
    session.update(standardise=False, search=True)
    search = session.result.search
    assert (round(search.best_accuracy, 2), search.best["C"]) == (0.95, 1e4)
    assert (search.accuracy < 0.8).mean() > 0.5


def test_breast_cancer():
    X, y = load_breast_cancer(return_X_y=True)
    assert (X.shape, y.sum(), round(y.mean(), 3)) == ((569, 30), 357, 0.627)
    assert np.median(pdist(X / X.std(axis=0))) < 10
    session = opened(data=(X, y))
    search = session.result.search
    baseline = search.accuracy.round(3) == 0.627
    assert baseline[:3].all()  # the narrowest bumps
    assert baseline[:, 0].all()  # the smallest C
    assert (round(search.best_accuracy, 3), search.best["sigma"]) == (0.977, 10)
    session.handle([Event("best"), Event("pin")])
    assert "wins 2 held-out points and loses 2" in best_of(session, "linear").message
    assert round(session.result.score.accuracy, 3) == 0.977
    assert (0.977 * 0.023 / 150) ** 0.5 > 0.01


def test_the_final_search_ends_in_the_linear_corner():
    X, y = load_breast_cancer(return_X_y=True)
    train = np.random.default_rng(0).permutation(len(X))[150:]
    X, y = X[train], y[train]
    grid = {"sigma": [2, 5, 10, 20, 50], "C": [1, 10, 100, 1000]}
    assert grid_search(X, y, sw.Gaussian(), grid, standardise=True).best == {"sigma": 50, "C": 1000}
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    wide, linear = sw.fit_svc(X, y, sw.Gaussian(5000), 1e7), sw.fit_svc(X, y, sw.Linear(), 0.4)
    assert wide.values == pytest.approx(linear.values, abs=0.01)
