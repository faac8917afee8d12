"""Lesson 10's tasks, and the numbers that it claims."""

from dataclasses import replace

import numpy as np
import pytest
from answering import choosing, setting, solve, solve_lesson, typing
from lesson_panels import lesson_names, lesson_panel, readouts, stops

import svmwidgets as sw

LESSON = "10-invent-a-kernel"
MOONS, PROVEN = 2, 4


@pytest.fixture(scope="module")
def names():
    return lesson_names(LESSON)


def passes(panel, name):
    """The slider's stops at which the panel's points are PSD."""
    kernel, X = panel.result.kernel, panel.data.X
    return [
        v for v in stops(panel, name) if sw.check_mercer(kernel.with_values(**{name: v}), X).psd
    ]


def find_the_edge(panel):
    assert passes(panel, "p") == [p for p in stops(panel, "p") if p <= 2]
    for p in (2.05, 3):  # a drag that passes the edge does not give it away
        setting(p=p)(panel)
        assert not panel.tasks[0].done
    assert not panel.tasks[0].answer(2.2)
    typing("2.1")(panel)


def build_a_witness(panel):
    assert panel.data.X.ravel().tolist() == [0, 0.5, 1]
    assert abs(panel.result.witness @ [1, -2, 1]) > 0.99 * 6**0.5
    typing("-0.324")(panel)


def predict_six_points(panel):
    assert not panel.result.psd
    choosing("still no kernel")(panel)
    assert (len(panel.data.X), panel.result.psd) == (6, True)


def refute_the_tent(panel):
    setting(s=0.7)(panel)
    chessboard = (-1) ** (2 * panel.data.X.sum(axis=1))
    inner = panel.result.gram[27]
    assert sorted(inner[inner > 0].round(3)) == [0.286] * 4 + [1]
    finishing = [s for s in {*stops(panel, "s")} - {*passes(panel, "s")} if s < 0.9]
    assert 0.7 in finishing
    for s in finishing:
        witness = sw.check_mercer(panel.result.kernel.with_values(s=s), panel.data.X).witness
        assert abs(np.sign(witness) @ chessboard) == 64


def take_a_larger_sample(panel):
    assert panel.result.psd
    assert readouts(panel)["theorem, all samples"] == "not analysed"
    setting(size=60)(panel)
    assert panel.result.witness.min() < -0.1 < 0.1 < panel.result.witness.max()


def predict_a_line(panel):
    assert (panel.result.eigenvalues < 0).sum() == 1
    assert readouts(panel)["this sample"] == "conditionally PSD"
    choosing("straight")(panel)
    linear = sw.fit_svc(*panel.data, 2 * sw.Linear(), C=10)
    np.testing.assert_allclose(panel.result.fit.values, linear.values, atol=1e-5)


def lose_concavity(panel):
    setting(p=2)(panel)
    assert not panel.tasks[1].done
    setting(p=2.05)(panel)
    assert readouts(panel)["this sample"] == "indefinite"
    assert readouts(panel)["margin 1/‖w‖"] == "undefined"


def predict_xor(panel):
    assert panel.settings["dataset"] == "circles"
    assert panel.measures["training_accuracy"] > 0.97
    choosing("No, at no width")(panel)
    for width, C in ((0.05, 10_000), (0.5, 10), (5, 0.01)):
        setting(width=width, C=C)(panel)
        assert panel.result.values @ panel.data.y == pytest.approx(0, abs=1e-6)


def type_the_formulas(panel):
    for text in ("1 / (1 + sqdist)", "exp(dot)"):
        setting(formula=text)(panel)
        assert panel.result.psd
    setting(formula="abs(dot)")(panel)


def predict_the_band(panel):
    assert not panel.result.psd
    choosing("at most 2")(panel)
    setting(formula="abs(dot)")(panel)
    assert (panel.result.psd, panel.result.rank) == (True, 1)


def test_every_task():
    explanations = solve_lesson(
        LESSON,
        [find_the_edge, predict_six_points, build_a_witness],
        [refute_the_tent],
        [take_a_larger_sample, typing("1/4")],
        [predict_a_line, lose_concavity],
        [predict_xor],
        [type_the_formulas, choosing(r"\int"), predict_the_band],
    )
    expected = {2: "−0.324", 3: "−0.074", 4: "−1.6×10⁻⁸", 7: "100%", 9: "−0.78", 11: "here is 2"}
    for place, phrase in expected.items():
        assert phrase in explanations[place]


def test_the_witness_by_hand_for_every_seed(names):
    task, answers = names["power_tasks"][-1], {3: "-0.324", 3.5: "-0.587", 4: "-0.780"}
    variants = [replace(task, given={"power": power}) for power in task.given["power"]]
    panel = sw.MercerPanel(kernel=names["power"], tasks=variants)
    solve(panel, [typing(answers[power]) for power in task.given["power"]])


@pytest.mark.parametrize("p", [1.5, 2.5, 3])
def test_the_three_point_witness(p):
    h, z = 0.001, np.array([1, -2, 1])
    for text, tolerance in (("exp(-dist^p)", 1e-3), ("-dist^p", 1e-12)):
        gram = sw.Formula(text, p=p)([0, h, 2 * h])
        assert z @ gram @ z == pytest.approx(2 * h**p * (4 - 2**p), rel=tolerance, abs=0)


def test_the_tent_passes_on_the_moons_and_on_a_line(names):
    panel = lesson_panel(LESSON, MOONS)
    assert passes(panel, "s") == list(stops(panel, "s"))
    assert sw.check_mercer(names["report"].kernel, np.arange(200) * 0.1).psd
    assert round(names["z"] @ names["report"].gram @ names["z"], 3) == -0.074


def test_a_theorem_covers_built_kernels():
    panel = lesson_panel(LESSON, PROVEN)
    assert readouts(panel)["theorem, all samples"] == "a kernel"
    assert set(panel.parameters) == {"sigma", "degree", "weight"}
    with pytest.raises(TypeError, match="difference"):
        sw.Gaussian(1) - sw.Gaussian(2)


def test_the_difference_of_gaussians_fails_past_a_quarter(names):
    wide = 1.2 * np.mgrid[:22, :22].reshape(2, -1).T
    below, above = (
        sw.check_mercer(names["difference"].with_values(a=a), wide) for a in (0.25, 0.27)
    )
    assert below.psd
    assert (above.witness > 0).all()
