"""The histograms, the confusion matrix and the two curves."""

from dataclasses import replace

import numpy as np

from ...advice import Advice, Remedy, on_plot
from ...arrays import Floats, Indices, Mask
from ...notation import counted, number, percent
from ...scene import Axis, ColourScale, Image, Layer, Link, Path, Plot, Points, Range, Text, shapes
from ...scene.axes import linear_axis
from ...scene.palette import CLASS_COLOURS, CLASS_GLYPHS
from ...scene.shapes import horizontal, rectangle, vertical, xy
from ..base.cloud import InputSpace
from ..drawing.projection import Measure, height_range
from .measures import Evaluation

THRESHOLD = "threshold"
_BINS = 60
_STRIP = 12.5
_SHORT_NAME = 6  # letters, beyond which a class goes by its marker
_SHARES = -0.04, 1.04
_ROWS = ColourScale(0, 1, ((0, "class9", 0), (1, "class9", 0.5)))


def side_names(result: Evaluation, space: InputSpace) -> tuple[str, str]:
    """Of the positive class and of the rest."""
    names = space.class_names
    rest = names[1 - result.positive] if len(names) == 2 else "the rest"
    return names[result.positive], rest


def scores_plot(result: Evaluation, measure: Measure, space: InputSpace, marked: Mask) -> Plot:
    """The positive class points up and the rest down, each to its own scale, as one may be rare."""
    ends, is_positive = height_range(result.scores, measure), result.truth == result.positive
    x = linear_axis(*ends, measure.name, 10)
    if measure.is_share:  # its tallest bars are at the ends, where the counts must fit too
        x = replace(x, low=-0.26, high=1.2)
    edges = _bin_edges(ends, measure)
    middles, width = (edges[:-1] + edges[1:]) / 2, edges[1] - edges[0]
    other = CLASS_COLOURS[1 - result.positive] if len(space.classes) == 2 else "muted"
    sides = (is_positive, 1, CLASS_COLOURS[result.positive]), (~is_positive, -1, other)
    layers: list[Layer] = []
    ticks = [(0.0, "0")]
    for (own, sign, colour), name in zip(sides, side_names(result, space), strict=True):
        counts, chosen = (_counted_in(edges, result.scores[m]) for m in (own, own & marked))
        most, key = max(int(counts.max()), 1), f"{name} ({counted(int(own.sum()), 'point')})"
        for heights, paint, label in ((counts, colour, key), (chosen, "accent", "")):
            bars = shapes.bars(
                middles[heights > 0], sign * heights[heights > 0] / most, 0.88 * width
            )
            # Its edge shows a bar of one point among hundreds.
            layers.append(Path(bars, paint, 1, fill=0.8, label=label))
        ticks.append((float(sign), f"{most:,}"))
    y = Axis(-1.12, 1.12, "points", tuple(ticks))
    at = min(max(result.threshold, x.low), x.high)
    false_alarms, negatives = result.called - result.hits, len(result.truth) - result.positives
    corners = (
        (x.low, 1, "start", f"{result.positives - result.hits:,} missed"),
        (x.high, 1, "end", f"{result.hits:,} found"),
        (x.low, -1, "start", f"{negatives - false_alarms:,} rightly passed over"),
        (x.high, -1, "end", counted(false_alarms, "false alarm")),
    )
    layers += [
        Path([horizontal(0, x)], "muted", 0.75),
        Path([vertical(at, y)], "contrast", 2, label=THRESHOLD),
        *(
            Text(xy(side, 0.8 * up), [text], "ink", 11, anchor, (5 if anchor == "start" else -5, 0))  # type: ignore[arg-type]
            for side, up, anchor, text in corners
        ),
        _handle(xy(at, 0), sideways=True),
    ]
    title = Advice(
        f"Scores of {counted(len(result.truth), 'point')}",
        Remedy("drag the threshold θ", on_plot("scores")),
    )
    summary = (
        f"At the threshold {number(result.threshold, 3)}: " + ", ".join(c[3] for c in corners) + "."
    )
    return Plot(title, x, y, layers, summary, _STRIP, "press")


def matrix_plot(result: Evaluation, space: InputSpace, cell: tuple[int, int] | None) -> Plot:
    """A cell's shade is its share of its row, so that a rare class shows as clearly as any."""
    matrix, size = result.matrix, len(result.matrix)
    shares = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    is_short = max(map(len, space.class_names)) <= (_SHORT_NAME if size <= 3 else 2)
    names = space.class_names if is_short else CLASS_GLYPHS
    ticks = tuple((code + 0.5, names[code]) for code in range(size))
    x, y = Axis(0, size, "given class", ticks), Axis(size, 0, "true class", ticks)
    rows, columns = np.indices(matrix.shape).reshape(2, -1)
    counts = [f"{count:,}" if count or size <= 4 else "" for count in matrix.ravel().tolist()]
    grid = [line for at in range(size + 1) for line in (horizontal(at, x), vertical(at, y))]
    layers: list[Layer] = [
        Image(shares, (0, size), (0, size), _ROWS),
        Path(grid, "grid", 1),
        Text(xy(columns, rows) + 0.5, counts, size=20 if size <= 3 else 11, halo=False, tiled=True),
    ]
    if not is_short:
        strips = (rectangle((-1, 0.035 * size), (code, code + 1)) for code in range(size))
        layers += [
            Path(
                [strip],
                CLASS_COLOURS[code],
                0,
                fill=1,
                label=f"{names[code]} {space.class_names[code]}",
            )
            for code, strip in enumerate(strips)
        ]
    if cell:
        row, column = cell
        layers.append(Path([rectangle((column, column + 1), (row, row + 1))], "accent", 3))
    title = Advice("Confusion", Remedy("click a cell", on_plot("matrix")))
    summary = f"The confusion matrix, with a row for each true class: {matrix.tolist()}."
    return Plot(title, x, y, layers, summary, 1.0, "press", framed=False)


def roc_plot(result: Evaluation) -> Plot:
    curves = result.curves
    x, y = (linear_axis(*_SHARES, name, 2) for name in ("false-positive rate", "recall"))
    if not curves.exist:
        return _no_curve("ROC curve", x, y)
    place = xy(result.false_positive_rate, result.recall)
    layers: list[Layer] = [
        Path([np.vstack([curves.roc, [(1, 0)]])], "accent", 0, fill=0.12, label="AUC"),
        Path([xy([0, 1], [0, 1])], "muted", 1, "dashed", label="chance"),
        Path([curves.roc], "accent", 2),
        _handle(place),
    ]
    summary = (
        f"The area under the curve is {number(curves.auc, 3)}. The threshold finds "
        f"{percent(result.recall)} of the positives, with {percent(place[0, 0])} of the others."
    )
    return Plot("ROC curve", x, y, layers, summary, 1.0, "press")


def precision_plot(result: Evaluation) -> Plot:
    """In steps, since a straight line between two of its points could not be reached."""
    curves, title = result.curves, "Precision–recall"
    x, y = (linear_axis(*_SHARES, name, 2) for name in ("recall", "precision"))
    if not curves.exist:
        return _no_curve(title, x, y)
    recall, precision = curves.precision_recall.T
    steps = xy(np.append(0, recall).repeat(2)[1:-1], precision.repeat(2))
    chance = result.positives / len(result.truth)
    place = xy(result.recall, result.precision)
    layers: list[Layer] = [
        Path([xy([0, 1], chance)], "muted", 1, "dashed", label="chance"),
        Path([steps], "accent", 2),
        _handle(place)
        if result.called
        else Text(xy(0.5, 0.5), ["none called positive"], "muted", 11),
    ]
    summary = f"The average precision is {number(curves.average_precision, 3)}."
    return Plot(title, x, y, layers, summary, 1.0, "press")


def _counted_in(edges: Floats, scores: Floats) -> Indices:
    """A score on an edge counts below it, as one on the threshold does."""
    return np.histogram(-scores, -edges[::-1])[0][::-1]


def _bin_edges(ends: Range, measure: Measure) -> Floats:
    """One falls on 0, so that no bar straddles the usual threshold."""
    if measure.is_share:
        return np.linspace(0, 1, 41)
    width = (ends[1] - ends[0]) / _BINS
    return width * np.arange(np.floor(ends[0] / width), np.ceil(ends[1] / width) + 1)


def _handle(place: Floats, sideways: bool = False) -> Points:
    link = Link(np.zeros(1, np.intp), THRESHOLD, {}, True, False, sideways, anywhere=True)
    label = "" if sideways else THRESHOLD
    return Points(place, "contrast", "diamond", 5.5, outline="paper", label=label, link=link)


def _no_curve(title: str, x: Axis, y: Axis) -> Plot:
    note = Text(xy(0.5, 0.5), ["needs both kinds"], "muted", 11)
    return Plot(title, x, y, [note], "There is no curve without points of both kinds.")
