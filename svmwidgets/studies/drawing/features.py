"""A machine in an explicit feature space: its weights, its equation and its plane."""

import decimal
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Floats, Mask
from ...machines import BinaryFit
from ...notation import number
from ...scene import Layer, Path, Points
from ...scene.space import Camera
from ...solver.arithmetic import to_decimals
from ..base import Cloud
from .surface import class_points, free_rings, selection_ring

_NEGLIGIBLE = 1e-9  # in units of f, whose margins lie at ±1


def feature_weights(fit: BinaryFit, features: Callable[[Floats], Floats]) -> Floats:
    """w = ΣλᵢtᵢΦ(xᵢ), in the fit's own arithmetic. A weight that is only rounding becomes 0."""
    function = fit.dual.function
    centres = to_decimals(function.centres) if function.digits else function.centres
    with decimal.localcontext(decimal.Context(function.digits)):
        weights = np.asarray(function.weights @ features(centres), dtype=float)
    return np.where(np.abs(weights * features(fit.X)).max(axis=0) > _NEGLIGIBLE, weights, 0.0)


def tidy(value: float) -> float:
    """A value in units of f, without the rounding that would print as 10⁻¹⁶."""
    return value if abs(value) > _NEGLIGIBLE else 0.0


def written_sum(terms: Iterable[tuple[float, str]], digits: int = 4) -> str:
    """(coefficient, symbol) pairs as 2x² − x + 1. Terms with the coefficient 0 are left out."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient:
            size = number(abs(coefficient), digits)
            joint = "·" if symbol and not size[-1].isdecimal() else ""
            sign = (" − " if coefficient < 0 else " + ") if text else "−" * int(coefficient < 0)
            text += sign + (symbol if size == "1" and symbol else size + joint + symbol)
    return text or "0"


def lifted_points(cloud: Cloud, fit: BinaryFit | None, places: Floats) -> list[Layer]:
    """The points at their images' places, with support vectors marked as in the input space."""
    if fit is None:
        return class_points(cloud, at=places, draggable=False)
    tips = {"λ": fit.multipliers, "t·f": fit.targets * fit.values}
    points = class_points(cloud, tips, fit.coef != 0, places, draggable=False)
    return [*points, free_rings(cloud, fit, places)]


def plane_layers(
    camera: Camera,
    cloud: Cloud,
    fit: BinaryFit | None,
    images: Floats,
    normal: Floats,
    selected: int | None,
    on_plane: Sequence[Layer] = (),
) -> list[Layer]:
    """The images and the plane normal·p + w₀ = 0, which veils the images behind it."""
    places = camera.project(images)
    points, ring = lifted_points(cloud, fit, places), selection_ring(places, selected)
    if fit is None:
        return [*points, ring]
    outline = [camera.project(camera.plane(normal, fit.bias))]
    near = camera.in_front(images, normal, fit.bias)
    behind: list[Layer] = []
    before: list[Layer] = []
    for layer in points:
        assert isinstance(layer, Points)
        if layer.link:
            behind.append(_part(layer, ~near, layer.label))
        before.append(_part(layer, near, "") if layer.link else layer)
    veil = Path(outline, "paper", 0, fill=0.2)
    plane = Path(outline, "accent", 1, fill=0.2, label="plane f = 0")
    return [*behind, veil, plane, *on_plane, *before, ring]


def _part(points: Points, rows: Mask, label: str) -> Points:
    assert points.link is not None
    kept = rows[points.link.ids]
    tips = {name: column[kept] for name, column in points.link.values.items()}
    link = replace(points.link, ids=points.link.ids[kept], values=tips)
    return replace(points, xy=points.xy[kept], link=link, label=label)
