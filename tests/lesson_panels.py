"""A lesson's own panels, so that its claims are checked with the settings that a student gets."""

import ast
import json
from pathlib import Path

from svmwidgets.widgets.panel import Panel

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def run_lesson(name, most=None):
    """The lesson's panels in order, up to `most` of them, and the names that its cells define."""
    panels, names = [], {}
    for cell in json.loads((NOTEBOOKS / f"{name}.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] != "code" or len(panels) == most:
            continue
        module = ast.parse("".join(cell["source"]))
        last = module.body.pop() if isinstance(module.body[-1], ast.Expr) else None
        exec(compile(module, name, "exec"), names)
        if last and isinstance(shown := eval(ast.unparse(last), names), Panel):
            panels.append(shown)
    return panels, names


def readouts(panel):
    return dict(panel._session.scene.caption.readouts)


def stops(panel, name):
    """The values that dragging a slider passes through."""
    return next(control.stops for control in panel._session.controls() if control.name == name)
