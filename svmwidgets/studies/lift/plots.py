"""The lifted points: on a curve in a plane, or on a surface in a box."""

from dataclasses import replace

import numpy as np

from ...advice import Advice, Remedy
from ...arrays import Floats
from ...machines import BinaryFit
from ...machines.noise import above
from ...machines.remedies import STANDARDISE
from ...notation import counted, sym
from ...scene import Axis, Image, Layer, Path, Plot, Points, Range, Shape, shapes
from ...scene.axes import equal_aspect, linear_axis, padded
from ...scene.shapes import cell_edges, contours, horizontal, segments, xy
from ...scene.space import Projection
from ..base import Camera, Cloud, LabelledPoints
from ..drawing.features import TURNABLE_SPACE, feature_weights, lifted_points, plane_layers
from ..drawing.marks import selection_ring
from ..drawing.mesh import Mesh
from ..drawing.projection import level_layers, machine_measure
from ..drawing.surface import out_of_view
from .lifting import Lifting

ASPECT = 1.1
_MOST_STRETCH = 4.0  # past this ratio of sides, true proportions would leave only a sliver
_MOST_DROPS = 120


def crossings(cloud: Cloud, fit: BinaryFit) -> Floats:
    """Where f changes sign, within the plot of a single feature."""
    xs = Mesh(cloud.unframed).xs
    values = fit.values_at(xs[:, None])
    xs, values = xs[values != 0], values[values != 0]
    before = np.flatnonzero((values[:-1] > 0) != (values[1:] > 0))
    share = values[before] / (values[before] - values[before + 1])
    cuts: Floats = xs[before] + share * np.diff(xs)[before]
    return cuts


def side_view(weights: Floats, images: Floats) -> Floats:
    """Two orthonormal columns: the axis x, and the direction of the rest of w.

    Their plane holds w, so in it the hyperplane is a line and distances from it are true.
    """
    basis = np.eye(len(weights), 2)
    if len(weights) > 2 and weights[1:].any():
        rest = weights[1:] / np.hypot.reduce(weights[1:])
        basis[1:, 1] = rest if (images[:, 1:] @ rest).sum() >= 0 else -rest
    return basis


def curve_plot(points: LabelledPoints, lifting: Lifting, fit: BinaryFit | None) -> Plot:
    cloud = points.cloud
    images, names = _finite(lifting.features(cloud.X)), lifting.names(1)
    weights = feature_weights(fit, lifting.features) if fit else np.zeros(len(names))
    basis = side_view(weights, images)
    places, xs = images @ basis, Mesh(cloud.unframed).xs
    is_shadow = len(names) > 2
    label = "no second feature" if len(names) == 1 else "x²" if lifting.bend == 1 else "bend × x²"
    if is_shadow and weights[1:].any():
        label = f"{lifting.terms()[1]} to {lifting.terms()[-1]}, along {sym.w}"
    # High powers throw the outer points so far that following them would hide the line.
    followed = places[fit.support] if fit and is_shadow else places
    x, y, to_scale = _curve_axes(cloud, followed[:, 1], label)
    layers: list[Layer] = [Path([horizontal(0, x)], "muted", 1)]
    if fit:
        layers += _line_layers(weights @ basis, fit.bias, x, y)
    if len(cloud) <= _MOST_DROPS:
        layers.append(Path(segments(cloud.xy, places), "muted", 0.6, opacity=0.35, label="lift"))
    layers.append(Path([lifting.features(xs[:, None]) @ basis], "accent", 1.5, label="bent axis"))
    if fit:
        cuts = crossings(cloud, fit)
        ends = np.concatenate([xs[:1], cuts, xs[-1:]])
        signs = fit.values_at((ends[:-1, None] + ends[1:, None]) / 2)
        stretches = np.stack([xy(ends[:-1], 0.0), xy(ends[1:], 0.0)], axis=1)
        lifted = lifting.features(cuts[:, None]) @ basis
        layers += [
            Path(list(stretches[signs < 0]), "negative", 4, opacity=0.7),
            Path(list(stretches[signs > 0]), "positive", 4, opacity=0.7),
            Path(segments(lifted, xy(cuts, 0.0)), "ink", 1.5, "dotted"),
            Points(xy(cuts, 0.0), "ink", "plus", 4, width=1.8, label="cut"),
        ]
    layers += [*lifted_points(cloud, fit, places), selection_ring(places, points.selected)]
    layers += out_of_view(x, y, places)
    title = f"Side view of {len(names)} features" if is_shadow else "Feature space"
    summary = f"{counted(len(cloud), 'point')} lifted from the axis onto a curve" + (
        f", with the straight line {sym.f} = 0 and the places where it cuts the curve."
        if fit
        else "."
    )
    title += "" if to_scale else ", not to scale"
    return Plot(title, x, y, layers, summary, ASPECT, "press")


def surface_plot(
    points: LabelledPoints, lifting: Lifting, fit: BinaryFit | None, seen_from: Camera
) -> Plot:
    cloud = points.cloud
    images, box = _finite(lifting.features(cloud.X)), _box(cloud, lifting)
    sides = np.ptp(box, axis=1)
    true_shape = bool(sides.max() <= _MOST_STRETCH * sides.min())
    camera = Projection(box, *seen_from.angles, true_shape)

    def on_surface(lines: Floats) -> Floats:
        lifted = lifting.features(lines.reshape(-1, 2)).reshape(*lines.shape[:-1], 3)
        return camera.clipped(lifted)

    xs, ys = (np.linspace(*side, 81) for side in box[:2])
    mesh = np.stack(np.meshgrid(xs, ys), axis=-1)
    wires = on_surface(np.concatenate([mesh[::8], mesh[:, ::8].swapaxes(0, 1)]))
    layers: list[Shape] = [Path(list(wires), "muted", 0.6, opacity=0.45, label="bent plane")]
    weights, cut = np.zeros(3), []
    if fit:
        weights = feature_weights(fit, lifting.features)
        values = above(fit.noise.floor, lifting.features(mesh.reshape(-1, 2)) @ weights + fit.bias)
        cut = list(map(on_surface, shapes.zero_contours(xs, ys, values.reshape(len(ys), -1))))
    boundary = Path(cut, "ink", 1.5, label="boundary")
    layers += plane_layers(camera, points, fit, images, weights, [boundary])
    title = TURNABLE_SPACE if camera.true_shape else "Feature space, not to scale"
    summary = f"{counted(len(cloud), 'point')} lifted to the height {lifting.names(2)[2]}" + (
        f", and the plane {sym.f} = 0, whose cut through the surface is the boundary."
        if fit
        else "."
    )
    return camera.plot(title, lifting.names(2), layers, summary)


def _finite(features: Floats) -> Floats:
    if not np.isfinite(features).all():
        lower = Remedy("lower the degree", "degree")
        raise ValueError(Advice("The features overflow.", STANDARDISE, lower))
    return features


def _line_layers(normal: Floats, bias: float, x: Axis, y: Axis) -> list[Layer]:
    xs, ys = np.linspace(x.low, x.high, 90), np.linspace(y.low, y.high, 90)
    values = normal[0] * xs + normal[1] * ys[:, None] + bias
    ends = np.array([0, -1])
    corners = xs[ends], ys[ends], values[np.ix_(ends, ends)]
    image = Image(values, cell_edges(xs), cell_edges(ys), shapes.class_scale(), smooth=True)
    margins, boundary = contours(*corners, [-1, 1]), contours(*corners, [0])
    return [image, *level_layers(margins, boundary, machine_measure(2))]


def _curve_axes(cloud: Cloud, heights: Floats, label: str) -> tuple[Axis, Axis, bool]:
    """Room for the fully bent parabola, which grows only if a point would be out of view."""
    space = cloud.space
    across = padded(space.extremes[:, 0], 0.04)
    top = 0.85 * float(_finite(np.abs(space.extremes).max() ** 2)) or 1.0
    up = padded([heights.min(initial=0), heights.max(initial=top)], 0.06)
    stretch = (up[1] - up[0]) / (across[1] - across[0])
    to_scale = 1 / _MOST_STRETCH <= stretch <= _MOST_STRETCH
    if to_scale:
        across, up = equal_aspect(across, up, ASPECT)
    x = space.axis(0, across, cloud.framing.xlabel)
    return x, linear_axis(*up, label), to_scale


def _box(cloud: Cloud, lifting: Lifting) -> tuple[Range, Range, Range]:
    """Room for the fully bent surface over the ellipse that the space encloses."""
    extremes = cloud.space.extremes
    turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    middle = extremes.mean(axis=0)
    ellipse = middle + xy(np.cos(turns), np.sin(turns)) * np.ptp(extremes, axis=0) * 0.45
    points = np.vstack([ellipse, middle, cloud.X])
    images = _finite(replace(lifting, bend=1.0).features(points))
    heights = np.append(images[:, 2], 0.0)
    return padded(images[:, 0], 0.02), padded(images[:, 1], 0.02), padded(heights, 0.02)
