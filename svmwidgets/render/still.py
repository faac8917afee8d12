"""A scene as a small PNG, laid out as its figure is.

Every displayed panel needs one, and a figure's axes, ticks and legends take several times as long.
"""

from dataclasses import replace

import numpy as np
from matplotlib.transforms import Affine2D, Bbox, BboxTransform

from ..scene import Plot, Scene, Table, Text
from .figure_layout import CAPTION_MARGIN, FOOTING, HEADING, Cell, Layout, heading_colour
from .figure_paint import POINTS_PER_PIXEL, TEXT_POINTS_PER_PIXEL
from .still_canvas import Canvas
from .still_cells import Surround
from .still_type import DPI, POINT, Type

_ACROSS = {"start": 0, "middle": 0.5, "end": 1}


def to_png(scene: Scene) -> bytes:
    letters = Type()

    def cell(plot: Plot | Table, width: float, height: float) -> Cell[Surround]:
        surround = Surround(plot, width, height, letters)
        return Cell(surround, (width, height), surround.inches())

    layout = Layout(scene, cell)
    *above, below = layout.captions(scene, letters)
    heading = letters.set("\n".join(filter(None, above)), HEADING, heading_colour(scene.caption))
    footing = letters.set(below, FOOTING, "muted")
    height, areas = layout.placed(heading.box.height / DPI, footing.box.height / DPI)
    canvas, middle = Canvas(round(layout.width * DPI), round(height * DPI)), layout.width * DPI / 2
    canvas.write(heading.at(middle, (height - CAPTION_MARGIN) * DPI, 0.5, 1))
    canvas.write(footing.at(middle, CAPTION_MARGIN * DPI, 0.5, 0))
    for surround, inches in areas:
        area = Bbox.from_bounds(*np.round(np.multiply(inches.bounds, DPI)))
        if isinstance(surround.plot, Plot):
            _paint_layers(canvas, surround.plot, area, letters)
        for shape in surround.shapes:
            canvas.paint(shape, Affine2D().translate(*area.p0))
        for words in surround.words:
            canvas.write(replace(words, box=words.box.translated(*area.p0)))
    letters.warn(stacklevel=2)
    return canvas.png()


def _paint_layers(canvas: Canvas, plot: Plot, area: Bbox, letters: Type) -> None:
    limits = Bbox([(plot.x.low, plot.y.low), (plot.x.high, plot.y.high)])
    to_pixels = BboxTransform(limits, area).frozen()
    for layer in plot.layers:
        if not isinstance(layer, Text):
            canvas.paint(layer, to_pixels, area)
            continue
        size, across = layer.size * TEXT_POINTS_PER_PIXEL, _ACROSS[layer.anchor]
        places = to_pixels.transform(np.reshape(layer.xy, (-1, 2)))
        places += np.multiply(layer.offset, POINTS_PER_PIXEL * POINT)
        for (x, y), string in zip(places, layer.strings, strict=True):
            text = letters.fitted(string, size, area.width / DPI)
            words = letters.set(text, size, layer.colour, across).at(x, y, across, 0.5)
            if np.isfinite([x, y]).all() and words.box.overlaps(area):
                canvas.write(words, area, layer.halo)
