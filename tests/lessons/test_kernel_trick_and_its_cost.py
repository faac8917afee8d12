"""The numbers that lesson 4 claims, at the lesson's own settings."""

import math
from functools import partial

import numpy as np
import pytest
from lesson_panels import can_be_timed, errors_near_the_singularity, lesson_panel
from numpy.testing import assert_allclose

import svmwidgets as sw

opened = partial(lesson_panel, "04-kernel-trick-and-its-cost")
GEOMETRIC, DIRICHLET, GAUSSIAN, POLYNOMIAL, COST = range(5)


def result_of(place, **changes):
    return opened(place, **changes).result


def test_the_geometric_series_settles_or_alternates():
    assert result_of(GEOMETRIC).closed_form == pytest.approx(1.875)
    assert round(result_of(GEOMETRIC, degree=10).closed_form, 3) == 1.999
    assert result_of(GEOMETRIC, degree=100).closed_form == pytest.approx(2)
    assert result_of(GEOMETRIC, degree=10, y=-1).partial_sums.tolist() == [1, 0] * 5 + [1]


@pytest.mark.parametrize(("degree", "peak", "zero"), [(5, 5.5, 0.57), (10, 10.5, 0.30)])
def test_the_dirichlet_peaks(degree, peak, zero):
    for x in (0, math.tau, -math.tau):
        result = result_of(DIRICHLET, degree=degree, x=x)
        assert result.dot_product == pytest.approx(peak)
        assert len(result.features_x) == 2 * degree + 1
    gaps = np.linspace(0, 1, 10_001)
    assert round(gaps[(sw.Dirichlet(degree)(gaps, [0]) < 0).argmax()], 2) == zero


def test_starting_the_sum_at_zero_is_off_by_a_half():
    from_zero = np.cos(np.arange(6)).sum()
    assert from_zero - result_of(DIRICHLET, x=1).closed_form == pytest.approx(0.5)


def test_the_plain_quotients():
    assert round(result_of(DIRICHLET, plain_quotient=True).plain_quotient, 3) == 20.005
    assert result_of(DIRICHLET, degree=4, plain_quotient=True).plain_quotient == pytest.approx(4.5)
    near = errors_near_the_singularity(opened(DIRICHLET))
    assert np.median(near.plain[(near.distances > 0) & (near.distances < 1e-8)]) > 1e-7
    assert near.careful.max() < 1e-12
    near = errors_near_the_singularity(opened(GEOMETRIC, degree=5))
    assert 1e-10 < np.nanmax(near.plain) < 1e-7


@pytest.mark.parametrize(("place", "enough", "largest"), [(1, 9, 4), (2, 26, 16)])
def test_the_order_that_the_gaussian_needs(place, enough, largest):
    result = result_of(GAUSSIAN, x=place, y=place, order=30)
    assert result.closed_form == 1
    assert (result.partial_sums >= 0.99).argmax() == enough
    assert result.terms[largest] == pytest.approx(result.terms.max())


def test_what_a_short_gaussian_series_gives():
    assert round(result_of(GAUSSIAN).dot_product, 2) == 0.63
    assert round(result_of(GAUSSIAN, x=2, y=2, order=9).dot_product, 3) == 0.043


def test_the_six_quadratic_features():
    result, root = result_of(POLYNOMIAL, x=1.3), math.sqrt(2)
    a, b = result.x
    assert_allclose(result.features_x, [1, root * a, root * b, a * a, root * a * b, b * b])
    assert result_of(POLYNOMIAL, inputs=1, x=1, y=1).terms.tolist() == [1, 2, 1]
    assert result_of(GEOMETRIC, degree=2, y=1).terms.tolist() == [1, 1, 1]


def test_a_hundred_inputs():
    panels = opened(COST), opened(COST, degree=4)
    low, high = (panel.result for panel in panels)
    assert (low.terms, high.terms) == (5151, 4_598_126)
    assert round(high.estimated_terms / 1e6, 1) == 4.2
    assert round(high.feature_bytes / 1e9, 2) == 3.68
    assert [can_be_timed(panel) for panel in panels] == [True, False]
    assert (high.pairs, low.with_kernel, high.with_kernel) == (5050, 505_000, 505_000)


def test_two_inputs_and_many_points():
    few, many = (
        result_of(COST, inputs=2, degree=10),
        result_of(COST, inputs=2, degree=10, size=1000),
    )
    assert (few.terms, round(few.estimated_terms, 5)) == (66, 0.00028)
    assert (few.with_kernel, many.with_kernel) == (10_100, 1_001_000)
    assert many.with_features / few.with_features == pytest.approx(100, rel=0.01)
