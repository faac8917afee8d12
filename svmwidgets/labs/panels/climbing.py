"""Our solver's steps, as measured by a student's dual, or by a student's KKT check."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from ...arrays import Floats, Indices
from ...machines import BinaryFit
from ...notation import number, sym
from ...notation.typeset import coloured, typeset
from ...parameters import declare
from ...scene import Caption, Layer, Link, Path, Plot, Points, Readout
from ...scene.axes import count_axis, linear_axis
from ...scene.shapes import bars, horizontal, xy
from ...studies.base import Drawings
from ...studies.base.controls import Control, adjusted
from ...studies.base.events import Event, Press
from ...studies.base.workspace import cached
from ...studies.drawing import words
from ...studies.drawing.candidate import NEGLIGIBLE, violation_rings
from ...studies.drawing.surface import decision_plot
from ...studies.smo.replay import STEP, Replay, record
from ...studies.student import numbers
from ..dual_labs import kkt_violations
from .base import YOURS, ClassifierLabStudy, compared

_MOST_CALLS = 100  # of a dual that may be two Python loops


class Measured(NamedTuple):
    """`theirs` is what the student's function gave for the step on show."""

    replay: Replay
    theirs: Floats

    @property
    def fit(self) -> BinaryFit:
        return self.replay.fit


@dataclass(frozen=True, kw_only=True)
class _ClimbingStudy(ClassifierLabStudy[Measured]):
    sliders = ("step", "sigma", "C")
    vary = ("sigma", "C", "step")  # the last changes fastest, so each run is recorded once
    plot_height = 215

    step: int = declare(5, STEP)

    def controls(self) -> list[Control]:
        try:
            last = self._replay().last
        except (ValueError, ArithmeticError):  # compute says why
            last = 0
        stepping = {"value": min(self.step, last), "high": last, "enabled": last > 0}
        return adjusted(super().controls(), step=stepping | {"group": "view", "playable": True})

    def _replay(self) -> Replay:
        def recorded() -> Replay:
            self.points.require_two_classes()
            *_, recording = record(cloud, kernel, C)
            return recording.replay()

        cloud, kernel, C = self.points.cloud, self.menu.kernel, self.penalty.value
        whole = cached("replay", (cloud, kernel, C), recorded)
        return replace(whole, position=min(self.step, whole.last))

    def _surface(self, replay: Replay, *over: Layer) -> Plot:
        title = f"Our solver after step {replay.position:,}"
        return decision_plot(self.points.cloud, replay.fit, title, self.points.selected, over, 1.6)


@dataclass(frozen=True, kw_only=True)
class DualLabStudy(_ClimbingStudy):
    """Your function gives the dual after each of our solver's steps."""

    title = "Your dual objective at work"
    plot_names = ("surface", "climb")

    def compute(self) -> Measured:
        replay = self._replay()
        return Measured(replay, self._duals(replay, np.array([replay.position]))[0])

    def drawings(self, result: Measured) -> Drawings:
        return {
            "surface": lambda: self._surface(result.replay),
            "climb": lambda: self._climb(result),
        }

    def caption(self, result: Measured) -> Caption:
        replay, dual = result.replay, float(result.theirs)
        λ, t = sym.λ, sym.t
        formula = typeset(
            f"# = Σ{λ}ᵢ − ½ΣΣ{λ}ᵢ{λ}ⱼ{t}ᵢ{t}ⱼ{sym.K}ᵢⱼ", coloured(YOURS, typeset("`dual`"))
        )
        story = "Our solver takes the steps, and your function says how high each has climbed."
        if replay.fit.converged:
            story = "Your dual has met the primal, which proves that this is the optimum."
        readouts = [
            Readout("your dual", 5, your_dual=dual),
            Readout("our primal", 5, primal=replay.primal[replay.position]),
        ]
        return compared(formula, story, readouts, dual, replay.fit.objective)

    def after(self, event: Event) -> Self:
        if isinstance(event, Press) and event.plot == "climb":
            return replace(self, step=min(max(round(event.x), 0), self._replay().last))
        return super().after(event)

    def _duals(self, replay: Replay, steps: Indices) -> Floats:
        gram, fits = replay.fit.kernel(replay.fit.X), (replay.steps[k].fit for k in steps)
        return np.array([numbers(self.code(f.multipliers, f.targets, gram), ()) for f in fits])

    def _climb(self, result: Measured) -> Plot:
        replay = result.replay
        steps = np.unique(np.linspace(0, replay.last, _MOST_CALLS).round().astype(np.intp))
        key = self.function, replay.steps[-1]
        duals = cached("their duals", key, lambda: self._duals(replay, steps))
        top = 2.5 * float(replay.dual.max()) or 1.0
        x = count_axis(-0.03 * replay.last, 1.03 * max(replay.last, 1), "step")
        primal = xy(np.arange(replay.last + 1), np.minimum(replay.primal, 100 * top))
        now = xy(replay.position, result.theirs)
        layers: list[Layer] = [
            Path([primal], "ink", 1.4, label="our primal"),
            Path([xy(steps, duals)], YOURS, 2.6, label="your dual"),
            Points(now, YOURS, size=5.5, outline="paper", label="now"),
        ]
        summary = f"Your dual goes from {number(duals[0])} to {number(duals[-1])}."
        y = linear_axis(-0.03 * top, top, "objective")
        return Plot("Your dual, step by step", x, y, layers, summary, 1.6, "press")


@dataclass(frozen=True, kw_only=True)
class KKTLabStudy(_ClimbingStudy):
    """Your function finds the points that our solver has yet to satisfy."""

    title = "Your KKT check at work"
    plot_names = ("surface", "violations")

    def compute(self) -> Measured:
        fit = (replay := self._replay()).fit
        answer = self.code(fit.multipliers, fit.targets, fit.values, fit.C)
        return Measured(replay, numbers(answer, fit.values.shape))

    def drawings(self, result: Measured) -> Drawings:
        rings = violation_rings(self.points.cloud.xy, result.theirs, "your violations")
        return {
            "surface": lambda: self._surface(result.replay, replace(rings, colour=YOURS)),
            "violations": lambda: _violations_plot(result.theirs),
        }

    def caption(self, result: Measured) -> Caption:
        fit, theirs = result.fit, result.theirs
        count = int(np.count_nonzero(theirs > NEGLIGIBLE))
        violating = words.share_of(count, len(theirs), "point", "violates", "violate")
        story = f"By your function {violating} a condition by more than {NEGLIGIBLE}"
        story += ": this is the optimum." if fit.converged else ", and the solver goes on."
        largest = round(float(theirs.max()), 9)
        readouts = [
            Readout("your largest violation", 3, your_kkt_violation=largest),
            Readout("your violators", "{your_violators:,}", your_violators=count),
        ]
        ours = kkt_violations(fit.multipliers, fit.targets, fit.values, fit.C)
        return compared(self.menu.formula, story, readouts, theirs, ours)


def _violations_plot(violations: Floats) -> Plot:
    rows, x = np.arange(len(violations)), count_axis(0, len(violations) + 1, "point")
    top = max(1.0, float(np.ceil(violations.max() - NEGLIGIBLE)))
    link = Link(rows, values={"violation": violations})
    layers: list[Layer] = [
        Path([horizontal(0, x)], "muted", 1),
        Path(bars(rows + 1, violations, 0.6), YOURS, 0, fill=0.8, label="your violations"),
        Points(xy(rows + 1, violations), YOURS, size=2.5, link=link),
    ]
    y = linear_axis(-0.04 * top, 1.04 * top, "violation")
    summary = f"The largest is {number(violations.max(), 3)}."
    return Plot("Your violation at each point", x, y, layers, summary, 1.6, "press")
