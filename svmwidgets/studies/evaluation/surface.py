"""The judged points, with the boundary that the threshold draws among them."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats, Mask
from ...notation import counted
from ...scene import Image, Layer, Path, Plot, Points
from ..base import Cloud
from ..base.answers import Answers
from ..base.events import TEST_POINT
from ..drawing import surface
from ..drawing.marks import marker_size, selection_ring, unseen_crosses
from ..drawing.projection import Measure, by_height, level_names, on_components, shading_scale
from ..models import plots
from ..models.trial import Trial
from .measures import Evaluation
from .plots import THRESHOLD
from .rule import Rule

ASPECT = 1.25


@dataclass(frozen=True, eq=False, repr=False)
class Judgement(Evaluation):
    """The judged points are `unseen`, or else those `rows` of the panel's own.

    One that `is_stale` stands in, on an interim frame, while a user's model is at work.
    """

    trial: Trial
    rule: Rule
    measure: Measure
    unseen: Cloud | None
    rows: Mask
    is_stale: bool = False


def surface_plot(result: Judgement, cloud: Cloud, selected: int | None, marked: Mask) -> Plot:
    trial, unseen, state = result.trial, result.unseen, list[Layer]()
    own_at: Floats | None = None
    if cloud.is_projected:
        seen = on_components(cloud, unseen, ASPECT)
        if cloud.framing.projection != "components":
            answers = (one for one in (trial.own, unseen and trial.unseen) if one)
            heights = np.concatenate(
                [result.rule.scores(one) for one in answers if isinstance(one, Answers)]
            )
            seen = by_height(cloud, unseen, heights, result.measure, ASPECT)
        view, own_at, unseen_at, title = seen.viewport, seen.own, seen.others, seen.title
        ground = [_as_threshold(layer, result) for layer in seen.ground]
    else:
        sheet = plots.sheet_of(trial, cloud, selected, ASPECT, "model")
        view, unseen_at = sheet.grid.viewport, unseen.xy if unseen else cloud.xy[:0]
        is_pending = sheet.is_pending
        ground = plots.while_pending(None if is_pending else _ground(sheet, result), view, "model")
        state = plots.state_layers(view, sheet.trouble, is_pending, sheet.seconds)
        title = surface.slice_title(cloud, selected) if cloud.is_slice else "Decision surface"
    places = cloud.xy if own_at is None else own_at
    judged = unseen_at if unseen else places[result.rows]
    size = 0.8 * marker_size(len(judged))
    marks = [
        *_points(result, cloud, own_at, unseen_at),
        unseen_crosses(judged[(result.given != result.truth) & ~marked], size, "mistake"),
    ]
    if marked.any():
        marks = [replace(one, opacity=0.35) if isinstance(one, Points) else one for one in marks]
    ring = Points(judged[marked], "accent", size=1.3 * size + 1.8, filled=False, width=1.6)
    layers = [
        *surface.stacked(ground, marks, len(cloud) + len(judged)),
        ring,
        selection_ring(places, selected),
        *state,
    ]
    wrong = int((result.given != result.truth).sum())
    summary = f"{counted(len(judged), 'judged point')}, with {counted(wrong, 'mistake')}."
    return view.plot(title, layers, summary)


def _points(result: Judgement, cloud: Cloud, at: Floats | None, unseen_at: Floats) -> list[Layer]:
    """Those that were held out are hollow, as a test set's are."""
    layers: list[Layer] = []
    if result.unseen:
        answers, label = (
            Answers(result.given, result.scores),
            TEST_POINT if cloud.test else "held out",
        )
        layers += surface.unseen_layers(result.unseen, answers, unseen_at, label)[:-1]
    is_hollow = result.rows & (not result.trial.is_fixed)
    if is_hollow.any():
        layers.append(Points(cloud.xy[:0], "muted", filled=False, label="held out"))  # for the key
    for dots in surface.class_points(cloud, at=at):
        assert dots.link
        hollow, size = is_hollow[dots.link.ids], 0.8 * float(dots.size)
        layers.append(dots.only(~hollow, size=size))
        if hollow.any():
            layers.append(
                dots.only(hollow, filled=False, outline=None, width=1.1, label="held out")
            )
    return layers


def _ground(sheet: plots.Sheet, result: Judgement) -> list[Layer]:
    if not sheet.answers:
        return []
    rule, grid, measure, answers = result.rule, sheet.grid, result.measure, sheet.answers
    is_plain = rule.threshold is not None or rule.predictor.is_faithful
    if answers.scores is None or answers.scores.ndim > 1 or not is_plain:
        return plots.region_layers(sheet, rule.given(answers), "contrast")
    values, own = sheet.shaped(answers.scores), rule.predictor.measure
    line = grid.contours(sheet.shaped(rule.scores(answers)), [measure.contour])
    image = grid.image(values, replace(shading_scale(own), label=""), smooth=not own.is_share)
    return [
        image,
        Path(grid.contours(values, [own.level]), "ink", 1, "dotted", label=level_names(own)[1]),
        Path(line, "contrast", 2.2, label=THRESHOLD),
    ]


def _as_threshold(layer: Layer, result: Judgement) -> Layer:
    """The shading keeps each class's colour, whichever of them counts as positive."""
    if isinstance(layer, Path) and layer.dash == "solid":
        return replace(layer, colour="contrast", width=2.2, label=THRESHOLD)
    if not isinstance(layer, Image):
        return layer
    if len(result.classes) > 2:
        return replace(layer, values=np.full((1, 1), np.nan))
    flipped = float(result.measure.is_share) - layer.values
    return layer if result.positive else replace(layer, values=flipped)
