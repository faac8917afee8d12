"""The numbers that lesson 6 claims."""

from functools import partial

import numpy as np
import pytest
from driving import scene
from lesson_panels import lesson_panel, message, readouts
from sklearn.svm import SVC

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
