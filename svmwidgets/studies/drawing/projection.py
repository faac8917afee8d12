"""Two honest views of many features: f against what remains, and principal components."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ...arrays import Floats
from ...notation import number, percent, sym
from ...scene import ColourScale, Image, Layer, Path, Range, Ruler, shapes
from ...scene.axes import padded
from ...scene.shapes import horizontal, xy
from ...scene.units import Units
from ..base import Cloud
from ..base.answers import Answers
from ..base.framing import Viewport
from ..base.workspace import cached

_BLOCK, _ROUNDS = 16, 8  # directions refined together, and how often; exact for up to 16 features
_LADDER = (1, 1.5, 2, 3, 4, 6, 8, 10)
_SHADES = 200


@dataclass(frozen=True)
class Measure:
    """What a model's heights are. It decides at `level`, and has any margins at ±1.

    Unless it `is_signed`, a point's height is positive where its own class wins.
    """

    name: str
    level: float = 0.0
    has_margins: bool = False
    is_signed: bool = True
    is_share: bool = False

    @property
    def contour(self) -> float:
        """Where to draw the boundary. A vote that is exactly at the level does not pass it."""
        return self.level + 1e-9 * self.is_share

    def reversed(self) -> "Measure":
        """Of the scores that rise towards the other class."""
        name = self.name[1:] if self.name.startswith("−") else "−" * (not self.is_share) + self.name
        return replace(self, name=name, level=self.is_share - self.level)


@dataclass(frozen=True, eq=False)
class Projection:
    """The places of a cloud's points and of some `others`, and what lies beneath them."""

    title: str
    viewport: Viewport
    own: Floats
    others: Floats
    ground: list[Layer] = field(default_factory=list)


def machine_measure(classes: int) -> Measure:
    if classes == 2:
        return Measure(f"{sym.f}(x)", has_margins=True)
    return Measure(f"least {sym.t}·{sym.f}", has_margins=True, is_signed=False)


def leading_directions(centred: Floats, count: int) -> Floats:
    """Unit columns along which the rows spread most, each with its largest entry positive."""
    features = centred.shape[1]
    centred = centred / (np.abs(centred).max(initial=0) or 1.0)
    basis = np.random.default_rng(0).standard_normal((features, min(features, _BLOCK)))
    for _ in range(_ROUNDS if features > _BLOCK else 0):
        basis = np.linalg.qr(centred.T @ (centred @ basis))[0]
    basis = np.linalg.qr(basis)[0]
    along = centred @ basis
    directions = (basis @ np.linalg.eigh(along.T @ along)[1])[:, ::-1][:, :count]
    signs = np.sign(directions[np.abs(directions).argmax(axis=0), np.arange(count)])
    return np.asarray(directions * signs)


def projection_of(
    cloud: Cloud,
    own: Answers | None,
    tested: Answers | None,
    measure: Measure | None,
    aspect: float,
) -> Projection:
    """From the answers for a cloud and its test set. With no heights, only components remain."""
    heights = [one.heights for one in (own, tested) if one and one.heights is not None]
    if cloud.framing.projection == "components" or not (heights and measure):
        return on_components(cloud, cloud.test, aspect)
    return by_height(
        cloud, cloud.test if tested else None, np.concatenate(heights), measure, aspect
    )


def on_components(cloud: Cloud, others: Cloud | None, aspect: float) -> Projection:
    """No boundary is drawn, since points on both of its sides can share one place."""
    centre, directions, shares = _components(cloud)
    own, rest = ((X - centre) @ directions for X in (cloud.X, _points_of(others, cloud)))
    ends = [padded(column) for column in np.vstack([own, rest]).T]
    names = (f"component {at + 1} ({percent(share)})" for at, share in enumerate(shares))
    x, y = (Ruler(*pair, Units(name)) for pair, name in zip(ends, names, strict=True))
    title = f"Principal components of {cloud.X.shape[1]:,} features"
    return Projection(title, cloud.framing.viewport(x, y, aspect, True), own, rest)


def by_height(
    cloud: Cloud, others: Cloud | None, heights: Floats, measure: Measure, aspect: float
) -> Projection:
    """`heights` has those of the cloud and then of the others. Any level is an exact line."""
    centre, components, _ = _components(cloud)
    direction, name = components[:, 0], "first principal component"
    if measure.is_signed:
        direction = _remaining_direction(cloud.X - centre, heights[: len(cloud)], components)
        name = "leading direction that remains"
    centred = np.vstack([cloud.X, _points_of(others, cloud)]) - centre
    places = xy(centred @ direction, heights)
    x = Ruler(*_round_range(places[:, 0], 0 if places[:, 0].any() else 1), Units(name))
    y = Ruler(*height_range(heights, measure), Units(measure.name))
    viewport = cloud.framing.viewport(x, y, aspect)
    title = (
        f"{measure.name if measure.is_signed else 'Hardest contests'} in {len(centre):,} features"
    )
    own, rest = np.split(places, [len(cloud)])
    return Projection(title, viewport, own, rest, _ground(viewport, measure))


def height_range(heights: Floats, measure: Measure) -> Range:
    """In round steps, so that it holds still through most of a drag."""
    if measure.is_share:
        return (-0.06, 1.06) if measure.is_signed else (-1.1, 1.1)
    least = 1.5 if measure.has_margins else 0.0 if heights.any() else 1.0
    low, high = _round_range(heights, least)
    return (low, high) if measure.is_signed or heights.min(initial=0) < -0.2 else (-0.25, high)


def level_names(measure: Measure) -> tuple[str, str]:
    """For the key: the margins, and the boundary."""
    name = (
        measure.name.removesuffix("(x)")
        .removeprefix("least ")
        .removeprefix("−" * (not measure.level))
    )
    return f"{name} = {'±1' if measure.is_signed else '1'}", f"{name} = {number(measure.level)}"


def level_layers(
    margins: Sequence[Floats], boundary: Sequence[Floats], measure: Measure
) -> list[Layer]:
    margin_name, boundary_name = level_names(measure)
    dashed = Path(margins, "ink", 1, "dashed", 0.75, label=margin_name)
    return [dashed, Path(boundary, "ink", 2, label=boundary_name)]


def shading_scale(measure: Measure) -> ColourScale:
    if not measure.is_share:
        return shapes.class_scale(label=measure.name)
    return ColourScale(0, 1, shapes.class_scale().stops, measure.name, ("0", "1"))


def _ground(viewport: Viewport, measure: Measure) -> list[Layer]:
    x, y = viewport.x, viewport.y
    levels = ((-1, 1) if measure.is_signed else (1,)) if measure.has_margins else ()
    margins = [horizontal(at, x) for at in levels]
    lines = level_layers(margins, [horizontal(measure.level, x)], measure)
    if not measure.is_signed:
        return lines
    shades = np.linspace(y.low, y.high, _SHADES)
    scale = replace(shading_scale(measure), label="")  # the axis says it
    return [Image(shades[:, None], (x.low, x.high), shapes.cell_edges(shades), scale, True), *lines]


def _components(cloud: Cloud) -> tuple[Floats, Floats, list[float]]:
    """The centre, the first two directions, and the share of the variance along each."""

    def found() -> tuple[Floats, Floats, list[float]]:
        centre = cloud.X.sum(axis=0) / max(len(cloud), 1)
        centred = cloud.X - centre
        directions = leading_directions(centred, 2)
        centred /= np.abs(centred).max(initial=0) or 1.0
        shares = ((centred @ directions) ** 2).sum(axis=0) / ((centred**2).sum() or 1.0)
        return centre, directions, shares.tolist()

    return cached("components", cloud, found)


def _remaining_direction(centred: Floats, heights: Floats, components: Floats) -> Floats:
    """The first principal direction of what f does not explain. For a linear f it is ⟂ w."""
    offsets = heights - heights.mean()
    if size := np.abs(offsets).max():
        offsets = offsets / size
        centred = centred - np.outer(offsets, offsets @ centred / (offsets @ offsets))
    direction = leading_directions(centred, 1)[:, 0]
    return -direction if direction @ components.sum(axis=1) < 0 else direction


def _points_of(others: Cloud | None, cloud: Cloud) -> Floats:
    return cloud.X[:0] if others is None else others.X


def _round_range(values: Floats, least: float) -> Range:
    def rounded(size: float) -> float:
        power = 10.0 ** math.floor(math.log10(size))
        return next(step * power for step in _LADDER if step * power >= size * (1 - 1e-9))

    least = least or 0.1 * float(np.abs(values).max())
    ends = (
        max(1.04 * float(end), least) for end in (-values.min(initial=0), values.max(initial=0))
    )
    low, high = map(rounded, ends)
    return -low, high
