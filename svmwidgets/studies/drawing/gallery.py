"""Points as the pictures that they are, side by side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...notation import counted
from ...scene import Axis, ColourScale, Image, Layer, Link, Pictures, Plot, Points, Text
from ...scene.shapes import xy

_FEWEST_COLUMNS, _MOST_COLUMNS = 3, 6
_LABEL = 0.42  # of a picture's height, beneath it
_GREYS = ColourScale(0, 254, ((0, "black", 1), (1, "white", 1)))


class Exhibit(NamedTuple):
    group: str
    row: int
    label: str
    colour: str = "ink"


def gallery_plot(
    title: str, exhibits: Sequence[Exhibit], pictures: Mapping[str, Pictures], key: str
) -> Plot:
    """The first that fit. Pointing at one marks its point in the other plots.

    `key` says what their labels are.
    """
    _, height, width = pictures["point"].levels.shape
    zoom = max(1, 48 // max(height, width))  # so that a browser's smoothing leaves pixels square
    gap, below = max(1, round(0.14 * zoom * width)), round(_LABEL * zoom * max(height, width))
    across, down = zoom * width + gap, zoom * height + below

    def rows_for(count: int) -> int:
        return max(round(count * across / down), 1)

    counts = range(_FEWEST_COLUMNS, _MOST_COLUMNS)
    count = next((n for n in counts if n * rows_for(n) >= len(exhibits)), _MOST_COLUMNS)
    shown = exhibits[: count * rows_for(count)]
    sheet = np.full((rows_for(count) * down, count * across), np.nan)
    (top, side), (lines, columns) = sheet.shape, np.divmod(np.arange(len(shown)), count)
    reach = max(top, side)  # the plot stays square, however many there are
    for one, y, x in zip(shown, lines * down, columns * across + gap // 2, strict=True):
        picture = pictures[one.group].levels[one.row].repeat(zoom, axis=0).repeat(zoom, axis=1)
        sheet[y : y + zoom * height, x : x + zoom * width] = picture
    middles = xy((columns + 0.5) * across, top - lines * down - zoom * height / 2)
    layers: list[Layer] = [Image(sheet, (0, side), (top, 0), _GREYS)]
    for group in dict.fromkeys(one.group for one in shown):
        own = np.array([one.group == group for one in shown])
        link = Link(np.array([one.row for one in shown])[own], group, reach=120 / count)
        layers.append(Points(middles[own], size=0, width=0, link=link))
    for colour in dict.fromkeys(one.colour for one in shown):
        own = np.array([one.colour == colour for one in shown])
        labels = [one.label for one in shown if one.colour == colour]
        under = middles[own] - (0, zoom * height / 2 + 0.45 * below)
        layers.append(Text(under, labels, colour, 11, halo=False, tiled=True))
    if not shown:
        layers = [Text(xy(reach / 2, top - reach / 2), ["none"], "muted", 13)]
    cut = f"{len(shown)} of {len(exhibits):,}: " if len(shown) < len(exhibits) else ""
    summary = f"{counted(len(shown), 'picture')}, labelled {', '.join(o.label for o in shown)}."
    x, y = Axis(0, reach, cut + key), Axis(top - reach, top)
    return Plot(title, x, y, layers, summary if shown else "None.", 1.0, "press", framed=False)
