"""A machine in an explicit feature space: its weights, its equation and its plane."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ...advice import TURNING, Advice, Remedy
from ...arrays import Floats
from ...machines import BinaryFit
from ...machines.noise import above
from ...notation import number, sym
from ...notation.typeset import Typeset, joined, live, live_term, typeset
from ...scene import Path, Points, Shape
from ...scene.space import Projection
from ..base import Cloud, LabelledPoints
from .marks import selection_ring
from .surface import class_points, fitted_points

TURNABLE_SPACE = Advice("Feature space", Remedy("drag to turn", TURNING))


def feature_weights(
    fit: BinaryFit, features: Callable[[Floats], Floats], factors: Floats | float = 1.0
) -> Floats:
    """ΣλᵢtᵢΦ(xᵢ), in the fit's own arithmetic. A weight whose term in f is only noise becomes 0.

    The term is the weight times its feature, and times its entry of `factors`.
    """
    weights = fit.dual.function.weighted_sum(features)
    terms = np.abs(weights * factors * features(fit.X)).max(axis=0)
    return np.where(above(fit.noise.floor, terms), weights, 0.0)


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


def live_sum(terms: Iterable[tuple[float, str]], digits: int = 3) -> Typeset:
    """Reads as `written_sum`. Typeset, it keeps every term, so that it holds still in a drag."""
    terms = list(terms)
    parts = [
        typeset(
            f"#{symbol}", (live_term if at else live)(coefficient, digits, 5.5 + 1.5 * (not at))
        )
        for at, (coefficient, symbol) in enumerate(terms)
    ]
    return joined(parts, "").reading(written_sum(terms, digits))


def lifted_points(cloud: Cloud, fit: BinaryFit | None, places: Floats) -> list[Points]:
    """The points at their images' places, with support vectors marked as in the input space."""
    return class_points(cloud, at=places) if fit is None else fitted_points(cloud, fit, places)


def plane_layers(
    camera: Projection,
    points: LabelledPoints,
    fit: BinaryFit | None,
    images: Floats,
    normal: Floats,
    on_plane: Sequence[Shape] = (),
) -> list[Shape]:
    """The images and the plane normal·p + w₀ = 0, which veils the images behind it."""
    marks, ring = lifted_points(points.cloud, fit, images), selection_ring(images, points.selected)
    if fit is None:
        return [*marks, ring]
    outline = [camera.plane(normal, fit.bias)]
    back, front = camera.sides(normal)
    near = [(each, camera.in_front(each.xy, normal, fit.bias)) for each in marks]
    behind = [each.only(~is_near, side=back) for each, is_near in near]
    before = [each.only(is_near, side=front) for each, is_near in near]
    veil = Path(outline, "paper", 0, fill=0.2)
    plane = Path(outline, "accent", 1, fill=0.2, label=f"plane {sym.f} = 0")
    return [*behind, veil, plane, *on_plane, *before, ring]
