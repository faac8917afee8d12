"""Pages and links hold the columns in use and no others; older links still open."""

import base64
import json
import re
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from driving import scene, send

import svmwidgets as sw
from svmwidgets.publish.live import LivePanel
from svmwidgets.studies.tuning.study import _FILLING

LINKS = json.loads((Path(__file__).parent / "version-1" / "links.json").read_text("utf-8"))
STAFF = pd.DataFrame(
    {
        "age": [20, 25, 30, 50, 55, 60, np.nan],
        "hours": [20.5, 30, 25, 41, 38, 45, 40],
        "salary": [31337.25 + step for step in range(7)],
        "contact": [f"private-{row}" for row in range(7)],
        "label": [*"nnnyyyy"],
    }
)
SECRETS = ("salary", "31337.25", "contact", "private-3")


def payload(markup):
    return zlib.decompress(base64.b64decode(re.search(r'octet-stream">([^<]*)<', markup)[1]))


def header(markup):
    content = payload(markup)
    return json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])


def exported(panel, folder, **options):
    options = {"vary": [], "live": True} | options
    return panel.save_html(folder / "page.html", **options).read_text("utf-8")


def running(markup):
    return LivePanel(header(markup)["live"]["state"], print)


def told(content):
    return [secret for secret in SECRETS if secret.encode() in content]


def staff_panel(**settings):
    return sw.ClassifierPanel(STAFF, x_feature="age", y_feature="hours", **settings)


@pytest.mark.parametrize("live", [True, False])
def test_a_page_carries_no_unused_column_nor_its_name(tmp_path, live):
    panel = staff_panel()
    panel.update(y_feature="salary")
    send(panel, "drag", plot="surface", group="point", id=1, x=0.1, y=0.2)
    panel.update(y_feature="hours")
    send(panel, "delete", plot="surface", group="point", id=4)
    markup = exported(panel, tmp_path, live=live)
    assert told(payload(markup)) == []
    assert told(panel.to_json().encode()) == list(SECRETS)
    if live:
        session = running(markup).session
        assert session.data.X.tolist() == panel.data.X.tolist()
        assert session.scene.caption.readouts == scene(panel).caption.readouts


def test_a_page_does_not_name_a_column_that_was_once_guessed_to_be_the_target(tmp_path):
    panel = sw.ClassifierPanel(
        STAFF[["age", "hours", "label"]].set_axis([*"pqr"], axis=1).assign(contact=[*"ababaab"])
    )
    assert panel.data.target_name == "contact"
    panel.update(target="r")
    assert told(payload(exported(panel, tmp_path))) == []


def test_a_page_carries_no_data_that_is_only_on_the_menu(tmp_path):
    panel = staff_panel()
    panel.update(dataset="xor")
    assert running(exported(panel, tmp_path)).session.study.points.own is None


def test_a_menu_that_the_author_names_brings_its_columns(tmp_path):
    markup = exported(staff_panel(controls=["y_feature"]), tmp_path)
    assert told(payload(markup)) == ["salary", "31337.25"]


def test_a_link_carries_only_the_columns_in_use_of_a_readers_upload(tmp_path):
    markup = exported(sw.ClassifierPanel(size=10), tmp_path)
    first, second = running(markup), running(markup)
    picks = [
        {"type": "set", "name": name, "value": value}
        for name, value in (("x_feature", "hours"), ("y_feature", "age"))
    ]
    events = [{"type": "upload", "name": "staff.csv"}, *picks, {"type": "link"}]
    reply = first.handle(json.dumps(events), STAFF.to_csv(index=False).encode())
    link = re.search(rb'"link":"([^"]*)"', reply)[1].decode()
    assert told(zlib.decompress(base64.urlsafe_b64decode(link + "=="))) == []
    second.handle(json.dumps([{"type": "open", "value": link}]))
    assert second.session.data.X.tolist() == STAFF[["hours", "age"]][:6].values.tolist()


@pytest.mark.parametrize("case", LINKS["links"], ids=lambda case: case["name"])
def test_links_of_the_first_version_open_on_a_page_that_is_made_today(tmp_path, case):
    """`links.json` is never regenerated: it stands for what users have handed out."""
    frame = pd.DataFrame(LINKS["frame"])
    panel = sw.ClassifierPanel(frame) if case["has_frame"] else sw.ClassifierPanel(size=12)
    live = running(exported(panel, tmp_path))
    live.handle(json.dumps([{"type": "open", "value": case["link"]}]))
    study = live.session.study
    assert study.points.data.X.round(12).tolist() == case["X"]
    assert (study.points.data.y.tolist(), study.penalty.C, live.session.error) == (
        case["y"],
        case["C"],
        None,
    )


def test_a_link_to_a_column_that_the_page_lacks_says_so(tmp_path):
    link = base64.urlsafe_b64encode(zlib.compress(b'{"x_feature": "salary"}')).decode()
    reply = running(exported(staff_panel(), tmp_path)).handle(
        json.dumps([{"type": "open", "value": link}])
    )
    assert b"needs the column 'salary'" in reply


def test_a_function_kernel_on_a_live_site_falls_back_to_recorded_frames():
    sw.set_display("live")
    try:
        panel = sw.ClassifierPanel(size=10, kernel=sw.Custom(lambda X, Z: X @ Z.T), controls=["C"])
        content = header(panel._repr_mimebundle_()[0]["text/html"])
    finally:
        sw.set_display("widgets")
    assert "live" not in content
    assert len(content["frames"]) > 10
    assert "recorded frames" in content["status"]


def test_a_live_page_keeps_its_map_on_a_slow_machine(tmp_path, monkeypatch):
    panel = sw.TuningPanel(size=40, sweep_values=[0.2, 2], C_values=[1, 10])
    markup = exported(panel, tmp_path, vary=[], live=True)
    monkeypatch.setitem(vars(_FILLING), "patience", -1)
    assert (running(markup).session.result.search.accuracy == panel.result.search.accuracy).all()
