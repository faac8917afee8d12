"""What stands beside our replay: a student's own run, or the answer of another solver."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...kernels import Kernel
from ...machines.candidate import Candidate
from ...notation import counted, number, sym
from ...scene import Layer, Path, Plot, Points, Readout, Text
from ...scene.shapes import horizontal, xy
from ..base import Cloud
from ..base.workspace import Job, cached, gradual
from ..drawing.candidate import boundary_layer, candidate_layers
from ..drawing.marks import marker_size
from ..drawing.mesh import Mesh
from ..student import StudentCode
from .own_run import MOST_POINTS, OwnRun, run_with
from .plots import ASPECT
from .replay import Replay

_RUNNING = Job("Still running your pair step: this replay is not final.")


@dataclass(frozen=True, eq=False)
class Beside:
    """`theirs` is on show. If it comes from a `run`, it is the state after `position` steps."""

    theirs: Candidate
    run: OwnRun | None = None
    position: int = 0

    @classmethod
    def of_run(cls, run: OwnRun, ours: Replay, step: int) -> "Beside":
        fit, position = ours.fit, min(step, run.last)
        lam = run.multipliers[position]
        theirs = Candidate.of(fit.kernel, fit.X, fit.targets, fit.bounds, lam, noise=1e-12)
        return cls(theirs, run, position)

    def on_surface(self, plot: Plot, cloud: Cloud) -> Plot:
        grid = Mesh(cloud, self.theirs.function.grid_cost, ASPECT)
        shading, *rest = self._ours(plot)
        if self.run:  # halfway through a run nearly every point violates
            added: list[Layer] = [boundary_layer(grid, self.theirs)]
        else:
            added = candidate_layers(grid, self.theirs)
            # The rings of our step would cover those of their violations.
            rest = [layer for layer in plot.layers[1:] if not _marks_a_step(layer)]
        return replace(plot, layers=[shading, *added, *rest])

    def on_multipliers(self, plot: Plot) -> Plot:
        lam = self.theirs.multipliers
        places = xy(np.arange(1, len(lam) + 1), np.clip(lam, plot.y.low, plot.y.high))
        size = 1.9 * min(marker_size(len(lam)), 3.2)
        marks = Points(places, "contrast", "diamond", size, opacity=0.55, label=f"your {sym.λ}")
        return replace(plot, layers=[marks, *self._ours(plot)])

    def on_objectives(self, plot: Plot) -> Plot:
        if self.run:
            whole = xy(np.arange(self.run.last + 1), self.run.duals)
            done, rest = whole[: self.position + 1], [whole[self.position :]]
        else:
            done, rest = horizontal(self.theirs.dual, plot.x), []
        added = [
            Path(rest, "contrast", 1, opacity=0.5),
            Path([done], "contrast", 6, opacity=0.5, label="your dual"),
        ]
        summary = f"{plot.summary} Your dual is {number(self.theirs.dual)}."
        return replace(plot, layers=[*added, *self._ours(plot)], summary=summary)

    def _ours(self, plot: Plot) -> list[Layer]:
        """Green is now theirs, so the marks of our steps give it up."""
        return [
            replace(layer, colour="accent", label=layer.label.replace("this", "our"))
            if isinstance(layer, Points) and _marks_a_step(layer)
            else layer
            for layer in plot.layers
        ]

    def run_readouts(self) -> list[Readout]:
        assert self.run
        steps = "{your_step:,} of {your_steps:,}"
        return [
            Readout("your step", steps, your_step=self.position, your_steps=self.run.last),
            Readout("your dual", 5, your_dual=self.theirs.dual),
        ]


def _marks_a_step(layer: Layer) -> bool:
    return isinstance(layer, Text) or (isinstance(layer, Points) and layer.colour == "contrast")


def own_run(step: StudentCode, cloud: Cloud, kernel: Kernel, ours: Replay) -> OwnRun:
    fit = ours.fit

    def gram() -> Floats | None:
        return kernel.for_fitting(fit.X)(fit.X) if len(cloud) <= MOST_POINTS else None

    return gradual(
        "own run",
        (step, cloud, kernel, fit.bounds.tobytes()),
        lambda: run_with(step, cached("own gram", (cloud, kernel), gram), fit.targets, fit.bounds),
        _RUNNING,
    )


def run_story(run: OwnRun, ours: Replay) -> tuple[str, bool]:
    """A sentence on the whole run, and whether all is well."""
    if run.trouble:
        return run.trouble, False
    goal = "the optimum" if ours.is_concave else "a stationary point"
    story = f"Your step reaches {goal} in {counted(run.last, 'pair step')}"
    if run.departure:
        return f"{story}, but it is not SMO's. {run.departure}", False
    if ours.cut:
        return story + ".", True
    newton = len(ours.newton_steps)
    helped = f", with {counted(newton, 'Newton step')} among them" if newton else ""
    return f"{story}; our solver takes {ours.last:,}{helped}.", True


def run_notes(run: OwnRun) -> list[str]:
    if not run.flat_steps:
        return []
    return [f"We took {counted(run.flat_steps, 'step')} of your run for you, where η ≤ 0."]
