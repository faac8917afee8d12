"""The two fitted curves over the points, a close-up of the tube, and the two losses."""

from collections.abc import Mapping

import numpy as np

from ...arrays import Floats, Indices
from ...datasets import Dataset
from ...machines import RegressionFit
from ...notation import counted, number, sym
from ...scene import Layer, Link, Path, Plot, Points, Range
from ...scene.axes import linear_axis
from ...scene.shapes import rectangle, segments, tube, xy
from ..base.events import TEST_POINT
from ..drawing.marks import marker_size, selection_ring, support_marks
from ..drawing.surface import out_of_view
from .comparison import Comparison, errors
from .scales import Scales
from .series import Series

SVR, RIDGE = "accent", "contrast"
ASPECT = 1.7
_CROWD = 300  # more points than this would bury the curves, so they go beneath
_CURVE_WORK = 2e7  # Gaussian evaluations for one curve, past which it gets coarser
_CLOSE_UP_PLACES = 60
_MOST_SLACKS = 80


def curves(result: Comparison, scales: Scales, span: Range) -> Floats:
    """Three rows: places along the plot, SVR's f there, and ridge's."""
    low, high = span
    svr, x = result.svr, result.svr.X[:, 0]
    wanted = max(400, 8 * (high - low) / scales.sigma)
    count = int(max(100, min(wanted, 3000, _CURVE_WORK / (len(x) * svr.kernel.cost))))
    even = np.linspace(low, high, count)
    # With the points themselves among the places, no spike of a narrow kernel is stepped over.
    places, first = np.unique(np.concatenate([x, even]), return_index=True)
    fits = (
        np.concatenate([fit.values, fit.values_at(even[:, None])])[first]
        for fit in (svr, result.ridge)
    )
    return np.array([places, *fits])


def _svr_layers(lines: Floats, epsilon: float, width: float) -> list[Path]:
    across, values, _ = lines
    lower, upper = values - epsilon, values + epsilon
    return [
        Path([tube(across, lower, upper)], SVR, 0, fill=0.3, label=f"{sym.ε}-tube"),
        Path([xy(across, lower), xy(across, upper)], SVR, 0.4 * width),
        Path([xy(across, values)], SVR, width, label="SVR"),
    ]


def _ridge_curve(places: Floats, label: str = "kernel ridge") -> Path:
    return Path([places], RIDGE, 2, "dashed", label=label)


def _clean_layers(series: Series, across: Floats) -> list[Path]:
    clean = [xy(across, series.signal.clean(across))] if series.signal else []
    return [Path(clean, "ink", 1.2, "dotted", label="clean signal")]


def _fitted_samples(series: Series, result: Comparison) -> Points:
    data = series.data
    tips = {"target": data.y, "SVR weight": result.svr.coef, "ridge weight": result.ridge_weights}
    return _samples(data, tips)


def fits_plot(series: Series, result: Comparison, lines: Floats, with_ridge: bool) -> Plot:
    svr, samples = result.svr, _fitted_samples(series, result)
    marks = support_marks(samples.xy[svr.free], samples.xy[svr.bounded], float(samples.size), 0.6)
    fitted = [_ridge_curve(lines[[0, 2]].T)] * with_ridge + _svr_layers(lines, svr.epsilon, 1.6)
    frame = Path(
        [rectangle(*series.scales.close_up)], "muted", 1, label="close-up", points_to="close_up"
    )
    layers = [frame, *marks, *_stacked(series, lines[0], fitted, samples)]
    summary = (
        f"{counted(len(svr.X), 'point')} and {'two fitted curves' if with_ridge else 'a curve'}. "
        f"SVR has {counted(len(svr.support), 'support vector')}; kernel ridge uses every point."
    )
    title = "SVR and kernel ridge" if with_ridge else "SVR"
    return series.viewport(ASPECT).plot(title, layers, summary)


def ridge_plot(series: Series, result: Comparison, lines: Floats) -> Plot:
    """To stand beside SVR's, on the same axes."""
    fitted = [_ridge_curve(lines[[0, 2]].T)]
    layers = _stacked(series, lines[0], fitted, _fitted_samples(series, result))
    summary = f"{counted(len(series.data), 'point')}, and a curve on which every one pulls."
    return series.viewport(ASPECT).plot("Kernel ridge", layers, summary)


def _stacked(series: Series, across: Floats, fitted: list[Path], samples: Points) -> list[Layer]:
    lines = [*fitted, *_clean_layers(series, across)]
    layers: list[Layer] = [samples, *lines] if len(samples.xy) > _CROWD else [*lines, samples]
    return [*_test_samples(series.test_data), *layers, selection_ring(samples.xy, series.selected)]


def _test_samples(test: Dataset | None) -> list[Layer]:
    if test is None:
        return []
    places, size = xy(test.X[:, 0], test.y), 0.7 * marker_size(len(test))
    link = Link(np.arange(len(test)), TEST_POINT, {"target": test.y}, reach=-4)
    return [
        Points(places, "positive", "diamond", size, False, width=1, label=TEST_POINT, link=link)
    ]


def close_up_curves(result: Comparison, scales: Scales) -> Floats:
    """As `curves`, for the stretch that is magnified."""
    (low, high), x = scales.close_up[0], result.svr.X[:, 0]
    near = x[(x > low) & (x < high)]
    places = np.union1d(near[:_CROWD], np.linspace(low, high, _CLOSE_UP_PLACES))
    return np.array([places, *(f.values_at(places[:, None]) for f in (result.svr, result.ridge))])


def close_up_plot(series: Series, result: Comparison, lines: Floats) -> Plot:
    """A tube that suits the noise is a few pixels wide beside the whole signal."""
    svr, samples, (across, up) = result.svr, _fitted_samples(series, result), series.scales.close_up
    near = (samples.xy[:, 0] >= across[0]) & (samples.xy[:, 0] <= across[1])
    size = 0.6 * marker_size(int(near.sum()))
    free, bounded = (samples.xy[rows[near[rows]]] for rows in (svr.free, svr.bounded))
    slacks = _slack_lines(svr, np.flatnonzero(near & (svr.slacks > 0)))
    xlabel, ylabel, data = series.framing.xlabel, series.framing.ylabel, series.data
    x = linear_axis(*across, data.feature_names[0] if xlabel is None else xlabel, 3)
    y = linear_axis(*up, data.target_name if ylabel is None else ylabel)
    layers: list[Layer] = [
        _ridge_curve(lines[[0, 2]].T, "ridge"),
        *_svr_layers(lines, svr.epsilon, 2.2),
        Path(slacks, "alert", 1.8, label=f"slack {sym.ξ}"),
        *support_marks(free, bounded, size),
        samples.only(near, size=size, opacity=1, outline="paper", width=0.8),
        selection_ring(samples.xy, series.selected),
    ]
    summary = (
        f"Of {counted(int(near.sum()), 'point')} in this stretch, the tube's edge has {len(free)} "
        f"with a free multiplier, and {len(bounded)} reach the bound {sym.C}."
    )
    return Plot(f"Close-up of the {sym.ε}-tube", x, y, layers, summary, 0.95, "edit")


def _slack_lines(svr: RegressionFit, rows: Indices) -> list[Floats]:
    """From each of these points to the tube's edge, unless they are a crowd."""
    x, y, values = svr.X[rows, 0], svr.y[rows], svr.values[rows]
    edges = values + np.sign(y - values) * svr.epsilon
    return segments(xy(x, y), xy(x, edges)) if len(rows) <= _MOST_SLACKS else []


def samples_plot(series: Series) -> Plot:
    """The points alone, still editable, for when there is no fit."""
    samples = _samples(series.data, {"target": series.data.y})
    layers = [samples, selection_ring(samples.xy, series.selected)]
    summary = f"{counted(len(series.data), 'point')}, and no curve."
    return series.viewport(ASPECT).plot("No fit", layers, summary)


def loss_plot(result: Comparison, scales: Scales, selected: int | None) -> Plot:
    """Both losses as they stand beside ½‖w‖², so that a curve's slope is a point's weight."""
    svr, ridge = result.svr, result.ridge
    reach = 0.32 * (scales.y[1] - scales.y[0])
    top = 2.5 * scales.C * reach
    x = linear_axis(-reach, reach, f"r = target − {sym.f}(x)", 3)
    y = linear_axis(-0.04 * top, top, "cost", 4)
    if 1e3 <= top < 1e5:  # the full numbers would run into the label
        y = linear_axis(y.low, y.high, "cost (×10³)", 4, stretch=1e-3)

    def hinge(residuals: Floats) -> Floats:
        return svr.C * np.maximum(np.abs(residuals) - svr.epsilon, 0)

    def square(residuals: Floats) -> Floats:
        return residuals**2 / (2 * ridge.ridge)

    corners = np.array([-reach - svr.epsilon, -svr.epsilon, svr.epsilon, reach + svr.epsilon])
    smooth = np.linspace(-1, 1, 81) * min(reach, 1.05 * (2 * ridge.ridge * top) ** 0.5)
    free = rectangle((-svr.epsilon, svr.epsilon), (y.low, y.high))
    layers: list[Layer] = [
        Path([free], SVR, 0, fill=0.3, label=f"{sym.ε}-tube"),
        Path([xy(corners, hinge(corners))], SVR, 2, label=f"{sym.C}·max(|r| − {sym.ε}, 0)"),
        _ridge_curve(xy(smooth, square(smooth)), "r² / (2·ridge)"),
    ]
    totals, marks = [], []
    for fit, colour, shape, name in (
        (ridge, RIDGE, "diamond", "ridge"),
        (svr, SVR, "circle", "SVR"),
    ):
        residuals = errors(fit, fit.values, fit.y)
        places = xy(residuals, svr.C * svr.slacks if fit is svr else square(residuals))
        link = Link(np.arange(len(places)), "point", {"r": residuals, "cost": places[:, 1]})
        size = 0.6 * marker_size(len(places))
        layers.append(Points(places, colour, shape, size, label=name, link=link))
        totals.append(number(places[:, 1].sum(), 3))
        marks.append(places)
    layers += [*(selection_ring(places, selected) for places in marks), *out_of_view(x, y, *marks)]
    summary = (
        f"Ridge's cost is a parabola, and its points cost {totals[0]} in all. SVR's is zero within "
        f"{number(svr.epsilon)} and then a straight line, and its points cost {totals[1]}."
    )
    return Plot("What a residual costs", x, y, layers, summary, 0.75, "press")


def _samples(data: Dataset, tips: Mapping[str, Floats]) -> Points:
    places, size = xy(data.X[:, 0], data.y), 0.45 * marker_size(len(data))
    link = Link(np.arange(len(data)), "point", tips, draggable=True)
    return Points(places, "ink", size=size, opacity=0.8, label="sample", link=link)
