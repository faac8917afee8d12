"""The grid on which a plot of the data shows a function."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from ...machines import Expansion
from ...machines.committee import Committee
from ...notation import sym
from ...scene import ColourScale, Image, Layer, Plot, Ruler, shapes
from ...scene.units import Units
from ..base import Cloud

ASPECT = 1.25
_GRID_SIDE = 150
_GRID_WORK = 6e6  # Gaussian evaluations for one surface, past which the grid gets coarser


def cost_for_side(side: int) -> float:
    """The cost at which a grid has this many places along each side."""
    return _GRID_WORK / side**2


class Mesh:
    """The places at which a cloud's plot shows a function. With one feature they form a line."""

    def __init__(
        self,
        cloud: Cloud,
        cost: float = 0.0,
        aspect: float = ASPECT,
        through: Floats | None = None,
        is_rough: bool = False,
    ) -> None:
        self.cloud, self.space, self.viewport = cloud, cloud.space, cloud.viewport(aspect)
        self.through = self.space.anchor if through is None else through
        self.x, self.y, self.aspect = self.viewport.x, self.viewport.y, self.viewport.aspect
        self.is_line = len(self.space.axes) == 1
        side = int(np.clip(np.sqrt(_GRID_WORK / max(cost, 1)), 24, _GRID_SIDE))
        side //= 2 if is_rough else 1
        self.xs = np.linspace(self.x.low, self.x.high, 4 * side if self.is_line else side)
        self.ys = np.linspace(self.y.low, self.y.high, side)

    def values(self, function: Expansion | Committee) -> Floats:
        """Of shape (len(ys), len(xs)), or (1, len(xs)) on a line; for each of a committee."""
        if self.is_line:
            return function(self.xs[:, None])[..., None, :]
        across, up = self.space.axes
        return function.on_grid(self.xs, self.ys, self.through, (across, up))

    def places(self, cells: Floats) -> Floats:
        """Where these (column, row) positions lie on the plot."""
        steps = self.xs[1] - self.xs[0], self.ys[1] - self.ys[0]
        return np.asarray(cells * steps + (self.xs[0], self.ys[0]))

    def image(self, values: Floats, scale: ColourScale, smooth: bool = True) -> Image:
        height = self._any_height if self.is_line else shapes.cell_edges(self.ys)
        return Image(values, shapes.cell_edges(self.xs), height, scale, smooth)

    def contours(self, values: Floats, levels: Sequence[float]) -> list[Floats]:
        return shapes.contours(*self._sheet(values), levels)

    def zero_contours(self, values: Floats) -> list[Floats]:
        return shapes.zero_contours(*self._sheet(values))

    @property
    def _any_height(self) -> tuple[float, float]:
        """Far past both ends of whatever vertical axis a line is shown with."""
        reach = 1e3 * max(map(abs, (1, *(self.cloud.framing.ylim or ()))))
        return -reach, reach

    def _sheet(self, values: Floats) -> tuple[Floats, Floats, Floats]:
        if self.is_line:
            return self.xs, np.array(self._any_height), np.repeat(values, 2, axis=0)
        return self.xs, self.ys, values

    def plot(self, title: str, layers: Sequence[Layer], summary: str, of_f: bool = False) -> Plot:
        """An editable plot on the cloud's axes. With `of_f`, the height above a line is f(x)."""
        if of_f and self.is_line:
            height = Ruler(-3.2, 3.2, Units(f"{sym.f}(x)"))
            return self.cloud.viewport(self.aspect, height).plot(title, layers, summary)
        return self.viewport.plot(title, layers, summary)
