"""Lesson 5's tasks and lab, and the numbers that it claims."""

from dataclasses import replace

import numpy as np
import pytest
from answering import card, choosing, clicking, set_control, setting, solve, solve_lesson, typing
from driving import scene
from lesson_panels import lesson_names, message, readouts, sigmoid_cells

import svmwidgets as sw
from svmwidgets import labs

LESSON = "05-gram-matrices-and-mercer"


@pytest.fixture(scope="module")
def names():
    return lesson_names(LESSON)


def after_a_miss(miss, hint, solution):
    def both(panel):
        miss(panel)
        assert hint in card(panel).feedback
        assert not card(panel).explanation
        solution(panel)

    return both


def identity(panel):
    choosing("on the diagonal")(panel)
    np.testing.assert_allclose(panel.result.gram, np.eye(8), atol=1e-30)


def fewest_features(panel):
    after_a_miss(setting(rank=9), "fewer", setting(rank=8))(panel)
    for rank, is_enough in ((28, False), (29, True)):
        setting(sigma=0.1, rank=rank)(panel)
        assert (panel.measures["reconstruction_error"] < 0.01) == is_enough


def a_sample_that_passes(panel):
    assert sigmoid_cells(panel) == (357, 0, 67)
    for size, psd in ((4, 0), (2, 164), (3, 104)):
        set_control(panel, "size", size)
        assert sigmoid_cells(panel)[1] == psd
        assert not card(panel).explanation
    set_control(panel, "k", 0.1)


def two_summits(panel):
    assert readouts(panel)["this sample"] == "indefinite"
    assert "reaches 246.2;" in scene(panel).plots["dual"].summary
    choosing("different heights")(panel)
    assert "228.9 or at 208.2" in message(panel)
    assert panel.measures["w_norm_squared"] < 0


def test_every_task():
    explanations = solve_lesson(
        LESSON,
        [
            after_a_miss(clicking(1, 3), "share a class", clicking(1, 2)),
            identity,
            setting(sigma=20),
        ],
        [after_a_miss(clicking(1, 2), "Compare", clicking(1, 3))],
        [
            after_a_miss(clicking(7), "last one", clicking(6)),
            typing("10"),
            fewest_features,
            after_a_miss(typing("0.539"), "u_1(x)", typing("0.7305")),
        ],
        [after_a_miss(clicking(17), "positive", clicking(30)), a_sample_that_passes],
        [two_summits, setting(k=0.1, k0=3), setting(k=0.4, k0=1, C=1000)],
    )
    numbers = [
        ["0.675", "0.179"],
        [],
        ["0.988"],
        ["1.02"],
        ["30 eigenvalues, 6 stand"],
        ["{10}"],
        ["30 positive", "8 features"],
        ["{0.73}"],
        ["−4.12"],
        ["3 points"],
        ["228.9 or at 208.2"],
        ["269.1", "0.127"],
        ["66.7%"],
    ]
    for explanation, expected in zip(explanations, numbers, strict=True):
        assert [one for one in expected if one not in explanation] == [], explanation


def test_every_given_number(names):
    _, rank, _, feature = names["feature_tasks"]
    variants = [replace(rank, given={"d": [degree]}) for degree in rank.given["d"]]

    def as_the_rank(count):
        def solution(panel):
            assert panel.result.rank == count
            typing(str(count))(panel)

        return solution

    solutions = [as_the_rank(count) for count in (10, 15, 21)]
    apart = np.linalg.norm(np.subtract(*sw.datasets.moons(2).X))
    for a, b in zip(feature.given["a"], feature.given["b"], strict=True):
        variants.append(replace(feature, given={**feature.given, "a": [a], "b": [b]}))
    solutions += map(typing, ["0.7305", "0.6522", "0.7305"])
    solve(sw.MercerPanel(kernel=sw.Polynomial(2), view="features", tasks=variants), solutions)
    # Whichever two are drawn, some point of the plane has those kernel values.
    near, far = (np.sqrt(-2 * np.log(feature.given[name])) for name in "ab")
    assert np.abs(near[:, None] - far).max() < apart < near.min() + far.min()


def test_the_lab(names):
    def gaussian_gram(X, Z, sigma):
        return np.exp(-((X[:, None, :] - Z[None, :, :]) ** 2).sum(axis=2) / (2 * sigma**2))

    labs.check("gaussian_gram", gaussian_gram)
    with pytest.raises(AssertionError):
        labs.check("gaussian_gram", names["gaussian_gram"])


def test_a_constant_changes_no_multiplier():
    X, y = sw.datasets.moons(30)
    plain, raised = (sw.fit_svc(X, y, sw.Formula(f"exp(-sqdist) + {c}")) for c in (0, 5))
    np.testing.assert_allclose(plain.coef, raised.coef, atol=1e-6)


@pytest.mark.parametrize(("kernel", "is_exact"), [(sw.Gaussian(0.5), 0), (sw.Polynomial(2), 1)])
def test_the_features_at_new_points(kernel, is_exact):
    X, new = sw.datasets.moons(12).X, sw.datasets.moons(5, seed=1).X
    values, vectors = np.linalg.eigh(kernel(X))
    values, vectors = values[values > 1e-10], vectors[:, values > 1e-10]
    own, fresh = (kernel(Z, X) @ vectors / np.sqrt(values) for Z in (X, new))
    np.testing.assert_allclose(own, vectors * np.sqrt(values), atol=1e-9)
    np.testing.assert_allclose(fresh @ own.T, kernel(new, X), atol=1e-9)
    assert np.allclose(fresh @ fresh.T, kernel(new)) == is_exact


def test_the_gaussian_separates_tossed_coins_ever_more_narrowly(names):
    X, coins, margins = names["X"], names["coins"], []
    for sigma in (0.1, 0.5, 1):
        K = sw.Gaussian(sigma)(X)
        values, vectors = np.linalg.eigh(K)
        z = np.linalg.solve(K, coins)
        np.testing.assert_allclose(K @ z, coins, atol=1e-6)
        assert z @ coins == pytest.approx(((coins @ vectors) ** 2 / values).sum())
        margins.append((z @ coins) ** -0.5)
        assert sw.fit_svc(X, coins, sw.Gaussian(sigma), C=np.inf).margin >= margins[-1]
    assert margins[0] > 10 * margins[1] > 100 * margins[2]


def test_rounding_gives_the_gaussian_dozens_of_negative_eigenvalues(names):
    report = names["report"]
    assert (report.eigenvalues < 0).sum() >= 24
    assert report.eigenvalues[-1] > -report.band


@pytest.mark.parametrize(("k", "k0"), [(0.001, -4), (1, 0), (10, -4), (0.1, 4)])
def test_two_points_refute_any_sigmoid(k, k0):
    assert not sw.check_mercer(sw.Sigmoid(k, k0), [0.01, 1e9]).psd
