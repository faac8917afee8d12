"""The classifier's dual, solved from several starts. Only a concave one must have one summit."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...kernels import Kernel
from ...machines.binary import classifier_box
from ...machines.dual import Gram
from ...machines.noise import above
from ...notation import counted, number, sym
from ...scene import Layer, Path, Plot, Points
from ...scene.axes import linear_axis, round_step
from ...scene.shapes import xy
from ...solver import Limits, Problem, Smo, Stop
from ...solver.curvature import centred
from ...solver.work import finish

STARTS = 5
_SAME_HEIGHT = 1e-4


@dataclass(frozen=True, eq=False)
class Climb:
    """The dual on the straight line from a start to where the solver stopped, both as β = λt.

    The line stays feasible, and on it the dual is a parabola. `bend` is its second derivative.
    """

    start: Floats
    end: Floats
    first: float
    last: float
    bend: float
    converged: bool

    def heights(self, shares: Floats) -> Floats:
        chord = self.first + (self.last - self.first) * shares
        return chord - self.bend / 2 * shares * (1 - shares)


def climb(kernel: Kernel, X: Floats, targets: Floats, C: float) -> Iterator[list[Climb]]:
    """From λ = 0, as the classifier does, and then from seeded feasible multipliers.

    It yields the climbs that are over, after each step.
    """
    gram = Gram(kernel, X)
    box = classifier_box(targets, np.full(len(X), C))
    problem = Problem(gram.rows, targets, *box, gram.convex)
    plain = finish(gram.rows.square(np.arange(len(X))))
    matrix = centred(plain)
    random, positive = np.random.default_rng(0), targets > 0
    climbs: list[Climb] = []
    yield climbs
    for attempt in range(STARTS):
        multipliers = C * random.random(len(X)) ** 3
        own, other = multipliers[positive].sum(), multipliers[~positive].sum()
        start = multipliers * min(own, other) / np.where(positive, own, -other) * (attempt > 0)
        square = start @ matrix @ start
        if square > 0:  # shrunk, so that the dual is not far below 0
            start *= min(1, targets @ start / square)
        solver = Smo(problem, Limits(), start if attempt else None)
        yield from (climbs for _ in solver.run())
        band = len(X) * kernel.resolution * np.linalg.norm(plain)
        end, step = solver.beta, solver.beta - start
        first, last = (targets @ beta - beta @ matrix @ beta / 2 for beta in (start, end))
        bend = above(band * (step @ step), -step @ matrix @ step)
        converged = solver.stop is Stop.OPTIMAL
        if np.isfinite([first, last, bend]).all():
            climbs.append(Climb(start, end, float(first), float(last), float(bend), converged))


def summits(climbs: list[Climb]) -> list[float]:
    """The different heights at which the solver converged, highest first."""
    found: list[float] = []
    for height in sorted((one.last for one in climbs if one.converged), reverse=True):
        if not found or found[-1] - height > _SAME_HEIGHT * abs(found[0]):
            found.append(height)
    return found


def climbs_plot(climbs: list[Climb], concave: bool, note: str) -> Plot:
    shares = np.linspace(0, 1, 41)
    finished = [one for one in climbs if one.converged]
    lines = xy(shares, np.reshape([one.heights(shares) for one in finished], (-1, len(shares))))
    sagging = np.array([not concave and one.bend > 0 for one in finished], dtype=bool)
    heights = np.append(lines[..., 1], 0)
    step = round_step((heights.max() or 1.0) / 3)
    top = step * max(np.ceil(heights.max() / step), 1)
    ends = xy(1.0, [one.last for one in finished])
    own = int(bool(finished) and not finished[0].start.any())
    layers: list[Layer] = [
        Path(list(lines[~sagging]), "contrast", label="bends down"),
        Path(list(lines[sagging]), "alert", dash="dashed", label="bends up"),
        Points(ends[own:], "ink", label="solver stops"),
        Points(ends[:own], "ink", size=7, filled=False, label=f"from {sym.λ} = 0"),
    ]
    x = linear_axis(-0.03, 1.07, "share of the way from start to stop", 2)
    y = linear_axis(max(heights.min(), -top) - 0.04 * top, 1.08 * top, "dual objective")
    starts = counted(len(finished), "start")
    title = f"Dual{note}" if note else f"The dual from {starts}"
    reached = ", ".join(number(height) for height in summits(climbs)) or "no optimum"
    bending = (
        counted(int(sagging.sum()), "line bends", "lines bend") if sagging.any() else "none bends"
    )
    summary = f"From {starts} the solver reaches {reached}; {bending} up."
    return Plot(title, x, y, layers, summary, 0.95)
