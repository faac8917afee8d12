"""Three dimensions, projected onto a plot that the pointer or the arrow keys can turn.

Figures show this projection. `static/view/space.js` has the same one, for the screen.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, Mask
from .axes import linear_axis
from .model import Axis, Path, Plot, Range, Shape, Solid, Text

_CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
_EDGES = np.array([(b, a) for a in range(8) for b in range(a) if (a ^ b).bit_count() == 1])
_ALONG = (_CORNERS[_EDGES[:, 1]] - _CORNERS[_EDGES[:, 0]]).argmax(axis=1)
_SIDE = Axis(-1, 1)
_TIE = 1e-9  # or rounding would choose between equals, and differently in a browser


@dataclass(frozen=True)
class Projection:
    """An orthographic view of a box, with angles in degrees.

    At azimuth 0 and elevation 0 the first axis points at the viewer and the third is upright.
    With `true_shape` a unit is equally long on all three axes; otherwise the box is a cube.
    """

    box: tuple[Range, Range, Range]
    azimuth: float
    elevation: float
    true_shape: bool = False

    def project(self, points: Floats) -> Floats:
        """Positions on the plot for points of shape (..., 3)."""
        places: Floats = (points - self._corners.mean(axis=0)) / self._units @ self._basis[:, :2]
        return places

    def in_front(self, points: Floats, normal: Floats, offset: float) -> Mask:
        """Which points lie on the viewer's side of the plane normal·p + offset = 0."""
        is_facing = self._drawn(normal) @ self._basis[:, 2] > 0
        return np.asarray((points @ normal + offset > 0) == is_facing)

    def sides(self, normal: Floats) -> list[tuple[float, ...]]:
        """The `side` of the points behind a plane, and of those in front of it."""
        drawn = self._drawn(normal)
        front = drawn if drawn @ self._basis[:, 2] > 0 else -drawn
        return [tuple(side.round(4).tolist()) for side in (-front, front)]

    def clipped(self, points: Floats) -> Floats:
        """NaN for the points outside the box, which breaks a path there."""
        low, high = self._corners[[0, -1]]
        slack = 1e-9 * (high - low)  # or rounding decides whether a point on a wall is drawn
        inside = (points >= low - slack) & (points <= high + slack)
        return np.where(inside.all(axis=-1, keepdims=True), points, np.nan)

    def plane(self, normal: Floats, offset: float) -> Floats:
        """The closed outline, in three dimensions, of normal·p + offset = 0 inside the box."""
        corners = self._corners
        heights = corners @ normal + offset
        cuts = [
            corners[a] + (corners[b] - corners[a]) * (heights[a] / (heights[a] - heights[b]))
            for a, b in _EDGES
            if (heights[a] > 0) != (heights[b] > 0)
        ]
        if len(cuts) < 3:
            return np.empty((0, 3))
        outline = np.array(cuts)
        # Seen along the axis that the plane faces most, the outline is a convex polygon.
        sides = corners[-1] - corners[0]
        facing = np.abs(normal * sides).argmax()
        flat = np.delete((outline - outline.mean(axis=0)) / sides, facing, axis=1)
        order = np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))
        return outline[np.append(order, order[0])]

    def plot(self, title: str, names: Sequence[str], layers: Sequence[Shape], summary: str) -> Plot:
        """The 3-D `layers` before the box's three far walls, with its axes labelled."""
        edges = self.project(self._corners)[_EDGES]
        nearest = _first_largest(_CORNERS @ self._basis[:, 2])
        walls = Path(list(edges[np.all(nearest != _EDGES, axis=1)]), "grid", 1)
        axes = [
            (linear_axis(*side, name, 3), linear_axis(*side, name, 4))
            for side, name in zip(self.box, names, strict=True)
        ]
        labels = [text for axis in range(3) for text in self._labels(edges, axis, axes[axis])]
        flat, angles = [walls, *labels, *map(self._flat, layers)], (self.azimuth, self.elevation)
        solid = Solid(axes, tuple(self._proportions.tolist()), layers)
        return Plot(title, _SIDE, _SIDE, flat, summary, 1, "orbit", angles, False, solid)

    def _flat(self, layer: Shape) -> Shape:
        if isinstance(layer, Path):
            return replace(layer, lines=list(map(self.project, layer.lines)))
        return replace(layer, xy=self.project(layer.xy))

    def _drawn(self, normal: Floats) -> Floats:
        """A plane's normal in the box as it is drawn, with no component larger than 1."""
        drawn = normal * self._units
        return np.asarray(drawn / (np.abs(drawn).max() or 1))

    def _labels(self, edges: Floats, axis: int, scales: tuple[Axis, Axis]) -> list[Text]:
        """Beside the lowest of the box's outer edges along an axis, or the leftmost if upright."""
        parallel = edges[axis == _ALONG]
        run = parallel[0, 1] - parallel[0, 0]
        length = float(np.hypot(*run))
        if length < 0.1:  # the axis points at the viewer
            return []
        outward = np.array([run[1], -run[0]]) / length
        outward *= -1 if outward @ (1, 3) > 0 else 1
        start = parallel[_first_largest(parallel[:, 0] @ outward), 0]
        scale = scales[length >= 1]
        ticks = []
        for value, text in scale.ticks if length > 0.45 else ():
            share = (value - scale.low) / (scale.high - scale.low)
            place = start + share * run + 0.08 * outward
            # A number that is cut off reads as another, and one at a corner meets its neighbour's.
            if abs(place[0]) + 0.025 * len(text) < _SIDE.high and 0.04 < share < 0.96:
                ticks.append((place, text))
        numbers = np.reshape([place for place, _ in ticks], (-1, 2))
        # A name that would be cut off at the plot's edge slides inwards.
        room = _SIDE.high - np.array([0.03 * len(scale.label), 0.06])
        beside = (
            run * (1 + 0.1 / length) + 0.08 * outward if axis == 2 else run / 2 + 0.21 * outward
        )
        middle = np.clip(start + beside, -room, room)
        return [
            Text(numbers, [text for _, text in ticks], "muted", 10, halo=False),
            Text(middle[None, :], [scale.label]),
        ]

    @cached_property
    def _corners(self) -> Floats:
        low, high = np.array(self.box, dtype=float).T
        return np.asarray(np.where(_CORNERS, high, low), dtype=float)

    @cached_property
    def _proportions(self) -> Floats:
        sides = self._corners[-1] - self._corners[0]
        return np.asarray(sides / sides.max() if self.true_shape else np.ones(3))

    @cached_property
    def _units(self) -> Floats:
        """The length, along each axis, that is drawn as 1. The box fits at every azimuth."""
        sides, drawn = self._corners[-1] - self._corners[0], self._proportions
        tilt, width = np.radians(self.elevation), np.hypot(drawn[0], drawn[1])
        height = abs(drawn[2] * np.cos(tilt)) + abs(width * np.sin(tilt))
        units: Floats = sides / drawn * max(1.15 * width, 1.18 * height) / 2
        return units

    @cached_property
    def _basis(self) -> Floats:
        """Columns that point right, up and at the viewer."""
        turn, tilt = np.radians([self.azimuth, self.elevation])
        right = np.array([-np.sin(turn), np.cos(turn), 0])
        near = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), np.sin(tilt)])
        return np.column_stack([right, np.cross(near, right), near])


def _first_largest(values: Floats) -> int:
    return int((values > values.max() - _TIE).argmax())
