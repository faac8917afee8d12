"""Every slider to both ends under every menu choice, and a long random session."""

import gc
import random

import numpy as np
import pytest
from driving import PANELS, scene, send, upload
from ipywidgets import Widget

import svmwidgets as sw
from svmwidgets.render.wire import encode
from svmwidgets.scene import Plot, Points, Scene
from svmwidgets.session.registry import study_type
from svmwidgets.session.session import Session
from svmwidgets.session.storage import from_text
from svmwidgets.studies.base.controls import Button, Choice, Slider, Switch
from svmwidgets.studies.base.events import Delete

# What a panel may say at the end of a slider, where no picture exists.
HONEST_REFUSALS = ("not separable", "No hard margin", "two points of each class")
LONG_JOBS = ("measure", "search")


@pytest.mark.parametrize("name", PANELS)
def test_every_slider_to_both_ends(name):
    opening = Session.start(study_type(name), {})
    choices = [c for c in opening.controls() if isinstance(c, Choice) and c.name != "tool"]
    cases = [{c.name: value} for c in choices for value, _ in c.options]
    cases += [{c.name: not c.value} for c in opening.controls() if isinstance(c, Switch)]
    for case in cases or [{}]:
        study = opening.study.with_settings(**case)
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


UPLOADS = [
    b"",
    b"\0\1\2\3\4",
    b"a,b\n1,",
    b'{"format": "svmwidgets"}',
    b"u,v,k\n1,20,0\n2,10,1\n3,50,0\n5,5,1\n",
]


def act(panel, rng):
    session, roll = panel._session, rng.random()
    plots = [(name, plot) for name, plot in scene(panel).plots.items() if isinstance(plot, Plot)]
    if roll < 0.55 or not plots:
        control = rng.choice(
            [c for c in session.controls() if c.enabled and c.name not in LONG_JOBS]
        )
        if isinstance(control, Button):
            return send(panel, "click", name=control.name)
        if isinstance(control, Slider):
            stops = control.stops[:60] if control.name == "size" else control.stops
            return send(panel, "set", name=control.name, value=rng.choice(stops))
        values = {
            Choice: [value for value, _ in getattr(control, "options", [])],
            Switch: [True, False],
        }
        texts = ["1/dist", "exp(-l1/w)", "dot +", "xnorm"]
        return send(
            panel, "set", name=control.name, value=rng.choice(values.get(type(control), texts))
        )
    if roll < 0.58:
        return upload(panel, "file.csv", rng.choice(UPLOADS))
    if roll < 0.59 and panel.data is not None and len(panel.data) <= 200:
        doomed = np.flatnonzero(panel.data.y == rng.choice([*panel.data.y, 0]))[::-1]
        events = [Delete(plots[0][0], "point", int(row)) for row in doomed]
        return panel._notebook._handle(events)
    name, plot = rng.choice(plots)
    links = [
        each.link
        for each in plot.layers
        if isinstance(each, Points) and each.link and len(each.link.ids)
    ]
    link = rng.choice([*links, None])
    target = (
        {"group": link.group, "id": int(rng.choice(link.ids)) + rng.choice([0, 0, 0, 50])}
        if link
        else {}
    )
    place = {"x": rng.uniform(plot.x.low, plot.x.high), "y": rng.uniform(plot.y.low, plot.y.high)}
    kind = rng.choice(["press", "press", "drag", "drag", "select", "flip", "delete", "orbit"])
    if kind == "orbit":
        return send(panel, kind, azimuth=place["x"], elevation=place["y"])
    return send(panel, kind, plot=name, **place, **target)


def assert_matches_its_settings(panel):
    """A new session from the saved state has no memory, so it shows what the settings mean."""
    session, fresh = panel._session, Session(*from_text(panel.to_json()))
    assert fresh.study == session.study
    assert (fresh.result is None) == (session.result is None)
    if session.result is None or any("time" in s.scene.caption.message for s in (session, fresh)):
        return
    assert fresh.scene.caption.formula == session.scene.caption.formula
    assert fresh.scene.plots.keys() == session.scene.plots.keys()
    for name, plot in session.scene.plots.items():
        images = [
            [
                each.values
                for each in getattr(p, "layers", ())
                if hasattr(each, "scale") and each.smooth
            ]
            for p in (plot, fresh.scene.plots[name])
        ]
        for shown, meant in zip(*images, strict=True):
            np.testing.assert_allclose(shown, meant, atol=1e-3 * max(1, np.abs(meant).max()))


@pytest.mark.parametrize("name", PANELS)
def test_a_long_random_session(name):
    """420 actions on each of the twelve panels make over 5,000."""
    small_map = {"C_values": (1, 100), "size": 60} if name == "TuningPanel" else {}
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
