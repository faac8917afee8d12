"""Panels defined outside the package, on groups of settings or on the base classes."""

import inspect
import itertools
import json
import sys
from dataclasses import dataclass

import pytest
from driving import picture, scene, send, upload, widget

import svmwidgets as sw
from svmwidgets.kernels import Kernel
from svmwidgets.parameters import PENALTY, Parameter, declare
from svmwidgets.publish.recording import plan
from svmwidgets.scene import Caption
from svmwidgets.session import registry
from svmwidgets.studies.base import KernelStudy, LabelledPoints, PenaltyStudy, PointsStudy, Study
from svmwidgets.studies.drawing.surface import decision_plot
from svmwidgets.widgets.panel import Panel

BASES = (PointsStudy, KernelStudy, PenaltyStudy)


@pytest.fixture(autouse=True)
def no_earlier_panels(monkeypatch):
    monkeypatch.setattr(registry, "_outside", {})


def defined(bases=BASES, name="SlackStudy"):
    @dataclass(frozen=True, kw_only=True)
    class Own(*bases):
        title = "The largest slacks"
        plot_names = ("surface",)

        count: int = declare(10, Parameter("shown", "how many slacks", 1, 30, "integer"))

        def compute(self):
            self.require_two_classes()
            return self.fitted(self.kernel, self.penalty)

        def drawings(self, result):
            return {"surface": lambda: decision_plot(self.cloud, result, selected=self.selected)}

        def caption(self, result):
            return Caption(self.kernel_formula, f"{self.count} at C = {self.C}", [("a", "text")])

    Own.__name__ = name

    class SlackPanel(Panel):
        study = Own

    return SlackPanel


def test_it_saves_and_opens_once_its_class_is_defined():
    kind = defined()
    panel = kind("circles", size=30, count=5, kernel="laplacian", C=3)
    send(panel, "drag", plot="surface", group="point", id=1, x=0.1, y=0.2)
    text = panel.to_json()
    opened = sw.from_json(text)
    assert (type(opened), picture(opened), opened.to_json()) == (kind, picture(panel), text)

    registry._outside.clear()
    with pytest.raises(ValueError, match=r"no panel 'SlackPanel'.*define its class first"):
        sw.from_json(text)
    again = defined()  # as when its cell is run again
    assert type(sw.from_json(text)) is again
    panel.update(count=7)
    upload(panel, "state.json", text.encode())
    assert (panel.settings["count"], panel.error) == (5, None)


@pytest.mark.parametrize("name", ["this", "this.Panel", "svmwidgets.studies.this"])
def test_opening_a_state_imports_nothing(name):
    state = json.loads(sw.CostPanel().to_json()) | {"panel": name}
    with pytest.raises(ValueError, match="no panel"):
        sw.from_json(json.dumps(state))
    assert "this" not in sys.modules


def test_it_cannot_take_the_place_of_one_of_the_package():
    kind = defined(name="ClassifierStudy")
    assert type(sw.from_json(sw.ClassifierPanel(size=10).to_json())) is sw.ClassifierPanel
    assert type(sw.from_json(kind(size=10).to_json())) is kind


def test_the_order_of_the_base_classes_does_not_matter():
    def shown(bases):
        X, y = sw.datasets.moons(30)
        panel = defined(bases)(X * 100, y, kernel="polynomial", C=float("inf"))
        return picture(panel), list(panel.settings.items()), panel.to_json()

    first, *others = map(shown, itertools.permutations(BASES))
    assert others == [first] * 5


def test_declaring_a_base_setting_again_changes_its_default():
    @dataclass(frozen=True, kw_only=True)
    class Smaller(defined().study):
        can_fit_all_features = True
        size: int = declare(12, Parameter("P", "points", 10, 500, "integer"))
        C: float = declare(2.0, PENALTY)
        kernel: Kernel = declare(sw.Laplacian(3), None)

    class SmallerPanel(Panel):
        study = Smaller

    panel = SmallerPanel()
    assert (len(panel.data), panel.result.C, panel.result.kernel) == (12, 2, sw.Laplacian(3))
    widget(panel, "C").children[1].value = "7"
    assert (panel.result.C, scene(panel).caption.message) == (7, "10 at C = 7.0")


def test_it_has_its_keywords_its_model_its_code_and_its_pages(tmp_path):
    kind = defined()
    assert inspect.signature(kind).parameters["count"].default == 10
    assert kind.__doc__.startswith("The largest slacks\n")
    panel = kind(size=20, count=4)
    assert (panel.model.score(*panel.data), panel.measures) == (1, {})
    names = {"SlackPanel": kind}
    exec(panel.code(), names)
    assert picture(names["panel"]) == picture(panel)
    assert "count" in [varied.control.name for varied in plan(panel._session, None, 3)]
    with pytest.warns(UserWarning, match="cannot run live"):
        live = panel.save_html(tmp_path / "live.html", ["count"], live=True)
    assert live.stat().st_size < 300_000  # it carries no Python, since it could not run the study


def test_a_setting_may_not_share_its_name_with_a_groups():
    @dataclass(frozen=True, kw_only=True)
    class Clashing(Study):
        title, plot_names, compute, drawings, caption = "Clash", (), None, None, None
        points: LabelledPoints = LabelledPoints()
        noise: float = declare(0.0, Parameter("n", "flipped labels", 0, 1))

    with pytest.raises(TypeError, match="'noise' twice"):
        type("ClashPanel", (Panel,), {"study": Clashing})


def test_a_forgotten_decorator_is_named():
    class Bare(defined().study):
        threshold: float = declare(0.0, Parameter("t", "threshold", 0, 1))

    with pytest.raises(TypeError, match=r"@dataclass.*'threshold'"):
        type("BarePanel", (Panel,), {"study": Bare})


def test_a_drawing_that_can_never_show_is_named():
    class Misnamed(defined().study):
        plot_names = ("Surface",)

    with pytest.warns(UserWarning, match="'surface' is not in plot_names"):
        type("MisnamedPanel", (Panel,), {"study": Misnamed})(size=10)
