"""The picture of any classifier, on two features or in a projection of many."""

import textwrap
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats, Indices
from ...notation import number
from ...scene import Image, Layer, Path, Plot, Text, shapes
from ...scene.palette import CLASS_COLOURS
from ...scene.shapes import xy
from ..base import Cloud
from ..base.answers import Answers
from ..base.framing import Viewport
from ..base.workspace import cached, latest
from ..drawing.marks import corner_note, marker_size, support_marks
from ..drawing.mesh import Mesh
from ..drawing.projection import level_layers, shading_scale
from .foreign import among
from .predictors import Predictor
from .trial import Trial, attempted

_SLOW_SECONDS = 0.5
_LETTERS_A_LINE, _MOST_LINES = 26, 7


@dataclass(frozen=True, eq=False)
class Sheet:
    """A model's answers all over a plot. They are None while it is pending, or in `trouble`."""

    grid: Mesh
    answers: Answers | None = None
    trouble: str = ""
    seconds: float = 0.0

    @property
    def is_pending(self) -> bool:
        return not (self.answers or self.trouble)

    def shaped(self, values: Floats | Indices) -> Floats:
        return np.reshape(values, (-1, len(self.grid.xs))).astype(float)


def sheet_of(trial: Trial, cloud: Cloud, selected: int | None, aspect: float, slot: str) -> Sheet:
    row = selected if cloud.is_slice else None
    predictor, through = trial.predictor, None if row is None else cloud.X[row]
    grid = Mesh(cloud, predictor.grid_cost if predictor else 0, aspect, through)
    if predictor is None:
        return Sheet(grid, trouble=trial.trouble)
    key = predictor, cloud.framing, row, aspect
    done = attempted(trial.model, f"{slot} sheet", key, lambda: predictor.on_grid(grid))
    return Sheet(grid, done.value, done.trouble, trial.seconds + done.seconds)


def ground_layers(sheet: Sheet, predictor: Predictor) -> list[Layer]:
    """Its scores with their boundary and margins, or else the region of each class."""
    assert sheet.answers
    grid, scores, measure = sheet.grid, sheet.answers.scores, predictor.measure
    if scores is None or scores.ndim > 1 or not predictor.is_faithful:
        return region_layers(sheet, sheet.answers.codes)
    values = sheet.shaped(scores)
    margins = grid.contours(values, [-1, 1]) if measure.has_margins else []
    return [
        grid.image(values, shading_scale(measure), smooth=not measure.is_share),
        *level_layers(margins, grid.contours(values, [measure.contour]), measure),
    ]


def region_layers(sheet: Sheet, codes: Indices, colour: str = "ink") -> list[Layer]:
    grid, winners = sheet.grid, sheet.shaped(codes)
    scale = shapes.category_scale(CLASS_COLOURS[: len(grid.space.classes)], 0.25)
    outlines = (grid.contours(1.0 * (winners == own), [0.5]) for own in np.unique(codes)[:-1])
    lines = [line for outline in outlines for line in outline]
    return [grid.image(winners, scale, smooth=False), Path(lines, colour, 1.5, label="boundary")]


def support_layers(predictor: Predictor, cloud: Cloud, at: Floats | None) -> list[Layer]:
    """A fitted model's support vectors stay where they were, even once their points have moved."""
    size, space, kinds = marker_size(len(cloud)), cloud.space, (predictor.free, predictor.bounded)
    if at is not None:
        free, bounded = (at[among(cloud.raw, kind)] for kind in kinds)
    else:
        plotted = (space.scaling.applied(kind)[:, space.axes] for kind in kinds)
        free, bounded = (X if X.shape[1] == 2 else xy(X[:, 0], 0.0) for X in plotted)
    return list(support_marks(free, bounded, size))


def while_pending(ground: list[Layer] | None, view: Viewport, slot: str) -> list[Layer]:
    """The ground, or while there is none a faint copy of the last, so that nothing flickers."""
    if ground is not None:
        return cached(f"{slot} ground", object(), lambda: (ground, view))[0]
    last, last_view = latest(f"{slot} ground") or ([], view)
    kept: list[Layer] = last if (last_view.x, last_view.y) == (view.x, view.y) else []
    return [replace(one, opacity=0.3) if isinstance(one, Path) else _paler(one) for one in kept]


def state_layers(
    view: Viewport | Plot, trouble: str, is_pending: bool, seconds: float
) -> list[Layer]:
    """What a plot must say of a model that failed, is still at work, or was slow."""
    x, y = view.x, view.y
    if trouble:
        lines = textwrap.wrap(trouble, _LETTERS_A_LINE, max_lines=_MOST_LINES, placeholder=" …")
        middle = xy((x.low + x.high) / 2, (y.low + y.high) / 2)
        veil = Path([shapes.rectangle((x.low, x.high), (y.low, y.high))], "paper", 0, fill=0.75)
        heights = (14 * ((len(lines) - 1) / 2 - at) for at in range(len(lines)))
        texts = zip(lines, heights, strict=True)
        return [veil, *(Text(middle, [line], "alert", 11, offset=(0, up)) for line, up in texts)]
    if is_pending:
        return [corner_note(x, y, "still working…", "alert")]
    if seconds >= _SLOW_SECONDS:
        return [corner_note(x, y, f"slow: took {number(seconds, 2)} s", "alert")]
    return []


def _paler(layer: Layer) -> Layer:
    if not isinstance(layer, Image):
        return layer
    stops = tuple((place, role, 0.6 * opacity) for place, role, opacity in layer.scale.stops)
    return replace(layer, scale=replace(layer.scale, stops=stops))
