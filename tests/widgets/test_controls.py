"""A control shows what is in use and never traps its user, and advice names only what shows."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from driving import PANELS, scene, send, type_into, upload, widget

import svmwidgets as sw
from svmwidgets.advice import Advice, Remedy
from svmwidgets.notation import number, read_number
from svmwidgets.publish import recording
from svmwidgets.scene import Plot, Text
from svmwidgets.session.session import Session
from svmwidgets.studies.base.settings import values_of


@pytest.mark.parametrize("name", ["ClassifierPanel", "RegressionPanel", "KernelTrickPanel"])
def test_a_kernel_comes_back_as_it_was_left(name):
    panel = getattr(sw, name)(kernel="gaussian", **{"size": 12} if "Trick" not in name else {})
    panel.update(sigma=0.12345)
    panel.update(kernel="polynomial", degree=5)
    panel.update(kernel="sinc" if "Trick" in name else "linear")
    panel = sw.from_json(panel.to_json())
    for kernel, setting, value in (("gaussian", "sigma", 0.12345), ("polynomial", "degree", 5)):
        widget(panel, "kernel").value = kernel
        assert panel.settings[setting] == value


def test_a_width_that_was_set_aside_follows_the_scale_of_new_data():
    X, y = sw.datasets.moons(12)
    panel = sw.ClassifierPanel(size=12, sigma=0.25)
    for change in ({"kernel": "linear"}, {"data": (X * 1000, y)}, {"kernel": "gaussian"}):
        panel.update(**change)
    assert panel.settings["sigma"] == 0.25 * panel._session.study.points.length > 100


def test_an_infinite_c_shows_as_such_and_can_be_left():
    panel = sw.ClassifierPanel(size=12, controls=["C"])
    type_into(panel, "C", "inf")
    slider, box = widget(panel, "C").children
    assert (box.value, slider.value, panel.result.C) == ("∞", slider.max, math.inf)
    assert (box.disabled, slider.disabled) == (False, False)
    type_into(panel, "C", "10")
    assert (box.value, panel.result.C) == ("10", 10)


def test_a_recorded_c_is_the_one_in_use():
    session = sw.ClassifierPanel(size=12, C=math.inf)._session
    varied = recording.plan(session, {"C": [1]}, 3)
    frames = recording.record(session, varied, None, lambda *_: None).frames
    assert [applying for _, applying in frames] == [["C"], ["C"]]


def test_every_number_that_a_caption_prints_can_be_typed():
    rng = np.random.default_rng(0)
    for value in [
        1000,
        1e-6,
        -1e9,
        math.inf,
        *rng.normal(size=300) * 10.0 ** rng.integers(-9, 9, 300),
    ]:
        assert read_number(number(value)) == pytest.approx(value, rel=1e-3)
    typed = {"0,125": 0.125, "1,5": 1.5, "12,500.5": 12500.5, "1 000": 1000, "10^-3": 0.001}
    assert {text: read_number(text) for text in typed} == typed


def test_a_slider_widens_before_it_moves():
    panel = sw.ClassifierPanel(size=12)
    slider, sent = widget(panel, "size").children[0], []
    slider._send = lambda message, buffers=None: sent.append(message["state"])
    type_into(panel, "size", "600")
    assert sent == [{"max": 590}, {"value": 590}]


def test_a_refused_formula_stays_exactly_as_long_as_its_error():
    panel = sw.ClassifierPanel(size=12, kernel=sw.Formula("dot + 1"))
    box = widget(panel, "formula")
    box.value = "dot +"
    assert (box.value, bool(panel.error)) == ("dot +", True)
    type_into(panel, "C", "2")
    assert (box.value, panel.error) == ("dot + 1", None)


def test_reset_stops_play_and_a_late_step_is_ignored():
    panel = sw.SMOPanel(size=12, step=2)
    player = widget(panel, "step").children[2]
    player.set_state({"playing": True, "value": 3})
    widget(panel, "reset").click()
    player.set_state({"value": 4})
    assert (player.playing, player.value, panel.settings["step"]) == (False, 2, 2)
    player.set_state({"playing": True})
    player.set_state({"value": 3})
    assert panel.settings["step"] == 3


def table(**columns):
    return pd.DataFrame(columns).assign(label=np.arange(80) % 2)


def axes_of(panel):
    return panel.settings["x_feature"], panel.settings["y_feature"]


def test_the_first_axes_vary_and_separate_the_classes():
    rng, y = np.random.default_rng(0), np.arange(80) % 2
    noise = {f"n{i}": rng.normal(size=80) for i in range(4)}
    apart = table(on=np.arange(80) % 8 > 0, spare=0.0, p=rng.normal(4 * y), q=rng.normal(4 * y))
    assert axes_of(sw.ClassifierPanel(apart)) == ("p", "q")
    assert axes_of(sw.ClassifierPanel(apart, x_feature="q"))[1] != "spare"
    angle = rng.uniform(0, 7, 80)
    rings = table(**noise, u=(1 + 2 * y) * np.cos(angle), v=(1 + 2 * y) * np.sin(angle))
    assert axes_of(sw.MarginPanel(rings)) == ("u", "v")
    arrays = apart.iloc[:, 1:4].to_numpy()[:, [1, 0, 2]], y
    assert axes_of(sw.MarginPanel(arrays)) == ("x₁", "x₃")
    arrays = rings.iloc[:, :6].to_numpy(), y
    assert axes_of(sw.MarginPanel(arrays)) == ("x₁", "x₂")
    assert axes_of(sw.ClassifierPanel(arrays)) == ("x₅", "x₆")
    series = pd.DataFrame({"site": 1.0, "dose": angle, "response": np.sin(angle)})
    assert sw.RegressionPanel(series).data.feature_names == ("dose",)


def test_standardising_follows_the_features_in_use_unless_it_was_overruled():
    rng = np.random.default_rng(0)
    frame = table(a=rng.normal(size=80), b=rng.normal(size=80), grams=rng.normal(4000, 500, 80))
    panel = sw.ClassifierPanel(frame, x_feature="a", y_feature="b")
    steps = [
        ({"y_feature": "grams"}, True),
        ({"y_feature": "b"}, False),
        ({"all_features": True}, True),
        ({"dataset": "xor"}, False),
        ({"dataset": "own"}, True),
        ({"standardise": False}, False),
        ({"all_features": False, "y_feature": "grams"}, False),
    ]
    for change, wanted in steps:
        panel.update(**change)
        assert panel._session.study.points.standardise == wanted, change


def test_ordered_categories_keep_their_order_in_the_legend_and_the_tools():
    sizes = pd.Categorical(["small", "medium", "large"] * 4, ["small", "medium", "large"], True)
    panel = sw.ClassifierPanel(pd.DataFrame({"a": np.arange(12.5, 24), "b": 1.5, "label": sizes}))
    labels = [getattr(layer, "label", "") for layer in scene(panel).plots["surface"].layers]
    assert [label for label in labels if label in sizes] == ["small", "medium", "large"]
    assert [value for _, value in widget(panel, "tool").options][1:4] == ["add2", "add1", "add0"]


ORDER = re.compile(
    r"(^|[.:,;] (or |and )?)"
    r"(press|raise|lower|choose|tick|untick|drag|click|turn|move|switch|try)\b",
    re.IGNORECASE,
)


def words(shown):
    yield from (shown.caption.message, *shown.notes)
    for plot in shown.plots.values():
        yield plot.title
        if isinstance(plot, Plot):
            yield plot.summary
            yield from (
                s for layer in plot.layers if isinstance(layer, Text) for s in layer.strings
            )
        else:
            yield from (cell for row in plot.rows for cell in row)


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_a_picture_that_cannot_be_touched_gives_no_orders(name):
    """Each slider at both ends, each choice and each switch, with nothing within reach."""
    opening = getattr(sw, name)()._session
    start = opening.study
    start = start.with_settings(size=14) if "size" in values_of(start) else start
    studies = [start]
    for control in start.controls():
        values = [value for value, _ in getattr(control, "options", ())][:8]
        values += [control.low, control.high] if hasattr(control, "low") else []
        values += [True] if getattr(control, "value", None) is False else []
        if control.name not in ("size", "tool"):
            studies += [start.with_settings(**{control.name: value}) for value in values]
    scenes = (Session(study, opening.arrangement, frozenset()).scene for study in studies)
    assert {text for shown in scenes for text in words(shown) if ORDER.search(text)} == set()


def test_a_drag_in_a_tuning_panel_names_search_only_if_it_is_on_show():
    def after_a_drag(controls):
        panel = sw.TuningPanel(size=2100, controls=controls)  # too many to search unasked
        send(panel, "drag", plot="surface", group="point", id=0, x=0, y=0)
        return " ".join(words(scene(panel)))

    assert "Search" in after_a_drag(["sigma", "search"])
    assert "Search" not in after_a_drag(["sigma", "C", "best", "reset"])


def test_a_refused_upload_names_no_menu_that_is_not_there():
    panel = sw.ClassifierPanel(size=12)
    upload(panel, "curve.csv", "".join(f"{i}.5,{i * i}.25\n" for i in range(20)).encode())
    assert panel.error.endswith("10 classes. Use RegressionPanel if it is a measurement.")


def zones(panel):
    return {control.name: control.zone for control in panel._session.controls()}


def test_the_models_sliders_come_first_and_rare_controls_fold_unless_asked_for():
    usual = zones(sw.ClassifierPanel(size=20))
    assert [name for name, zone in usual.items() if zone == "main"][:2] == ["sigma", "C"]
    assert usual.items() >= {"noise": "folded", "tool": "tools", "undo": "tools"}.items()
    chosen = sw.ClassifierPanel(size=20, controls=["noise", "C", "files"])
    assert zones(chosen) == {"C": "main", "noise": "main"}
    assert not any("svmw-zone-folded" in row._dom_classes for row in chosen.children[0].children)


def test_a_folded_control_is_marked_while_a_message_names_it():
    panel = sw.ClassifierPanel(size=20)
    with panel._changing():
        panel._session.refuse(Advice("It is too slow.", Remedy("use fewer points", "size")))
    assert "svmw-advised" in widget(panel, "size")._dom_classes
    assert "svmw-advised" not in widget(panel, "noise")._dom_classes
    panel.update(C=2)
    assert "svmw-advised" not in widget(panel, "size")._dom_classes
