"""The same study gives the same scene, whatever the cache holds and whatever came before."""

import random

import numpy as np
import pytest
from driving import PANELS, picture, send
from random_use import act, assert_same_scene, without_deadlines

import svmwidgets as sw
from svmwidgets.session.session import Session

_LATTICE = np.random.default_rng(0).integers(0, 4, (24, 2)).astype(float)
REPEATED = _LATTICE, (_LATTICE.sum(axis=1) + np.arange(24) % 2 > 3).astype(int)


class Forgetful(dict):
    """A cache that may be dropped between any two looks at it."""

    def __init__(self, rng):
        self.rng, self.drops = rng, 0

    def get(self, *arguments):
        if self.rng.random() < 0.03:
            self.drops += 1
            self.clear()
        return super().get(*arguments)


def small(name):
    if name in ("CostPanel", "KernelTrickPanel"):
        return getattr(sw, name)()
    small_map = {"C_values": (1, 100)} if name == "TuningPanel" else {}
    return getattr(sw, name)(REPEATED, size=24, **small_map)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in PANELS if name != "CostPanel"])
def test_dropping_the_cache_changes_no_scene(name, monkeypatch):
    without_deadlines(monkeypatch)
    kept, dropped = small(name), small(name)
    cache = dropped._session.cache = Forgetful(random.Random(name))
    for step in range(40):
        for panel in (kept, dropped):
            act(panel, random.Random(f"{name} {step}"))
        assert dropped._session.study == kept._session.study
        assert_same_scene(dropped._session.scene, kept._session.scene)
    assert cache.drops


def test_the_way_to_a_setting_leaves_no_trace_on_repeated_points():
    direct = sw.ClassifierPanel(REPEATED, C=10, sigma=1)
    wandering = sw.ClassifierPanel(REPEATED, C=0.1, sigma=3)
    for C, sigma in ((1000, 0.3), (1, 2), (10, 1)):
        wandering.update(C=C, sigma=sigma)
    assert_same_scene(wandering._session.scene, direct._session.scene)


def test_a_map_outlives_the_cache():
    panel = sw.TuningPanel(size=30, C_values=(1, 100))
    opening, first = picture(panel), panel.result.search
    send(panel, "delete", plot="surface", group="point", id=0)
    assert panel.result.search is not first
    panel._session.cache.clear()
    send(panel, "click", name="undo")
    assert panel.result.search is first
    assert picture(panel) == opening


@pytest.mark.parametrize("name", PANELS)
def test_a_study_needs_no_session(name):
    session = small(name)._session
    study = session.study
    assert study.caption(study.compute()).measures == session.scene.caption.measures
    assert_same_scene(Session(study, session.arrangement).scene, session.scene)
