"""Links that the first release made, each with what it showed. They are never made again.

TuningPanel's "best cell" is left out where it depends on the machine's speed.
"""

import json
from pathlib import Path

import pandas as pd

import svmwidgets as sw


def _read(name):
    return json.loads((Path(__file__).parent / "saving" / "links-1" / name).read_text("utf-8"))


LIVE = {case["name"]: case for case in _read("live.json")}
RECORDED = {case["name"]: case for case in _read("recorded.json")}


def linked_panel(case):
    """The panel that the author published."""
    return eval(case["panel"], {"sw": sw, "frame": pd.DataFrame(_read("frame.json"))})
