import math

import numpy as np
import pytest
from driving import scene
from lesson_panels import message, readouts, run_lesson, sigmoid_cells

import svmwidgets as sw


@pytest.fixture(scope="module")
def lesson():
    panels, names = run_lesson("05-gram-matrices-and-mercer")
    yield dict(zip(("width", "linear", "features", "map", "dual"), panels, strict=True)) | names
    for panel in panels:
        panel.close()


def test_the_width_runs_from_the_identity_to_all_ones(lesson):
    panel = lesson["width"]
    assert readouts(panel)["mean, same class"] == "0.675"
    assert readouts(panel)["mean, different classes"] == "0.179"
    assert (panel.parameters["sigma"].low, panel.parameters["sigma"].high) == (0.02, 20)
    panel.update(sigma=0.02)
    np.testing.assert_allclose(panel.result.gram, np.eye(8), atol=1e-30)
    panel.update(sigma=20)
    assert readouts(panel)["off the diagonal"] == "0.988 to 1"


def test_a_constant_changes_no_multiplier():
    X, y = sw.datasets.moons(30)
    plain, raised = (sw.fit_svc(X, y, sw.Formula(f"exp(-sqdist) + {c}")) for c in (0, 5))
    np.testing.assert_allclose(plain.coef, raised.coef, atol=1e-6)


def test_a_point_is_not_most_like_itself_under_the_linear_kernel(lesson):
    row = lesson["linear"].result.gram[0]
    assert row[[0, 2]].round(2).tolist() == [1.02, 1.62]
    assert row.argmax() == 2
    assert row.min() < 0


def test_ranks_and_how_many_features_are_enough(lesson):
    panel = lesson["features"]
    for degree, rank in ((2, 6), (3, 10)):
        panel.update(degree=degree, rank=rank)
        assert panel.result.rank == rank == math.comb(degree + 2, 2)
        assert readouts(panel)["error ‖K − Kₘ‖ / ‖K‖"] == "0"
    for sigma, enough in ((1, 8), (0.1, 29)):
        errors = []
        for rank in (enough - 1, enough):
            panel.update(kernel="gaussian", sigma=sigma, rank=rank)
            errors.append(float(readouts(panel)["error ‖K − Kₘ‖ / ‖K‖"]))
        assert errors[0] > 0.01 > errors[1]
        assert readouts(panel)["positive eigenvalues"] == "30"


def test_rounding_gives_the_gaussian_dozens_of_negative_eigenvalues(lesson):
    report = lesson["report"]
    assert (report.eigenvalues < 0).sum() >= 24
    assert report.eigenvalues[-1] > -report.band


@pytest.mark.parametrize(("size", "psd"), [(30, 0), (2, 164), (3, 104), (4, 0)])
def test_the_green_cells_vanish_as_points_are_added(lesson, size, psd):
    lesson["map"].update(size=size)
    cells, green, conditional = sigmoid_cells(lesson["map"])
    assert (cells, green) == (357, psd)
    if size == 30:
        assert conditional == 67


@pytest.mark.parametrize(("k", "k0"), [(0.001, -4), (1, 0), (10, -4), (0.1, 4)])
def test_two_points_refute_any_sigmoid(k, k0):
    assert not sw.check_mercer(sw.Sigmoid(k, k0), [0.01, 1e9]).psd


def test_what_the_classifier_loses(lesson):
    panel = lesson["dual"]
    assert readouts(panel)["‖w‖²"] == "−292"
    assert readouts(panel)["training accuracy"] == "66.7%"
    assert "reaches 246.2;" in scene(panel).plots["dual"].summary
    panel.update(k=5, k0=0)
    assert "228.9 or at 208.2" in message(panel)
    panel.update(k=0.1, k0=3)
    assert readouts(panel)["this sample"] == "conditionally PSD"
    assert readouts(panel)["margin 1/‖w‖"] == "0.127"
    assert "reaches 269.1;" in scene(panel).plots["dual"].summary
    panel.update(k=0.4, k0=1, C=1000)
    assert readouts(panel)["this sample"] == "indefinite"
    assert readouts(panel)["training accuracy"] == "100%"
