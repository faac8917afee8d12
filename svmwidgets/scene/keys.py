"""A plot's key lists the marks that are on it, once each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar, cast

import numpy as np

from ..arrays import Floats
from .model import Layer, Path, Plot, Points

SomeLayer = TypeVar("SomeLayer", bound=Layer)
_ON_THE_FRAME = 0.5 + 1e-9


def area_key(places: Floats, colour: str, opacity: float, label: str) -> Path:
    """The entry for the cells of an image that lie at these places. It draws nothing itself."""
    return Path([places[:1]], colour, 0, fill=opacity, label=label)


def with_true_keys(plot: Plot) -> Plot:
    """A label stays on the first layer that has it, if any such layer has a mark in view.

    So an entry keeps its place and its look as marks pass from one of those layers to another.
    """
    shown: set[str] = set()
    for layer in plot.layers:
        if not isinstance(layer, Path | Points) or not layer.label or layer.label in shown:
            continue
        if _is_in_view(layer, plot):
            shown.add(layer.label)
    solid = plot.solid and replace(plot.solid, layers=_keyed(plot.solid.layers, shown))
    return replace(plot, layers=_keyed(plot.layers, shown), solid=solid)


def _keyed(layers: Sequence[SomeLayer], shown: set[str]) -> list[SomeLayer]:
    waiting, keyed = set(shown), []
    for layer in layers:
        if isinstance(layer, Path | Points) and layer.label and layer.label not in waiting:
            keyed.append(cast(SomeLayer, replace(layer, label="")))
        else:
            keyed.append(layer)
            waiting.discard(getattr(layer, "label", ""))
    return keyed


def _is_in_view(layer: Path | Points, plot: Plot) -> bool:
    low, high = np.array([(plot.x.low, plot.y.low), (plot.x.high, plot.y.high)])
    with np.errstate(all="ignore"):
        for line in layer.lines if isinstance(layer, Path) else [layer.xy]:
            places = (np.reshape(line, (-1, 2)) - low) / (high - low) - 0.5
            if (np.abs(places) <= _ON_THE_FRAME).all(axis=1).any():
                return True
            if isinstance(layer, Path) and len(places) > 1:
                outline = np.vstack([places, places[:1]]) if layer.fill else places
                if _crosses(outline) or (layer.fill and _surrounds(outline)):
                    return True
    return False


def _crosses(line: Floats) -> bool:
    """Whether a stretch of the polyline passes through the unit square about the origin."""
    starts, runs = line[:-1], np.diff(line, axis=0)
    enters, leaves = np.sort([(side * _ON_THE_FRAME - starts) / runs for side in (-1, 1)], axis=0)
    return bool((enters.max(axis=1).clip(0) <= leaves.min(axis=1).clip(None, 1)).any())


def _surrounds(outline: Floats) -> bool:
    """Whether the closed outline winds round the origin."""
    angles = np.unwrap(np.arctan2(outline[:, 1], outline[:, 0]))
    return bool(abs(angles[-1] - angles[0]) > np.pi)
