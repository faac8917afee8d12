"""A scene's primitives painted straight onto matplotlib's Agg canvas, with no artists between."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
import PIL.Image
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D, Bbox, Transform

from ..scene import Image, Path, Points
from .figure_paint import (
    DASHES,
    PAINT,
    POINTS_PER_PIXEL,
    drawable_lines,
    marker_outline,
)
from .still_type import DPI, POINT, Line, Words

Shape = Image | Path | Points
_ARROW_HEAD = POINT * np.array([0, -4 + 2j, -4 - 2j])


class Canvas:
    """Pixels count from the lower left corner. A `clip` is the part that may be painted."""

    def __init__(self, width: int, height: int) -> None:
        self._agg: Any = RendererAgg(width, height, DPI)  # type: ignore[no-untyped-call]
        self._pixels = np.asarray(self._agg.buffer_rgba())  # type: ignore[no-untyped-call]
        self._pixels.fill(255)  # opaque white

    def png(self) -> bytes:
        file = io.BytesIO()
        picture = PIL.Image.fromarray(self._pixels).convert("RGB")
        picture.save(file, "png", compress_level=3)  # more takes twice as long, to save 3%
        return file.getvalue()

    def paint(self, shape: Shape, to_pixels: Transform, clip: Bbox | None = None) -> None:
        if isinstance(shape, Image):
            self._image(shape, to_pixels, clip)
        elif isinstance(shape, Path):
            self._path(shape, to_pixels, clip)
        else:
            self._points(shape, to_pixels, clip)

    def write(self, words: Words, clip: Bbox | None = None, halo: bool = False) -> None:
        if halo:
            self.write(replace(words, lines=[*map(_spread, words.lines)], colour="paper"), clip)
        left, bottom = words.box.min
        colour = np.round(255 * np.array(to_rgba(PAINT[words.colour])))
        for line in words.lines:
            pixels = np.empty((*line.ink.shape, 4), np.uint8)
            pixels[...] = colour
            pixels[..., 3] = line.ink[::-1]
            corner = np.floor([left + line.x + 0.5, bottom + line.y + 0.5])
            self._agg.draw_image(self._pen(clip), *corner, pixels)

    def _pen(
        self, clip: Bbox | None, colour: str = "none", width: float = 0, opacity: float = 1
    ) -> Any:
        pen = self._agg.new_gc()
        pen.set_clip_rectangle(clip)
        pen.set_foreground(to_rgba(colour, opacity), isRGBA=True)
        pen.set_linewidth(0 if colour == "none" else width * POINTS_PER_PIXEL)
        return pen

    def _image(self, image: Image, to_pixels: Transform, clip: Bbox | None) -> None:
        whole = Bbox(to_pixels.transform(np.transpose([image.x, image.y])))
        seen = np.round((Bbox.intersection(whole, clip or whole) or Bbox.unit()).get_points())
        size, scale = (seen[1] - seen[0]).astype(int), image.scale
        if not size.all():
            return
        shares = (np.clip(image.values, scale.low, scale.high) - scale.low) / (
            scale.high - scale.low or 1
        )
        cells = np.clip((seen - whole.p0) / whole.size, 0, 1) * shares.shape[::-1]
        is_smooth = image.smooth and len(shares) > 1
        resampled = PIL.Image.fromarray(shares.astype(np.float32)).transform(
            tuple(size),
            PIL.Image.Transform.EXTENT,
            tuple(cells.flat),
            PIL.Image.Resampling.BILINEAR if is_smooth else PIL.Image.Resampling.NEAREST,
        )
        pixels = PAINT.colour_map(scale)(np.asarray(resampled), bytes=True)
        self._agg.draw_image(self._pen(clip), *seen[0], pixels)

    def _path(self, path: Path, to_pixels: Transform, clip: Bbox | None) -> None:
        colour, lines = PAINT[path.colour], drawable_lines(path)
        no_pen, pen = self._pen(clip), self._pen(clip, colour, path.width, path.opacity)
        if path.dash != "solid":
            pen.set_dashes(0, np.multiply(DASHES[path.dash][1], pen.get_linewidth()))
        inside = to_rgba(colour, PAINT.shading(path.colour, path.fill) * path.opacity)
        for line in lines if path.fill else ():
            self._agg.draw_path(no_pen, Outline(line), to_pixels, inside)
        for line in lines if path.width else ():
            self._agg.draw_path(pen, Outline(line), to_pixels)
        for line in lines if path.arrow else ():
            tail, tip = to_pixels.transform(line[-2:]) @ (1, 1j)
            head = tip + _ARROW_HEAD * np.exp(1j * np.angle(tip - tail))
            outline = Outline(np.transpose([head.real, head.imag]))
            self._agg.draw_path(no_pen, outline, Affine2D(), to_rgba(colour))

    def _points(self, points: Points, to_pixels: Transform, clip: Bbox | None) -> None:
        face, edge = PAINT.marker_colours(points)
        pen, marker = (
            self._pen(clip, edge, points.width, points.opacity),
            marker_outline(points.shape),
        )
        inside = None if face == "none" else to_rgba(face, points.opacity)
        places = np.reshape(points.xy, (-1, 2))
        radii = np.broadcast_to(points.size, len(places))
        for radius in np.unique(radii):
            scaling = Affine2D().scale(radius * POINTS_PER_PIXEL * POINT)
            self._agg.draw_markers(
                pen, marker, scaling, Outline(places[radii == radius]), to_pixels, inside
            )


def _spread(line: Line) -> Line:
    """By a pixel in every direction."""
    ink = np.pad(line.ink, 2)
    ink = np.maximum.reduce([ink[:-2], ink[1:-1], ink[2:]])
    ink = np.maximum.reduce([ink[:, :-2], ink[:, 1:-1], ink[:, 2:]])
    return Line(ink, line.x - 1, line.y - 1)
