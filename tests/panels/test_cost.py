"""CostPanel: its counts against enumeration, its features, and the life of a timing."""

import math
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.preprocessing import PolynomialFeatures

from svmwidgets.parameters import declarations
from svmwidgets.render.wire import encode
from svmwidgets.session.clock import FrameClock
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Click, Press
from svmwidgets.studies.cost import timing
from svmwidgets.studies.cost.study import CostStudy
from svmwidgets.studies.monomials import monomial_count, monomial_features

SMALL = {"inputs": 6, "size": 20, "degree": 3}


def opened(**settings):
    return Session.start(CostStudy, settings)


def timed(**settings):
    session = opened(**settings)
    session.handle([Click("measure")])
    return session


@pytest.mark.parametrize(("inputs", "degree"), [(1, 1), (1, 9), (2, 2), (7, 1), (4, 6), (30, 3)])
def test_features_are_scikit_learns_monomials_with_the_kernels_weights(inputs, degree):
    X = np.random.default_rng(0).uniform(0.2, 1, (5, inputs))
    monomials = PolynomialFeatures(degree).fit(X)
    weights = [
        math.factorial(degree) / math.prod(map(math.factorial, [*powers, degree - sum(powers)]))
        for powers in monomials.powers_.tolist()
    ]
    assert_allclose(monomial_features(X, degree), monomials.transform(X) * np.sqrt(weights))
    assert opened(inputs=inputs, degree=degree).result.terms == monomials.n_output_features_
    for c in (0, 0.3):
        features = monomial_features(X, degree, c)
        assert features.shape == (5, monomial_count(inputs, degree, c))
        assert_allclose(features @ features.T, polynomial_kernel(X, None, degree, 1, c), rtol=1e-12)


def test_costs_count_one_triangle():
    result, pairs = opened(**SMALL).result, len(np.triu_indices(20)[0])
    assert (result.with_features, result.with_kernel) == (pairs * 84, pairs * 6)
    assert result.feature_bytes == monomial_features(np.ones((20, 6)), 3).nbytes


def test_it_opens_on_the_table_for_a_hundred_inputs():
    table = opened().scene.plots["table"]
    assert table.rows[1:4] == [
        ("2", "5,151", "2,576 P²", "2,500 P²", "50 P²"),
        ("3", "176,851", "88,426 P²", "83,333 P²", "50 P²"),
        ("4", "4,598,126", "2,299,063 P²", "2,083,333 P²", "50 P²"),
    ]
    assert table.marked == [2]
    assert timing.obstacle(opened().result) is None


def test_the_curves_stay_inside_axes_that_hold_still():
    axes = set()
    for settings in ({"inputs": 1, "size": 10}, {}, {"inputs": 1000, "size": 2000, "degree": 10}):
        plot = opened(**settings).scene.plots["growth"]
        curve = next(layer for layer in plot.layers if getattr(layer, "label", "") == "features")
        assert plot.y.low < curve.xy[:, 1].min() < curve.xy[:, 1].max() < plot.y.high
        axes.add((plot.x, plot.y))
    assert len(axes) == 1


@pytest.mark.parametrize("settings", [(1, 1, 1), (1, 1, 30), (10**6, 10**9, 30)])
def test_the_extremes_are_counted_exactly_and_drawn(settings):
    inputs, size, degree = settings
    session = opened(inputs=inputs, size=size, degree=degree)
    assert session.result.terms * math.factorial(degree) == math.perm(inputs + degree, degree)
    assert encode(session.scene).parts


def test_the_button_times_both_routes_to_one_matrix(monkeypatch):
    monkeypatch.setattr(timing, "_MULTIPLICATIONS_PER_BLOCK", 210 * 30)
    session, shares = opened(**SMALL), []
    session.clock.listener = lambda share, _: shares.append(share)
    assert session.result.timing is None
    session.handle([Click("measure")])
    assert session.result.timing.gap < 1e-13
    assert "took" in session.scene.caption.message
    assert len(shares) == 5
    assert shares == sorted(shares)


@pytest.mark.parametrize("change", [{"inputs": 7}, {"size": 21}, {"degree": 2}])
def test_a_time_is_never_shown_for_other_settings(change):
    session = timed(**SMALL)
    session.update(**change)
    expected = opened(**SMALL | change)
    assert session.result.timing is None
    assert encode(session.scene).root == encode(expected.scene).root


def test_a_time_is_no_part_of_the_state():
    session = timed(**SMALL)
    assert session.study == opened(**SMALL).study
    assert list(declarations(session.study)) == ["notation", "inputs", "size", "degree"]
    with pytest.raises(TypeError, match="not a setting"):
        session.update(timing=None)
    session.handle([Click("reset")])
    assert session.result.timing is None


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"degree": 4}, "GB of memory"),
        ({"inputs": 1, "degree": 1, "size": 10**5}, "GB of memory"),
        ({"inputs": 150, "degree": 2, "size": 2000}, "multiplications"),
    ],
)
def test_sizes_that_would_not_fit_are_declined(settings, words):
    session = timed(**settings)
    assert words in session.error
    assert session.result.timing is None
    assert "Too large" in session.scene.plots["timing"].summary


def test_a_machine_that_is_too_slow_or_too_small_gets_an_explanation(monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(timing, "PATIENCE_SECONDS", -1)
    assert "not finished" in timed(**SMALL).error
    monkeypatch.setattr(timing, "monomial_features", exhausted)
    assert "could not spare" in timed(**SMALL).error


@pytest.mark.parametrize("settings", [(40, 60, 3), (5, 30, 14), (3, 700, 2), (60, 1, 3)])
def test_a_timing_takes_no_more_memory_than_it_declares(settings):
    costs = opened(**dict(zip(SMALL, settings, strict=True))).result
    tracemalloc.start()
    try:
        timing.measure(costs, FrameClock())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1.1 * timing.bytes_needed(costs)


def test_pressing_a_row_or_a_point_chooses_its_degree():
    session = opened()
    session.handle([Press("table", "degree", 6)])
    session.handle([Press("growth"), Press("table", "degree", 99)])
    assert (session.study.degree, session.error) == (7, None)


@pytest.mark.parametrize("settings", [{"inputs": 0}, {"size": 2.5}, {"degree": 31}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        opened(**settings)


def test_until_it_is_timed_the_bars_are_reckoned_from_the_counts_and_say_so():
    plot = opened().scene.plots["timing"]
    tops = [layer.lines[0][:, 1].max() for layer in plot.layers if getattr(layer, "lines", ())]
    assert np.power(10, tops) == pytest.approx([5050 * 176_851e-9, 5050 * 100e-9])
    assert (plot.title, plot.layers[-1].strings) == ("Estimated time", ["893 ms", "505 µs"])
    assert "20.6 days" in opened(degree=8).scene.plots["timing"].summary
