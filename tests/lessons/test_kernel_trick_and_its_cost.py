"""The numbers that lesson 4 claims, at the lesson's own settings."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import svmwidgets as sw
from svmwidgets.studies.cost import CostStudy
from svmwidgets.studies.cost.timing import obstacle
from svmwidgets.studies.kernel_trick import KernelTrickStudy
from svmwidgets.studies.kernel_trick.expansions import Harmonics, Powers
from svmwidgets.studies.kernel_trick.routes import approach


def trick(kernel, **settings):
    return KernelTrickStudy().with_settings(kernel=kernel, **settings).compute()


def costs(inputs, size, degree):
    return CostStudy().with_settings(inputs=inputs, size=size, degree=degree).compute()


def test_the_geometric_series_settles_or_alternates():
    assert trick(sw.Geometric(3), x=1, y=0.5).closed_form == pytest.approx(1.875)
    assert round(trick(sw.Geometric(10), x=1, y=0.5).closed_form, 3) == 1.999
    assert trick(sw.Geometric(100), x=1, y=0.5).closed_form == pytest.approx(2)
    assert trick(sw.Geometric(10), x=1, y=-1).partial_sums.tolist() == [1, 0] * 5 + [1]


@pytest.mark.parametrize(("degree", "peak", "zero"), [(5, 5.5, 0.57), (10, 10.5, 0.30)])
def test_the_dirichlet_peaks(degree, peak, zero):
    for x in (0, math.tau, -math.tau):
        result = trick(sw.Dirichlet(degree), x=x, y=0)
        assert result.dot_product == pytest.approx(peak)
        assert len(result.features_x) == 2 * degree + 1
    gaps = np.linspace(0, 1, 10_001)
    assert round(gaps[(sw.Dirichlet(degree)(gaps, [0]) < 0).argmax()], 2) == zero


def test_starting_the_sum_at_zero_is_off_by_a_half():
    from_zero = np.cos(np.arange(6)).sum()
    assert from_zero - trick(sw.Dirichlet(5), x=1, y=0).closed_form == pytest.approx(0.5)


def test_the_plain_quotients():
    assert round(trick(sw.Dirichlet(5), plain_quotient=True).plain_quotient, 3) == 20.005
    assert trick(sw.Dirichlet(4), plain_quotient=True).plain_quotient == pytest.approx(4.5)
    near = approach(sw.Dirichlet(5), Harmonics(5))
    assert np.median(near.plain[(near.distances > 0) & (near.distances < 1e-8)]) > 1e-7
    assert near.careful.max() < 1e-12
    assert 1e-10 < np.nanmax(approach(sw.Geometric(5), Powers(5)).plain) < 1e-7


@pytest.mark.parametrize(("place", "enough", "largest"), [(1, 9, 4), (2, 26, 16)])
def test_the_order_that_the_gaussian_needs(place, enough, largest):
    result = trick(sw.Gaussian(0.5), x=place, y=place, order=30)
    assert result.closed_form == 1
    assert (result.partial_sums >= 0.99).argmax() == enough
    assert result.terms[largest] == pytest.approx(result.terms.max())


def test_what_a_short_gaussian_series_gives():
    assert round(trick(sw.Gaussian(0.5), x=1, y=1, order=4).dot_product, 2) == 0.63
    assert round(trick(sw.Gaussian(0.5), x=2, y=2, order=9).dot_product, 3) == 0.043


def test_the_six_quadratic_features():
    result, root = trick(sw.Polynomial(2), x=1.3), math.sqrt(2)
    a, b = result.x
    assert_allclose(result.features_x, [1, root * a, root * b, a * a, root * a * b, b * b])
    assert trick(sw.Polynomial(2), inputs=1, x=1, y=1).terms.tolist() == [1, 2, 1]
    assert trick(sw.Geometric(2), x=1, y=1).terms.tolist() == [1, 1, 1]


def test_a_hundred_inputs():
    low, high = costs(100, 100, 2), costs(100, 100, 4)
    assert (low.terms, high.terms) == (5151, 4_598_126)
    assert round(high.estimated_terms / 1e6, 1) == 4.2
    assert round(high.feature_bytes / 1e9, 2) == 3.68
    assert obstacle(high)
    assert not obstacle(low)
    assert (high.pairs, low.with_kernel, high.with_kernel) == (5050, 505_000, 505_000)


def test_two_inputs_and_many_points():
    few, many = costs(2, 100, 10), costs(2, 1000, 10)
    assert (few.terms, round(few.estimated_terms, 5)) == (66, 0.00028)
    assert (few.with_kernel, many.with_kernel) == (10_100, 1_001_000)
    assert many.with_features / few.with_features == pytest.approx(100, rel=0.01)
