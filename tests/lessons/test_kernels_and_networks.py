"""The numbers that lesson 6 claims."""

import numpy as np
import pytest
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets.session.session import Session
from svmwidgets.studies.classifier import ClassifierStudy
from svmwidgets.studies.network import NetworkStudy

FAR = {"query_x": -2, "query_y": -1.8}


def classifier(**settings):
    return Session.start(ClassifierStudy, settings)


def network(**settings):
    return Session.start(NetworkStudy, settings)


def readout(session, name):
    return dict(session.scene.caption.readouts)[name]


def rank(session):
    return int(session.scene.plots["spectrum"].title.split()[-1])


@pytest.mark.parametrize(
    ("degree", "c", "features", "accuracy"),
    [(2, 1, 6, "99.5%"), (2, 0, 3, "99.5%"), (3, 0, 4, "67.5%")],
)
def test_polynomials_on_rings(degree, c, features, accuracy):
    session = classifier(data="circles", kernel=sw.Polynomial(degree, c))
    assert (rank(session), readout(session, "training accuracy")) == (features, accuracy)


def test_scikit_learns_default_polynomial():
    assert (SVC().degree, SVC().coef0) == (3, 0)


@pytest.mark.parametrize(
    ("sigma", "support", "training", "held_out"),
    [(0.02, 198, "100%", "64.6%"), (0.5, 16, "99.5%", "96.6%"), (20, 116, "83.5%", "81.4%")],
)
def test_the_width(sigma, support, training, held_out):
    session = classifier(sigma=sigma)
    assert len(session.result.support) == support
    assert readout(session, "training accuracy") == training
    assert readout(session, "held-out accuracy") == held_out


def test_the_menu_on_spirals():
    session = classifier(data="spirals")
    for kernel, features, held_out in [
        ("linear", 2, "65.8%"),
        ("polynomial", 10, "85.8%"),
        ("gaussian", None, "99.8%"),
        ("dirichlet", 49, "99.2%"),
    ]:
        session.update(kernel=kernel)
        assert readout(session, "held-out accuracy") == held_out
        assert features in (None, rank(session))


def test_far_away_the_bias_decides():
    session = network(**FAR)
    (X, y), signals = session.study.data, session.result
    assert y[np.linalg.norm(X - signals.query, axis=1).argmin()] == -1
    assert round(signals.fit.bias, 3) == 0.205
    assert signals.output == pytest.approx(signals.fit.bias, abs=1e-3)
    assert all(network().study.parameter(name).low <= value for name, value in FAR.items())


@pytest.mark.parametrize(("settings", "units"), [({}, 14), ({"C": 0.1}, 58), ({"size": 500}, 41)])
def test_the_size_of_the_network(settings, units):
    assert len(network(**settings).result.units) == units


def test_the_perceptron():
    session = network(kernel=sw.Sigmoid(k=1, k0=2), **FAR)
    assert np.mean(np.abs(session.result.activations) > 0.9) > 0.5
    assert session.result.activations.min() < 0
    for k0, accuracy in ((2, "96.7%"), (0, "75%")):
        session.update(k0=k0)
        assert readout(session, "training accuracy") == accuracy
        assert "even when centred" in session.scene.caption.message
