"""Links that readers took from the first release open whole on a page that is made today."""

import base64
import json
import re
import zlib

import numpy as np
import pytest
from released_links import LIVE, RECORDED, linked_panel

import svmwidgets as sw
from svmwidgets.publish.live import LivePanel

# A page that carries only two columns has no such menus. The points' columns are compared instead.
COLUMN_MENUS = ("target", "x_feature", "y_feature", "all_features")
# Rounding error is now shown as zero, and an edit no longer changes which rows are held out.
REDEFINED_READOUTS = {
    "KernelTrickPanel: features": "Φ(x)·Φ(y) is off by",
    "KernelTrickPanel: live": "Φ(x)·Φ(y) is off by",
    "ClassifierPanel: edits of the author's table": "held-out ¼, refitted",
    "ClassifierPanel: edits of the author's arrays": "held-out ¼, refitted",
    "ClassifierPanel: edits of named columns": "held-out ¼, refitted",
}
# The first release opened a table on its first two columns and carried them all. A page made today
# carries only those that it shows, so these links cannot open whole on it, and it must say so.
NOT_WHOLE = {
    "ClassifierPanel: the author's table": "does not name its columns",
    "ClassifierPanel: edits of the author's table": "does not name its columns",
    "ClassifierPanel: all columns": "needs more than two features",
}
# These are whole, but the page cannot know that.
DOUBTED = {
    "ClassifierPanel: named columns",
    "ClassifierPanel: a switch for all columns",
    "MarginPanel: the author's table",
}


def unpacked(content):
    """The format of `render/packing.py`, for values whose only arrays are bytes."""
    end = 4 + int.from_bytes(content[:4], "little")

    def with_bytes(value):
        return content[end + value["$"][2] :][: value["$"][1]] if "$" in value else value

    return json.loads(content[4:end], object_hook=with_bytes)


def page_for(case, folder, **options):
    markup = linked_panel(case).save_html(folder / "page.html", **options).read_text("utf-8")
    payload = base64.b64decode(re.search(r'octet-stream">([^<]*)<', markup)[1])
    return unpacked(zlib.decompress(payload))


def assert_shows(root, case):
    assert root["tone"] != "error", root["message"]
    assert root["formula"]["text"] == case["formula"]
    shown, released = dict(root["readouts"]), case["readouts"]
    names = released.keys() - {REDEFINED_READOUTS.get(case["name"])}
    assert {name: shown.get(name) for name in names} == {name: released[name] for name in names}


@pytest.mark.slow
@pytest.mark.parametrize("case", LIVE.values(), ids=LIVE)
def test_a_link_from_a_live_page(tmp_path, case):
    live = LivePanel(page_for(case, tmp_path, vary=[], live=True)["live"]["state"], print)
    reply = unpacked(live.handle(json.dumps([{"type": "open", "value": case["link"]}])))
    if case["name"] in NOT_WHOLE:
        assert NOT_WHOLE[case["name"]] in reply["status"]
        return
    assert bool(reply["status"]) == (case["name"] in DOUBTED)
    while reply["isInterim"]:  # as the page asks, which keeps the last frame that it got
        reply |= unpacked(live.handle("[]"))
    root = unpacked(reply["frame"]["parts"][reply["frame"]["root"]][1:])
    assert_shows(root, case)
    turned = [plot["orbit"] for plot in root["plots"] if plot.get("pointer") == "orbit"]
    assert turned == case["orbit"]

    _, state = unpacked(live.handle(json.dumps([{"type": "save", "value": "json"}])))["file"]
    panel = sw.from_json(state.decode())
    settings = {name: value for name, value in case["settings"].items() if name not in COLUMN_MENUS}
    assert {name: panel.settings.get(name) for name in settings} == settings
    if "X" in case:
        assert [*panel.data.feature_names, panel.data.target_name] == case["columns"]
        np.testing.assert_allclose(panel.data.X, case["X"], rtol=1e-8, atol=1e-12)
        is_real = panel.data.y.dtype.kind == "f"
        assert panel.data.y.tolist() == (pytest.approx(case["y"]) if is_real else case["y"])


def test_a_link_names_its_columns_so_that_it_outlasts_the_defaults(tmp_path):
    page = page_for(LIVE["ClassifierPanel: the author's table"], tmp_path, vary=[], live=True)
    first, second = (LivePanel(page["live"]["state"], print) for _ in range(2))
    events = [{"type": "set", "name": "C", "value": 3}, {"type": "link"}]
    link = unpacked(first.handle(json.dumps(events)))["link"]
    named = json.loads(zlib.decompress(base64.urlsafe_b64decode(link + "==")))
    assert named == {"C": 3, "target": None, "x_feature": "mass", "y_feature": "pulse"}
    assert unpacked(second.handle(json.dumps([{"type": "open", "value": link}])))["status"] == ""


@pytest.mark.slow
@pytest.mark.parametrize("case", RECORDED.values(), ids=RECORDED)
def test_a_link_to_a_recorded_frame(tmp_path, case):
    """It holds only places, so each control must still offer the same values in the same order."""
    page = page_for(case, tmp_path, **case["options"])
    places, varied = [int(place) for place in case["link"].split(".")[1:]], page["varied"]
    chosen = {one["name"]: one["values"][place] for one, place in zip(varied, places, strict=True)}
    assert chosen == case["settings"]
    root, _ = page["frames"][np.ravel_multi_index(places, [len(one["values"]) for one in varied])]
    assert_shows(unpacked(page["parts"][root]), case)
