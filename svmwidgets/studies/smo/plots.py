"""Four views of one step: the boundary, the box, the multipliers and the objectives."""

import math

import numpy as np

from ...arrays import Floats, Indices
from ...notation import counted, number, sym
from ...scene import Axis, Layer, Link, Path, Plot, Points, Text
from ...scene.axes import count_axis, linear_axis
from ...scene.shapes import contours, horizontal, rectangle, segments, vertical, xy
from ...scene.units import Units
from ..base import Cloud
from ..drawing import surface, words
from ..drawing.marks import marker_size, selection_ring
from ..drawing.mesh import Mesh
from .replay import PairMove, Replay

ASPECT = 1.85


def surface_plot(cloud: Cloud, replay: Replay, selected: int | None) -> Plot:
    fit, moved = replay.fit, replay.moved
    grid = Mesh(cloud, surface.grid_cost(fit), ASPECT)
    ring = marker_size(len(cloud)) * 1.8 + 6
    layers = [
        *surface.function_layers(grid, fit.dual.function),
        *surface.layers_of_test(cloud, fit),
        *surface.fitted_points(cloud, fit),
        _rings(cloud.xy[moved], ring),
        selection_ring(cloud.xy, selected),
    ]
    if replay.step.pair:
        layers.append(Text(cloud.xy[moved], [str(row + 1) for row in moved], offset=(0, ring + 8)))
    raised = words.share_of(len(fit.support), len(cloud), "point", "has", "have")
    summary = f"{raised.capitalize()} a multiplier above zero."
    title = (
        f"Boundary after step {replay.position:,}" if replay.position else f"The start: {sym.f} = 0"
    )
    return grid.plot(title, layers, summary, of_f=True)


def _rings(places: Floats, size: float) -> Points:
    width = min(2.2, size / 4)
    return Points(places, "contrast", size=size, filled=False, width=width, label="this step")


def _reach(replay: Replay) -> float:
    """The multipliers' scale for the whole replay: C, unless they all stay far below it."""
    C, largest = float(replay.fit.bounds.max()), replay.largest_multiplier or 1.0
    return C if 2.5 * largest >= C else largest


def pair_plot(replay: Replay) -> Plot:
    reach, bounds = _reach(replay), replay.fit.bounds
    low, high = -0.3 * reach, 1.4 * reach
    # With class weights each multiplier of a pair has its own bound.
    sides = bounds[replay.moved] if replay.step.pair else np.full(2, bounds.max())
    across, up = np.minimum(sides, 2 * reach).tolist()
    box = Path(
        [rectangle((0, across), (0, up))],
        "muted",
        1.2,
        fill=0.1,
        label="box",
    )
    names = f"{sym.λ} before", f"{sym.λ} after"
    if not replay.position:
        layers: list[Layer] = [Points(xy(0, 0), "contrast", size=4.5, label=f"every {sym.λ}")]
        names = f"{sym.λ}ᵢ", f"{sym.λ}ⱼ"
        title, summary = "No pair yet", "Every multiplier starts at zero, a corner of the box."
    elif not replay.step.pair:
        moved = replay.moved
        places = xy(replay.previous.multipliers[moved], replay.fit.multipliers[moved])
        link = Link(moved, values=dict(zip(names, places.T, strict=True)))
        layers = [
            Path([xy([low, high], [low, high])], "ink", 1, "dotted", label="unchanged"),
            Path(segments(places[:, [0, 0]], places), "contrast", 1.2),
            Points(places, "contrast", size=marker_size(len(moved)) * 0.7, label=sym.λ, link=link),
        ]
        title = "Newton step: no pair"
        summary = f"A Newton step moves {counted(len(moved), 'multiplier')} at once."
    else:
        move = PairMove.of(replay)
        layers = _move_layers(move, low, high)
        names = words.multiplier_name(move.rows[0]), words.multiplier_name(move.rows[1])
        title = "Pair step, clipped" if move.is_clipped else "Pair step to the peak"
        summary = " ".join(
            f"{name} goes from {number(start, 3)} to {number(end, 3)}."
            for name, start, end in zip(names, move.start, move.end, strict=True)
        )
    x, y = (linear_axis(low, high, name, 4) for name in names)
    return Plot(title, x, y, [box, *layers], summary)


def _move_layers(move: PairMove, low: float, high: float) -> list[Layer]:
    span, line = high - low, np.linspace(low, high, 48)
    gains = move.gain(np.stack(np.meshgrid(line, line), axis=-1))
    levels = np.linspace(gains.min(), gains.max(), 9)
    if move.peak is not None:  # one level line touches the constraint, at the peak
        nearest = np.abs(levels - (top := move.gain(move.peak))).argmin()
        levels += top - levels[nearest]
    wanted = move.start + 2 * span * move.direction
    if move.peak is not None and np.abs(move.peak - move.start).max() < 2 * span:
        wanted = move.peak
    visible = np.abs(move.end - move.start).max() > 0.04 * span
    cut_off = [np.array([move.end, wanted])] if move.is_clipped else []
    constraint = move.start + np.outer([-2 * span, 2 * span], move.direction)
    return [
        Path(contours(line, line, gains, levels.tolist()), "accent", 1, opacity=0.5, label="dual"),
        Path([constraint], "ink", 1.2, label=f"Σ{sym.λ}{sym.t} = 0"),
        Path(cut_off, "alert", 2.2, "dashed", label="clipped"),
        Path(
            [np.array([move.start, move.end])], "contrast", 2.6, arrow=bool(visible), label="step"
        ),
        Points(wanted[None], "accent", "star", 4.5, outline="paper", width=0.6, label="peak"),
        Points(move.start[None], "paper", size=3.5, outline="contrast", width=1.8, label="step"),
        Points(move.end[None], "contrast", size=3, label="step"),
    ]


def multipliers_plot(cloud: Cloud, replay: Replay, selected: int | None) -> Plot:
    fit, moved, reach = replay.fit, replay.moved, _reach(replay)
    x = count_axis(0.2, len(cloud) + 0.8, "point", 15)
    ticks = (0, "0"), (reach, number(reach, 3))
    y = Axis(-0.15 * reach, 1.17 * reach, sym.λ, ticks, units=Units(sym.λ))
    tops = xy(np.arange(1, len(cloud) + 1), fit.multipliers)
    size = min(marker_size(len(cloud)), 3.2)
    layers: list[Layer] = []
    if math.isfinite(fit.C):
        level = [horizontal(bound, x) for bound in np.unique(fit.bounds) if bound <= reach]
        layers.append(
            Path(level, "muted", 1, "dashed", label=sym.C if level else f"{sym.C} is far above")
        )
    link = Link(np.arange(len(cloud)), values={sym.λ: fit.multipliers})
    for heads in surface.by_class(cloud, Points(tops, size=size, link=link), cloud.codes):
        raised = heads.xy[heads.xy[:, 1] > 0]
        layers += [Path(segments(raised * [1, 0], raised), heads.colour, size / 2), heads]
    earlier = xy(moved + 1, replay.previous.multipliers[moved])
    layers += [
        Points(earlier, "ink", "plus", size, label="before"),
        _rings(tops[moved], size * 2.1),
        selection_ring(tops, selected),
    ]
    free, bounded = (
        words.subject(len(rows), "multiplier", "is", "are") for rows in (fit.free, fit.bounded)
    )
    summary = f"{free.capitalize()} free, and {bounded} at {sym.C}."
    return Plot("Multipliers", x, y, layers, summary, 14.0, "press")


def objectives_plot(replay: Replay, step: int, last: int) -> Plot:
    """The path so far, over a faint copy of the whole. A longer run may take `step` further."""
    now, final = replay.position, float(replay.dual.max()) or 1.0
    known = replay.primal[np.isfinite(replay.primal)]
    top = 1.08 * float(np.clip(known.max(initial=0), final, 4 * final))
    x = count_axis(-0.03 * last, 1.03 * max(last, 1), "step", 4)
    y = linear_axis(-0.03 * top, top, "objective", 4)
    layers: list[Layer] = [Path([vertical(min(step, last), y)], "muted", 1, "dotted", label="now")]
    dual = xy(np.arange(len(replay.steps)), replay.dual)
    summary = f"After step {now:,} the dual is {number(replay.dual[now])}"
    if replay.is_concave:
        heights = np.where(np.isinf(replay.primal), np.nan, np.minimum(replay.primal, 100 * top))
        layers += _progress(xy(dual[:, 0], heights), now, y, "ink", "primal")
        summary += f" and the primal is {number(replay.primal[now])}"
        if replay.primal[now] > top:
            note = f"primal {number(replay.primal[now], 3)} ↑"
            layers.append(Text(xy(x.high, top), [note], anchor="end", offset=(-5, -10)))
    newton: Indices = np.array([k for k in replay.newton_steps if k <= now], dtype=np.intp)
    layers += [
        *_progress(dual, now, y, "accent", "dual"),
        Points(dual[newton], "contrast", "diamond", 3, label="Newton step"),
    ]
    title = "The dual rises to the primal" if replay.is_concave else "The dual; no primal exists"
    return Plot(title, x, y, layers, summary + ".", 1.8, "press")


def _progress(curve: Floats, now: int, y: Axis, colour: str, label: str) -> list[Layer]:
    head = curve[now : now + 1]
    return [
        Path([curve[now:]], colour, 1, opacity=0.35, label="to come"),
        Path([curve[: now + 1]], colour, 2, "solid" if colour == "ink" else "dashed", label=label),
        Points(head[head[:, 1] <= y.high], colour, size=4, outline="paper"),
    ]
