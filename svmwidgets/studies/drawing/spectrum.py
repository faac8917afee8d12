"""The eigenvalues of a Gram matrix, large and tiny together."""

import math

import numpy as np

from ...arrays import EPS, Floats
from ...mercer import MercerReport
from ...notation import sym
from ...scene import Layer, Link, Path, Plot, Points, Text
from ...scene.axes import SignedLog, count_axis
from ...scene.shapes import horizontal, rectangle, xy

_LOWER_ARM = 0.42


def spectrum_scale(report: MercerReport) -> SignedLog:
    """Its top is P times a power of 1,000, and so holds still under most of a drag.

    Only a proven kernel has no room below zero, so that the first negative eigenvalue of any
    other moves nothing.
    """
    count, largest = len(report.gram), float(np.abs(report.eigenvalues).max()) or 1.0
    power = 3 * math.ceil(math.log10(largest / count) / 3 - 1e-9)
    top = count * 10.0 ** min(max(power, -300), 303)
    is_proven = report.kernel.theorem.holds and report.psd
    floor = max(report.band or largest * EPS, 5e-324)
    return SignedLog(floor, top, 0 if is_proven else _LOWER_ARM)


def spectrum_places(report: MercerReport, eigenvalues: Floats) -> Floats:
    """One within the rounding band is drawn at zero, since its sign and size mean nothing."""
    heights = spectrum_scale(report)(report.beyond_rounding(eigenvalues))
    return xy(np.arange(1, len(eigenvalues) + 1), heights)


def dot_size(count: int) -> float:
    return float(np.clip(22 / max(count, 1) ** 0.5, 1.6, 3.5))


def spectrum_plot(report: MercerReport, title: str) -> Plot:
    """Falling eigenvalues on a signed log scale, with the band that rounding makes of zero."""
    values = report.beyond_rounding(report.eigenvalues)
    count, scale = len(values), spectrum_scale(report)
    x = count_axis(0.5 - count * 0.03, count * 1.03 + 0.5, "eigenvalue number", 4)
    zone = rectangle((x.low, x.high), (-scale.band_height, scale.band_height))
    layers: list[Layer] = [
        Path([zone], "muted", 0, fill=0.22, label="rounding"),
        Path([horizontal(0, x)], "muted", 0.75),
    ]
    link = Link(np.arange(count), "eigenvalue", {sym.μ: values})
    dots = Points(spectrum_places(report, values), link=link)
    for kind, colour, shape, label in (
        (values > 0, "accent", "circle", f"{sym.μ} > 0"),
        (values == 0, "muted", "square", f"{sym.μ} ≈ 0"),
        (values < 0, "alert", "wedge", f"{sym.μ} < 0"),
    ):
        size = dot_size(count if colour == "muted" else int(kind.sum()))  # a low rank must show
        layers.append(dots.only(kind, colour=colour, shape=shape, size=size, label=label))
    y = scale.axis(f"eigenvalue {sym.μ} ({'signed log' if scale.lower_arm else 'log scale'})")
    if scale.lower_arm and report.psd:
        middle = xy((x.low + x.high) / 2, (y.low - scale.band_height) / 2)
        layers.append(Text(middle, ["none below zero"], "muted"))
    return Plot(title, x, y, layers, report.verdict + ".", 0.95)
