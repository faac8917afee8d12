"""What every panel offers a program."""

import gc
import math
import subprocess
import sys
import threading
import weakref

import ipywidgets
import pytest
import threadpoolctl
import traitlets
from driving import PANELS, picture, scene, widget

import svmwidgets as sw


def test_update_recomputes_once_and_the_sliders_follow():
    panel, results = sw.ClassifierPanel(size=30), []
    panel.observe(lambda change: results.append(change.new), "result")
    panel.update(sigma=0.004, C=123.456)
    assert [(fit.kernel.sigma, fit.C) for fit in results] == [(0.004, 123.456)]
    assert widget(panel, "C").children[1].value == "123.456"
    widget(panel, "sigma").children[0].value += 40
    assert panel.parameters["sigma"].low == 0.004 < panel.result.kernel.sigma


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sigam": 1}, "Did you mean 'sigma'"),
        ({"sigma": 0}, "positive"),
        ({"degree": 2}, "not a setting"),
        ({"kernel": "gausian"}, "Did you mean 'gaussian'"),
        ({"data": "mons"}, "Did you mean 'moons'"),
        ({"data": ([[0, math.nan]], [1])}, "NaN"),
        ({"data": ([[0, 1]], [1, 2])}, "lengths must match"),
        ({"data": (range(30), range(30))}, "at most 10 classes"),
        ({"data": 7}, r"pair \(X, y\)"),
        ({"selected": 999}, "none is row 999"),
        ({"kernel": sw.Formula("dot + C")}, "Rename"),
    ],
)
def test_a_bad_argument_raises_and_changes_nothing(changes, message):
    panel = sw.ClassifierPanel(size=30)
    before = picture(panel), panel.settings
    for attempt in (sw.ClassifierPanel, panel.update):
        with pytest.raises((TypeError, ValueError), match=message):
            attempt(C=3, **changes)
    assert (picture(panel), panel.settings, panel.error) == (*before, None)


def test_an_author_chooses_controls_ranges_and_plots():
    panel = sw.ClassifierPanel(controls=["sigma", "C"], ranges={"C": (100, 500)}, plots=["gram"])
    assert [(name, s.low, s.value) for name, s in panel.parameters.items()] == [
        ("sigma", 0.02, 0.5),
        ("C", 100, 100),
    ]
    assert list(scene(panel).plots) == ["gram"]
    assert sw.ClassifierPanel(C=1, ranges={"C": (100, 500)}).parameters["C"].low == 1
    menu = sw.ClassifierPanel(controls=["kernel"], ranges={"degree": (1, 4)})
    widget(menu, "kernel").value = "polynomial"
    assert [(name, s.high) for name, s in menu.parameters.items()] == [("degree", 4), ("c", 4)]
    for bad in (
        {"controls": ["sgma"]},
        {"plots": ["gramm"]},
        {"ranges": {"C": (0, 1)}},
        {"ranges": {"C": (2, 1)}},
    ):
        with pytest.raises(ValueError, match=r"Did you mean|positive|low to high"):
            sw.ClassifierPanel(**bad)


def test_parts_of_a_combined_kernel_get_sliders_and_stay_on_the_menu():
    kernel = sw.Gaussian(0.3) + 2 * sw.Gaussian(1) * sw.Custom(lambda x, y, s=2.0: s + x @ y)
    panel = sw.ClassifierPanel(size=10, kernel=kernel, controls=["kernel"])
    assert list(panel.parameters) == ["sigma_1", "weight", "sigma_2", "s"]
    panel.update(sigma_2=4)
    for name in ("linear", "own"):
        widget(panel, "kernel").value = name
    assert panel.result.kernel == kernel.with_values(sigma_2=4)


def test_a_typed_formula_gets_sliders_and_a_wrong_one_stays_to_be_corrected():
    panel = sw.ClassifierPanel(size=20, kernel="formula", controls=["formula"])
    widget(panel, "formula").value = "(dot + b)^2 * s +"
    assert "character 18" in panel.error
    assert widget(panel, "formula").value.endswith("+")
    widget(panel, "formula").value = "(dot + b)^2 * s"
    assert {name: slider.value for name, slider in panel.parameters.items()} == {"b": 1, "s": 0.5}


def test_state_links_with_traitlets():
    first, second, third = (sw.ClassifierPanel(size=20) for _ in range(3))
    outside = ipywidgets.FloatSlider(min=0.1, max=50)
    traitlets.link((first.parameters["C"], "value"), (outside, "value"))
    traitlets.link((first, "settings"), (second, "settings"))
    traitlets.link((second.parameters["sigma"], "value"), (third.parameters["sigma"], "value"))
    outside.value = 42
    third.update(sigma=0.2)
    assert (second.result.C, first.result.kernel.sigma) == (42, 0.2)
    second.update(kernel="polynomial", degree=5, dataset="circles")
    assert first.settings == second.settings


@pytest.mark.slow
def test_changes_from_two_threads_leave_a_consistent_panel():
    panel = sw.ClassifierPanel(size=30)
    slider = widget(panel, "sigma").children[0]
    dragging = threading.Thread(
        target=lambda: [setattr(slider, "value", at) for at in range(20, 50)]
    )
    dragging.start()
    for C in range(1, 31):
        panel.update(C=C)
    dragging.join()
    assert (panel.result.C, panel.result.kernel.sigma) == (30, panel.settings["sigma"])


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_static_viewers_get_a_picture_and_closing_leaves_nothing(name):
    registry = getattr(ipywidgets.widgets.widget, "_instances", None)
    registry = ipywidgets.Widget.widgets if registry is None else registry
    before = set(registry)
    panel = getattr(sw, name)()
    bundle, _ = panel._repr_mimebundle_()
    assert bundle["image/png"].startswith("iVBOR")
    assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"] == panel.model_id
    if "kernel" in panel.settings:
        panel.update(kernel="polynomial")
    panel.close()
    panel.close()
    assert set(registry) <= before
    with pytest.raises(RuntimeError, match="closed"):
        panel.update()
    reference = weakref.ref(panel)
    del panel
    gc.collect()
    assert reference() is None


@pytest.mark.slow
def test_a_live_frame_needs_only_numpy_and_contourpy():
    script = """
import sys, svmwidgets
assert "contourpy" not in sys.modules
from svmwidgets.publish import live
from svmwidgets.session import registry, session
for name in registry.MODULES:
    assert not session.Session.start(registry.study_type(name), {}).error
print(*sorted({"scipy", "matplotlib", "ipywidgets", "sklearn", "dateutil"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_frames_hold_blas_to_one_thread_and_give_the_rest_back():
    def threads():
        pools = threadpoolctl.threadpool_info()
        return min(pool["num_threads"] for pool in pools if pool["user_api"] == "blas")

    seen = set()
    kernel = sw.Custom(lambda X, Z: seen.add(threads()) or X @ Z.T)
    with threadpoolctl.threadpool_limits(2, "blas"):
        usual = threads()
        seen.clear()
        panel = sw.ClassifierPanel(size=20, kernel=kernel)
        panel.update(size=30)
        with pytest.raises(TypeError):
            panel.update(sigam=1)
        assert (seen, threads()) == ({1}, usual)
