"""Points as the pictures that they are, side by side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...notation import counted
from ...scene import Axis, ColourScale, Image, Layer, Link, Pictures, Plot, Points, Text
from ...scene.shapes import xy

ASPECT = 1.0
_COLUMNS = 6
_LABEL = 0.42  # of a picture's height, beneath it
_INK = ColourScale(0, 254, ((0, "muted", 0.1), (1, "ink", 1)))


class Exhibit(NamedTuple):
    group: str
    row: int
    label: str
    colour: str = "ink"


def gallery_plot(
    title: str, exhibits: Sequence[Exhibit], pictures: Mapping[str, Pictures], nothing: str
) -> Plot:
    """The first that fit. Pointing at one marks its point in the other plots."""
    _, height, width = pictures["point"].levels.shape
    zoom = max(1, 48 // max(height, width))  # so that a browser's smoothing leaves pixels square
    gap, below = max(1, round(0.14 * zoom * width)), round(_LABEL * zoom * max(height, width))
    across, down = zoom * width + gap, zoom * height + below
    side = _COLUMNS * across
    shown = exhibits[: _COLUMNS * max(side // down, 1)]
    rows = -(-len(shown) // _COLUMNS)
    sheet, top = np.full((max(rows, 1) * down, side), np.nan), max(side, down)
    lines, columns = np.divmod(np.arange(len(shown)), _COLUMNS)
    for one, y, x in zip(shown, lines * down, columns * across + gap // 2, strict=True):
        picture = pictures[one.group].levels[one.row].repeat(zoom, axis=0).repeat(zoom, axis=1)
        sheet[y : y + zoom * height, x : x + zoom * width] = picture
    middles = xy((columns + 0.5) * across, top - lines * down - zoom * height / 2)
    layers: list[Layer] = [Image(sheet, (0, side), (top, top - len(sheet)), _INK)]
    for group in dict.fromkeys(one.group for one in shown):
        own = np.array([one.group == group for one in shown])
        link = Link(np.array([one.row for one in shown])[own], group, reach=20)
        layers.append(Points(middles[own], size=0, width=0, link=link))
    for colour in dict.fromkeys(one.colour for one in shown):
        own = np.array([one.colour == colour for one in shown])
        labels = [one.label for one in shown if one.colour == colour]
        under = middles[own] - (0, zoom * height / 2 + 0.45 * below)
        layers.append(Text(under, labels, colour, 11, halo=False, tiled=True))
    if not shown:
        layers = [Text(xy(side / 2, top / 2), [nothing], "muted", 13)]
    cut = f": {len(shown)} of {len(exhibits):,}" if len(shown) < len(exhibits) else ""
    summary = f"{counted(len(shown), 'picture')}, labelled {', '.join(o.label for o in shown)}."
    x, y = Axis(0, side), Axis(0, top)
    return Plot(
        title + cut, x, y, layers, summary if shown else nothing, ASPECT, "press", framed=False
    )
