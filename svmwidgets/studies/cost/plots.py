"""The counted costs as curves and as a table, and the measured times as bars."""

import math
from dataclasses import replace

import numpy as np

from ...advice import Advice
from ...notation import number, sym
from ...scene import Axis, Layer, Link, Path, Plot, Points, Table, Text
from ...scene.axes import count_axis, log_axis
from ...scene.shapes import bars, vertical, xy
from .counts import Costs, amount, duration
from .timing import SMALLER, obstacle

_USUAL_DEGREES = 10
_USUAL_DECADES = 31  # holds all that the sliders reach
_TIMES = Axis(-6, 2.6, "time", ((-6, "1 µs"), (-3, "1 ms"), (0, "1 s"), (2, "100 s")))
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
    timing = costs.timing
    layers: list[Layer] = []
    if timing is None:
        lines, summary = ["Not yet timed", "at these settings"], "Not yet timed at these settings."
        if obstacle(costs):
            lines, summary = ["Too large", "to time"], Advice("Too large to time.", *SMALLER)
        layers.append(Text(xy(0.5, [-1.3, -2.1]), lines, "muted"))
    else:
        times = timing.feature_seconds, timing.kernel_seconds
        for place, (seconds, colour) in enumerate(zip(times, ("contrast", "accent"), strict=True)):
            height = max(math.log10(seconds), _TIMES.low)
            layers += [
                Path(bars(place, height, 0.7, _TIMES.low), colour, 0, fill=0.85),
                Text(xy(place, height), [duration(seconds)], offset=(0, 10)),
            ]
        summary = (
            f"The features took {duration(times[0])} and the kernel {duration(times[1])}, a ratio "
            f"of {number(times[0] / times[1], 2)}."
        )
    return Plot("Measured time", _ROUTES, _TIMES, layers, summary, 0.7)
