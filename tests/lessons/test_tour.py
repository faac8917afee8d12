import numpy as np
import pytest
from lesson_panels import readouts, run_lesson


@pytest.fixture
def panel():
    return run_lesson("00-tour")[0][0]


def test_a_narrow_kernel_memorises(panel):
    panel.update(sigma=panel.parameters["sigma"].low)
    assert (panel.result.kernel.sigma, len(panel.result.support)) == (0.02, 198)
    assert readouts(panel)["training accuracy"] == "100%"
    assert float(readouts(panel)["held-out accuracy"].rstrip("%")) < 70


def test_only_support_vectors_move_the_boundary(panel):
    fit, (X, y) = panel.result, panel.data
    for row, moves in ((np.argmax(y * fit.values), False), (fit.free[0], True)):
        moved = X.copy()
        moved[row] += 0.02
        panel.update(data=(moved, y), kernel=fit.kernel)
        assert (abs(panel.result.objective - fit.objective) > 1e-6) == moves


def test_settings_that_cannot_work(panel):
    panel.update(kernel="linear", hard_margin=True)
    assert "not separable" in panel.error
    panel.update(kernel="sigmoid", hard_margin=False)
    assert readouts(panel)["margin 1/‖w‖"] == "undefined"
