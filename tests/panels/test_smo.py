from dataclasses import replace

import numpy as np
import pytest
from oracles import classifier_dual

import svmwidgets as sw
from svmwidgets.render.wire import encode
from svmwidgets.session.clock import FrameClock
from svmwidgets.session.session import Session
from svmwidgets.studies.base.events import Click, Press
from svmwidgets.studies.smo import replay
from svmwidgets.studies.smo.replay import PairMove
from svmwidgets.studies.smo.study import SMOStudy

X, Y = sw.datasets.moons(30)
KERNELS = [
    sw.Gaussian(0.5),
    sw.Linear(),
    sw.Polynomial(3),
    sw.Linear() + sw.Laplacian(1),
    sw.Formula("exp(-dist / s)", s=1.0),
    sw.Custom(lambda A, B: (A @ B.T + 1) ** 2),
]


def opened(controls=None, **settings):
    return Session.start(SMOStudy, settings, controls)


def control(session, name):
    return next(control for control in session.controls() if control.name == name)


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_every_pair_step_is_the_textbook_one(kernel):
    whole, gram = opened(kernel=kernel).result, kernel(X)

    def dual(multipliers):
        return multipliers.sum() - (multipliers * Y) @ gram @ (multipliers * Y) / 2

    for position in sorted({*range(1, whole.last + 1)} - {*whole.newton_steps}):
        now = replace(whole, position=position)
        move, before, (i, j) = PairMove.of(now), now.previous.multipliers, now.step.pair
        errors = gram @ (before * Y) - Y
        step = (errors[j] - errors[i]) / (gram[i, i] + gram[j, j] - 2 * gram[i, j])
        direction = np.array([Y[i], -Y[j]])
        room = np.where(direction > 0, 1 - before[[i, j]], before[[i, j]]).min()
        assert move.peak == pytest.approx(before[[i, j]] + step * direction, abs=1e-9)
        assert move.end == pytest.approx(before[[i, j]] + min(step, room) * direction, abs=1e-9)
        assert move.is_clipped == (step > room + 1e-9)
        elsewhere = before.copy()
        elsewhere[[i, j]] = 0.3, 0.9
        assert move.gain(elsewhere[[i, j]]) == pytest.approx(dual(elsewhere) - dual(before))


@pytest.mark.parametrize("C", [0.01, 1, 100, np.inf])
def test_the_optimum_lies_between_the_rising_dual_and_the_primal(C):
    result = opened(C=C, step=10**6).result
    best, _ = classifier_dual(sw.Gaussian(0.5)(X), Y, np.full(30, C))
    assert np.diff(result.dual).min() > -1e-12
    assert result.primal.min() > best * (1 - 1e-8)
    assert (result.dual[-1], result.primal[-1]) == pytest.approx((best, best))
    assert result.fit.converged
    assert result.last == sw.fit_svc(X, Y, sw.Gaussian(0.5), C).iterations


def test_scrubbing_keeps_the_recording_and_the_axes_and_names_newton_steps():
    session = opened()
    steps, limits = session.result.steps, set()
    for position, step in enumerate(steps):
        session.update(step=position)
        plots = session.scene.plots
        limits.add(tuple((p.x.low, p.x.high, p.y.low, p.y.high) for p in plots.values()))
        is_newton = position > 0 and step.pair is None
        assert session.result.steps is steps
        assert ("Newton" in session.scene.caption.message) == is_newton
        assert ("Newton" in plots["pair"].title) == is_newton
        assert encode(session.scene).root
    assert len(limits) == 1


def test_it_opens_on_a_clipped_step():
    assert PairMove.of(opened().result).is_clipped


def test_the_buttons_come_with_the_slider_and_stop_at_the_ends():
    session = opened(["step"], step=0)
    assert [c.name for c in session.controls()] == ["step", "step_back", "step_forward"]
    assert control(session, "step").playable
    assert not control(session, "step_back").enabled
    session.handle([Click("step_back"), Click("step_forward"), Click("step_forward")])
    assert session.result.position == 2
    session.update(step=999)
    last = session.result.last
    assert control(session, "step").value == control(session, "step").high == last
    assert not control(session, "step_forward").enabled
    session.handle([Click("step_back")])
    assert session.result.position == last - 1
    session.handle([Press("objectives", x=4.3, y=1)])
    assert session.result.position == 4


@pytest.mark.parametrize(
    ("limit", "value", "cut", "last"),
    [
        ("MOST_STEPS", 5, "steps", 5),
        ("MOST_MULTIPLIERS", 90, "steps", 3),
        ("patience", -1, "time", 1),
    ],
)
def test_a_cut_recording_says_so(monkeypatch, limit, value, cut, last):
    if limit == "patience":
        steps = iter([True])
        monkeypatch.setattr(FrameClock, "has_time", lambda *_: next(steps, False))
        monkeypatch.setattr(FrameClock, "put_off", lambda *_: False)
    else:
        monkeypatch.setattr(replay, limit, value)
    session = opened(step=0)
    assert (session.result.cut, session.result.last) == (cut, last)
    assert "had not finished" in session.scene.notes[-1]
    session.update(step=99)
    assert "had not finished" in session.scene.caption.message
    assert session.scene.caption.tone == "warning"


def test_a_run_that_just_fits_is_not_cut(monkeypatch):
    monkeypatch.setattr(replay, "MOST_STEPS", opened().result.last)
    assert opened().result.cut is None


def test_an_indefinite_kernel_has_no_primal():
    session = opened(kernel=sw.Sigmoid(2, 1), step=1)
    assert np.isnan(session.result.primal).all()
    assert "not positive semidefinite" in session.scene.notes[-1]


def test_two_copies_of_a_point_have_no_peak():
    session = opened(data=([[1, 1], [1, 1]], ["no", "yes"]), step=1)
    assert "no peak" in session.scene.caption.message
    assert session.result.fit.multipliers.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"kernel": "linear", "hard_margin": True, "data": "xor"}, "not separable"),
        ({"data": (X, np.arange(30) % 3)}, "two classes"),
        ({"data": (X, np.ones(30))}, "only one class"),
        ({"data": (X[:0], Y[:0])}, "no points"),
    ],
)
def test_a_failure_is_shown_and_the_next_good_setting_recovers(settings, cause):
    session = opened(**settings)
    session.handle([Click("step_forward")])
    assert cause in session.error
    assert not control(session, "step").enabled
    assert session.scene.plots["surface"].pointer == "edit"
    session.update(data="band", C=1)
    assert session.error is None


@pytest.mark.parametrize("step", [-1, 1.5])
def test_a_bad_step_is_refused(step):
    with pytest.raises(ValueError, match="step"):
        opened(step=step)
