"""Lesson 9's tasks, and the numbers that it claims."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from answering import card, choosing, press, setting, solve, solve_lesson, typing
from driving import send
from lesson_panels import lesson_names, message, readouts
from scipy.spatial.distance import pdist
from scipy.stats import binom, binomtest

import svmwidgets as sw

LESSON = "09-choosing-a-kernel"


@pytest.fixture(scope="module")
def names():
    return lesson_names(LESSON)


def fresh(panel):
    return readouts(panel)["on 500 fresh points"]


def predict_underfitting(panel):
    choosing("Neither")(panel)
    assert "only 82.7% of its own training points" in message(panel)


def click_along_the_diagonal(panel):
    send(panel, "press", plot="map", x=5, y=6)
    assert (panel.settings["sigma"], panel.settings["C"]) == (2, 1000)


def work_out_the_error(panel):
    assert round(100 * (0.9 * 0.1 / 120) ** 0.5, 1) == 2.7
    press(panel, "best")
    assert (panel.settings["sigma"], panel.settings["C"], fresh(panel)) == (0.5, 1, "90.8%")
    typing("4%")(panel)


def work_out_the_sign_test(panel):
    typing("184/8192")(panel)
    assert "wins 2 held-out points and loses 11" in message(panel)
    assert "p = 0.022" in message(panel)


def choose_the_best_polynomial(panel):
    setting(kernel="polynomial")(panel)
    press(panel, "best")
    assert "wins 4 held-out points and loses 3" in message(panel)
    assert readouts(panel)["best cell"] == "94.2% at D = 3, C = 1,000"
    assert panel.result.search.accuracy.size == 70


def smooth_the_cubic(panel):
    choosing("rises")(panel)
    assert "from 83% to 91.6%" in card(panel).feedback


def predict_raw_wine(panel):
    X = panel.data.X
    spreads = np.sort(X.std(axis=0))
    assert (X.shape, spreads[-2:].round().tolist()) == ((178, 13), [14, 314])
    assert np.median(spreads) < 1
    assert spreads[-1] ** 2 > 0.99 * (spreads**2).sum()
    choosing("falls")(panel)
    assert "from 98.9% to 95%" in card(panel).feedback
    search = panel.result.search
    assert search.best["C"] == 1e4
    assert (search.accuracy < 0.8).mean() > 0.5


def work_out_the_baseline(panel):
    X, y = panel.data
    assert (X.shape, y.sum()) == ((569, 30), 357)
    assert np.median(pdist(X / X.std(axis=0))) < 10
    typing("62.7%")(panel)
    search = panel.result.search
    baseline = search.accuracy.round(3) == 0.627
    assert baseline[:3].all()  # the narrowest bumps
    assert baseline[:, 0].all()  # the smallest C
    assert search.best == {"sigma": 10, "C": 10}
    assert panel.measures["pinned_cross_validated_accuracy"] == pytest.approx(search.best_accuracy)


def predict_the_plane(panel):
    choosing("Less than 1")(panel)
    assert panel.result.search.best == {"C": panel.settings["C"]}
    assert "wins 2 held-out points and loses 2" in message(panel)


def test_every_task():
    explanations = solve_lesson(
        LESSON,
        [
            choosing("Only training"),
            predict_underfitting,
            click_along_the_diagonal,
            work_out_the_error,
        ],
        [work_out_the_sign_test, choose_the_best_polynomial, smooth_the_cubic],
        [predict_raw_wine],
        [work_out_the_baseline, predict_the_plane],
    )
    expected = [
        ["100% of its training", "55.8% of those held out"],
        ["82.5% of the held-out"],
        ["gave 85.8%", "gives 93.3%"],
        ["It is 4%", "400 held-out", "0.8%"],
        ["1 + 13 + 78", "0.022"],
        ["94.2% against 93.3%", "gets 83%"],
        ["from 94.2% to 91.7%"],
        ["scores 95%"],
        ["62.7%"],
        ["scores 97.7%"],
    ]
    for text, phrases in zip(explanations, expected, strict=True):
        assert all(phrase in text for phrase in phrases), text


def test_the_worked_numbers_for_every_seed(names):
    error, sign, cases = names["map_tasks"][-1], names["rival_tasks"][0], []
    for share, n in product(error.given["share"], error.given["n"]):
        cases.append((replace(error, given={"share": share, "n": n}), binom.std(n, share) / n))
    for n in sign.given["n"]:
        chance = binomtest(2, n).pvalue
        assert chance < 0.05  # "good evidence"
        cases.append((replace(sign, given={"n": n}), chance))
    panel = sw.TuningPanel(sweep_values=[0.5], C_values=[10], tasks=[task for task, _ in cases])
    solve(panel, [typing(f"{answer:.3g}") for _, answer in cases])


def test_the_final_search_ends_in_the_linear_corner(names):
    assert (0.977 * 0.023 / 150) ** 0.5 > 0.01
    assert names["search"].best == {"sigma": 50, "C": 1000}
    X, y = names["scaled"][names["train"]], names["y"][names["train"]]
    wide, linear = sw.fit_svc(X, y, sw.Gaussian(5000), 1e7), sw.fit_svc(X, y, sw.Linear(), 0.4)
    assert wide.values == pytest.approx(linear.values, abs=0.01)
