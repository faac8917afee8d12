"""The title, axes and key of one plot of a still, in pixels from the plot's lower left corner."""

from dataclasses import replace

import numpy as np
from matplotlib.transforms import Bbox

from ..scene import Axis, ColourScale, Image, Path, Plot, Points, Table
from . import figure_labels as labels
from .figure_labels import SMALL
from .still_canvas import Shape
from .still_type import DPI, POINT, Type, Words

_EM = SMALL * POINT
_PAD, _TICK = 3 * POINT, labels.TICK_LENGTH * POINT
_SYMBOL, _SYMBOL_GAP, _ROW_GAP = 2 * _EM, 0.8 * _EM, 0.3 * _EM
_KEY_RADIUS = 4  # in CSS pixels, as a scene's sizes are


class Surround:
    """`words` and `shapes` go around the plot, or make up the table. Its size is in inches."""

    def __init__(self, plot: Plot | Table, width: float, height: float, letters: Type) -> None:
        self.plot, self.words, self.shapes = plot, list[Words](), list[Shape]()
        self._letters, self._inches = letters, width
        self._area = area = Bbox.from_bounds(0, 0, round(width * DPI), round(height * DPI))
        title = letters.set(labels.title(plot, width, letters), labels.TITLE)
        self.words.append(title.at(area.x1 / 2, area.y1 + _PAD, 0.5, 0))
        if isinstance(plot, Table):
            text, size, first = labels.table_text(plot, width, letters)
            table = letters.set(text, size, align=0, first=first, spacing=labels.TABLE_SPACING)
            self.words.append(table.at(area.x1 / 2, 0.98 * area.y1, 0.5, 1))
            return
        if plot.framed:
            self._frame(area)
        self._y_axis(plot.y, height)
        self._x_axis(plot.x, width)
        top = self.box().y0 - labels.KEY_GAP * DPI
        if scale := labels.named_scale(plot):
            self._scale(scale, top)
            top -= (labels.BAR_HEIGHT + labels.BAR_GAP) * DPI
        if keys := [one for one in plot.layers if isinstance(one, Path | Points) and one.label]:
            self._legend(keys, top)

    def box(self) -> Bbox:
        return Bbox.union([self._area, *(words.box for words in self.words)])

    def inches(self) -> Bbox:
        """Its box as a layout takes it, from the plot's top left corner."""
        return Bbox((self.box().get_points() - (0, self._area.y1)) / DPI)

    def _frame(self, box: Bbox) -> None:
        self.shapes.append(Path([box.corners()[[0, 1, 3, 2, 0]]], "grid", 1))

    def _ticks(self, axis: Axis, length: float, is_level: bool) -> list[tuple[float, Words]]:
        ticks = labels.ticks(axis, length, is_level, self._letters)
        pixels = (self._area.x1 if is_level else self._area.y1) / (axis.high - axis.low)
        placed = [
            ((at - axis.low) * pixels, self._letters.set(text, SMALL, "muted"))
            for at, text in ticks.items()
        ]
        marks = np.reshape([[(at, 0), (at, -_TICK)] for at, _ in placed], (-1, 2, 2))
        self.shapes.append(Path(list(marks if is_level else marks[..., ::-1]), "muted", 1))
        return placed

    def _axis_label(self, axis: Axis, length: float) -> Words:
        return self._letters.set(labels.axis_label(axis, length, self._letters), labels.LABEL)

    def _x_axis(self, axis: Axis, length: float) -> None:
        ticks = [words.at(x, -_TICK - _PAD, 0.5, 1) for x, words in self._ticks(axis, length, True)]
        top = min((words.box.y0 for words in ticks), default=0) - _PAD
        self.words += [*ticks, self._axis_label(axis, length).at(self._area.x1 / 2, top, 0.5, 1)]

    def _y_axis(self, axis: Axis, length: float) -> None:
        ticks = [
            words.at(-_TICK - _PAD, y, 1, 0.5) for y, words in self._ticks(axis, length, False)
        ]
        right = min((words.box.x0 for words in ticks), default=0) - _PAD
        label = self._axis_label(axis, length).upright()
        self.words += [*ticks, label.at(right, self._area.y1 / 2, 1, 0.5)]

    def _scale(self, scale: ColourScale, top: float) -> None:
        before, left, after = labels.scale_words(scale, self._inches, self._letters)
        x = round(left * self._area.x1), round((left + labels.BAR_SHARE) * self._area.x1)
        y = round(top - labels.BAR_HEIGHT * DPI), round(top)
        ramp = np.linspace(0, 1, 255)[None]
        self.shapes.append(Image(ramp, x, y, replace(scale, low=0, high=1)))
        self._frame(Bbox(np.transpose([x, y])))
        for text, end, across in (before, x[0] - 1, 1), (after, x[1] + 1, 0):
            self.words.append(self._letters.set(text, SMALL).at(end, sum(y) / 2, across, 0.5))

    def _legend(self, keys: list[Path | Points], top: float) -> None:
        names, count = labels.legend_words([key.label for key in keys], self._inches, self._letters)
        entries = [self._letters.set(name, SMALL, align=0) for name in names]
        columns = np.array_split(range(len(keys)), count)
        gap = labels.COLUMN_GAP * _EM
        widths = [
            _SYMBOL + _SYMBOL_GAP + max(entries[row].box.width for row in rows) + gap
            for rows in columns
        ]
        left = (self._area.x1 - sum(widths) + gap) / 2
        for rows, width in zip(columns, widths, strict=True):
            y = top
            for row in rows:
                entry = entries[row].at(left + _SYMBOL + _SYMBOL_GAP, round(y - _ROW_GAP), 0, 1)
                self.words.append(entry)
                self.shapes.append(_symbol(keys[row], left, entry.box.y1 - _EM / 2))
                y = entry.box.y0
            left += width


def _symbol(key: Path | Points, left: float, y: float) -> Shape:
    if isinstance(key, Points):
        return replace(key, xy=np.array([[left + _SYMBOL / 2, y]]), size=_KEY_RADIUS, width=4 / 3)
    if key.fill:
        swatch = Bbox.from_bounds(left, y - 0.4 * _EM, _SYMBOL, 0.8 * _EM)
        return Path([swatch.corners()[[0, 1, 3, 2]]], key.colour, 0, fill=key.fill)
    return Path([np.array([[left, y], [left + _SYMBOL, y]])], key.colour, key.width, key.dash)
