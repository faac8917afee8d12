"""SMOPanel(pair_step=…): the student's run beside ours."""

import labs.solutions as s
import numpy as np
import pytest
from driving import lines_of, scene
from oracles import classifier_dual

import svmwidgets as sw

X, Y = sw.datasets.moons(30)


@pytest.mark.parametrize(
    ("kernel", "C"),
    [(sw.Gaussian(0.5), 1), (sw.Gaussian(0.3), np.inf), (sw.Linear(), 0.1), (sw.Laplacian(1), 1e4)],
    ids=repr,
)
def test_a_right_step_climbs_to_the_optimum(kernel, C):
    panel = sw.SMOPanel(pair_step=s.smo_step, kernel=kernel, C=C, step=10**6)
    best, _ = classifier_dual(kernel(X), Y, np.full(30, C))
    assert panel.measures["your_dual"] == pytest.approx(best, rel=1e-5)
    assert "reaches the optimum" in scene(panel).caption.message
    (climb,) = lines_of(scene(panel).plots["objectives"], "your dual")
    assert len(climb) == panel.measures["your_steps"] + 1
    assert (np.diff(climb[:, 1]) > 0).all()
    assert climb[-1, 1] == pytest.approx(panel.measures["your_dual"])
    assert panel.parameters["step"].high == max(len(climb) - 1, panel.measures["steps"])


def unfinished(*case):
    raise NotImplementedError


def halved(i, j, lam, *rest):
    return (np.array(s.smo_step(i, j, lam, *rest)) + lam[[i, j]]) / 2


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (unfinished, "not written yet"),
        (lambda *case: case[9], "raised IndexError"),
        (lambda i, j: 0, "raised TypeError"),
        (lambda *case: s.smo_step(*case, ends=(-9, 9)), "left the box"),
        (lambda i, j, lam, *rest: (lam[i], s.smo_step(i, j, lam, *rest)[1]), "Σλt"),
        (lambda i, j, lam, *rest: (lam[i], lam[j]), "did not raise the dual"),
        (lambda *case: (np.nan, 0), "NaN"),
        (lambda i, j, lam, *rest: lam, "30 values, where 2"),
        (halved, "At step 1 your function gave"),
    ],
)
def test_a_wrong_step_is_said_and_our_run_goes_on(step, words):
    panel = sw.SMOPanel(pair_step=step, size=30)
    assert words in scene(panel).caption.message
    assert scene(panel).caption.tone == "warning"
    assert panel.error is None
    assert panel.measures["dual"] == sw.SMOPanel().measures["dual"]


def test_a_step_that_scribbles_on_its_arguments_harms_nothing():
    def scribbling(i, j, lam, t, K, E, C):
        new = s.smo_step(i, j, lam, t, K, E, C)
        lam[:], t[:], K[:], E[:] = 7, 7, 7, 7
        return new

    assert sw.SMOPanel(pair_step=scribbling).measures == sw.SMOPanel(pair_step=s.smo_step).measures


def test_twins_of_opposite_classes_never_reach_the_students_division():
    twins, labels = [[0, 0], [0, 0], [1, 1], [2, 0]], [1, -1, 1, -1]
    panel = sw.SMOPanel(twins, labels, pair_step=s.smo_step, sigma=0.5, step=10**6)
    assert panel.measures["your_dual"] == pytest.approx(panel.measures["dual"], rel=1e-5)
    assert any("η ≤ 0" in note for note in scene(panel).notes)


def test_what_a_step_cannot_do_is_said():
    weighted = sw.SMOPanel(pair_step=s.smo_step, class_weight={1: 2, -1: 1})
    assert "class weights" in scene(weighted).caption.message
    with pytest.raises(TypeError, match="must be a function"):
        sw.SMOPanel(pair_step=(0.5, 0.5))
    with pytest.raises(ValueError, match="pair_step or multipliers"):
        sw.SMOPanel(pair_step=s.smo_step, multipliers=np.ones(30))


def test_the_panels_code_names_the_function():
    panel = sw.SMOPanel(pair_step=s.smo_step, C=2)
    exec(panel.code(), names := {"smo_step": s.smo_step})
    assert names["panel"].measures == panel.measures
