"""A matrix over the points, sorted by class, and the spectrum of a Gram matrix."""

import numpy as np

from ...arrays import EPS, Floats, Indices
from ...datasets.dataset import stratified_sample
from ...notation import number
from ...scene import Axis, Cells, ColourScale, Image, Layer, Link, Path, Plot, Points, Text
from ...scene.axes import SignedLog, count_axis
from ...scene.palette import CLASS_COLOURS, CLASS_GLYPHS
from ...scene.shapes import horizontal, rectangle, value_scale, xy
from ..base import Cloud

MATRIX_ROWS = 240
_NUMBERED_ROWS = 8


def matrix_rows(cloud: Cloud, selected: int | None = None, most: int = MATRIX_ROWS) -> Indices:
    """The rows to show, sorted by class: all, or a seeded sample that includes `selected`."""
    rows = stratified_sample(cloud.codes, most)
    if selected is not None and selected not in rows:
        rows = np.append(rows, selected)
    return cloud.by_class(rows)


def sample_note(shown: int, cloud: Cloud) -> str:
    """To add to a title."""
    return f" (sample of {shown} from {len(cloud):,})" if shown < len(cloud) else ""


def matrix_plot(
    cloud: Cloud,
    rows: Indices,
    values: Floats,
    title: str = "Gram matrix",
    name: str = "K",
    selected: int | None = None,
    scale: ColourScale | None = None,
) -> Plot:
    """`values[i, j]` belongs to the points rows[i] and rows[j]. Small matrices show numbers."""
    size, codes = len(rows), cloud.codes[rows]
    strip = size * 0.035
    scale = scale or value_scale(values, name)
    layers: list[Layer] = [
        Image(values, (0, size), (0, size), scale, cells=Cells(name, rows, rows))
    ]
    ticks = []
    for code in np.unique(codes).tolist():
        block = float(np.searchsorted(codes, code)), float(np.searchsorted(codes, code, "right"))
        edge = -strip, -strip / 4
        strips = [rectangle(block, edge), rectangle(edge, block)]
        layers.append(Path(strips, CLASS_COLOURS[code], 0, fill=1))
        layers.append(Path([rectangle(block, block)], "muted", 0.75))
        ticks.append((sum(block) / 2, CLASS_GLYPHS[code]))
    if size <= _NUMBERED_ROWS:
        ticks = [(place + 0.5, str(row + 1)) for place, row in enumerate(rows.tolist())]
        layers.append(cell_numbers(values))
    if selected is not None:
        places = np.flatnonzero(rows == selected).tolist()
        marks = [rectangle((-strip, size), (place, place + 1)) for place in places]
        layers.append(Path(marks, "ink", 1, label=f"row of point {selected + 1}"))
    label = "points, by class"
    x, y = Axis(-strip, size, label, tuple(ticks)), Axis(size, -strip, label, tuple(ticks))
    summary = (
        f"A {size} by {size} matrix {name}, sorted by class, with values from "
        f"{number(values.min(), 3)} to {number(values.max(), 3)}."
    )
    return Plot(
        title + sample_note(size, cloud), x, y, layers, summary, pointer="press", framed=False
    )


def cell_numbers(values: Floats) -> Text:
    size, reach = len(values), float(np.abs(values).max())
    columns, rows = np.meshgrid(np.arange(size) + 0.5, np.arange(size) + 0.5)
    decimals = (3 if size <= 5 else 2) - int(np.log10(reach)) if reach else 0
    rounded = (
        round(value, max(decimals, 0) if reach < 1e4 else decimals)
        for value in values.ravel().tolist()
    )
    strings = [number(value, 4 if reach < 1e5 else 1) for value in rounded]
    return Text(
        xy(columns.ravel(), rows.ravel()), strings, size=14 if size <= 5 else 10, halo=False
    )


def spectrum_plot(eigenvalues: Floats, band: float, title: str, summary: str) -> Plot:
    """Falling eigenvalues on a signed log scale, with the band that rounding makes of zero."""
    count, top = len(eigenvalues), float(np.abs(eigenvalues).max()) or 1.0
    # The ceiling moves in steps, so that the axis holds still while a slider is dragged.
    ceiling = max(count, 10.0 ** min(np.ceil(np.log10(top / count) / 3 - 1e-9) * 3, 305) * count)
    if top < 1e-3:
        ceiling = 10.0 ** (np.ceil(np.log10(top) / 3) * 3)
    scale = SignedLog(max(band or top * EPS, 1e-300), ceiling)
    x = count_axis(0.5 - count * 0.03, count * 1.03 + 0.5, "eigenvalue number", 4)
    zone = rectangle((x.low, x.high), (-scale.band_height, scale.band_height))
    layers: list[Layer] = [
        Path([zone], "muted", 0, fill=0.22, label="rounding"),
        Path([horizontal(0, x)], "muted", 0.75),
    ]
    places = xy(np.arange(1, count + 1), scale(eigenvalues))
    for kind, colour, shape, label in (
        (eigenvalues > band, "accent", "circle", "positive"),
        (np.abs(eigenvalues) <= band, "muted", "circle", ""),
        (eigenvalues < -band, "alert", "wedge", "negative"),
    ):
        link = Link(kind.nonzero()[0], "eigenvalue", {"value": eigenvalues[kind]})
        size = 3.5 if count <= 40 else 2
        layers.append(Points(places[kind], colour, shape, size, label=label, link=link))
    return Plot(title, x, scale.axis("eigenvalue (signed log)"), layers, summary, 0.9)
