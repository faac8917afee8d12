"""Three dimensions, projected onto a plot that the pointer or the arrow keys can turn."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .model import Axis, Layer, Path, Plot, Range, Text

_CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
_EDGES = [(a, b) for a in range(8) for b in range(a) if (a ^ b).bit_count() == 1]


@dataclass(frozen=True)
class Camera:
    """An orthographic view of a box, with angles in degrees.

    With `true_shape` a unit is equally long on all three axes; otherwise the box is a cube.
    """

    box: tuple[Range, Range, Range]
    azimuth: float
    elevation: float
    true_shape: bool = False

    def project(self, points: Floats) -> Floats:
        """Positions on the plot for points of shape (n, 3)."""
        return self._turned(points)[:, :2]

    def depth(self, points: Floats) -> Floats:
        """Larger is nearer to the viewer."""
        return self._turned(points)[:, 2]

    def plane(self, normal: Floats, offset: float) -> Floats:
        """The closed outline, in three dimensions, of normal·p + offset = 0 inside the box."""
        corners = self._corners()
        heights = corners @ normal + offset
        cuts = [
            corners[a] + (corners[b] - corners[a]) * heights[a] / (heights[a] - heights[b])
            for a, b in _EDGES
            if (heights[a] > 0) != (heights[b] > 0)
        ]
        if len(cuts) < 3:
            return np.empty((0, 3))
        outline = np.array(cuts)
        # Seen along the axis that the plane faces most, the outline is a convex polygon.
        facing = np.abs(normal * np.ptp(corners, axis=0)).argmax()
        flat = np.delete(outline - outline.mean(axis=0), facing, axis=1)
        order = np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))
        return outline[np.append(order, order[0])]

    def plot(self, title: str, names: Sequence[str], layers: Sequence[Layer], summary: str) -> Plot:
        """The projected `layers` inside the box's edges, with a name on each axis."""
        corners = self.project(self._corners())
        edges = Path([corners[[a, b]] for a, b in _EDGES], "grid", 1)
        middles = [self._outer_middle(corners, 4 >> axis) for axis in range(3)]
        labels = Text(np.array(middles), names, "muted")
        side, angles = Axis(-1.08, 1.08), (self.azimuth, self.elevation)
        everything = [edges, *layers, labels]
        return Plot(title, side, side, everything, summary, 1, "orbit", angles, framed=False)

    def _outer_middle(self, corners: Floats, bit: int) -> Floats:
        """Just outside the lowest edge along an axis, or the leftmost for the upright axis."""
        middles = np.array([corners[[a, b]].mean(axis=0) for a, b in _EDGES if a ^ b == bit])
        middle: Floats = middles[middles[:, 0 if bit == 1 else 1].argmin()]
        return middle * (1 + 0.14 / max(float(np.hypot(*middle)), 0.1))

    def _corners(self) -> Floats:
        low, high = np.array(self.box, dtype=float).T
        corners: Floats = low + _CORNERS * (high - low)
        return corners

    def _turned(self, points: Floats) -> Floats:
        low, high = np.array(self.box, dtype=float).T
        sides = high - low
        radius = np.linalg.norm(sides) / 2 if self.true_shape else sides * 3**0.5 / 2
        turn, tilt = np.radians([self.azimuth, self.elevation])
        right = np.array([-np.sin(turn), np.cos(turn), 0])
        near = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), np.sin(tilt)])
        basis = np.column_stack([right, np.cross(near, right), near])
        turned: Floats = (points - (low + high) / 2) / radius @ basis
        return turned
