"""A lesson's own panels, so that its claims are checked with the settings that a student gets."""

import ast
import json
from itertools import islice
from pathlib import Path

from driving import scene

from svmwidgets.studies.cost.timing import obstacle
from svmwidgets.studies.kernel_trick.expansions import Harmonics, Powers
from svmwidgets.studies.kernel_trick.routes import approach
from svmwidgets.studies.mercer.sigmoid_map import CONDITIONAL, PSD, SigmoidGrid

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def _panel_calls(name, names):
    """Run the cells in `names`, but yield each call that shows a panel instead of making it."""
    for cell in json.loads((NOTEBOOKS / f"{name}.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] != "code":
            continue
        module = ast.parse("".join(cell["source"]))
        last = ast.unparse(module.body[-1])
        is_panel = last.startswith("sw.") and last.partition("(")[0].endswith("Panel")
        if is_panel:
            module.body.pop()
        exec(compile(module, name, "exec"), names)
        if is_panel:
            yield last


def run_lesson(name, most=None):
    """The lesson's panels in order, up to `most` of them, and the names that its cells define."""
    names = {}
    return [eval(call, names) for call in islice(_panel_calls(name, names), most)], names


def lesson_panel(name, place, **changes):
    """Only the panel at `place`, from 0, once a student has made these changes to it."""
    names = {}
    panel = eval(next(islice(_panel_calls(name, names), place, None)), names)
    if changes:
        panel.update(**changes)
    return panel


def lesson_names(name):
    """What the lesson's cells define, without the cost of its panels."""
    names = {}
    list(_panel_calls(name, names))
    return names


def readouts(panel):
    return dict(scene(panel).caption.readouts)


def message(panel):
    return scene(panel).caption.message


# What follows reaches into the session and the studies, so that no lesson's test has to.


def shown_controls(panel):
    return {control.name: control for control in panel._session.controls()}


def stops(panel, name):
    """The values that dragging a slider passes through."""
    return shown_controls(panel)[name].stops


def can_be_timed(panel):
    return obstacle(panel.result) is None


def errors_near_the_singularity(panel):
    """Of the plain and the careful quotient, for a Dirichlet or a geometric kernel."""
    kernel = panel._session.study.menu.kernel
    return approach(kernel, (Harmonics if kernel.name == "Dirichlet" else Powers)(kernel.degree))


def sigmoid_cells(panel):
    """How many cells the sigmoid's map has: in all, PSD, and only conditionally PSD."""
    verdicts = SigmoidGrid.for_length(1).verdicts(panel.data.X)
    return verdicts.size, (verdicts == PSD).sum(), (verdicts == CONDITIONAL).sum()
