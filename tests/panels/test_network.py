import numpy as np
import pytest
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets.kernels import BUILT_IN
from svmwidgets.render.wire import encode
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Delete, Drag, Press
from svmwidgets.studies.network.plots import MOST_ROWS
from svmwidgets.studies.network.study import NetworkStudy


def start(**settings):
    return Session.start(NetworkStudy, settings)


def bar_lengths(session, *labels):
    layers = session.scene.plots["shares"].layers
    chosen = [layer for layer in layers if getattr(layer, "label", "") in labels]
    return [bar[2, 0] for layer in chosen for bar in layer.lines]


def test_the_signals_agree_with_scikit_learn():
    session = start(query_x=0.3, query_y=-0.2)
    (X, y), signals = session.data, session.result
    model = SVC(C=10, gamma=2, tol=1e-9).fit(X, y)
    order = np.argsort(model.support_)
    assert signals.units.tolist() == model.support_[order].tolist()
    np.testing.assert_allclose(signals.weights, model.dual_coef_[0, order], atol=1e-4)
    squares = ((X[signals.units] - (0.3, -0.2)) ** 2).sum(axis=1)
    np.testing.assert_allclose(signals.activations, np.exp(-2 * squares))
    assert signals.output == pytest.approx(model.decision_function([[0.3, -0.2]])[0], abs=1e-4)


@pytest.mark.parametrize("data", ["moons", "band"])
@pytest.mark.parametrize(
    "kernel",
    [
        *BUILT_IN,
        "formula",
        sw.Gaussian(500),
        sw.Gaussian(0.05),
        sw.Linear() + 2 * sw.Laplacian(),
        sw.Custom(lambda X, Z: (X @ Z.T + 1) ** 2),
    ],
)
def test_the_bars_add_up_to_f(kernel, data):
    session = start(data=data, kernel=kernel)
    signals = session.result
    assert signals.shares.sum() + signals.fit.bias == pytest.approx(signals.output, abs=1e-8)
    parts = bar_lengths(session, "for ●", "for ▲")
    assert len(parts) <= MOST_ROWS + 1
    assert sum(parts) == pytest.approx(signals.output, abs=1e-8)
    assert bar_lengths(session, "sum") == [signals.output]
    assert encode(session.scene).parts


def test_the_diagram_is_named_after_the_kernel():
    titles = [start(kernel=k).scene.plots["network"].title for k in ("gaussian", "sigmoid", "sinc")]
    assert titles == ["RBF network", "Two-layer perceptron", "Kernel network"]


def test_moving_the_query_neither_refits_nor_moves_the_axes():
    session = start()
    fit, axis = session.result.fit, session.scene.plots["shares"].x
    session.handle([Drag("surface", "query", 0, x=1.0, y=-0.5)])
    assert session.result.query.tolist() == [1, -0.5]
    session.handle([Press("surface", x=-2.0, y=1.5)])
    assert session.result.query.tolist() == [-2, 1.5]
    assert session.result.fit is fit
    assert session.scene.plots["shares"].x == axis


def test_other_tools_leave_the_query_alone():
    session = start(tool="add0", query_x=0, query_y=0)
    session.handle([Press("surface", x=1, y=1), Delete("surface", "query", 0)])
    assert len(session.data) == 61
    assert session.result.query.tolist() == [0, 0]


def test_the_query_is_in_the_users_units_and_restarts_with_other_data():
    X, y = sw.datasets.moons(40)
    session = start(data=(X * (1, 1000) + 50, y), query_x=50.5, query_y=300)
    own = session.data.X
    np.testing.assert_allclose(session.result.query, ((50.5, 300) - own.mean(0)) / own.std(0))
    session.update(data="moons")
    assert np.abs(session.result.query).max() < 1
    session.update(query_x=1.5)
    session.update(size=80)
    assert session.result.query[0] == 1.5


def test_a_selected_unit_is_never_pooled():
    session = start(sigma=0.1)
    weakest = int(session.result.units[np.abs(session.result.shares).argmin()])
    session.handle([Press("network", "point", weakest)])
    assert str(weakest + 1) in dict(session.scene.plots["shares"].y.ticks).values()
    assert f"unit of point {weakest + 1} " in session.scene.caption.message


def test_a_point_that_is_no_support_vector_has_no_unit():
    idle = int(np.flatnonzero(start().result.fit.coef == 0)[0])
    assert "no unit" in start(selected=idle).scene.caption.message


def test_refusals():
    session = start(data=(np.eye(3), ["a", "b", "c"]))
    assert "two classes" in session.error
    assert list(session.scene.plots) == ["surface"]
    with pytest.raises(ValueError, match="finite"):
        start(query_x=np.nan)
