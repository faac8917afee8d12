"""Using a panel at random, and comparing what two panels show."""

import dataclasses

import numpy as np
from driving import send_only as send
from driving import upload

from svmwidgets.scene import Plot, Points
from svmwidgets.session import clock
from svmwidgets.studies.base.controls import Button, Choice, Slider, Switch
from svmwidgets.studies.base.events import Delete

LONG_JOBS = ("measure", "search")
UPLOADS = [
    b"",
    b"\0\1\2\3\4",
    b"a,b\n1,",
    b'{"format": "svmwidgets"}',
    b"u,v,k\n1,20,0\n2,10,1\n3,50,0\n5,5,1\n",
]


def act(panel, rng):
    gesture(panel, rng)
    panel._finish()


def gesture(panel, rng):
    session, roll = panel._session, rng.random()
    plots = [(name, plot) for name, plot in session.on_show.plots.items() if isinstance(plot, Plot)]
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
        return upload(panel, "file.csv", rng.choice(UPLOADS), is_test=roll < 0.56)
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


def without_deadlines(monkeypatch):
    """So that a busy machine makes no interim frame."""
    monkeypatch.setattr(clock, "FIRST_SECONDS", np.inf)


def assert_same_scene(first, second, where="scene"):
    """Every word and count is the same, and every position to a thousandth of a pixel."""
    assert type(first) is type(second), where
    if dataclasses.is_dataclass(first):
        first, second = vars(first), vars(second)
    if isinstance(first, dict):
        assert list(first) == list(second), where
        for key in first:
            assert_same_scene(first[key], second[key], f"{where}.{key}")
    elif isinstance(first, list | tuple):
        assert len(first) == len(second), where
        for at, pair in enumerate(zip(first, second, strict=True)):
            assert_same_scene(*pair, f"{where}[{at}]")
    elif isinstance(first, np.ndarray | float):
        if np.array_equal(first, second):  # as most are, and this is far quicker to see
            return
        reach = np.abs(first, where=np.isfinite(first), out=np.zeros(np.shape(first))).max(
            initial=0
        )
        np.testing.assert_allclose(first, second, rtol=0, atol=1e-6 * reach + 1e-9, err_msg=where)
    else:
        assert first == second, where
