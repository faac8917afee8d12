import numpy as np
import pytest
from lesson_panels import readouts, run_lesson, stops

import svmwidgets as sw

PANELS = ["bump", "power", "moons", "lattice", "proven", "subtracted", "distance", "custom", "free"]


@pytest.fixture(scope="module")
def lesson():
    panels, names = run_lesson("10-invent-a-kernel")
    yield names | dict(zip(PANELS, panels, strict=True))
    for panel in panels:
        panel.close()


def passes(panel, name):
    """The slider's stops at which the panel's points are PSD."""
    kernel, X = panel.result.kernel, panel.data.X
    return [
        v for v in stops(panel, name) if sw.check_mercer(kernel.with_values(**{name: v}), X).psd
    ]


def test_powers_pass_up_to_two_and_six_points_miss_the_failure(lesson):
    panel = lesson["power"]
    assert passes(panel, "p") == [p for p in stops(panel, "p") if p <= 2]
    panel.update(p=2.5)
    assert not panel.result.psd
    panel.update(size=6)
    assert panel.result.psd


@pytest.mark.parametrize("p", [1.5, 2.5, 3])
def test_the_three_point_witness(p):
    h, z = 0.001, np.array([1, -2, 1])
    for text, tolerance in (("exp(-dist^p)", 1e-3), ("-dist^p", 1e-12)):
        gram = sw.Formula(text, p=p)([0, h, 2 * h])
        assert z @ gram @ z == pytest.approx(2 * h**p * (4 - 2**p), rel=tolerance, abs=0)


def test_the_tent_passes_on_the_moons_and_fails_on_a_chessboard(lesson):
    assert passes(lesson["moons"], "s") == list(stops(lesson["moons"], "s"))
    panel = lesson["lattice"]
    assert 0.7 in stops(panel, "s")
    panel.update(s=0.7)
    report = panel.result
    assert round(report.eigenvalues[-1], 3) == -0.074
    assert round(lesson["z"] @ report.gram @ lesson["z"], 3) == -0.074
    chessboard = (-1) ** (2 * panel.data.X.sum(axis=1))
    assert abs(np.sign(report.witness) @ chessboard) == 64
    inner = report.gram[27]
    assert sorted(inner[inner > 0].round(3)) == [0.286] * 4 + [1]
    assert sw.check_mercer(report.kernel, np.arange(200) * 0.1).psd


def test_a_theorem_covers_built_kernels_and_no_formula(lesson):
    assert readouts(lesson["proven"])["theorem, all samples"] == "a kernel"
    assert set(lesson["proven"].parameters) == {"sigma", "degree", "weight"}
    assert readouts(lesson["subtracted"])["theorem, all samples"] == "not analysed"
    with pytest.raises(TypeError, match="difference"):
        sw.Gaussian(1) - sw.Gaussian(2)


def test_the_difference_of_gaussians_fails_past_a_quarter(lesson):
    panel = lesson["subtracted"]
    panel.update(a=0.4)
    assert panel.result.psd
    panel.update(size=60)
    assert not panel.result.psd
    assert panel.result.eigenvalues[-1] == pytest.approx(-1.6e-8, abs=5e-10)
    assert panel.result.witness.min() < -0.1 < 0.1 < panel.result.witness.max()
    wide = 1.2 * np.mgrid[:22, :22].reshape(2, -1).T
    below, above = (
        sw.check_mercer(panel.result.kernel.with_values(a=a), wide) for a in (0.25, 0.27)
    )
    assert below.psd
    assert (above.witness > 0).all()


def test_negative_distances(lesson):
    panel = lesson["distance"]
    assert (panel.result.eigenvalues < 0).sum() == 1
    assert readouts(panel)["this sample"] == "conditionally PSD"
    assert readouts(panel)["training accuracy"] == "100%"
    panel.update(p=2)
    linear = sw.fit_svc(*panel.data, 2 * sw.Linear(), C=10)
    np.testing.assert_allclose(panel.result.fit.values, linear.values, atol=1e-5)
    panel.update(p=3)
    assert readouts(panel)["this sample"] == "indefinite"
    assert readouts(panel)["margin 1/‖w‖"] == "undefined"


def test_the_additive_kernel_learns_circles_and_never_xor(lesson):
    panel = lesson["custom"]
    panel.update(dataset="circles")
    assert np.mean(panel.result.predict(panel.data.X) == panel.data.y) > 0.97
    for width, C in ((0.05, 10_000), (0.5, 10), (5, 0.01)):
        panel.update(dataset="xor", width=width, C=C)
        assert panel.result.values @ panel.data.y == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "lowest", "rank_on_a_line"),
    [
        ("1 / (1 + sqdist)", None, None),
        ("exp(dot)", None, None),
        ("cos(dist)", -1.4, 2),
        ("abs(dot)", -0.78, 1),
    ],
)
def test_the_four_typed_formulas(lesson, text, lowest, rank_on_a_line):
    panel = lesson["free"]
    panel.update(dataset="moons", formula=text)
    assert panel.result.psd == (lowest is None)
    if lowest:
        assert float(f"{panel.result.eigenvalues[-1]:.2g}") == lowest
        panel.update(dataset="band")
        assert panel.result.psd
        assert panel.result.rank == rank_on_a_line
