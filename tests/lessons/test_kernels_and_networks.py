"""The numbers that lesson 6 claims."""

from functools import partial

import numpy as np
import pytest
from driving import scene
from lesson_panels import lesson_panel, message, readouts, shown_controls, stops
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import svmwidgets as sw

opened = partial(lesson_panel, "06-kernels-and-networks")
FAR = {"query_x": -2, "query_y": -1.8}


def rank(panel):
    return int(scene(panel).plots["spectrum"].title.split()[-1])


@pytest.mark.parametrize(
    ("degree", "c", "features", "accuracy"),
    [(2, 1, 6, "99.5%"), (2, 0, 3, "99.5%"), (3, 0, 4, "67.5%")],
)
def test_polynomials_on_rings(degree, c, features, accuracy):
    panel = opened(0, degree=degree, c=c)
    assert (rank(panel), readouts(panel)["training accuracy"]) == (features, accuracy)


def test_scikit_learns_default_polynomial():
    assert (SVC().degree, SVC().coef0) == (3, 0)


@pytest.mark.parametrize(
    ("sigma", "support", "training", "held_out"),
    [(0.02, 198, "100%", "64.6%"), (0.5, 16, "99.5%", "96.6%"), (20, 116, "83.5%", "81.4%")],
)
def test_the_width(sigma, support, training, held_out):
    panel = opened(1, sigma=sigma)
    assert len(panel.result.support) == support
    assert readouts(panel)["training accuracy"] == training
    assert readouts(panel)["held-out accuracy"] == held_out


def test_the_menu_on_spirals():
    panel = opened(2)
    for kernel, features, held_out in [
        ("linear", 2, "65.8%"),
        ("polynomial", 10, "85.8%"),
        ("gaussian", None, "99.8%"),
        ("dirichlet", 49, "99.2%"),
    ]:
        panel.update(kernel=kernel)
        assert readouts(panel)["held-out accuracy"] == held_out
        assert features in (None, rank(panel))


def test_far_away_the_bias_decides():
    panel = opened(3, **FAR)
    (X, y), signals = panel.data, panel.result
    assert y[np.linalg.norm(X - signals.query, axis=1).argmin()] == -1
    assert round(signals.fit.bias, 3) == 0.205
    assert signals.output == pytest.approx(signals.fit.bias, abs=1e-3)
    assert all(opened(3).parameters[name].low <= value for name, value in FAR.items())


@pytest.mark.parametrize(("settings", "units"), [({}, 14), ({"C": 0.1}, 58), ({"size": 500}, 41)])
def test_the_size_of_the_network(settings, units):
    assert len(opened(4, **settings).result.units) == units


def test_the_perceptron():
    panel = opened(5, **FAR)
    assert np.mean(np.abs(panel.result.activations) > 0.9) > 0.5
    assert panel.result.activations.min() < 0
    for k0, accuracy in ((2, "96.7%"), (0, "75%")):
        panel.update(k0=k0)
        assert readouts(panel)["training accuracy"] == accuracy
        assert "even when centred" in message(panel)


def rivals(panel, sigma=0.5, k=5):
    """scikit-learn's two models for the panel's points."""
    machine = SVC(C=10, gamma=1 / (2 * sigma**2), tol=1e-8)
    return machine.fit(*panel.data), KNeighborsClassifier(k).fit(*panel.data)


def both_held_out(panel):
    return [round(panel.measures[f"{m}_held_out_accuracy"], 3) for m in ("gaussian", "neighbours")]


@pytest.mark.parametrize(("noise", "kept"), [(0.25, [21, 31, 73]), (0.1, [13, 12, 14])])
def test_what_the_rivals_keep(noise, kept):
    panel = opened(6)
    assert (panel.settings["size"], panel.settings["noise"]) == (100, 0.25)
    assert noise in stops(panel, "noise")
    for size, support in zip((100, 250, 500), kept, strict=True):
        assert size in stops(panel, "size")
        panel.update(size=size, noise=noise)
        assert panel.measures["gaussian_kept"] == len(rivals(panel)[0].support_) == support
        assert panel.measures["neighbours_kept"] == size


def test_where_the_rivals_disagree():
    panel = opened(6, size=500, disagreements=True)
    assert "disagreements" in shown_controls(panel)
    assert both_held_out(panel) == [0.936, 0.932]
    X, (machine, neighbours) = panel.data.X, rivals(panel)
    disputed = machine.predict(X) != neighbours.predict(X)
    assert (panel.result.disagreement == disputed).all()
    assert disputed.sum() == 6
    assert np.abs(machine.decision_function(X[disputed])).max() < 1
    far = [[-5, 5], [5, -5]]
    assert machine.decision_function(far) == pytest.approx(machine.intercept_[0])
    assert len(set(neighbours.predict(far))) == 2


def test_a_small_width_is_not_a_small_count():
    panel = opened(7, gaussian__sigma=0.02, neighbours__k=1)
    assert (stops(panel, "gaussian__sigma")[0], stops(panel, "neighbours__k")[0]) == (0.02, 1)
    for model in ("gaussian", "neighbours"):
        assert panel.measures[f"{model}_kept"] == 100
        assert panel.measures[f"{model}_training_accuracy"] == 1
    assert both_held_out(panel) == [0.564, 0.902]
    machine, neighbour = rivals(panel, 0.02, 1)
    queries, truth = sw.datasets.moons(500, noise=0.25, seed=7)
    scores = [model.score(queries, truth) for model in (machine, neighbour)]
    assert scores == pytest.approx(both_held_out(panel), abs=0.04)
    bumps = sw.Gaussian(0.02)(queries, machine.support_vectors_) @ machine.dual_coef_[0]
    assert np.mean(np.abs(bumps) < abs(machine.intercept_[0])) > 0.5
    assert np.mean(np.sign(bumps) == neighbour.predict(queries)) > 0.98
