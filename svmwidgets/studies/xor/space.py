"""The feature space of (x·y + c)², and a three-dimensional picture of it that stays true."""

import math

import numpy as np

from ...advice import Advice
from ...arrays import Floats
from ...machines import BinaryFit
from ...machines.remedies import STANDARDISE
from ...notation import counted, number, subscript, sym
from ...scene import Path, Plot, Points, Range, Shape, Text
from ...scene.axes import padded
from ...scene.shapes import segments
from ...scene.space import Projection
from ..base import Camera, LabelledPoints
from ..drawing.features import TURNABLE_SPACE, feature_weights, plane_layers

MONOMIALS = ("x₁²", "x₁x₂", "x₂²", "x₁", "x₂")
MOST_WRITTEN = 8  # with more points than this, numbers and sums would not fit


def monomials(X: Floats) -> Floats:
    first, second = X.T
    return np.column_stack([first * first, first * second, second * second, first, second])


def squared_factors(c: float) -> Floats:
    """(x·y + c)² = c² + Σ factor² × monomial(x) × monomial(y)"""
    return np.array([1, 2, 1, 2 * c, 2 * c], dtype=float)


def features(X: Floats, c: float) -> Floats:
    """Φ, less its constant c, whose weight cΣλᵢtᵢ is always 0."""
    with np.errstate(over="ignore", invalid="ignore"):
        images = monomials(X) * np.sqrt(squared_factors(c))
    if not np.isfinite(images).all():
        raise ValueError(Advice("The squares of these features overflow.", STANDARDISE))
    return images


def weights(fit: BinaryFit, c: float) -> Floats:
    return feature_weights(fit, monomials, squared_factors(c)) * np.sqrt(squared_factors(c))


def view(w: Floats) -> Floats:
    """The axes Φ₁ to Φ₃, kept orthonormal and tilted just enough for their span to hold w.

    Projecting on them keeps every image's side of the plane and its distance from it.
    """
    basis = np.eye(len(w), 3)
    if not w[3:].any():
        return basis
    within = w[:3] / np.hypot.reduce(w[:3]) if w[:3].any() else basis[0]
    tilted: Floats = basis + np.outer(w / np.hypot.reduce(w) - basis @ within, within)
    return tilted


def point_numbers(places: Floats, offset: tuple[float, float] = (-16, 16)) -> Text:
    shown = places if len(places) <= MOST_WRITTEN else places[:0]
    return Text(shown, [str(row + 1) for row in range(len(shown))], offset=offset)


def lifted_plot(
    points: LabelledPoints, square: Floats, c: float, fit: BinaryFit | None, seen_from: Camera
) -> Plot:
    """`square` holds two corners of the rectangle whose image is drawn as a net."""
    w = weights(fit, c) if fit else np.zeros(len(MONOMIALS))
    basis = view(w)
    normal, images = w @ basis, features(points.cloud.X, c) @ basis
    mesh = np.stack(np.meshgrid(*np.linspace(square[0], square[1], 25).T), axis=-1)
    lines = np.concatenate([mesh[::6], mesh[:, ::6].swapaxes(0, 1)])
    net = features(lines.reshape(-1, 2), c)
    # The box keeps the size that it has at c = 0, and only slides along with the shadow.
    slide = (net @ basis - net[:, :3]).mean(axis=0)
    camera = Projection(_box(net[:, :3] + slide, images), *seen_from.angles, true_shape=True)
    wires = (net @ basis).reshape(len(lines), -1, 3)
    name = "unit square" if np.array_equal(square, [[0, 0], [1, 1]]) else "data's range"
    layers: list[Shape] = [Path(list(wires), "muted", 0.7, opacity=0.6, label=f"lifted {name}")]
    distances: list[Shape] = []
    summary = f"{counted(len(images), 'image')} in feature space."
    if fit and normal.any():
        summary += f" The plane {sym.f} = 0 has the margin {number(fit.margin, 3)}."
        if len(images) <= MOST_WRITTEN:
            distances = _distance_layers(images, normal, fit.values)
    layers += plane_layers(camera, points, fit, images, normal, distances)
    layers.append(point_numbers(images))
    if c == 0:
        return camera.plot(
            TURNABLE_SPACE, [sym.Φ + subscript(k) for k in (1, 2, 3)], layers, summary
        )
    return camera.plot("3-D shadow of 6 features", ("u₁", "u₂", "u₃"), layers, summary)


def _distance_layers(images: Floats, normal: Floats, values: Floats) -> list[Shape]:
    """The perpendicular from each image to the plane, with its length."""
    size = math.hypot(*normal)
    feet = images - np.outer(values / size, normal / size)
    lengths = [number(abs(value) / size, 3) for value in values.tolist()]
    return [
        Path(segments(images, feet), "contrast", 2.5, label="distance"),
        Points(feet, "contrast", size=2.5),
        Text(images, lengths, "contrast", 11, "start", (9, 15)),
    ]


def _box(net: Floats, images: Floats) -> tuple[Range, Range, Range]:
    """It grows only to hold an image. No side is very short, so that the plane has room."""
    corners = np.array([padded(column, 0.15) for column in net.T]).T
    ranges = np.array([padded(column, 0) for column in np.vstack([corners, images]).T])
    sides = np.ptp(ranges, axis=1)
    ranges += np.outer(np.maximum(0.6 * sides.max() - sides, 0), [-0.5, 0.5])
    first, second, third = ((float(low), float(high)) for low, high in ranges)
    return first, second, third
