"""One model's plot."""

from dataclasses import replace

from ...arrays import Floats, Mask
from ...kernels import Kernel
from ...notation import counted
from ...scene import Layer, Path, Plot, Points, Text
from ...scene.shapes import xy
from ..base import Cloud
from ..drawing import surface
from ..drawing.marks import crosses, marker_size, selection_ring
from ..drawing.projection import projection_of
from ..models import plots
from ..models.trial import Trial
from .contest import Entry, kept_text


def entry_plot(
    title: str,
    entry: Entry,
    cloud: Cloud,
    selected: int | None,
    picked: Mask | None,
    aspect: float,
    slot: str,
) -> Plot:
    """`picked` marks the points to ring."""
    trial = entry.trial
    if isinstance(trial.model, Kernel) and trial.fit:
        plot = surface.decision_plot(cloud, trial.fit, selected=selected, aspect=aspect)
    else:
        plot = _any_model(trial, cloud, selected, aspect, slot)
    layers = list(plot.layers)
    if picked is not None:
        layers = _with_picked(layers, picked)
    if aspect == 1:
        layers = [*map(_lighter, layers)]
    if note := kept_text(entry):
        is_low = not (cloud.is_projected and len(cloud.space.classes) > 2)  # clear of the boundary
        height, up = (plot.y.low, 10) if is_low else (plot.y.high, -10)
        layers.append(Text(xy(plot.x.low, height), [note], "ink", 11, "start", (4, up)))
    return replace(plot, title=title, layers=layers, summary=f"{plot.summary} {note}".strip())


def _any_model(trial: Trial, cloud: Cloud, selected: int | None, aspect: float, slot: str) -> Plot:
    predictor, tested = trial.predictor, trial.unseen if cloud.test else None
    own_at: Floats | None = None
    test_at: Floats | None = None
    if cloud.is_projected:
        measure = predictor.measure if predictor else None
        seen = projection_of(cloud, trial.own, tested, measure, aspect)
        view, own_at, test_at, ground = seen.viewport, seen.own, seen.others, seen.ground
        trouble, is_pending, seconds = trial.trouble, trial.is_pending, trial.seconds
    else:
        sheet = plots.sheet_of(trial, cloud, selected, aspect, slot)
        view, trouble, seconds = sheet.grid.viewport, sheet.trouble, sheet.seconds
        is_pending = sheet.is_pending
        drawn = plots.ground_layers(sheet, predictor) if predictor and sheet.answers else []
        ground = plots.while_pending(None if is_pending else drawn, view, slot)
    places = cloud.xy if own_at is None else own_at
    wrong = places[trial.own.wrong(cloud)] if trial.own else places[:0]
    unseen = surface.unseen_layers(cloud.test, tested, test_at)
    marks: list[Layer] = [
        *unseen[:-1],
        *(plots.support_layers(predictor, cloud, own_at) if predictor else []),
        *surface.class_points(cloud, at=own_at),
        crosses(wrong, marker_size(len(cloud))),
        *unseen[-1:],
    ]
    layers = [
        *surface.stacked(ground, marks, len(cloud) + len(cloud.test or ())),
        selection_ring(places, selected),
        *plots.state_layers(view, trouble, is_pending, seconds),
    ]
    outcome = trouble or ("Still working." if is_pending else f"It misclassifies {len(wrong):,}.")
    return view.plot("", layers, f"{counted(len(cloud), 'point')}. {outcome}")


def _lighter(layer: Layer) -> Layer:
    """For a row of four, where marks of the usual size would bury the boundary."""
    if isinstance(layer, Points):
        return replace(layer, size=0.62 * layer.size, width=0.7 * layer.width)
    return replace(layer, width=0.8 * layer.width) if isinstance(layer, Path) else layer


def _with_picked(layers: list[Layer], picked: Mask) -> list[Layer]:
    """The other marks fade, wherever the view has put the points."""
    dots = [
        one for one in layers if isinstance(one, Points) and one.link and one.link.group == "point"
    ]
    size = 1.5 * marker_size(len(picked)) + 2
    faded = [
        replace(one, opacity=0.3 * one.opacity)
        if isinstance(one, Points) and one.colour != "accent"
        else one
        for one in layers
    ]
    for one in dots:
        assert one.link
        chosen = one.only(picked[one.link.ids], opacity=1, label="", link=None)
        ring = Points(chosen.xy, "alert", size=size, filled=False, width=1.6, label="disputed")
        faded += [chosen, ring]
    return faded
