"""From a study's drawings and caption to what a frame shows."""

import warnings
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..scene import Axis, Caption, Layer, Path, Plot, Table
from ..scene.keys import with_true_keys
from ..studies.base import Drawings, Study
from ..studies.base.workspace import Job

Plots = dict[str, Plot | Table]


def drawn(study: Study[Any], names: Sequence[str], drawings: Drawings) -> Plots:
    for name in drawings.keys() - study.plot_names:
        message = f"The drawing {name!r} is not in plot_names, so it never shows."
        warnings.warn(message, stacklevel=1)
    paired = (each for name in names for each in (name, study.companions.get(name)))
    plots = (
        (name, drawings[name]()) for name in dict.fromkeys(paired) if name and name in drawings
    )
    shown = {name: plot for name, plot in plots if plot is not None}
    return {name: _keyed(plot, shown) for name, plot in shown.items()}


def _keyed(plot: Plot | Table, shown: Container[str] = ()) -> Plot | Table:
    def is_stray(layer: Layer) -> bool:
        return isinstance(layer, Path) and bool(layer.points_to) and layer.points_to not in shown

    if isinstance(plot, Table):
        return plot
    return with_true_keys(replace(plot, layers=[one for one in plot.layers if not is_stray(one)]))


def drawn_after_failure(
    reason: str, names: Sequence[str], drawings: Drawings, earlier: Mapping[str, Plot | Table]
) -> Plots:
    plots: Plots = {}
    for name in names:
        try:
            plot = drawings[name]() if name in drawings else None
        except (ValueError, ArithmeticError):
            plot = None
        if plot is None and name in earlier:  # an empty frame keeps the layout still
            plot = Plot("Not available", Axis(0, 1), Axis(0, 1), [], reason, earlier[name].aspect)
        if plot is not None:
            plots[name] = _keyed(plot)
    return plots


def marked(caption: Caption, pending: Job | None, refusal: str | None) -> Caption:
    """A refusal outlasts the refining of its frame, and never hides that this goes on."""
    if pending:
        message = f"{refusal} {pending.text}" if refusal else pending.text
        if not pending.is_rough:
            return replace(caption, message=message, tone="filling")
        unknown = [(label, "…") for label, _ in caption.readouts]
        return Caption(caption.formula, message, unknown, "interim")
    return replace(caption, message=refusal, tone="error") if refusal else caption
