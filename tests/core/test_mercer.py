import mpmath
import numpy as np
import pytest

import svmwidgets as sw
from svmwidgets.mercer import MAX_SPECTRUM_ROWS

EPS = np.finfo(float).eps
MOONS = sw.datasets.moons(40).X
PROVEN = [
    sw.Linear(),
    sw.Polynomial(5),
    sw.Gaussian(0.02),
    sw.Gaussian(20),
    sw.Laplacian(),
    sw.Geometric(6),
    sw.Dirichlet(),
    sw.Sinc(),
    sw.Gaussian() * sw.Linear() + 2 * sw.Sinc(),
]


def diagonal(*values):
    """The report on a matrix with exactly these eigenvalues."""
    entries = np.diag(values)
    kernel = sw.Custom(lambda X, Z: entries[X.astype(int), Z.astype(int).T])
    return sw.check_mercer(kernel, np.arange(len(values)))


def test_eigenvalues_fall_and_are_within_the_band_of_the_exact_ones():
    X = MOONS[:12]
    report = sw.check_mercer(sw.Sigmoid(0.5, 1), X)
    with mpmath.workdps(40):
        points = mpmath.matrix(X.tolist())
        gram = (points * points.T).apply(lambda dot: mpmath.tanh(dot / 2 - 1))
        exact = sorted(map(float, mpmath.eigsy(gram, eigvals_only=True)), reverse=True)
    np.testing.assert_allclose(report.eigenvalues, exact, rtol=0, atol=report.band)


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_the_band_is_relative_and_its_edge_decides(scale):
    inside, outside = (diagonal(scale, scale / 2, -steps * EPS * scale) for steps in (2, 4))
    assert inside.band == pytest.approx(3 * EPS * scale, rel=1e-12, abs=0)
    assert (inside.psd, inside.rank, inside.witness) == (True, 2, None)
    assert (outside.psd, outside.rank) == (False, 3)


def test_the_band_follows_the_largest_size_even_if_it_is_negative():
    assert diagonal(1, -100).band == pytest.approx(200 * EPS, rel=1e-12, abs=0)


@pytest.mark.parametrize("kernel", PROVEN, ids=repr)
def test_rounding_never_refutes_a_theorem(kernel):
    random = np.random.default_rng(0)
    for size in (1, 2, 3, 5, 20, 120):
        report = sw.check_mercer(kernel, random.normal(size=(size, 2)).repeat(2, axis=0))
        assert (report.psd, report.conditionally_psd, report.witness) == (True, True, None)
        assert "theorem" in report.verdict


def test_a_gaussian_typed_as_a_formula_passes_by_the_band_alone_and_is_not_called_proven():
    report = sw.check_mercer(sw.Formula("exp(-sqdist / 8)"), sw.datasets.moons(200).X)
    assert (report.eigenvalues < 0).sum() > 20
    assert report.psd
    assert "no proof" in report.verdict


def test_a_known_impostor_can_pass_on_a_sample():
    report = sw.check_mercer(sw.Sigmoid(0.001, -1), np.random.default_rng(0).normal(size=(20, 30)))
    assert report.psd
    assert "no proof" in report.verdict


@pytest.mark.parametrize(("degree", "c", "rank"), [(1, 0, 2), (2, 0, 3), (2, 1, 6), (4, 1, 15)])
def test_a_polynomial_has_the_rank_of_its_monomials(degree, c, rank):
    assert sw.check_mercer(sw.Polynomial(degree, c), MOONS).rank == rank


@pytest.mark.parametrize(
    ("text", "conditional"),
    [("-dist", True), ("-sqdist", True), ("dot - 1e6", True), ("-dist^3", False), ("dist", False)],
)
def test_the_centred_test_is_the_test_on_the_plane_of_zero_sum(text, conditional):
    report = sw.check_mercer(sw.Formula(text), MOONS)
    plane = np.linalg.svd(np.ones((1, len(MOONS))))[2][1:]
    expected = np.sort(np.append(np.linalg.eigvalsh(plane @ report.gram @ plane.T), 0))[::-1]
    np.testing.assert_allclose(report.centred_eigenvalues, expected, rtol=0, atol=report.band)
    assert (report.psd, report.conditionally_psd) == (False, conditional)
    assert report.verdict.startswith("Only conditionally" if conditional else "Not PSD")


@pytest.mark.parametrize("kernel", [sw.Sigmoid(), sw.Polynomial(2, -1), sw.Formula("cos(dist)")])
def test_the_witness_is_a_unit_vector_that_reaches_the_lowest_eigenvalue(kernel):
    report = sw.check_mercer(kernel, MOONS)
    z = report.witness
    assert z @ z == pytest.approx(1)
    assert z @ kernel(MOONS) @ z == pytest.approx(report.eigenvalues[-1])
    assert report.eigenvalues[-1] < -0.1
    assert z.max() == np.abs(z).max()


def test_the_limits_of_the_width():
    narrow, wide = (sw.check_mercer(sw.Gaussian(sigma), MOONS) for sigma in (1e-9, 1e12))
    np.testing.assert_array_equal(narrow.eigenvalues, 1)
    assert wide.rank == 1
    assert wide.eigenvalues[0] == pytest.approx(40)


def test_a_zero_matrix_and_a_single_point():
    zero = sw.check_mercer(sw.Linear(), np.zeros((4, 2)))
    assert (zero.psd, zero.rank, zero.band) == (True, 0, 0)
    single = sw.check_mercer(sw.Sigmoid(1, 1), [0.0])
    assert (single.psd, single.conditionally_psd, single.witness.tolist()) == (False, True, [1])


@pytest.mark.parametrize(
    ("kernel", "X", "error", "message"),
    [
        (sw.Linear(), np.empty((0, 2)), ValueError, "no points"),
        (sw.Linear(), [[1, np.nan]], ValueError, "missing value"),
        (sw.Linear(), np.zeros(MAX_SPECTRUM_ROWS + 1), ValueError, "Use a sample"),
        (sw.Formula("xnorm"), MOONS, ValueError, "not symmetric"),
        (sw.Formula("1 / dist"), MOONS, ValueError, "not finite"),
        (np.dot, MOONS, TypeError, "sw.Custom"),
    ],
)
def test_what_cannot_be_tested_is_refused_with_the_reason(kernel, X, error, message):
    with pytest.raises(error, match=message):
        sw.check_mercer(kernel, X)
