"""Scenes as the frames of one figure, in which no plot and no caption changes its place."""

from collections.abc import Sequence
from dataclasses import replace

from matplotlib.text import Text
from matplotlib.transforms import Bbox

from ..scene import Plot, Scene, Table
from .figure import Sheet
from .figure_layout import Cell, Layout
from .still_cells import Surround
from .still_type import Type

_LABEL = 14  # points
_MARGIN = 0.25
_SLACK = 0.03  # the labels are measured as a still sets them, which is far quicker


class Frames:
    """Each scene has a label that says what is varied. `names` gives the order of the plots."""

    def __init__(
        self, scenes: Sequence[Scene], labels: Sequence[str], names: Sequence[str]
    ) -> None:
        self._scenes, self._labels, self._sheet = scenes, labels, Sheet()
        self.figure = self._sheet.figure
        versions = {name: [s.plots[name] for s in scenes if name in s.plots] for name in names}
        widest = {name: max(own, key=lambda p: p.aspect) for name, own in versions.items() if own}
        name_of, letters = {plot: name for name, plot in widest.items()}, Type()

        def cell(plot: Plot | Table, width: float, height: float) -> Cell[str]:
            name = name_of[plot]
            boxes = [Surround(own, width, height, letters).inches() for own in versions[name]]
            return Cell(name, (width, height), Bbox.union(boxes).padded(_SLACK))

        self._layout = Layout(replace(scenes[0], plots=widest), cell)
        each = [self._sheet.heights(self._start(frame)) for frame in range(len(scenes))]
        self._heights = list(map(max, zip(*each, strict=True)))
        height, areas = self._layout.placed(sum(self._heights[:-1]), self._heights[-1])
        self._areas = {name: (area, widest[name].aspect) for name, area in areas}
        self.figure.set_size_inches(self._layout.width, height)

    def show(self, frame: int) -> None:
        self._sheet.stack(self._start(frame), self._heights)
        for name, plot in self._scenes[frame].plots.items():
            area, widest = self._areas[name]
            self._sheet.add_plot(plot, area.shrunk(plot.aspect / widest, 1))

    def warn(self, stacklevel: int) -> None:
        """Of any characters that no font had."""
        self._sheet.lettering.warn(stacklevel + 1)

    def _start(self, frame: int) -> list[Text]:
        """A clean figure with the frame's captions. Centred, they would shift with each number."""
        sheet, lettering = self._sheet, self._sheet.lettering
        for axes in self.figure.axes:
            axes.remove()  # or each would first be cleared, which takes as long as making it
        self.figure.clear()
        words = lettering.fitted(self._labels[frame], _LABEL, self._layout.caption_room)
        label = self.figure.text(0, 0, words, color=sheet.paint["ink"], **lettering.style(_LABEL))
        texts = [label, *sheet.captions(self._scenes[frame], self._layout)]
        for text in texts:
            text.set(x=_MARGIN / self._layout.width, ha="left")
        return texts
