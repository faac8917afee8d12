"""Which part of the plane a plot of the data shows: the author's limits, and the user's zoom."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...scene import Axis, Layer, Plot, Range, Ruler, Zoom
from ...scene.axes import equal_aspect, linear_axis

_ASPECTS = 0.5, 3.0  # past these, a plot that took the shape of its limits would be a sliver
_LEAST_MAGNIFICATION, _MOST_MAGNIFICATION = 1 / 16, 1000.0
_FARTHEST = 8.0  # the plot's own lengths, by which its middle can be moved
_LEAST_LENGTH = 4096  # in steps between neighbouring numbers, so that each pixel has its own


@dataclass(frozen=True)
class Viewport:
    """The axes and the shape of a plot of the data."""

    x: Axis
    y: Axis
    aspect: float
    zoom: Zoom

    def plot(self, title: str, layers: Sequence[Layer], summary: str) -> Plot:
        """One whose points can be edited, and which zooms."""
        return Plot(title, self.x, self.y, layers, summary, self.aspect, "edit", zoom=self.zoom)


@dataclass(frozen=True)
class Framing:
    """In the data's own units. A drawing that is cached needs this in its key.

    `zoomed_to` is the middle of the view and its magnification, which is the same along both axes
    and so keeps a plot to scale. It means something for as long as `subject` stays the same.
    `projection` says how more than two features are drawn.
    """

    xlim: Range | None = None
    ylim: Range | None = None
    xlabel: str | None = None
    ylabel: str | None = None
    zoomed_to: tuple[float, float, float] | None = None
    subject: str = ""
    projection: str = "slice"

    def viewport(
        self, x: Ruler, y: Ruler | Axis, aspect: float, to_scale: bool = False
    ) -> Viewport:
        """The rulers span what must show unless limits are given. An `Axis` stays as it is."""
        x = _given(x, self.xlim, self.xlabel)
        if isinstance(y, Axis):
            zoom = self._zoom(x, None)
            return Viewport(self._shown(x, 0, zoom), y, aspect, zoom)
        y = _given(y, self.ylim, self.ylabel)
        if to_scale:
            x, y, aspect = self._to_scale(x, y, aspect)
        zoom = self._zoom(x, y)
        return Viewport(self._shown(x, 0, zoom), self._shown(y, 1, zoom), aspect, zoom)

    def still_axis(self, ruler: Ruler) -> Axis:
        """A vertical one that takes the limits and the name, and does not zoom."""
        y = _given(ruler, self.ylim, self.ylabel)
        return linear_axis(y.low, y.high, y.units.name, y.count)

    def has_fair_shape(self, x: Ruler, y: Ruler) -> bool:
        """Whether both limits are given, and a plot can show exactly those to scale."""
        if not (self.xlim and self.ylim):
            return False
        shape = _length(_given(x, self.xlim)) / _length(_given(y, self.ylim))
        return _ASPECTS[0] <= shape <= _ASPECTS[1]

    def _to_scale(self, x: Ruler, y: Ruler, aspect: float) -> tuple[Ruler, Ruler, float]:
        """The plot's shape gives way first, then an axis with no limits, and then the shorter."""
        shape = _length(x) / _length(y)
        if self.xlim and self.ylim:
            aspect = shape
        elif self.xlim or self.ylim:
            aspect = min(aspect, shape) if self.xlim else max(aspect, shape)
        if self.xlim or self.ylim:
            aspect = min(max(aspect, _ASPECTS[0]), _ASPECTS[1])
        across, up = equal_aspect((x.low, x.high), (y.low, y.high), aspect)
        if self.xlim and (not self.ylim or shape >= aspect):
            across, up = (x.low, x.high), _around(y.low / 2 + y.high / 2, _length(x) / aspect)
        if self.ylim and (not self.xlim or shape <= aspect):
            up = y.low, y.high
            if shape != aspect:
                across = _around(x.low / 2 + x.high / 2, _length(y) * aspect)
        return _spanning(x, across), _spanning(y, up), aspect

    def _zoom(self, x: Ruler, y: Ruler | None) -> Zoom:
        finest = min(_length(ruler) / _least_length(ruler) for ruler in (x, y) if ruler)
        magnifications = _LEAST_MAGNIFICATION, min(max(finest, 1), _MOST_MAGNIFICATION)
        return Zoom(x, y, magnifications, _FARTHEST, self.subject)

    def _shown(self, ruler: Ruler, side: int, zoom: Zoom) -> Axis:
        units, ends = ruler.units, (ruler.low, ruler.high)
        if self.zoomed_to:
            least, most = zoom.magnifications
            low, high = _around(ruler.low / 2 + ruler.high / 2, 2 * _FARTHEST * _length(ruler))
            middle = min(max((self.zoomed_to[side] - units.shift) / units.stretch, low), high)
            ends = _around(middle, _length(ruler) / min(max(self.zoomed_to[2], least), most))
        return linear_axis(*ends, units.name, ruler.count, units.shift, units.stretch)


def _given(ruler: Ruler, limits: Range | None, name: str | None = None) -> Ruler:
    units = ruler.units if name is None else replace(ruler.units, name=name)
    ruler = replace(ruler, units=units)
    if limits is None:
        return ruler
    low, high = ((end - units.shift) / units.stretch for end in limits)
    ruler = _spanning(ruler, (low, high))
    # Standardising can round limits that are far smaller than the data's mean onto one number.
    least = _least_length(ruler)
    return ruler if high - low >= least else _spanning(ruler, _around(low, least))


def _least_length(ruler: Ruler) -> float:
    offset = abs(ruler.units.shift / ruler.units.stretch)
    return _LEAST_LENGTH * math.ulp(max(abs(ruler.low), abs(ruler.high)) + offset)


def _length(ruler: Ruler) -> float:
    return ruler.high - ruler.low


def _around(middle: float, length: float) -> Range:
    return middle - length / 2, middle + length / 2


def _spanning(ruler: Ruler, ends: Range) -> Ruler:
    return replace(ruler, low=float(ends[0]), high=float(ends[1]))
