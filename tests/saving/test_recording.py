import json
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import ipywidgets
import pytest
from driving import PANELS, picture

import svmwidgets as sw
from svmwidgets.publish import page, recording
from svmwidgets.publish.recording import plan, record
from svmwidgets.studies.tuning.study import _FILLING, _SCORING
from svmwidgets.widgets import display


def quiet(*_):
    pass


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_the_default_page_varies_something_and_opens_on_the_current_state(name):
    varied = plan(getattr(sw, name)()._session, None, 15)
    assert varied
    assert all(one.control.value in one.values and len(one.values) > 1 for one in varied)


@pytest.mark.slow
@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, lambda count: ProcessPoolExecutor(count, get_context("spawn"))]
)
def test_an_executor_records_the_same_frames_and_the_panel_is_untouched(pool):
    panel, shares = sw.GramPanel(kernel=sw.Formula("exp(-l1 / w)")), []
    before, varied = picture(panel), plan(panel._session, {"w": None, "matrix": None}, 9)
    alone = record(panel._session, varied, None, lambda share, _: shares.append(share))
    with pool(2) as executor:
        assert record(panel._session, varied, executor, quiet) == alone
    assert before == picture(panel)
    assert before in dict(alone.frames)
    assert (len(alone.frames), shares[-1]) == (27, 1)


def test_settings_that_differ_only_in_an_absent_control_are_drawn_once(monkeypatch):
    session, drawn, encode = sw.ClassifierPanel(size=20)._session, [], recording.encode
    sigmas = [step / 10 for step in range(1, 10)]
    varied = plan(session, {"kernel": ["linear"], "sigma": sigmas}, 15)
    monkeypatch.setattr(recording, "encode", lambda scene: drawn.append(scene) or encode(scene))
    frames = record(session, varied, None, quiet).frames
    assert frames[:9] == [(frames[0][0], ["kernel"])] * 9
    assert len({root for root, _ in frames[9:]}) == 9
    assert len(drawn) == 10


def test_a_recorded_map_is_whole_however_slow_the_machine(monkeypatch):
    def recorded():
        session = sw.TuningPanel(size=30, sweep_values=[0.2, 2], C_values=[1, 10])._session
        varied = plan(session, {"noise": [0.1], "C": [3]}, 15)
        return record(session, varied, None, quiet).frames

    expected = recorded()
    for job in (_FILLING, _SCORING):
        monkeypatch.setitem(vars(job), "patience", -1)
    assert recorded() == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"vary": ["sigma", "C", "size", "noise"]},
            r"50,625 frames would make a page of about .* MB",
        ),
        ({"vary": ["sgma"]}, "Did you mean 'sigma'"),
        ({"vary": {"C": [1, -1]}}, "positive"),
        ({"vary": {"kernel": ["radial"]}}, "no kernel"),
        ({"runtime": "pyodide/"}, "live=True"),
    ],
)
def test_an_impossible_export_is_refused_beforehand(tmp_path, options, message):
    with pytest.raises(ValueError, match=message):
        sw.ClassifierPanel().save_html(tmp_path / "page.html", **options)
    assert not list(tmp_path.iterdir())


def test_a_custom_kernel_can_be_recorded_but_not_live(tmp_path):
    panel = sw.GramPanel(kernel=sw.Custom(lambda X, Z, a=1.0: a + X @ Z.T))
    assert panel.save_html(tmp_path / "page.html").stat().st_size > 10_000
    with pytest.raises(ValueError, match="Python code"):
        panel.save_html(tmp_path / "page.html", live=True)


def test_the_display_switch(monkeypatch):
    monkeypatch.setattr(display, "_chosen", None)
    monkeypatch.setenv("SVMWIDGETS_DISPLAY", "recorded")
    panel = sw.CostPanel(controls=["degree"])
    assert set(panel._repr_mimebundle_()[0]) == {"text/plain", "text/html"}
    assert panel.comm is None
    sw.set_display("widgets")
    assert "text/html" not in sw.CostPanel()._repr_mimebundle_()[0]
    with pytest.raises(ValueError, match="recorded"):
        sw.set_display("html")


def test_the_default_runtime_is_the_release_that_the_tests_run():
    tools = json.loads((Path(__file__).parents[2] / "package.json").read_text(encoding="utf-8"))
    assert f"/v{tools['devDependencies']['pyodide']}/" in page.DEFAULT_RUNTIME


@pytest.mark.slow
def test_the_default_page_shrinks_to_a_comfortable_size(tmp_path):
    panel = sw.ClassifierPanel(kernel=sw.Formula("exp(-(dist / s)^p)"), controls=["s", "p", "C"])
    assert panel.save_html(tmp_path / "page.html").stat().st_size < 6_000_000


def test_a_panel_made_for_html_can_still_go_into_a_box(monkeypatch):
    monkeypatch.setenv("SVMWIDGETS_DISPLAY", "recorded")
    panel = sw.CostPanel()
    assert ipywidgets.HBox([panel]).get_state()["children"] == [f"IPY_MODEL_{panel.model_id}"]
