"""The numbers that lesson 9 claims."""

from functools import partial

import numpy as np
import pytest
from driving import widget
from lesson_panels import lesson_names, lesson_panel, message, readouts
from scipy.spatial.distance import pdist

import svmwidgets as sw

opened = partial(lesson_panel, "09-choosing-a-kernel")


def choose_best(panel, kernel):
    panel.update(kernel=kernel, search=True)
    widget(panel, "best").click()


def fresh(panel):
    return readouts(panel)["on 500 fresh points"]


def test_the_moons_map():
    assert round(100 * (0.9 * 0.1 / 120) ** 0.5, 1) == 2.7
    panel = opened(0, search=True)

    def scores(digits, **settings):
        panel.update(**settings)
        score = panel.result.score
        return round(100 * score.training_accuracy, digits), round(100 * score.accuracy, digits)

    assert scores(0, sigma=0.02) == (100, 56)
    assert scores(1, sigma=20) == pytest.approx((83, 83), abs=0.5)
    assert scores(1, sigma=0.5, C=1)[1] == 93.3
    assert fresh(panel) == "90.8%"
    assert panel.result.search.best == {"sigma": 0.5, "C": 1}
    assert scores(1, sigma=2)[1] == 85.8
    assert scores(1, C=1000)[1] == 93.3


def test_the_winners_curse():
    panel = opened(1)
    assert panel.settings["kernel"] == "linear"
    choose_best(panel, "linear")
    assert "wins 2 held-out points and loses 11" in message(panel)
    assert "p = 0.02" in message(panel)
    assert readouts(panel)["best cell"].startswith("85.8%")
    choose_best(panel, "polynomial")
    assert "wins 4 held-out points and loses 3" in message(panel)
    assert readouts(panel)["best cell"] == "94.2% at D = 3, C = 1,000"
    assert (panel.result.search.accuracy.size, fresh(panel)) == (70, "83%")
    panel.update(C=10)
    assert fresh(panel) == "91.6%"


def test_wine():
    panel = opened(2)
    X = panel.data.X
    spreads = np.sort(X.std(axis=0))
    assert (X.shape, spreads[-2:].round().tolist()) == ((178, 13), [14, 314])
    assert np.median(spreads) < 1
    assert spreads[-1] ** 2 > 0.99 * (spreads**2).sum()
    assert round(panel.result.search.best_accuracy, 3) == 0.989
    panel.update(standardise=False, search=True)
    search = panel.result.search
    assert (round(search.best_accuracy, 2), search.best["C"]) == (0.95, 1e4)
    assert (search.accuracy < 0.8).mean() > 0.5


def test_breast_cancer():
    panel = opened(3)
    X, y = panel.data
    assert (X.shape, y.sum(), round(y.mean(), 3)) == ((569, 30), 357, 0.627)
    assert np.median(pdist(X / X.std(axis=0))) < 10
    search = panel.result.search
    baseline = search.accuracy.round(3) == 0.627
    assert baseline[:3].all()  # the narrowest bumps
    assert baseline[:, 0].all()  # the smallest C
    assert (round(search.best_accuracy, 3), search.best["sigma"]) == (0.977, 10)
    widget(panel, "best").click()
    widget(panel, "pin").click()
    choose_best(panel, "linear")
    assert "wins 2 held-out points and loses 2" in message(panel)
    assert round(panel.result.score.accuracy, 3) == 0.977
    assert (0.977 * 0.023 / 150) ** 0.5 > 0.01


def test_the_final_search_ends_in_the_linear_corner():
    names = lesson_names("09-choosing-a-kernel")
    assert names["search"].best == {"sigma": 50, "C": 1000}
    X, y = names["scaled"][names["train"]], names["y"][names["train"]]
    wide, linear = sw.fit_svc(X, y, sw.Gaussian(5000), 1e7), sw.fit_svc(X, y, sw.Linear(), 0.4)
    assert wide.values == pytest.approx(linear.values, abs=0.01)
