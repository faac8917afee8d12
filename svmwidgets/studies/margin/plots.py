"""The streets among the points, and the primal against the dual."""

import math
from dataclasses import replace

import numpy as np

from ...advice import Advice, Remedy, on_plot
from ...arrays import Floats
from ...machines import BinaryFit
from ...machines.candidate import Candidate
from ...notation import counted, number, sym
from ...scene import Layer, Link, Path, Plot, Points, Text
from ...scene.axes import linear_axis
from ...scene.shapes import horizontal, segments, xy
from ..base import Cloud
from ..drawing.candidate import candidate_layers
from ..drawing.marks import crosses, marker_size, selection_ring
from ..drawing.mesh import ASPECT, Mesh
from ..drawing.surface import class_points, layers_of_test, support_layers
from .street import Street, primal

HANDLE = "handle"
_MOST_SCALE, _MOST_SHARE = 2.0, 3.0  # the objectives' axes, as multiples of the optimum


class Window:
    """The part of the plane that is in view."""

    def __init__(self, cloud: Cloud) -> None:
        self.viewport = cloud.viewport(ASPECT)
        self.x, self.y = self.viewport.x, self.viewport.y
        self.low = np.array([self.x.low, self.y.low])
        self.size = np.array([self.x.high, self.y.high]) - self.low
        self.corners = self.at(xy([0, 1, 1, 0], [0, 0, 1, 1]))

    def at(self, shares: Floats) -> Floats:
        places: Floats = self.low + self.size * shares
        return places

    def chord(self, street: Street, offset: float = 0.0) -> list[Floats]:
        """The visible part, if any, of the line at the distance `offset` from the boundary."""
        _, crossings = _cut(self.corners, street, offset, 1)
        return [crossings] if len(crossings) == 2 else []

    def between(self, street: Street, first: float, last: float) -> list[Floats]:
        """The visible area between two distances from the boundary."""
        area, _ = _cut(_cut(self.corners, street, first, 1)[0], street, last, -1)
        return [area] if len(area) else []


def _cut(polygon: Floats, street: Street, offset: float, side: int) -> tuple[Floats, Floats]:
    """What lies on one side of a parallel to the street, and where the outline crosses it."""
    heights = (side * ((polygon - street.origin) @ street.normal - offset)).tolist()
    kept, crossings = [], []
    for index, height in enumerate(heights):
        before = heights[index - 1]
        if (height >= 0) != (before >= 0):
            edge = polygon[index] - polygon[index - 1]
            crossings.append(polygon[index - 1] + edge * (before / (before - height)))
            kept.append(crossings[-1])
        if height >= 0:
            kept.append(polygon[index])
    return np.reshape(kept, (-1, 2)), np.reshape(crossings, (-1, 2))


def _street_layers(
    window: Window, street: Street, colour: str, label: str, margins: str = "margins"
) -> list[Layer]:
    sides = (-street.margin, street.margin) if street.has_margins else ()
    kerbs = [line for side in sides for line in window.chord(street, side)]
    return [
        Path(kerbs, colour, 1, "dashed", 0.8, label=margins),
        Path(window.chord(street), colour, 2, label=label),
    ]


def _on_wrong_side(street: Street) -> str:
    return f"{counted(street.errors, 'point') if street.errors else 'no point'} on the wrong side"


def _shading(window: Window, street: Street) -> list[Layer]:
    """Each side in its class's colour, and paler inside the margins."""
    starts = (0, street.margin) if street.has_margins else (0,)
    return [
        Path(window.between(street, *sorted((side * start, side * math.inf))), role, 0, fill=0.09)
        for side, role in ((-1, "negative"), (1, "positive"))
        for start in starts
    ]


def _slack_layer(cloud: Cloud, street: Street) -> Path:
    """From each paying point to its own margin, which is ξ/‖w‖ away."""
    paying = (street.slacks > 0) & street.has_margins
    lengths = cloud.targets[paying] * street.slacks[paying] * street.margin
    lines = segments(cloud.xy[paying], cloud.xy[paying] + np.outer(lengths, street.normal))
    return Path(lines, "alert", 1.8 if len(lines) < 60 else 0.6, label=f"slack {sym.ξ}/‖{sym.w}‖")


def _arrow_layers(window: Window, street: Street) -> list[Layer]:
    """An arrow along w from the boundary to the margin: its length is 1/‖w‖."""
    for chord in window.chord(street):
        top, bottom = chord[np.argsort(-chord[:, 1])]
        for share in (0.1, 0.9, 0.25, 0.75):
            start = top + share * (bottom - top)
            tip = start + street.margin * street.normal
            if (np.abs((tip - window.low) / window.size - 0.5) < 0.44).all():
                across, up = street.normal.tolist()
                return [
                    Path([np.array([start, tip])], "ink", 1.3, arrow=True),
                    Text(tip[None], [f"1/‖{sym.w}‖"], offset=(21 * across, 11 * up)),
                ]
    return []


def street_plot(
    cloud: Cloud,
    selected: int | None,
    optimum: tuple[BinaryFit, Street | None] | None,
    own: tuple[Floats, Street] | None,
    theirs: Candidate | None = None,
) -> Plot:
    """The optimum, the student's line with its handles, or both; slack is drawn for the first."""
    window = Window(cloud)
    fit, best = optimum or (None, None)
    main = best or (own[1] if own else None)
    layers = [*_shading(window, main), _slack_layer(cloud, main)] if main else []
    title, summary = f"No boundary: {sym.w} = 0", f"{counted(len(cloud), 'point')}."
    if theirs:
        layers += candidate_layers(Mesh(cloud), theirs, "accent" if own else "contrast")
    if own:
        layers += _street_layers(window, own[1], "contrast", "your line", "your margins")
        title = Advice("Your line", Remedy("drag its handles", on_plot("surface")))
        summary += f" Your line has {_on_wrong_side(own[1])}."
    if best:
        layers += [*_street_layers(window, best, "ink", "optimum"), *_arrow_layers(window, best)]
        title = "The optimum and your line" if own else "The optimal boundary and its margins"
        title = "The optimum and your multipliers" if theirs and not own else title
        margin = number(best.margin, 3)
        summary += f" The optimum has a margin of {margin} and {_on_wrong_side(best)}."
    if fit:
        layers += support_layers(cloud, fit)
    elif own:
        layers += layers_of_test(cloud, None)
        layers += class_points(cloud, {"distance": own[1].distances})
        layers.append(crosses(cloud.xy[own[1].distances <= 0], marker_size(len(cloud))))
    layers.append(selection_ring(cloud.xy, selected))
    if own:
        is_line = len(cloud.space.axes) == 1
        link = Link(np.arange(2), HANDLE, draggable=True, numbered=False, sideways=is_line)
        layers.append(
            Points(own[0], "contrast", "diamond", 6, outline="paper", label="handle", link=link)
        )
    return window.viewport.plot(title, layers, summary)


def _cost_curve(norm: float, products: Floats, prices: Floats, extra: float) -> Floats:
    """(s, primal) as f is multiplied by s, given ‖w‖ and t·f at s = 1. `extra` is one more s."""
    scales = np.sort(np.append(np.linspace(0, _MOST_SCALE, 81), min(extra, _MOST_SCALE)))
    if np.isinf(prices).any():  # nothing below the cheapest scale is feasible
        scales = scales[scales >= extra]
        return xy(scales, (scales * norm) ** 2 / 2)
    return xy(scales, primal(scales * norm, np.outer(scales, products), prices))


def objectives_plot(
    fit: BinaryFit, best: Street | None, own: Street | None, theirs: Candidate | None = None
) -> Plot:
    """Both objectives along the ray through the optimum: every feasible s gives a bound."""
    x = linear_axis(
        0,
        _MOST_SCALE,
        f"‖{sym.w}‖ ÷ optimal ‖{sym.w}‖" if best else f"scale of {sym.f} and of {sym.λ}",
        4,
    )
    y = linear_axis(0, _MOST_SHARE, "objective ÷ optimum", 4)
    unit, norm = np.array([1, fit.objective or 1]), best.norm if best else 0.0
    above = _cost_curve(norm, fit.targets * fit.values, fit.bounds, 1)
    room = fit.bounds[fit.support] / fit.multipliers[fit.support]
    scales = np.linspace(0, min(room.min() if len(room) else 1, _MOST_SCALE), 41)
    below = xy(scales, scales * fit.multipliers.sum() - scales**2 * fit.w_norm_squared / 2)
    layers: list[Layer] = [
        Path([horizontal(1, x)], "muted", 0.75, label="optimum"),
        Path([_in_reach(above / unit)], "ink", 2, label="primal"),
        Path([below / unit], "accent", 2.4, "dashed", label="dual"),
        Points(xy(1, 1), "ink", size=4, outline="paper"),
        Text(xy(_MOST_SCALE, 1), [number(fit.objective)], anchor="end", offset=(-4, -9)),
    ]
    summary = (
        f"The primal falls to {number(fit.primal_objective)} and the dual rises to "
        f"{number(fit.objective)}."
    )
    if own:
        layers += _own_cost_layers(own, norm, fit.bounds, unit)
        summary += f" Your line costs {number(own.cost)}."
    if theirs and theirs.is_feasible:
        scale = math.sqrt(max(theirs.norm_squared, 0)) / norm if norm else 1.0
        place, colour = xy(scale, theirs.dual / unit[1]), "accent" if own else "contrast"
        layers.insert(0, Points(place, colour, size=8, opacity=0.6, label="your dual"))
        summary += f" Your multipliers' dual is {number(theirs.dual)}."
    meet = fit.converged and fit.duality_gap <= 1e-3 * fit.objective
    title = "Primal meets dual" if meet else "Primal and dual so far"
    return Plot(title, x, y, layers, summary, 0.8)


def _own_cost_layers(own: Street, norm: float, prices: Floats, unit: Floats) -> list[Layer]:
    curve = Path([], "contrast", 2.4, "dotted", label="your line")
    scale, share = own.norm / norm if norm else 1.0, own.cost / unit[1]
    if norm and math.isfinite(own.cost):
        costs = _cost_curve(norm, norm * own.distances, prices, scale)
        curve = replace(curve, lines=[_in_reach(costs / unit)])
    if scale <= _MOST_SCALE and share <= _MOST_SHARE:
        return [
            curve,
            Points(xy(scale, share), "contrast", "diamond", 4, outline="paper", label="yours"),
        ]
    words = f"yours: {number(share, 3)}× ↑" if math.isfinite(share) else "yours: not feasible"
    return [curve, Text(xy(_MOST_SCALE / 2, _MOST_SHARE), [words], "contrast", offset=(0, -10))]


def _in_reach(curve: Floats) -> Floats:
    """Under a large C the primal is a wall, which need not be drawn to its top."""
    return np.minimum(curve, 1000 * _MOST_SHARE)
