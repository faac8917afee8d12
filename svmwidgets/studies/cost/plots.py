"""The counted costs as curves and as a table, and the times, reckoned or measured, as bars."""

import math
from dataclasses import replace

import numpy as np

from ...advice import Advice
from ...notation import number, sym
from ...scene import Axis, Layer, Link, Path, Plot, Points, Table, Text
from ...scene.axes import count_axis, log_axis
from ...scene.shapes import bars, vertical, xy
from ...scene.units import Units
from .counts import Costs, amount, duration
from .timing import SMALLER, obstacle

_USUAL_DEGREES = 10
_USUAL_DECADES = 31  # holds all that the sliders reach
_OTHER_INPUTS = 10, 1000  # the sizes of input whose curves are drawn for comparison
_PRODUCTS_A_SECOND = 1e9
_TIME_TICKS = (-6, "1 µs"), (-3, "1 ms"), (0, "1 s"), (2, "100 s")
_TIMES = Axis(-6, 2.6, "time", _TIME_TICKS, units=Units("time (s)", "log"))
_ROUTES = Axis(-0.6, 1.6, "route", ((0, "features"), (1, "kernel")))


def _by_degree(costs: Costs) -> list[Costs]:
    return [replace(costs, degree=d) for d in range(1, max(_USUAL_DEGREES, costs.degree) + 1)]


def growth_plot(costs: Costs) -> Plot:
    rows = _by_degree(costs)
    degrees = np.arange(1, len(rows) + 1)
    features = np.array([float(row.with_features) for row in rows])
    kernel = np.array([float(row.with_kernel) for row in rows])
    estimates = np.array([row.estimated_terms * row.pairs for row in rows])
    x = count_axis(0.5, len(rows) + 0.5, f"degree {sym.D}")
    top = max(_USUAL_DECADES, 10 * math.ceil(math.log10(features[-1]) / 10 - 0.1) + 1)
    y = log_axis(0, top, "multiplications", 6)
    layers: list[Layer] = [
        Path([vertical(costs.degree, y)], "grid", 1),
        *_other_inputs_layers(rows),
        Path([xy(degrees, np.log10(estimates))], "muted", 1.2, "dashed", label="estimate"),
    ]
    for counts, colour, shape, label in (
        (features, "contrast", "square", "features"),
        (kernel, "accent", "circle", "kernel"),
    ):
        places = xy(degrees, np.log10(counts))
        link = Link(degrees - 1, "degree", {"multiplications": counts})
        sizes = np.where(degrees == costs.degree, 5.0, 2.5)
        layers += [
            Path([places], colour, 2),
            Points(places, colour, shape, sizes, label=label, link=link),
        ]
    summary = (
        f"From degree 1 to {len(rows)}, the features' work grows from {amount(features[0])} to "
        f"{amount(features[-1])} multiplications. The kernel's stays at {amount(kernel[0])}."
    )
    return Plot(f"Work for half of {sym.K}", x, y, layers, summary, 1.0, "press")


def _other_inputs_layers(rows: list[Costs]) -> list[Layer]:
    """The features' work for fewer inputs and for more, each named at its end."""
    others = [inputs for inputs in _OTHER_INPUTS if inputs != rows[0].inputs]
    lines = [
        np.array([(r.degree, math.log10(replace(r, inputs=inputs).with_features)) for r in rows])
        for inputs in others
    ]
    ends, names = np.array([line[-1] for line in lines]), [f"{sym.N} = {n:,}" for n in others]
    return [
        Path(lines, "contrast", 1.4, "dotted", label=f"other {sym.N}"),
        Text(ends, names, "muted", 11, "end", (0, 10)),
    ]


def cost_table(costs: Costs) -> Table:
    rows = [
        (
            str(row.degree),
            amount(row.terms),
            f"{amount(row.terms / 2, 1e8)} {sym.P}²",
            f"{amount(row.estimated_terms / 2, 1e8)} {sym.P}²",
            f"{amount(row.inputs / 2)} {sym.P}²",
        )
        for row in _by_degree(costs)
    ]
    columns = sym.D, "terms", "features", "estimate", "kernel"
    link = Link(np.arange(len(rows)), "degree")
    title = f"Terms and work for {sym.N} = {costs.inputs:,}, at large {sym.P}"
    return Table(title, columns, rows, 1.55, link, [costs.degree - 1])


def timing_plot(costs: Costs) -> Plot:
    """Until the two routes are timed, their bars are reckoned from the counts, and pale."""
    if timing := costs.timing:
        features, kernel = timing.feature_seconds, timing.kernel_seconds
        summary = (
            f"The features took {duration(features)} and the kernel {duration(kernel)}, a ratio "
            f"of {number(features / kernel, 2)}."
        )
        layers = _time_bars(features, kernel, Path([], width=0, fill=0.85, label="measured"))
        return Plot("Measured time", _ROUTES, _TIMES, layers, summary, 0.7)
    features, kernel = (n / _PRODUCTS_A_SECOND for n in (costs.with_features, costs.with_kernel))
    summary = (
        f"At 10⁹ multiplications a second the features would take {duration(features)}, and the "
        f"kernel {duration(kernel)}."
    )
    look = Path([], "muted", 1.2, "dashed", fill=0.25, label="at 10⁹ multiplications/s")
    layers = _time_bars(features, kernel, look)
    if obstacle(costs):
        summary = Advice(f"{summary} Too large to time.", *SMALLER)
        layers.append(Text(xy(1, [1.9, 1.3]), ["too large", "to time"], "muted", 11))
    return Plot("Estimated time", _ROUTES, _TIMES, layers, summary, 0.7)


def _time_bars(features: float, kernel: float, look: Path) -> list[Layer]:
    """A bar that is too long for the axis runs off its top, and its time is written within."""
    heights = np.clip(np.log10([features, kernel]), _TIMES.low, _TIMES.high + 1)
    shapes = bars([0, 1], heights, 0.7, _TIMES.low)
    places = xy([0, 1], np.minimum(heights, _TIMES.high - 0.9))
    return [
        look,
        replace(look, lines=shapes[:1], colour="contrast"),
        replace(look, lines=shapes[1:], colour="accent"),
        Text(places, [duration(features), duration(kernel)], offset=(0, 10)),
    ]
