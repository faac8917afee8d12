"""The two fitted curves over the points, and the two losses."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...arrays import Floats
from ...datasets import Dataset
from ...notation import counted, number
from ...scene import Layer, Link, Path, Plot, Points
from ...scene.axes import linear_axis, padded
from ...scene.shapes import rectangle, tube, xy
from ..drawing.surface import marker_size, out_of_view, selection_ring
from .comparison import Comparison, errors
from .scales import Scales
from .series import Series

SVR, RIDGE = "accent", "contrast"
_ASPECT = 2.2
_CROWD = 300  # more points than this would bury the curves, so they go beneath
_CURVE_WORK = 2e7  # Gaussian evaluations for one curve, past which it gets coarser


def curves(result: Comparison, scales: Scales) -> Floats:
    """Three rows: places along the plot, SVR's f there, and ridge's."""
    low, high = padded(scales.x, 0.02)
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


def fits_plot(series: Series, result: Comparison, lines: Floats) -> Plot:
    svr, data = result.svr, series.data
    across, by_svr, by_ridge = lines
    lower, upper = by_svr - svr.epsilon, by_svr + svr.epsilon
    layers: list[Layer] = [
        Path([tube(across, lower, upper)], SVR, 0, fill=0.22, label="ε-tube"),
        Path([xy(across, by_ridge)], RIDGE, 2, label="kernel ridge"),
        Path([xy(across, by_svr)], SVR, 2, label="SVR"),
    ]
    if series.signal:
        clean = xy(across, series.signal.clean(across))
        layers.append(Path([clean], "ink", 1.1, "dashed", label="clean signal"))
    tips = {"y": data.y, "SVR weight": svr.coef, "ridge weight": result.ridge_weights}
    samples = _samples(data, tips)
    ringed, size = samples.xy[svr.support], float(samples.size)
    marks: list[Layer] = [
        Points(
            ringed, SVR, size=1.9 * size, filled=False, width=0.4 * size, label="support vector"
        ),
        samples,
    ]
    layers = marks + layers if len(data) > _CROWD else layers + marks
    layers.append(selection_ring(samples.xy, series.selected))
    summary = (
        f"{counted(len(data), 'point')} and two fitted curves. SVR has "
        f"{counted(len(svr.support), 'support vector')}; kernel ridge uses every point."
    )
    return _series_plot(series, "SVR and kernel ridge", layers, summary)


def samples_plot(series: Series) -> Plot:
    """The points alone, still editable, for when there is no fit."""
    samples = _samples(series.data, {"y": series.data.y})
    layers = [samples, selection_ring(samples.xy, series.selected)]
    summary = f"{counted(len(series.data), 'point')}, and no curve."
    return _series_plot(series, "No fit", layers, summary)


def loss_plot(result: Comparison, scales: Scales, selected: int | None) -> Plot:
    """Both losses as they stand beside ½‖w‖², so that a curve's slope is a point's weight."""
    svr, ridge = result.svr, result.ridge
    reach = 0.32 * (scales.y[1] - scales.y[0])
    top = 2.5 * scales.C * reach
    x = linear_axis(-reach, reach, "residual r = y − f(x)", 4)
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
        Path([free], SVR, 0, fill=0.22),
        Path([xy(corners, hinge(corners))], SVR, 2, label="C·max(|r| − ε, 0)"),
        Path([xy(smooth, square(smooth))], RIDGE, 2, label="r² / (2·ridge)"),
    ]
    totals, marks = [], []
    for fit, colour in ((ridge, RIDGE), (svr, SVR)):
        residuals = errors(fit, fit.values, fit.y)
        places = xy(residuals, svr.C * svr.slacks if fit is svr else square(residuals))
        link = Link(np.arange(len(places)), "point", {"r": residuals, "cost": places[:, 1]})
        size = 0.6 * marker_size(len(places))
        layers.append(Points(places, colour, size=size, link=link))
        layers.append(selection_ring(places, selected))
        totals.append(number(places[:, 1].sum(), 3))
        marks.append(places)
    layers += out_of_view(x, y, *marks)
    summary = (
        f"Ridge's cost is a parabola, and its points cost {totals[0]} in all. SVR's is zero within "
        f"{number(svr.epsilon)} and then a straight line, and its points cost {totals[1]}."
    )
    return Plot("What a residual costs", x, y, layers, summary, 0.95, "press")


def _samples(data: Dataset, tips: Mapping[str, Floats]) -> Points:
    places, size = xy(data.X[:, 0], data.y), 0.55 * marker_size(len(data))
    link = Link(np.arange(len(data)), "point", tips, draggable=True)
    return Points(places, "ink", size=size, opacity=0.8, label="sample", link=link)


def _series_plot(series: Series, title: str, layers: Sequence[Layer], summary: str) -> Plot:
    x = linear_axis(*padded(series.scales.x, 0.02), series.data.feature_names[0], 6)
    y = linear_axis(*series.scales.y, series.data.target_name)
    return Plot(title, x, y, layers, summary, _ASPECT, "edit")
