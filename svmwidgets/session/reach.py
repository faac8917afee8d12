"""Keeping a scene's advice to what its reader can do."""

from collections.abc import Container, Sequence
from dataclasses import replace

from ..advice import Advice
from ..scene import Layer, Plot, Scene, Table, Text


def text_within(text: str, reach: Container[str]) -> str:
    return "".join(text.within(reach)) if isinstance(text, Advice) else text


def scene_within(scene: Scene, reach: Container[str]) -> Scene:
    """Without the remedies that need a control or a plot out of `reach`."""

    def cut(texts: Sequence[str]) -> list[str]:
        return [text_within(text, reach) for text in texts]

    def layer_within(layer: Layer) -> Layer:
        if isinstance(layer, Text) and _has_advice(layer.strings):
            return replace(layer, strings=cut(layer.strings))
        return layer

    def plot_within(plot: Plot | Table) -> Plot | Table:
        title = text_within(plot.title, reach)
        if isinstance(plot, Table):
            if any(map(_has_advice, ([plot.title], *plot.rows))):
                return replace(plot, title=title, rows=list(map(cut, plot.rows)))
            return plot
        layers, summary = list(map(layer_within, plot.layers)), text_within(plot.summary, reach)
        if layers == list(plot.layers) and not _has_advice([plot.title, plot.summary]):
            return plot
        return replace(plot, title=title, summary=summary, layers=layers)

    caption = replace(scene.caption, message=text_within(scene.caption.message, reach))
    plots = {name: plot_within(plot) for name, plot in scene.plots.items()}
    return replace(scene, plots=plots, caption=caption, notes=cut(scene.notes))


def _has_advice(texts: Sequence[str]) -> bool:
    return any(isinstance(text, Advice) for text in texts)
