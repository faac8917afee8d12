"""Lesson 6's tasks and lab, and the numbers that it claims."""

from dataclasses import replace

import numpy as np
import pytest
from answering import card, choosing, set_control, setting, solve, solve_lesson, typing
from driving import scene
from lesson_panels import lesson_names, message, readouts
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets import labs

LESSON = "06-kernels-and-networks"


def rank(panel):
    return int(scene(panel).plots["spectrum"].title.split()[-1])


def rivals(panel, sigma=0.5, k=5):
    """scikit-learn's two models for the panel's points."""
    machine = SVC(C=10, gamma=1 / (2 * sigma**2), tol=1e-8)
    return machine.fit(*panel.data), KNeighborsClassifier(k).fit(*panel.data)


def without_the_constant(panel):
    assert (rank(panel), readouts(panel)["training accuracy"]) == (6, "99.5%")
    choosing("above 95%")(panel)


def odd_features(panel):
    choosing("falls")(panel)
    assert (rank(panel), readouts(panel)["training accuracy"]) == (4, "67.5%")
    assert (SVC().degree, SVC().coef0) == (3, 0)


def through_the_menu(panel):
    assert readouts(panel)["held-out accuracy"] == "99.8%"
    for kernel, features, held_out in [("linear", 2, "65.8%"), ("polynomial", 10, "85.8%")]:
        set_control(panel, "kernel", kernel)
        assert (rank(panel), readouts(panel)["held-out accuracy"]) == (features, held_out)
        assert not card(panel).explanation
    set_control(panel, "kernel", "dirichlet")


def far_away(panel):
    choosing("bias")(panel)
    (X, y), signals = panel.data, panel.result
    assert y[np.linalg.norm(X - signals.query, axis=1).argmin()] == -1
    assert signals.output == pytest.approx(signals.fit.bias, abs=1e-3)


def a_small_network(panel):
    set_control(panel, "size", 500)
    assert "inside the margin" in card(panel).feedback
    set_control(panel, "C", 10)


def saturated(panel):
    choosing("−1 or +1")(panel)
    assert np.mean(np.abs(panel.result.activations) > 0.9) > 0.5
    assert panel.result.activations.min() < 0


def a_poor_perceptron(panel):
    assert "even when centred" in message(panel)
    set_control(panel, "k0", 0)
    assert "even when centred" in message(panel)


def what_is_kept(panel):
    choosing("Fewer than 25")(panel)
    for noise, kept in ((0.1, [13, 12, 14]), (0.25, [21, 31, 73])):
        for size, support in zip((100, 250, 500), kept, strict=True):
            setting(size=size, noise=noise)(panel)
            assert panel.measures["gaussian_kept"] == len(rivals(panel)[0].support_) == support
            assert panel.measures["neighbours_kept"] == size


def where_they_disagree(panel):
    choosing("margin")(panel)
    X, (machine, neighbours) = panel.data.X, rivals(panel)
    disputed = machine.predict(X) != neighbours.predict(X)
    assert (panel.result.disagreement == disputed).all()
    assert np.abs(machine.decision_function(X[disputed])).max() < 1
    far = [[-5, 5], [5, -5]]
    assert machine.decision_function(far) == pytest.approx(machine.intercept_[0])
    assert len(set(neighbours.predict(far))) == 2


def as_local_as_can_be(panel):
    choosing("The neighbour")(panel)
    for model in ("gaussian", "neighbours"):
        assert panel.measures[f"{model}_training_accuracy"] == 1
    machine, neighbour = rivals(panel, 0.02, 1)
    queries, truth = sw.datasets.moons(500, noise=0.25, seed=7)
    scores = [model.score(queries, truth) for model in (machine, neighbour)]
    assert scores == pytest.approx([0.564, 0.902], abs=0.04)
    bumps = sw.Gaussian(0.02)(queries, machine.support_vectors_) @ machine.dual_coef_[0]
    assert np.mean(np.abs(bumps) < abs(machine.intercept_[0])) > 0.5
    assert np.mean(np.sign(bumps) == neighbour.predict(queries)) > 0.98


def test_every_task():
    explanations = solve_lesson(
        LESSON,
        [without_the_constant, odd_features],
        [choosing("falls"), setting(sigma=20)],
        [through_the_menu],
        [typing("-1.78"), far_away],
        [choosing("rises"), a_small_network],
        [saturated, a_poor_perceptron],
        [what_is_kept, where_they_disagree],
        [as_local_as_can_be],
    )
    numbers = [
        ["from 6 to 3", "99.5%"],
        [],
        ["100% in training", "64.6%", "198 of the 200"],
        ["116 support", "83.5%", "81.4%"],
        ["99.2%", "rank 49"],
        ["−3.21", "0.554", "14 units"],
        ["{0.205}"],
        ["58 of the 60"],
        ["41 units", "needed 14"],
        [],
        ["96.7%", "75%"],
        ["keeps 14", "makes 73"],
        ["6 of the 500", "93.6%", "93.2%"],
        ["56.4%", "90.2%"],
    ]
    for explanation, expected in zip(explanations, numbers, strict=True):
        assert [one for one in expected if one not in explanation] == [], explanation


def test_every_given_unit_has_scikit_learns_share():
    task = lesson_names(LESSON)["network_tasks"][0]
    panel = sw.NetworkPanel(tasks=[replace(task, given={"n": [n]}) for n in task.given["n"]])
    machine = rivals(panel)[0]
    activations = np.exp(-2 * ((machine.support_vectors_ - [-0.5, 0.1]) ** 2).sum(axis=1))
    shares = dict(zip(machine.support_ + 1, machine.dual_coef_[0] * activations, strict=True))
    solve(panel, [typing(f"{shares[n]:.4f}") for n in task.given["n"]])


def test_the_lab():
    labs.check("decision_function", lambda lam, t, K, w0: K @ (lam * t) + w0)
    with pytest.raises(AssertionError):
        labs.check("decision_function", lesson_names(LESSON)["decision_function"])
