import itertools

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from svmwidgets.scene import Text
from svmwidgets.scene.space import Projection

BOX = ((0.0, 1.0), (-2.0, 2.0), (5.0, 7.0))
CORNERS = np.array(list(itertools.product(*BOX)))
VIEWS = list(itertools.product(range(0, 360, 45), (-90, -30, 0, 20, 90)))


def test_the_front_view_has_the_second_axis_to_the_right_and_the_third_up():
    centre, *moved = Projection(BOX, 0, 0).project(np.vstack([np.zeros(3), np.eye(3)]))
    assert np.sign(np.round(moved - centre, 12)).tolist() == [[0, 0], [1, 0], [0, 1]]


@pytest.mark.parametrize("true_shape", [False, True])
def test_the_box_and_its_labels_stay_in_view(true_shape):
    for view in VIEWS:
        camera = Projection(BOX, *view, true_shape)
        assert np.abs(camera.project(CORNERS)).max() < 1
        for layer in camera.plot("", "abc", [], "").layers:
            assert not isinstance(layer, Text) or np.abs(layer.xy).max(initial=0) <= 1


def test_true_shape_is_a_rotation_and_one_scale():
    camera = Projection(BOX, 40, 25, true_shape=True)
    matrix = camera.project(np.eye(3)) - camera.project(np.zeros(3))
    products = matrix.T @ matrix
    np.testing.assert_allclose(products / products[0, 0], np.eye(2), atol=1e-12)


def test_a_plane_is_cut_to_a_convex_outline():
    outline = Projection(((0, 1),) * 3, 0, 0).plane(np.ones(3), -1.5)
    np.testing.assert_allclose(outline.sum(axis=1), 1.5)
    sides = np.linalg.norm(np.diff(outline, axis=0), axis=1)
    np.testing.assert_allclose(sides, [0.5**0.5] * 6)  # the cube's regular hexagon
    assert pdist(outline[:-1]).min() > 0.7


@pytest.mark.parametrize(("normal", "offset"), [((1, 0, 0), 9), ((0, 0, 0), 1), ((0, 0, 0), 0)])
def test_a_plane_that_misses_the_box_has_no_outline(normal, offset):
    assert not len(Projection(BOX, 0, 0).plane(np.array(normal), offset))


@pytest.mark.parametrize("sign", [1, -1])
def test_the_upper_side_is_in_front_only_from_above(sign):
    points, level = np.array([[0.5, 0, 6.5], [0.5, 0, 5.5]]), (sign * np.eye(3)[2], -sign * 6)
    assert Projection(BOX, 30, 20).in_front(points, *level).tolist() == [True, False]
    assert Projection(BOX, 30, -20).in_front(points, *level).tolist() == [False, True]
