import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import KernelCenterer

import svmwidgets as sw
from svmwidgets.scene import Image, Path
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Delete, Drag, Press
from svmwidgets.studies.gram.study import GramStudy


def gram(**settings):
    return Session.start(GramStudy, settings)


def drawn(session, plot, kind):
    return [layer for layer in session.scene.plots[plot].layers if isinstance(layer, kind)]


@pytest.mark.parametrize("matrix", ["gram", "signed", "centred"])
def test_each_matrix_and_its_drawn_cells_match_scikit_learn(matrix):
    session = gram(matrix=matrix, size=25, sigma=0.7)
    X, t = session.data
    K = rbf_kernel(X, gamma=0.5 / 0.7**2)
    centred = KernelCenterer().fit_transform(K)
    expected = {"gram": K, "signed": np.outer(t, t) * K, "centred": centred}[matrix]
    np.testing.assert_allclose(session.result.matrix, expected, atol=1e-13)
    (image,) = drawn(session, "matrix", Image)
    rows = image.cells.rows
    np.testing.assert_allclose(image.values, expected[np.ix_(rows, rows)], atol=1e-13)
    assert (np.diff(t[rows]) >= 0).all()


def test_the_limits_of_the_width_are_named_only_when_they_are_reached():
    assert "identity" in gram(sigma=0.02).scene.caption.message
    assert "all ones" in gram(sigma=20).scene.caption.message
    twins = gram(data=([0.0, 0.0, 1.0], [0, 1, 1]), sigma=0.02)
    assert "largest for point 2 (1)" in twins.scene.caption.message


@pytest.mark.parametrize("data", ["moons", "band", (np.eye(6), [0, 1] * 3)])
def test_a_radial_profile_is_one_curve(data):
    session = gram(data=data, kernel=sw.Laplacian(0.8))
    distances, values = drawn(session, "profile", Path)[-1].lines[0].T
    np.testing.assert_allclose(values, np.exp(-distances / 0.8), atol=1e-12)


def test_a_linear_profile_is_the_fan_that_cauchy_schwarz_allows():
    session = gram(kernel="linear", selected=3)
    norm = np.linalg.norm(session.data.X[3])
    distances, values = drawn(session, "profile", Path)[-1].lines[0].T
    np.testing.assert_allclose(np.abs(values - norm**2), distances * norm, rtol=2e-3, atol=1e-12)
    assert "direction matters" in session.scene.plots["profile"].title


def test_dragging_a_point_changes_only_its_row_and_column_and_moves_the_shading():
    session = gram()
    before = session.result.gram
    session.handle([Drag("surface", "point", 4, x=0.5, y=1.0)])
    own = np.arange(8) == 4
    np.testing.assert_array_equal(session.result.gram != before, own[:, None] ^ own)
    (image,) = drawn(session, "surface", Image)
    row, column = np.unravel_index(image.values.argmax(), image.values.shape)
    peak = np.linspace(*image.x, 150)[column], np.linspace(*image.y, 150)[row]
    assert peak == pytest.approx((0.5, 1.0), abs=0.04)


def test_a_press_chooses_the_centre_and_a_miss_keeps_it():
    session = gram()
    session.handle([Press("matrix", "point", 5)])
    session.handle([Press("surface"), Press("profile", "point", 99)])
    assert session.scene.plots["surface"].title == "Similarity to point 6"


def test_deleting_every_point_leaves_a_plot_to_add_to():
    session = gram(size=2, tool="add1")
    session.handle([Delete("surface", "point", 0)] * 2)
    assert "no points" in session.error
    assert session.scene.plots["surface"].pointer == "edit"
    session.handle([Press("surface", x=0.1, y=0.2)])
    assert session.result.gram.tolist() == [[1]]


def test_signs_need_two_classes():
    session = gram(data=(np.arange(6.0), list("abcabc")), matrix="signed")
    assert "two classes" in session.error
    session.update(matrix="centred")
    assert session.error is None


def test_a_large_set_is_sampled_and_keeps_the_chosen_point():
    session = gram(size=3000, selected=1234)
    rows = session.result.rows
    assert 1234 in rows
    assert f"sample of {len(rows)} from 3,000" in session.scene.plots["matrix"].title
    np.testing.assert_allclose(session.result.gram, rbf_kernel(session.data.X[rows], gamma=0.5))


def test_a_formula_that_is_finite_only_on_the_points_still_gets_its_matrix():
    session = gram(formula="sqrt(10 - sqdist)")
    assert session.error is None
    assert "undefined" in session.scene.plots["surface"].title
