"""The same plot in other coordinates."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..scene import Axis, Image, Layer, Path, Plot, Range

Remap = Callable[[ArrayLike], Floats]


def unmoved(positions: ArrayLike) -> Floats:
    return np.asarray(positions, dtype=float)


def remapped(plot: Plot, x: tuple[Axis, Remap], y: tuple[Axis, Remap]) -> Plot:
    """Each new axis comes with the function that takes the old positions to it."""
    (_, across), (_, up) = x, y

    def places(old: Floats) -> Floats:
        columns, rows = np.reshape(old, (-1, 2)).T
        return np.column_stack([across(columns), up(rows)])

    def moved(layer: Layer) -> Layer:
        if isinstance(layer, Image):
            return replace(layer, x=ends(across, layer.x), y=ends(up, layer.y))
        if isinstance(layer, Path):
            return replace(layer, lines=list(map(places, layer.lines)))
        return replace(layer, xy=places(layer.xy))

    return replace(plot, x=x[0], y=y[0], layers=list(map(moved, plot.layers)))


def ends(remap: Remap, old: Range) -> Range:
    low, high = remap(old).tolist()
    return low, high


def is_to_scale(plot: Plot) -> bool:
    """Whether a unit of position is equally long on both axes, as it is in geometry."""
    across, up = abs(plot.x.high - plot.x.low), abs(plot.y.high - plot.y.low)
    is_linear = all(not axis.units or axis.units.scale == "linear" for axis in (plot.x, plot.y))
    return is_linear and bool(np.isclose(across, plot.aspect * up, rtol=1e-3, atol=0))
