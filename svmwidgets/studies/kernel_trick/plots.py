"""The routes to a kernel value, overlaid, added up, and compared."""

import math
from itertools import islice

import numpy as np

from ...advice import Advice, Remedy
from ...arrays import Floats
from ...machines.noise import above
from ...notation import counted, number, reworded, sym
from ...scene import Axis, Layer, Link, Path, Plot, Points, Table, Text
from ...scene.axes import count_axis, linear_axis, power_of_ten, round_step
from ...scene.shapes import bars, horizontal, rectangle, vertical, xy
from ...scene.units import Units
from .expansions import Harmonics, LongForm, Quotient
from .routes import Approach, Routes, Sweep

_ROOM_BELOW = 0.4  # of the height above zero: enough for every side lobe
_ROOM_BELOW_WAVES = 0.27  # enough for the Dirichlet kernel's
_ZERO = -18.5  # where a log axis shows an error of nothing
_DIGITS_KEPT = 1e-12  # of its peak, by a closed form
_LISTED_FEATURES = 60
_EXACT_TOP = -10.5  # of the errors' axis, for a sum that differs only by rounding
_LAST_WAVES = Harmonics(10)  # at the end of its slider
_DRAWN_TERMS = 60


def _plottable_size(values: Floats) -> float:
    if (size := float(np.abs(values).max())) > 1e300:
        cause = "The values pass 10³⁰⁰, which is too large to plot."
        raise ValueError(Advice(cause, Remedy("lower the degree", "degree")))
    return size


def _close_axis(values: Floats, label: str) -> Axis:
    """Round ends just past the values, and no room on a side of zero that they do not use."""
    size = max(_plottable_size(values), 1e-280) if values.any() else 1.0
    end = round_step(1.12 * size)  # which may be up to 5% below the size
    low = -1.1 if values.min() < -0.05 * end else -0.1
    high = 0.1 if low < -1 and values.max() < 0.05 * end else 1.1
    return linear_axis(low * end, high * end, label, 6)


def value_axis(values: Floats, least: float, label: str) -> Axis:
    """Its ends move in steps of √10, so that it mostly holds still under a slider."""
    size = max(_plottable_size(values), least, 1e-280)
    top = 1.1 * 10 ** (math.ceil(2 * math.log10(size / 1.06)) / 2)
    below = (_ROOM_BELOW_WAVES if least else _ROOM_BELOW) * top
    low = -top if values.min() < -below else -below
    return linear_axis(low, top, label, 6)


def _feature_dots(sweep: Sweep, heights: Floats) -> Points:
    return Points(
        xy(sweep.places[sweep.dots], heights),
        "contrast",
        size=2.6,
        label=f"{sym.Φ}(x)·{sym.Φ}({sym.y})",
    )


def _room_to_grow(form: LongForm | None) -> float:
    """The Dirichlet kernel's plots are tall enough for all of its slider."""
    return _LAST_WAVES.degree + 0.5 if isinstance(form, Harmonics) else 0


def overlay_plot(form: LongForm | None, sweep: Sweep, at: Routes, name: str, movable: bool) -> Plot:
    """`name` is that of the input on the horizontal axis."""
    x = linear_axis(sweep.places[0], sweep.places[-1], name, 7)
    y = value_axis(sweep.closed_form, _room_to_grow(form), f"{sym.K}(x, {sym.y})")
    fixed = name.replace("x", sym.y)
    layers: list[Layer] = [
        Path([horizontal(0, x)], "grid", 1),
        Path([vertical(at.y[0], y)], "muted", 1, "dotted"),
        Path([xy(sweep.places, sweep.closed_form)], "accent", 4, opacity=0.55, label="closed form"),
    ]
    if sweep.sums is not None and sweep.dot_products is not None and sweep.floors is not None:
        layers.append(Path([xy(sweep.places, sweep.sums)], "ink", 1, label="sum"))
        layers.append(_feature_dots(sweep, above(sweep.floors, sweep.dot_products)))
    if at.plain_quotient is not None and math.isfinite(at.plain_quotient):
        shown = min(max(at.plain_quotient, 0.93 * y.low), 0.93 * y.high)
        shape = "cross" if shown == at.plain_quotient else "triangle" if shown > 0 else "wedge"
        wrong = xy(at.x[0], shown)
        layers += [
            Points(wrong, "alert", shape, 4.5, width=2),
            Text(wrong, [f"plain: {number(at.plain_quotient, 5)}"], "alert", 12, "end", (-9, 0)),
        ]
    for group, letter, place, colour in (
        ("y", fixed, xy(at.y[0], 0.8 * y.low), "muted"),
        ("x", name, xy(at.x[0], at.closed_form), "ink"),
    ):
        link = Link(np.zeros(1, np.intp), group, {}, movable, numbered=False, sideways=True)
        at_edge = place[0, 0] > 0.8 * x.high
        layers += [
            Points(place, colour, size=6, filled=False, width=2, link=link),
            Text(place, [letter], colour, 13, offset=(-15 if at_edge else 15, 4)),
        ]
    lowest = above(_DIGITS_KEPT * sweep.peak, sweep.closed_form.min())
    summary = (
        f"The kernel as {name} moves, with {fixed} = {number(at.y[0])}. It runs from "
        f"{number(float(lowest), 3)} to {number(sweep.closed_form.max(), 3)}."
    )
    alone = sweep.sums is None
    title = "The closed form alone" if alone else "One kernel, three ways"
    return Plot(title, x, y, layers, summary, 3.0 if alone else 1.2, "press" if movable else "none")


def _later_sums(form: Harmonics, at: Routes) -> list[Layer]:
    """Where x = y every term adds 1, and the sums climb; elsewhere they only swing."""
    steps = np.arange(max(form.degree, _LAST_WAVES.degree) + 1)
    totals = xy(steps, np.cumsum(Harmonics(len(steps) - 1).terms(at.x[None], at.y)))
    later = [totals[form.degree :]] * (form.degree < _LAST_WAVES.degree)
    return [
        Path([xy(steps, steps + 0.5)], "muted", 1, "dotted", label=f"if x = {sym.y}"),
        Path(later, "muted", 1, opacity=0.35, label="later"),
    ]


def partial_sums_plot(form: LongForm, terms: Floats, at: Routes) -> Plot:
    """The range follows the sums at this x, unless the kernel has room to grow."""
    least = _room_to_grow(form)
    # Each total has only the rounding of the terms so far.
    sizes = np.cumsum(np.abs(terms))
    totals = above(at.floor * (sizes / (sizes[-1] or 1)), np.cumsum(terms))
    closed_form = float(above(at.closed_floor, np.array(at.closed_form)))
    steps = np.arange(len(terms))
    last = 10 * math.ceil(max(len(terms) - 1, 10) / 10)
    x = count_axis(-0.07 * last, 1.07 * last, reworded(form.index))
    values = np.concatenate([terms, totals, [closed_form]])
    y = value_axis(values, least, "value") if least else _close_axis(values, "value")
    layers: list[Layer] = [
        Path([horizontal(0, x)], "grid", 1),
        Path(bars(steps, terms, 0.7), "muted", 0, fill=0.4, label="term"),
        Path([horizontal(closed_form, x)], "accent", 4, opacity=0.55, label="closed form"),
        Path([xy(steps, totals)], "ink", 1, label="sum"),
    ]
    if isinstance(form, Harmonics):
        layers += _later_sums(form, at)
    if len(terms) <= _DRAWN_TERMS:
        link = Link(steps, "partial sum", {"term": terms, "total": totals}, numbered=False)
        layers.append(Points(xy(steps, totals), "ink", size=2.6 if last <= 20 else 1.6, link=link))
    summary = (
        f"The total of {counted(len(terms), 'term')} ends at {number(totals[-1], 6)}; the closed "
        f"form is {number(closed_form, 6)}."
    )
    return Plot("Partial sums at this x", x, y, layers, summary)


def _error_axis(label: str, top: float = 2.5) -> Axis:
    powers = range(-16, math.ceil(top), 4 if top > 0 else 2)
    ticks = (_ZERO, "≈ 0"), *((float(power), power_of_ten(power)) for power in powers)
    low = _ZERO - 0.04 * (top - _ZERO)
    return Axis(low, top, label, ticks, units=Units(label, "log", zero=_ZERO))


def _heights(errors: Floats) -> Floats:
    return np.log10(np.clip(errors, 10**_ZERO, 100))


def _twelve_digits(x: Axis) -> list[Layer]:
    return [
        Path([horizontal(-12, x)], "muted", 1, "dashed"),
        Text(xy(x.low, -12), ["12 digits"], "muted", 11, "start", (4, 8)),
    ]


def error_plot(sweep: Sweep, place: float, name: str, is_exact: bool) -> Plot | None:
    """A sum that `is_exact` is not cut short, so its errors need only the foot of the axis."""
    if sweep.sums is None or sweep.dot_products is None or sweep.floors is None:
        return None
    x = linear_axis(sweep.places[0], sweep.places[-1], name)
    of_sums = np.abs(sweep.sums - sweep.closed_form) / sweep.peak
    of_features = np.abs(sweep.dot_products - sweep.closed_form[sweep.dots]) / sweep.peak
    # A phase kx is rounded too, which moves the sums by about as much again for each unit of x.
    rounding = sweep.floors.max() * (1 + x.high) / sweep.peak
    worst, label = max(of_sums.max(), of_features.max()), f"error / largest |{sym.K}|"
    is_fine = is_exact and worst < 10**_EXACT_TOP
    y = _error_axis(label, _EXACT_TOP) if is_fine else _error_axis(label)
    zone = rectangle((x.low, x.high), (y.low, float(_heights(rounding))))
    layers: list[Layer] = [
        Path([zone], "muted", 0, fill=0.15, label="rounding"),
        Path([vertical(place, y)], "grid", 1),
        Points(xy(sweep.places, _heights(of_sums)), "ink", "square", 1, opacity=0.7, label="sum"),
        _feature_dots(sweep, _heights(of_features)),
        *_twelve_digits(x),
    ]
    gap = (
        f"at most {number(worst, 2)} of its largest value" if worst > rounding else "rounding alone"
    )
    summary = f"The long ways differ from the closed form by {gap}."
    return Plot("Gap to the closed form", x, y, layers, summary, 1.1)


def approach_plot(form: Quotient, near: Approach) -> Plot:
    ticks = [(float(power), power_of_ten(power)) for power in (-15, -10, -5)]
    label = f"distance from {reworded(form.singular_name)}"
    x = Axis(
        _ZERO - 1.2, -0.3, label, ((_ZERO, "0"), *ticks), units=Units(label, "log", zero=_ZERO)
    )
    across, failed = _heights(near.distances), np.isnan(near.plain)
    layers = _twelve_digits(x)
    for errors, colour, shape, label in (
        (near.careful, "accent", "circle", "closed form"),
        (near.plain, "alert", "cross", "plain quotient"),
    ):
        tips = {"distance": near.distances, "error": errors}
        link = Link(np.arange(len(errors)), label, tips, numbered=False)
        points = Points(xy(across, _heights(errors)), colour, shape, 2.4, label=label, link=link)
        layers.append(points.only(~np.isnan(errors)))
    if failed.any():
        layers.append(Text(xy(_ZERO, 1.2), ["0/0"], "alert", 12, "start", (-7, 0)))
    summary = (
        f"Near {reworded(form.singular_name)} the plain quotient's error reaches "
        f"{number(near.plain[~failed].max(initial=0), 2)} of the value, and that of the careful "
        f"closed form {number(near.careful.max(), 2)}."
    )
    return Plot("Error near the 0/0", x, _error_axis("error / limit"), layers, summary, 1.1)


def features_table(form: LongForm, of_x: Floats, of_y: Floats) -> Table:
    with np.errstate(all="ignore"):
        names = list(islice(form.feature_names(), _LISTED_FEATURES))
    rows = [
        (name, *(number(value, 3) for value in (a, b, a * b)))
        for name, a, b in zip(names, of_x.tolist(), of_y.tolist(), strict=False)
    ]
    title = f"The first {len(rows)} of {len(of_x):,} features"
    if len(rows) == len(of_x):
        title = f"The {len(rows)} features" if len(rows) > 1 else "The only feature"
    return Table(title, ("feature", "at x", f"at {sym.y}", "product"), rows, 1.45)
