"""The network's diagram and its sum, whose rows line up, and the query on the surface."""

from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np

from ...arrays import Floats, Indices
from ...datasets.dataset import default_feature_names
from ...kernels import Gaussian, Kernel, Laplacian, Sigmoid
from ...machines.noise import above
from ...notation import counted, number, sym
from ...scene import Axis, Layer, Link, Path, Plot, Points, Text
from ...scene.axes import linear_axis, round_step
from ...scene.palette import CLASS_COLOURS
from ...scene.shapes import bars, horizontal, segments, vertical, xy
from ..base import Cloud
from ..drawing.marks import selection_ring
from ..drawing.surface import by_class
from .signals import Signals

MOST_ROWS = 16
_MOST_LETTERS = 14
_LEVELS = 5  # a layer has one width, so lines come in this many
_INPUTS, _HIDDEN, _OUTPUT = 0.1, 0.47, 0.88


@dataclass(frozen=True, eq=False)
class Rows:
    """The units that get a row, as positions in the signals' arrays, and those pooled in one."""

    shown: Indices
    pooled: Indices

    @classmethod
    def of(cls, cloud: Cloud, signals: Signals, selected: int | None) -> Self:
        units = signals.units
        ranked = np.lexsort((-np.abs(signals.shares), units != selected))
        count = len(units) if len(units) <= MOST_ROWS else MOST_ROWS - 1
        shown = np.searchsorted(units, cloud.by_class(units[ranked[:count]]))
        return cls(shown, ranked[count:])

    @property
    def count(self) -> int:
        """The number of rows above those of w₀ and f(x)."""
        return len(self.shown) + bool(len(self.pooled))

    def axis(self, label: str = "", ticks: tuple[tuple[float, str], ...] = ()) -> Axis:
        return Axis(self.count + 1.7, -0.8, label, ticks)


def network_name(kernel: Kernel) -> str:
    if isinstance(kernel, Gaussian | Laplacian):
        return "RBF network"
    return "Two-layer perceptron" if isinstance(kernel, Sigmoid) else "Kernel network"


def query_layers(cloud: Cloud, signals: Signals, rows: Rows) -> list[Layer]:
    """The handle, and a spoke to each unit that is as wide as the unit is active."""
    place = xy(signals.query[0], signals.query[1] if len(signals.query) > 1 else 0.0)
    spokes = segments(place, cloud.xy[signals.units[rows.shown]])
    tip, is_line = {sym.f: np.array([signals.output])}, len(signals.query) == 1
    handle = Link(np.zeros(1, np.intp), "query", tip, True, False, is_line)
    strengths, on = _strengths(signals)[rows.shown], signals.activations[rows.shown] >= 0
    return [
        *_graded(spokes, strengths * on, "accent", 0, 3.5, "activation"),
        *_graded(spokes, strengths * ~on, "contrast", 0, 3.5, "negative"),
        Points(place, "paper", size=7.5, outline="ink", width=1.5, link=handle),
        Points(place, "accent", "plus", 4, width=2.2, label="query"),
    ]


def network_plot(cloud: Cloud, signals: Signals, rows: Rows, selected: int | None) -> Plot:
    shown, count, y = rows.shown, rows.count, rows.axis()
    units, weights = signals.units[shown], signals.weights[shown]
    middle, inputs = (count - 1) / 2, len(signals.query)
    sources = xy(_INPUTS, middle + (np.arange(inputs) - (inputs - 1) / 2) * (count + 2) * 0.3)
    hidden, output = xy(_HIDDEN, np.arange(count)), xy(_OUTPUT, middle)
    nodes, extras = hidden[: len(shown)], xy(_HIDDEN, np.arange(len(shown), count + 1))
    wire_key = f"width: weight {sym.λ}{sym.t}"
    fan = [line for source in sources for line in segments(source, hidden)]
    layers: list[Layer] = [
        Path(fan, "muted", 0.6, opacity=0.45),
        Path(segments(extras, output), "muted", 1, "dashed"),
        Path([], "muted", 3, label=wire_key),  # the look of the key that the wires share
    ]
    heaviest = float(np.abs(signals.weights).max(initial=0)) or 1.0
    tips = {
        "activation": signals.activations[shown],
        f"{sym.λ}{sym.t}": weights,
        "share": signals.shares[shown],
    }
    dots = Points(nodes, size=4.2, outline="paper", width=0.8, link=Link(units, "point", tips))
    for code in (0, 1):
        own, colour = cloud.codes[units] == code, CLASS_COLOURS[code]
        wires = segments(nodes[own], output)
        layers += _graded(wires, np.abs(weights[own]) / heaviest, colour, 0.5, 3.5, wire_key)
    glow = Points(nodes, size=11 * np.sqrt(_strengths(signals)[shown]))
    on = signals.activations[shown] >= 0
    layers.append(glow.only(on, colour="accent", opacity=0.55, label="area: activation"))
    if not on.all():
        layers.append(glow.only(~on, colour="contrast", opacity=0.45, label="negative"))
    layers += by_class(cloud, dots, cloud.codes[units])
    pooled = [f"{len(rows.pooled):,} others"] if len(rows.pooled) else []
    answer = CLASS_COLOURS[signals.output > 0] if signals.output else "muted"
    ends, values = np.vstack([sources, output]), [*signals.query.tolist(), signals.output]
    layers += [
        selection_ring(nodes, _place(units, selected)),
        Points(sources, "paper", size=11, outline="ink"),
        Points(output, "paper", size=12, outline=answer, width=3),
        Text(ends, [*default_feature_names(inputs), "Σ"], halo=False),
        Text(ends, [number(value, 3) for value in values], size=11, offset=(0, -22)),
        Text(extras, [*pooled, sym.w0], size=11),
    ]
    columns = (_INPUTS, "input"), (_HIDDEN, f"{sym.K}(x, xᵢ)"), (_OUTPUT, f"{sym.f}(x)")
    size = counted(len(signals.units), "hidden unit")
    name = network_name(signals.fit.kernel)
    summary = f"{name} with {size}. At the query its output is {number(signals.output, 3)}."
    x = Axis(0, 1, size + (", the largest shares drawn" if pooled else ""), columns)
    return Plot(name, x, y, layers, summary, 0.9, "press", framed=False)


def usual_reach(signals: Signals) -> float:
    """The largest share at a sample of the points, which does not depend on the query."""
    fit = signals.fit
    gram = fit.kernel.matrix(fit.X[:: 1 + len(fit.X) // 100], fit.X[signals.units])
    return float(np.abs(gram * signals.weights).max(initial=max(abs(fit.bias), 1.5)))


def shares_plot(
    cloud: Cloud, signals: Signals, rows: Rows, selected: int | None, usual: float
) -> Plot:
    units, shares = signals.units[rows.shown], signals.shares[rows.shown]
    pooled = [_total(signals, rows.pooled)] if len(rows.pooled) else []
    lengths = np.array([*shares, *pooled, signals.fit.bias, signals.output])
    names = [
        *(str(row + 1) for row in units.tolist()),
        *["rest"] * len(pooled),
        sym.w0,
        f"{sym.f}(x)",
    ]
    places = np.arange(len(lengths))
    reach = 1.2 * round_step(max(usual, float(np.abs(lengths).max())))
    x = linear_axis(-reach, reach, f"share of {sym.f}(x)", 4)
    y = rows.axis("unit (point number)", tuple(enumerate(names)))
    flat = np.array(bars(places, lengths, 0.7))[..., ::-1]
    layers: list[Layer] = [
        Path([vertical(0, y), horizontal(rows.count + 0.5, x)], "muted", 0.75),
        Path(list(flat[:-1][lengths[:-1] < 0]), "negative", 0, fill=0.75, label="for ●"),
        Path(list(flat[:-1][lengths[:-1] > 0]), "positive", 0, fill=0.75, label="for ▲"),
        Path([flat[-1]], "ink", 0, fill=0.85, label="sum"),
    ]
    if (place := _place(units, selected)) is not None:
        layers.insert(0, Path([horizontal(place, x)], "accent", 13, opacity=0.2))
    factors = zip(signals.weights[rows.shown], signals.activations[rows.shown], strict=True)
    sums = [_product(weight, activation) for weight, activation in factors]
    sums += [number(length, 3) for length in lengths[len(units) :].tolist()]
    link = Link(units, values={"share": shares})
    texts, left = np.array(sums), lengths < 0
    layers += [
        Text(xy(0, places[left]), texts[left].tolist(), "ink", 10.5, "start", (5, 0), False),
        Text(xy(0, places[~left]), texts[~left].tolist(), "ink", 10.5, "end", (-5, 0), False),
        Points(xy(shares, places[: len(units)]), size=0.0, link=link),
    ]
    summary = (
        f"The shares of {counted(len(signals.units), 'unit')} and the bias "
        f"{number(signals.fit.bias, 3)} add up to {sym.f}(x) = {number(signals.output, 3)}."
    )
    return Plot("Weight × activation", x, y, layers, summary, 0.9, "press")


def _total(signals: Signals, units: Indices) -> float:
    shares = signals.shares[units]
    return float(above(signals.fit.noise.floor_at(np.abs(shares).sum()), shares.sum()))


def _product(weight: float, activation: float) -> str:
    """The two factors, or only their product if they would not fit."""
    brief = number(activation, 3) if abs(activation) >= 1 else f"{activation:.3f}".replace("-", "−")
    for digits in (3, 2):
        text = f"{number(weight, digits)} × {brief}"
        if len(text) <= _MOST_LETTERS and text.count("×") == 1:
            return text
    return number(weight * activation, 3)


def _place(units: Indices, selected: int | None) -> int | None:
    return next((place for place, row in enumerate(units.tolist()) if row == selected), None)


def _strengths(signals: Signals) -> Floats:
    """Each activation's size from 0 to 1, on a scale that a distant query does not inflate."""
    sizes = np.abs(signals.activations)
    own = np.abs(signals.fit.kernel.diagonal(signals.fit.X[signals.units]))
    return sizes / (float(sizes.max(initial=np.median(own) if len(own) else 0)) or 1.0)


def _graded(
    lines: list[Floats], strengths: Floats, colour: str, least: float, most: float, label: str
) -> list[Layer]:
    """Lines whose widths follow `strengths`. A line of no width is left out."""
    levels = np.rint(strengths * _LEVELS + 1e-6).astype(int)  # half of C is a common weight
    widths = {level: least + (most - least) * level / _LEVELS for level in sorted(set(levels))}
    return [
        Path(list(compress(lines, levels == level)), colour, float(width), opacity=0.7, label=label)
        for level, width in reversed(widths.items())
        if width
    ]
