"""How does the solver climb the dual, two multipliers at a time?"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ...advice import Advice
from ...arrays import EPS
from ...machines import NotSeparableError
from ...machines.noise import TOLERANCE, above
from ...machines.remedies import ANOTHER_KERNEL, FEWER_POINTS, LOWER_C, SOFT_MARGIN
from ...notation import counted, number, sym
from ...notation.typeset import equation, joined
from ...parameters import declare
from ...scene import Caption, Readout
from ..base import Drawings, KernelMenu, LabelledPoints, Penalty, Study
from ..base.controls import Button, Control, adjusted
from ..base.events import Click, Event, Press
from ..base.settings import Named
from ..base.workspace import Job, cached, gradual
from ..drawing import words
from ..drawing.candidate import candidate_notes, candidate_readouts, candidate_table, verdict
from ..drawing.surface import points_plot
from ..equivalents import svc_code
from ..multipliers import MULTIPLIERS, Multipliers, candidate_for, carried
from ..student import StudentCode, student_function
from .beside import Beside, own_run, run_notes, run_story
from .own_run import OwnRun
from .plots import ASPECT, multipliers_plot, objectives_plot, pair_plot, surface_plot
from .replay import MOST_STEPS, STEP, PairMove, Recording, Replay, record

_RECORDING = Job("Still recording the solver's steps: this replay is not final.")
_POLISH = 1e-12  # of the largest multiplier: a step this short only undoes rounding
_STRIDES = {"step_back": -1, "step_forward": 1}
_PAIR_STEP = student_function(
    "your function (i, j, lam, t, K, E, C) of the lab smo_step, whose run shows beside ours"
)


@dataclass(frozen=True, kw_only=True)
class SMOStudy(Study[Replay]):
    """The solver's own steps, to play, pause and scrub through.

    A `step` past the solver's last shows the last.
    """

    title = "Sequential minimal optimisation"
    plot_names = ("surface", "pair", "objectives", "multipliers")
    task_plots = ("surface", "pair", "objectives")
    plot_height = 230
    vary = ("step",)
    undoable = ("multipliers",)
    buttons = (
        Button("step_back", "‹ Back", "Take back one step", "view", comes_with=("step",)),
        Button("step_forward", "Next ›", "Take one step", "view", comes_with=("step",)),
    )

    points: LabelledPoints = LabelledPoints(size=30, can_test=True, weights_zone="folded")
    menu: KernelMenu = KernelMenu()
    penalty: Penalty = Penalty(C=1.0)
    step: int = declare(7, STEP)
    pair_step: Callable[..., Any] | None = declare(None, _PAIR_STEP)
    multipliers: Multipliers | None = declare(None, MULTIPLIERS)

    def compute(self) -> Replay:
        recording = self._recording()
        if isinstance(recording, Exception):
            raise recording.with_traceback(None)
        return replace(recording, position=min(self.step, recording.last))

    def drawings(self, result: Replay) -> Drawings:
        cloud, selected = self.points.cloud, self.points.selected
        plots = {
            "surface": lambda: surface_plot(cloud, result, selected),
            "pair": lambda: pair_plot(result),
            "objectives": lambda: objectives_plot(result, self.step, self._last()),
            "multipliers": lambda: multipliers_plot(cloud, result, selected),
        }
        if not (beside := self._beside(result)):
            return plots
        return {
            "surface": lambda: beside.on_surface(plots["surface"](), cloud),
            "pair": lambda: (
                replace(pair := pair_plot(result), title=f"Ours: {pair.title}")
                if beside.run
                else candidate_table(cloud, beside.theirs, None, selected)
            ),
            "objectives": lambda: beside.on_objectives(plots["objectives"]()),
            "multipliers": lambda: beside.on_multipliers(plots["multipliers"]()),
        }

    def drawings_on_failure(self) -> Drawings:
        return {"surface": lambda: points_plot(self.points.cloud, self.points.selected, ASPECT)}

    def caption(self, result: Replay) -> Caption:
        fit, now = result.fit, result.position
        dual, primal = result.dual[now], result.primal[now]
        newton = len(result.newton_steps)
        # Each multiplier carries f's noise into the objectives. A gap that shows in them is kept.
        doubt = min(fit.noise.floor * fit.multipliers.sum(), 10 * TOLERANCE * abs(dual))
        is_exact = fit.converged and abs(primal - dual) <= TOLERANCE * abs(dual)
        gap = 0 if is_exact or abs(primal - dual) <= doubt else primal - dual
        violation = above(fit.noise.floor + 4 * EPS, np.array(fit.kkt_violation)).item()
        steps = "{step:,} of {steps:,}" + " recorded" * bool(result.cut)
        kinds = {"pair_steps": result.last - newton, "newton_steps": newton}
        readouts = [
            Readout("step", steps, step=now, steps=result.last),
            Readout("steps in the run", "{pair_steps:,} pair, {newton_steps:,} Newton", **kinds),
            Readout("dual", 5, dual=dual),
            Readout("primal" + f", {sym.f} rescaled" * self.penalty.hard_margin, 5, primal=primal),
            Readout("gap", 3, gap=gap),
            Readout("KKT violation", 3, kkt_violation=violation),
            words.support_readout(fit),
            *words.tested_readouts(self.points.cloud, fit),
        ]
        formula = joined([self.kernel_formula, equation(sym.C, self.penalty.value)])
        if beside := self._beside(result):
            if beside.run:
                message, is_well = run_story(beside.run, result)
                theirs = beside.run_readouts()
            else:
                message, is_well = verdict(beside.theirs, result.steps[-1].fit)
                theirs = candidate_readouts(beside.theirs)
            ours = [
                Readout("our dual", 5, dual=dual),
                Readout("our step", steps, step=now, steps=result.last),
            ]
            return Caption(formula, message, theirs + ours, "plain" if is_well else "warning")
        if result.cut and now == result.last:
            return Caption(formula, _why_cut(result), readouts, "warning")
        return words.fit_caption(fit, formula, _story(result), readouts)

    def notes(self) -> list[str]:
        notes, recording = super().notes(), self._recording()
        run, has_answer = self._own_run(), self.multipliers is not None
        if isinstance(recording, Replay) and (self.step < recording.last or run or has_answer):
            # At the last step the caption says these, unless it is about someone else's work.
            notes += [str(caution) for caution in recording.steps[-1].fit.cautions]
            notes += [_why_cut(recording)] if recording.cut else []
        return notes + (run_notes(run) if run else candidate_notes(self.points) * has_answer)

    def settled(self, before: Self, named: Named) -> Self:
        if self.pair_step is not None and self.multipliers is not None:
            raise ValueError("Give pair_step or multipliers, and set the other to None.")
        study = carried(self, before, named)
        if named.get("multipliers") is None or "step" in named:
            return study
        return replace(study, step=MOST_STEPS)  # their answer belongs beside our last step

    def sklearn_code(self) -> str | None:
        return svc_code(self.points, self.menu.kernel, self.penalty.value)

    def controls(self) -> list[Control]:
        last = self._last()
        now = min(self.step, last)
        return adjusted(
            super().controls(),
            step={
                "group": "view",
                "value": now,
                "high": last,
                "playable": True,
                "enabled": last > 0,
            },
            hard_margin={"zone": "folded"},
            step_back={"enabled": now > 0},
            step_forward={"enabled": now < last},
        )

    def after(self, event: Event) -> Self:
        match event:
            case Click(name) if name in _STRIDES:
                return self._at(min(self.step, self._last()) + _STRIDES[name])
            case Press("objectives"):
                return self._at(round(event.x))
        return carried(super().after(event), self, {})

    def _at(self, step: int) -> Self:
        return replace(self, step=min(max(step, 0), self._last()))

    def _last(self) -> int:
        runs = self._recording(), self._own_run()
        return max((run.last for run in runs if isinstance(run, Replay | OwnRun)), default=0)

    def _own_run(self) -> OwnRun | None:
        recording = self._recording()
        if isinstance(recording, Exception) or not isinstance(self.pair_step, StudentCode):
            return None
        return own_run(self.pair_step, self.points.cloud, self.menu.kernel, recording)

    def _beside(self, replay: Replay) -> Beside | None:
        if run := self._own_run():
            return Beside.of_run(run, replay, self.step)
        theirs = candidate_for(self.points, self.menu.kernel, replay.fit, self.multipliers)
        return Beside(theirs) if theirs else None

    def _recording(self) -> Replay | Exception:
        """A failure is remembered too, since the controls and the notes also ask."""
        problem = self.points.cloud, self.menu.kernel, self.penalty.value

        def attempt() -> Iterator[Recording | Exception]:
            try:
                self.points.require_two_classes()
                yield from record(*problem, self.points.weights(problem[0]))
            except NotSeparableError:
                cause = (
                    "The dual grows without limit: as far as float64 can tell, the data is not "
                    "separable with this kernel."
                )
                yield NotSeparableError(Advice(cause, SOFT_MARGIN, ANOTHER_KERNEL))
            except Exception as error:  # a Custom kernel may raise anything; compute raises it
                yield error

        made = gradual("recording", (problem, self.points.weighting), attempt, _RECORDING)
        if isinstance(made, Exception):
            return made
        return cached("replay", (made, len(made.steps), made.cut), made.replay)


def _why_cut(replay: Replay) -> str:
    cause = "ran out of time after" if replay.cut == "time" else "keeps only the first"
    cut = f"The replay {cause} {counted(replay.last, 'step')}, and the solver had not finished."
    return Advice(cut, FEWER_POINTS, LOWER_C)


def _story(replay: Replay) -> str:
    fit, now = replay.fit, replay.position
    if not now:
        return (
            f"The start: every {sym.λ} is 0, which meets the constraints, so {sym.f} = 0 and "
            "the dual is 0."
        )
    change = np.abs(fit.coef - replay.previous.coef).max()
    if replay.step.pair and change <= _POLISH * fit.multipliers.max():
        story = "A pair step that only polishes the last digits"
    elif replay.step.pair:
        story = _pair_story(PairMove.of(replay))
    else:
        story = (
            f"A Newton step, not SMO: it moves {counted(len(replay.moved), 'multiplier')} at once"
        )
        if change < 1e-6 * fit.multipliers.max():
            story = "A Newton step, not SMO: it only polishes the last digits"
    if fit.converged:
        return f"{story}. This is the optimum."
    gain = replay.dual[now] - replay.dual[now - 1]
    if math.isclose(replay.dual[now], replay.dual[now - 1], rel_tol=1e-12):
        return story + "."
    return f"{story}; the dual {'gains' if gain > 0 else 'loses'} {number(abs(gain), 3)}."


def _pair_story(move: PairMove) -> str:
    names = [words.multiplier_name(row) for row in move.rows]
    if move.direction[0] == move.direction[1]:
        verb = "rise" if move.direction[0] > 0 else "fall"
        action = f"{names[0]} and {names[1]} (opposite classes) {verb} together"
    else:
        taker = int(move.direction.argmax())
        action = f"{names[1 - taker]} gives weight to {names[taker]} (same class)"
    taken = number(np.abs(move.end - move.start).max(), 3)
    if move.peak is None:
        return f"{action}: the dual has no peak this way, so the box ends the step at {taken}"
    if move.is_clipped:
        wanted = number(np.abs(move.peak - move.start).max(), 3)
        return f"{action}: the peak is {wanted} away, but the box clips the step at {taken}"
    return f"{action}: a step of {taken} reaches the peak along the line"
