"""What is exactly zero on paper is zero in the Gram, Mercer, kernel trick and cost panels."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest
from driving import scene
from numpy.testing import assert_allclose
from reading import TINY, readouts, words

import svmwidgets as sw
from svmwidgets.studies.base.events import Click

TURNS = np.arange(8) * math.pi / 4 + 0.3
RING = np.column_stack([np.cos(TURNS), np.sin(TURNS)]), np.arange(8) % 2


def layer(panel, plot, label):
    layers = scene(panel).plots[plot].layers
    return next(item for item in layers if getattr(item, "label", None) == label)


@pytest.mark.parametrize("matrix", ["gram", "signed", "centred"])
def test_right_angles_and_balanced_classes_give_zero(matrix):
    panel = sw.GramPanel(RING, kernel=sw.Linear(), matrix=matrix)
    assert (panel.result.matrix == 0).sum() == 16  # each point has two at a right angle
    assert readouts(panel)["mean, different classes"] == "0"
    assert not TINY.search(words(panel))


def test_a_centred_constant_is_blank():
    panel = sw.GramPanel(kernel=sw.Formula("sin(dot)^2 + cos(dot)^2"), matrix="centred")
    assert not scene(panel).plots["matrix"].layers[0].values.any()
    assert "nothing beyond rounding" in scene(panel).caption.message


def test_small_entries_that_are_real_are_kept():
    tail = sw.GramPanel(([0, 1], [0, 1]), kernel=sw.Gaussian(0.1)).result.matrix
    assert tail[0, 1] == pytest.approx(math.exp(-50), rel=1e-12, abs=0)
    uneven = sw.GramPanel(([0, 10], [0, 1]), kernel=sw.Polynomial(10), standardise=False)
    assert uneven.result.matrix[0].tolist() == [1, 1]


def test_eigenvalues_in_the_band_lie_at_zero_and_the_rank_is_called_numerical():
    panel = sw.MercerPanel(kernel=sw.Polynomial(2))  # 6 monomials, on 30 points
    zeros = scene(panel).plots["spectrum"].layers[-2]
    assert zeros.xy[:, 1].tolist() == zeros.link.values["μ"].tolist() == [0] * 24
    assert "numerical rank 6 of 30" in scene(panel).plots["spectrum"].title
    assert "numerical rank 6" in repr(panel.result)
    panel.update(view="features")
    assert readouts(panel)["positive eigenvalues"] == "6 above rounding"


def test_a_witness_does_not_count_the_points_that_it_leaves_out():
    """By symmetry the lowest eigenvector of |x − y| on three even points is (1, 0, −1)/√2."""
    panel = sw.MercerPanel(([0.1, 0.4, 0.7], [0, 1, 0]), kernel=sw.Formula("dist"))
    assert "positive on 1 point and negative on 1." in scene(panel).plots["surface"].summary


@pytest.mark.parametrize(
    "settings",
    [
        {"kernel": sw.Dirichlet(5), "x": 2 * math.pi / 11, "y": 0},
        {"kernel": sw.Sinc(2), "x": math.pi / 2, "y": 0, "nodes": 30},
        {"kernel": sw.Polynomial(3, 0.3), "x": -1, "y": 0.7},
        {"kernel": sw.Formula("cos(dist)"), "x": math.pi / 2, "y": 0},
    ],
)
def test_a_zero_of_the_kernel_reads_as_zero_by_every_route(settings):
    panel = sw.KernelTrickPanel(**settings)
    assert set(readouts(panel).values()) <= {"0, to rounding", "0"}
    assert "partial_sums" not in scene(panel).plots or not TINY.search(words(panel))


def test_the_sine_of_a_whole_turn_is_zero():
    table = scene(sw.KernelTrickPanel(plain_quotient=True, view="features")).plots["features"]
    assert {row[1] for row in table.rows if row[0].startswith("sin")} == {"0"}


def test_every_printed_digit_of_a_sum_that_cancels_is_right():
    panel = sw.KernelTrickPanel(kernel=sw.Polynomial(10), inputs=1, x=-1.25, y=0.625)
    exact = (1 - Fraction(5, 4) * Fraction(5, 8)) ** 10
    for shown in list(readouts(panel).values())[:3]:
        mantissa = shown.removesuffix("×10⁻⁷")
        assert mantissa == f"{float(exact * 10**7):.{len(mantissa) - 2}f}"


@pytest.mark.parametrize("y", [0.5, -1])
def test_partial_sums_have_a_range_of_their_own(y):
    panel = sw.KernelTrickPanel(kernel=sw.Geometric(10), x=1, y=y)
    totals = layer(panel, "partial_sums", "sum").lines[0][:, 1]
    axis = scene(panel).plots["partial_sums"].y
    assert_allclose(totals, (1 - y ** np.arange(1, 12)) / (1 - y))
    assert axis.low < totals.min() < totals.max() < axis.high
    assert np.ptp(totals) > 0.4 * (axis.high - axis.low)


def test_the_two_routes_to_a_matrix_differ_by_no_result():
    panel = sw.CostPanel(inputs=6, size=20)
    panel._session.handle([Click("measure")])
    assert readouts(panel)["relative gap between the two K"] == "0, to rounding"


def test_a_refused_timing_accounts_for_the_memory_on_show():
    panel = sw.CostPanel(degree=4)
    panel._session.handle([Click("measure")])
    said = scene(panel).caption.message
    features = f"{8 * 100 * math.comb(104, 4) / 1e9:.3} GB"
    assert readouts(panel)["memory for the features"] == features
    assert f"4.11 GB of memory ({features} for the features and 436 MB of working" in said


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (sw.GramPanel, {"data": ([1.0], [1])}),
        (sw.MercerPanel, {"data": ([1.0], [1]), "kernel": sw.Formula("-1")}),
        (sw.MercerPanel, {"data": ([1.0], [1]), "kernel": sw.Formula("0"), "view": "features"}),
        (sw.KernelTrickPanel, {"kernel": sw.Gaussian(), "order": 0, "x": 0, "view": "features"}),
    ],
)
def test_counts_of_none_and_one_are_english(kind, settings):
    wrong = r"\b1 (points|features|starts|terms)|1 feature already give |The 1 f|of 0 features"
    assert not re.search(wrong, words(kind(**settings)))


@pytest.mark.parametrize("control", ["order", "sigma"])
def test_a_remedy_needs_its_control(control):
    panel = sw.KernelTrickPanel(kernel=sw.Gaussian(0.5), controls=[control])
    assert ("Raise the order" in scene(panel).caption.message) == (control == "order")
