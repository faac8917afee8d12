"""The map of cross-validated accuracy, and one line through it."""

import math
from collections.abc import Sequence

import numpy as np

from ...advice import Advice
from ...arrays import Floats, encode_labels
from ...notation import counted, number, percent, sym
from ...parameters import PENALTY, Parameter
from ...scene import Axis, Cells, ColourScale, Image, Layer, Link, Path, Plot, Points, Range, Text
from ...scene.axes import linear_axis, power_of_ten
from ...scene.shapes import rectangle, tube, vertical, xy
from ..base.gamma import is_gamma, shown_symbol, shown_value
from .grid import Map, Request, place_among
from .verdict import SEARCH

ASPECT = 1.05
# Most of the colour goes to the top of the range, where the choice is made.
_STOPS = (0, "accent", 0), (0.65, "accent", 0.1), (0.88, "accent", 0.3), (1, "accent", 0.8)
_NUMBERED = 12, 8  # the most rows and columns that have room for numbers


def _spec(request: Request, name: str) -> Parameter:
    return PENALTY if name == "C" else request.kernel.parameters()[name][0]


def symbol(request: Request, name: str) -> str:
    return shown_symbol(_spec(request, name))


def describe(request: Request, values: dict[str, float]) -> str:
    shown = ((_spec(request, name), value) for name, value in values.items())
    return ", ".join(f"{shown_symbol(s)} = {number(shown_value(s, value))}" for s, value in shown)


def map_plot(known: Map, current: dict[str, float]) -> Plot:
    request, search = known.request, known.so_far
    *swept, (_, penalties) = request.grid
    x, y = _axis(penalties, PENALTY, 7), Axis(-0.5, 0.5, "this kernel has no parameter")
    if swept:
        y = _axis(swept[0][1], _spec(request, swept[0][0]), 12)
    place = [place_among(current[name], values) for name, values in reversed(request.grid)]
    marker: Layer = Path([_cell(*place)], "ink", 2, label="on show")
    if not all(part.is_integer() for part in place):  # a frame would strike out the numbers
        marker = Points(xy(*[*place, 0][:2]), "ink", "diamond", 4, outline="paper", label="on show")
    title = f"{request.folds}-fold accuracy (%)"
    if search is None:
        middle = xy((x.low + x.high) / 2, (y.low + y.high) / 2)
        remedies = [] if known.is_filling else [SEARCH]
        prompt = Text(
            middle,
            ["Computing…" if known.is_filling else Advice("Not computed", SEARCH)],
            "muted",
            13,
        )
        waiting = Advice("The map is not computed yet.", *remedies)
        return Plot(title, x, y, [prompt], waiting, ASPECT, "press")

    shares, converged = np.atleast_2d(100 * search.accuracy, search.converged)
    best = 100 * search.best_accuracy
    commonest = float(np.bincount(encode_labels(request.data.y)[1]).max()) / len(request.data)
    low = min(100 * commonest, best - 5)
    scale = ColourScale(low, best, _STOPS, "accuracy", (f"≤ {_whole(low)}", str(_whole(best))))
    edges = _edges(shares.shape[1]), _edges(shares.shape[0])
    layers: list[Layer] = [Image(shares, *edges, scale, cells=Cells("accuracy (%)"))]
    rows, columns = np.indices(shares.shape).reshape(2, -1)
    if all(size <= most for size, most in zip(shares.shape, _NUMBERED, strict=True)):
        cells = (array.ravel().tolist() for array in (shares, converged, known.pending))
        labels = list(map(_cell_label, *cells))
        layers.append(Text(xy(columns, rows), labels, size=10, halo=False, tiled=True))
    if known.search is None:
        done = f"{int((~known.pending).sum()):,} of {counted(shares.size, 'cell')}"
        summary = f"Cross-validated accuracy in {done} so far."
        return Plot(f"{title}: {done}", x, y, [*layers, marker], summary, ASPECT, "press")
    layers += [
        marker,  # under the dashes, so that both show on one cell
        Path([_cell(*search.best_index[::-1])], "contrast", 2.6, "dashed", label="best"),
    ]
    summary = (
        f"Cross-validated accuracy in {counted(shares.size, 'cell')}, from "
        f"{np.nanmin(shares):.0f}% to {np.nanmax(shares):.0f}%. The best is at "
        f"{describe(request, search.best)}."
    )
    return Plot(title, x, y, layers, summary, ASPECT, "press")


def curve_plot(whole: Map, current: dict[str, float]) -> Plot:
    """Training and held-out accuracy along the map's nearest column, or else its only row."""
    request, search = whole.request, whole.so_far
    (name, values), penalties = request.grid[0], request.grid[-1][1]
    title = f"Along {symbol(request, name)}"
    cut: tuple[slice | int, ...] = (slice(None),)
    if name != "C":
        column = min(max(round(place_among(current["C"], penalties)), 0), len(penalties) - 1)
        title, cut = f"{title}, at {sym.C} = {number(penalties[column])}", (slice(None), column)
    x, y = _axis(values, _spec(request, name), 5), linear_axis(45, 103, "accuracy (%)")
    if search is None:
        remedies = [] if whole.is_filling else [SEARCH]
        return Plot(title, x, y, [], Advice("Empty until the map is computed.", *remedies), ASPECT)

    y = linear_axis(min(45, 100 * np.nanmin(search.accuracy) - 3), 103, y.label)
    figures = search.accuracy, search.standard_error, search.training_accuracy
    known = np.flatnonzero(np.isfinite(search.accuracy[cut]))
    held_out, error, training = (100 * array[cut][known] for array in figures)
    band = tube(known.astype(float), held_out - error, held_out + error)
    link = Link(known, "cell", {"held out": held_out, "training": training}, numbered=False)
    layers: list[Layer] = [
        Path(
            [vertical(place_among(current[name], values), y)], "muted", 1, "dotted", label="on show"
        ),
        Path([xy(known, training)], "ink", 1.5, "dashed", label="training"),
        Path([xy(known, held_out)], "accent", 2, label="held out"),
        Path([band], "accent", 0, fill=0.2, label="± standard error"),
        Points(xy(known, held_out), "accent", size=2.5, link=link),
    ]
    summary = f"No model in this column {'could be' if whole.search else 'is yet'} fitted."
    if len(known):
        summary = (
            f"Held-out accuracy peaks at {percent(held_out.max() / 100)}, and training accuracy "
            f"at {percent(training.max() / 100)}."
        )
    return Plot(title, x, y, layers, summary, ASPECT, "press")


def _cell(column: float, row: float = 0) -> Floats:
    return rectangle((column - 0.5, column + 0.5), (row - 0.5, row + 0.5))


def _cell_label(share: float, converged: bool, is_pending: bool) -> str:
    if math.isnan(share):
        return "" if is_pending else "–"
    return f"{_whole(share)}{'' if converged else '?'}"


def _whole(share: float) -> int:
    """Halves round up, and only a perfect score reads 100."""
    return 100 if share == 100 else min(math.floor(share + 0.5 + 1e-9), 99)


def _axis(values: Sequence[float], spec: Parameter, most_ticks: int) -> Axis:
    def short(value: float) -> str:
        is_power = value >= 1000 and math.log10(value).is_integer()
        return power_of_ten(round(math.log10(value))) if is_power else number(value, 3)

    ticks = [(float(place), short(shown_value(spec, value))) for place, value in enumerate(values)]
    step = math.ceil(len(values) / most_ticks)
    low, high = _edges(len(values))[:: -1 if is_gamma(spec) else 1]  # γ rises as σ falls
    return Axis(low, high, shown_symbol(spec), tuple(ticks[::step]))


def _edges(cells: int) -> Range:
    return -0.5, cells - 0.5
