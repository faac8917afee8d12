"""Every slider to both ends under every menu choice, and a long random session."""

import gc
import random

import pytest
from driving import PANELS, send
from ipywidgets import Widget
from random_use import act, assert_same_scene, without_deadlines

import svmwidgets as sw
from svmwidgets.render.wire import encode
from svmwidgets.scene import Plot, Scene
from svmwidgets.session.registry import study_type
from svmwidgets.session.session import Session
from svmwidgets.studies.base.controls import Choice, Slider, Switch

# What a panel may say at the end of a slider, where no picture exists.
HONEST_REFUSALS = ("not separable", "No hard margin", "two points of each class")


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_every_slider_to_both_ends(name):
    opening = Session.start(study_type(name), {})
    choices = [c for c in opening.controls() if isinstance(c, Choice) and c.name != "tool"]
    cases = [{c.name: value} for c in choices for value, _ in c.options]
    cases += [{c.name: not c.value} for c in opening.controls() if isinstance(c, Switch)]
    for case in cases or [{}]:
        study = Session(opening.study.with_settings(**case), opening.arrangement).study
        if name == "TuningPanel":  # the menu's whole map is made, and each slider's has one cell
            first = study.request.grid[0][1][:1] if study.swept else None
            study = study.with_settings(C_values=(10,), sweep_values=first)
        for slider in (c for c in study.controls() if isinstance(c, Slider) and c.enabled):
            if "dataset" in case and slider.group != "data":
                continue
            for end in (slider.low, slider.high):
                session = Session(study.with_settings(**{slider.name: end}), opening.arrangement)
                where = case, slider.name, end, session.error
                assert not session.error or any(w in session.error for w in HONEST_REFUSALS), where
                assert encode(session.scene).parts
                assert session.scene.caption.message, where
                for plot in session.scene.plots.values():
                    assert plot.title, where
                    assert not isinstance(plot, Plot) or plot.summary, where


def assert_matches_its_settings(panel):
    """A new session has no cache and no history, so it shows what the settings mean."""
    session, fresh = panel._session, Session.opened(panel.to_json())
    assert fresh.study == session.study
    assert (fresh.result is None) == (session.result is None)
    if session.result is None:
        assert fresh.error == session.error or session._refusal
        return
    assert fresh.scene.caption.formula == session.scene.caption.formula
    assert_same_scene(fresh.scene.caption.readouts, session.scene.caption.readouts)
    assert session.error or fresh.scene.caption == session.scene.caption
    assert_same_scene(fresh.scene.plots, session.scene.plots)


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_a_long_random_session(name, monkeypatch):
    """420 actions on each panel make over 5,000."""
    without_deadlines(monkeypatch)
    small_map = {"C_values": (10,), "size": 60} if name == "TuningPanel" else {}
    panel, rng, counts = getattr(sw, name)(**small_map), random.Random(name), []
    for step in range(420):
        act(panel, rng)
        assert "Change any setting" not in (panel.error or "")
        if step % 10 == 0:
            assert_matches_its_settings(panel)
        if step % 140 == 139:
            send(panel, "click", name="reset")
            gc.collect()
            counts.append(sum(issubclass(type(o), (Widget, Scene)) for o in gc.get_objects()))
    assert counts[-1] <= counts[0] + 20
    panel.close()
