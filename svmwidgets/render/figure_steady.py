"""Axes that hold still through a run of scenes."""

from collections.abc import Sequence
from dataclasses import replace

from ..scene import Axis, Image, Plot, Range, Scene
from ..scene.axes import SignedLog, count_axis, equal_aspect, linear_axis, log_axis
from ..scene.units import Units
from .figure_remap import Remap, ends, is_to_scale, remapped, unmoved


def steadied(scenes: Sequence[Scene]) -> list[Scene]:
    """Each plot gets the limits that hold all its versions, where it can keep its meaning."""
    plots = [dict(scene.plots) for scene in scenes]
    for name in {name for own in plots for name in own}:
        found = [(own, plot) for own in plots if isinstance(plot := own.get(name), Plot)]
        found = [(own, plot) for own, plot in found if plot.layers]
        for (own, _), plot in zip(found, _held([plot for _, plot in found]), strict=True):
            own[name] = plot
    return [replace(scene, plots=own) for scene, own in zip(scenes, plots, strict=True)]


def whole_range(axes: Sequence[Axis]) -> Range:
    """In the quantity's own units."""
    limits = [end for a in axes for end in ends((a.units or Units("")).values, (a.low, a.high))]
    return min(limits), max(limits)


def is_moving(axes: Sequence[Axis]) -> bool:
    return len({(axis.low, axis.high, axis.ticks) for axis in axes}) > 1


def _held(plots: list[Plot]) -> list[Plot]:
    # Shading ends at its own frame's edge, and a blank beyond it would read as zero.
    if not plots or any(isinstance(layer, Image) for plot in plots for layer in plot.layers):
        return plots
    xs, ys = [plot.x for plot in plots], [plot.y for plot in plots]
    across = up = None
    if all(map(is_to_scale, plots)) and (is_moving(xs) or is_moving(ys)):
        stretches = {(a.units and a.units.stretch) for a in (*xs, *ys)}
        if stretches == {1.0}:
            across, up = equal_aspect(whole_range(xs), whole_range(ys), plots[0].aspect)
    return list(map(remapped, plots, _common(xs, across), _common(ys, up)))


def _common(axes: list[Axis], limits: Range | None) -> list[tuple[Axis, Remap]]:
    """Axes whose ticks are names have nothing in common, and stay as they are."""
    units = [axis.units for axis in axes if axis.units]
    scales = {own.scale for own in units}
    if len(units) < len(axes) or len(scales) > 1 or not (limits or is_moving(axes)):
        return [(axis, unmoved) for axis in axes]
    if scales == {"log"}:
        low, high = min(axis.low for axis in axes), max(axis.high for axis in axes)
        return [(log_axis(low, high, own.name), unmoved) for own in units]
    if scales == {"signed log"}:
        return _signed_log(units)
    low, high = limits or whole_range(axes)
    make = count_axis if scales == {"count"} else linear_axis
    return [(make(low, high, own.name), own.values) for own in units]


def _signed_log(units: list[Units]) -> list[tuple[Axis, Remap]]:
    top = max(float(own.values(1)) for own in units)
    scale = SignedLog(min(own.floor for own in units), top, max(own.lower_arm for own in units))
    axis = scale.axis(units[0].name)

    def through(own: Units) -> Remap:
        return lambda positions: scale(own.values(positions))

    return [(axis, through(own)) for own in units]
