"""The two fits, their errors, and what to say about them."""

from dataclasses import dataclass

import numpy as np

from ...advice import Advice, Remedy
from ...arrays import EPS, Floats, Mask
from ...machines import RegressionFit, RidgeFit
from ...machines.noise import above
from ...machines.remedies import RAISE_C
from ...notation import counted, number, sym


@dataclass(frozen=True, eq=False)
class Comparison:
    """Both fits take x in the data's own units.

    The errors are root mean squares: on the test set if there is one, against the clean signal for
    a built-in set, and otherwise on a quarter of the points, left out of a second fit. They are
    None if there are too few points.
    """

    svr: RegressionFit
    ridge: RidgeFit
    svr_error: float | None
    ridge_error: float | None

    @property
    def ridge_weights(self) -> Floats:
        """Each is residual / ridge, so it is 0 where the residual is only noise."""
        fit = self.ridge
        return np.where(errors(fit, fit.values, fit.y), fit.coef, 0.0)


def errors(fit: RegressionFit | RidgeFit, values: Floats, wanted: Floats) -> Floats:
    """The residuals `wanted` − `values` of a fit, without its noise."""
    return above(fit.noise.floor + 4 * EPS * np.abs(wanted), wanted - values)


def rms(errors: Floats) -> float:
    return float(np.hypot.reduce(np.abs(errors)) / np.sqrt(len(errors)))


def left_out_quarter(x: Floats) -> Mask:
    """Every fourth value of x with all its repeats, but neither end; none if there are few."""
    places, ranks = np.unique(x, return_inverse=True)
    return np.asarray((ranks % 4 == 2) & (ranks < len(places) - 1) & (len(places) >= 12))


def about_point(result: Comparison, row: int) -> str:
    svr, weight = result.svr, float(result.svr.coef[row])
    if weight == 0:
        role = "is within the tube, so SVR gives it no weight"
    elif abs(weight) < svr.C:
        role = f"is on the tube's edge, with the SVR weight β = {number(weight, 3)}"
    else:
        role = f"has SVR's largest weight, β = {number(weight, 3)}, however far out it goes"
    return (
        f"Point {row + 1} {role}. Its ridge weight is residual / ridge = "
        f"{number(result.ridge_weights[row], 3)}."
    )


def what_is_happening(result: Comparison, has_truth: bool, has_outliers: bool) -> str:
    svr, count = result.svr, len(result.svr.X)
    first, second = result.svr_error, result.ridge_error
    if not len(svr.support):
        return "Every point is within the tube, so SVR is flat and rests on none of them."
    if not has_truth or first is None or second is None:
        return (
            f"SVR rests on {len(svr.support):,} of {counted(count, 'point')}, and none pulls "
            f"harder than {sym.C}. On ridge, every point pulls in proportion to its residual."
        )
    if len(svr.free) > 0.6 * count > 6 and (has_outliers or first > 2 * svr.epsilon):
        return "Most points sit on the tube's edge: the kernel is so flexible that SVR memorises."
    if max(first, second) <= 1.05 * min(first, second) + 1e-9 * np.ptp(svr.y):
        return "The two fits are about equally far from the clean signal."
    if first < second:
        if has_outliers and np.abs(result.ridge.coef).max() > svr.C:
            return (
                f"SVR is closer to the clean signal: no point can pull it harder than {sym.C}, "
                "while a point pulls ridge in proportion to its residual."
            )
        return "SVR is closer to the clean signal at these settings."
    if svr.epsilon > first / 2 and len(svr.bounded) < 0.5 * count:
        return "Ridge is closer: it uses every point, while SVR ignores those inside its tube."
    if len(svr.bounded) > 0.6 * count and first > 0.25 * np.std(svr.y):
        return Advice(
            f"Ridge is closer: most points already pull SVR as hard as {sym.C} allows, and it "
            "still cannot follow.",
            RAISE_C,
            Remedy("make the kernel more flexible", "kernel"),
        )
    return "Ridge is closer to the clean signal at these settings."
