"""Why does an outlier pull kernel ridge regression, and hardly move support vector regression?"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np

from ...advice import Advice, Remedy
from ...arrays import Floats
from ...kernels import Gaussian
from ...machines import RegressionFit, RidgeFit, regress, ridge_regress
from ...machines.inputs import Inputs
from ...machines.ridge import regressing
from ...notation import significant, sym
from ...notation.typeset import equation, joined
from ...parameters import PENALTY, RIDGE, TUBE, declare
from ...scene import Caption, Readout
from ...solver import Limits
from ..base import Drawings, Study
from ..base.controls import Button, Control, adjusted
from ..base.declarations import Toggle
from ..base.events import Click, Event
from ..base.model import RegressionModel, frame_names
from ..base.settings import Named
from ..base.workspace import HOLDING_OUT, SOLVING, Job, cached, gradual, is_interim, solved
from ..equivalents import STEP_LIMIT, kernel_arguments
from . import plots
from .comparison import Comparison, about_point, errors, left_out_quarter, rms, what_is_happening
from .kernels import SeriesKernels
from .series import Series

_STAND_INS = 150
_SIDE_BY_SIDE = Toggle("side by side", "Give each of the two fits a plot of its own", "view")


@dataclass(frozen=True, kw_only=True)
class RegressionStudy(Study[Comparison]):
    """Support vector regression beside kernel ridge regression."""

    title = "Support vector regression and kernel ridge"
    plot_names = ("fits", "ridge", "close_up", "loss")
    task_plots = ("fits", "ridge", "close_up")
    companions: ClassVar[Mapping[str, str]] = {"fits": "ridge"}
    vary = ("epsilon", "outliers")
    buttons = (Button("resample", "New noise", "Draw another sample", "edit"),)

    points: Series = Series()
    menu: SeriesKernels = SeriesKernels(kernel=Gaussian(0.004))
    C: float = declare(1.0, PENALTY)
    epsilon: float = declare(0.003, TUBE)
    ridge: float = declare(0.01, RIDGE)
    side_by_side: bool = declare(False, _SIDE_BY_SIDE)

    def compute(self) -> Comparison:
        X, y = self.points.data
        if not len(X):
            remedies = Remedy("add some", "tool"), Remedy("press Undo", "undo")
            raise ValueError(Advice("There are no points to fit.", *remedies))
        svr, ridge = self._fits(X, y, "all")
        if ridge is None or is_interim(svr):
            return Comparison(svr, ridge or self._rough_ridge(), None, None)
        return Comparison(svr, ridge, *self._errors(svr, ridge))

    def model(self, result: Comparison) -> RegressionModel:
        data = self.points.data
        return RegressionModel(result.svr, data, ridge=RegressionModel(result.ridge, data))

    def drawings(self, result: Comparison) -> Drawings:
        series, scales, apart = self.points, self.points.scales, self.side_by_side
        key = result.svr, result.ridge, scales
        x = series.viewport(plots.ASPECT).x
        span = x.low, x.high
        lines = partial(cached, "curves", (key, span), lambda: plots.curves(result, scales, span))
        near = partial(cached, "close-up", key, lambda: plots.close_up_curves(result, scales))
        fits = {"fits": lambda: plots.fits_plot(series, result, lines(), with_ridge=not apart)}
        if apart:  # one row, which fits a screen
            return {**fits, "ridge": lambda: plots.ridge_plot(series, result, lines())}
        loss = {"loss": lambda: plots.loss_plot(result, scales, series.selected)}
        if not self._limits_hold_close_up:
            return {**fits, **loss}
        return {**fits, **loss, "close_up": lambda: plots.close_up_plot(series, result, near())}

    @property
    def _limits_hold_close_up(self) -> bool:
        framing, stretches = self.points.framing, self.points.scales.close_up
        pairs = zip((framing.xlim, framing.ylim), stretches, strict=True)
        return all(not ends or (ends[0] <= low and high <= ends[1]) for ends, (low, high) in pairs)

    def drawings_on_failure(self) -> Drawings:
        return {"fits": lambda: plots.samples_plot(self.points)}

    def caption(self, result: Comparison) -> Caption:
        svr, ridge = result.svr, result.ridge
        against = "held-out ¼" if self.points.is_own else "clean signal"
        named = {"svr_error": result.svr_error}
        if self.points.test_data:
            against, named["held_out_error"] = "test set", result.svr_error
        kinds = {"free": len(svr.free), "bounded": len(svr.bounded)}
        support = "{support_vectors:,} of {points:,} ({free:,} on the edge, {bounded:,} at "
        support += f"{sym.C})"
        readouts = [
            Readout(f"SVR RMSE, {against}", 3, **named),
            Readout(f"ridge RMSE, {against}", 3, ridge_error=result.ridge_error),
            Readout(
                "support vectors",
                support,
                support_vectors=len(svr.support),
                points=len(svr.X),
                **kinds,
            ),
            Readout("largest SVR weight", 3, largest_svr_weight=abs(svr.coef).max()),
            Readout(
                "largest ridge weight", 3, largest_ridge_weight=abs(result.ridge_weights).max()
            ),
        ]
        formula = joined(
            [
                self.kernel_formula,
                equation(sym.C, self.C, plots.SVR),
                equation(sym.ε, self.epsilon, plots.SVR),
                equation("`ridge`", self.ridge, plots.RIDGE),
            ]
        )
        if cautions := (*ridge.cautions, *svr.cautions):
            return Caption(formula, str(cautions[-1]), readouts, "warning")
        if self.points.selected is not None:
            return Caption(formula, about_point(result, self.points.selected), readouts)
        has_outliers = (
            bool(self.points.all_edits) or round(self.points.outliers * self.points.size) > 0
        )
        has_truth = not (self.points.is_own or self.points.test_data)
        return Caption(formula, what_is_happening(result, has_truth, has_outliers), readouts)

    def sklearn_code(self) -> str | None:
        arguments = kernel_arguments(self.menu.kernel)
        if arguments is None:
            return None
        scaling = f" / {self.menu.unit!r}" if self.menu.scale_x else ""
        tolerance = significant(1e-6 * self.points.scales.spread, 1)
        return "\n".join(
            [
                "from sklearn.svm import SVR",
                "",
                "X, y = panel.data",
                *(
                    [f"X = (X - {self.points.scales.centre!r}){scaling}"]
                    if self._is_centred
                    else []
                ),
                f"model = SVR({arguments}, C={self.C!r}, epsilon={self.epsilon!r}, "
                f"tol={tolerance!r}, {STEP_LIMIT}).fit(X, y)",
                "# scikit-learn's KernelRidge has no bias, so it does not match the ridge fit.",
            ]
        )

    @property
    def _is_centred(self) -> bool:
        """Centring leaves a Gaussian as it is, and saves scikit-learn's digits on time stamps."""
        far = abs(self.points.scales.centre) > 100 * self.points.scales.half_span
        return self.menu.scale_x or (far and isinstance(self.menu.kernel, Gaussian))

    def controls(self) -> list[Control]:
        scales = self.points.scales
        controls = adjusted(
            super().controls(),
            C={"low": significant(scales.C / 1000, 1), "high": significant(scales.C * 100, 1)},
            epsilon={"high": significant(1.4 * scales.spread, 1), "scale": "tapered"},
            outliers={"group": "view"},  # they are the point, so they stay in sight
            scale_x={"zone": "folded"},
            resample=not self.points.is_own,
        )
        return sorted(controls, key=lambda control: control.name == "scale_x")

    def after(self, event: Event) -> Self:
        if event == Click("resample") and not self.points.is_own:
            return self.with_settings(seed=self.points.seed + 1)
        return super().after(event)

    def settled(self, before: Self, named: Named) -> Self:
        """On new data C, ε and ridge keep their ratio to what suits it, unless just given."""
        old, new = before.menu.scales, self.menu.scales
        changes: dict[str, Any] = {
            name: significant(getattr(self, name) * ratio, 3)
            for name in {"C", "epsilon", "ridge"} - named.keys()
            if (ratio := getattr(new, name) / getattr(old, name)) != 1
        }
        return replace(self, **changes)

    def _fits(
        self, X: Floats, y: Floats, slot: str, job: Job = SOLVING
    ) -> tuple[RegressionFit, RidgeFit | None]:
        """The ridge fit is None until it is done."""
        kernel, data = self.menu.machine_kernel, self.points.data
        inputs = Inputs(frame_names(data.feature_names))

        def ridge() -> Iterator[RidgeFit | None]:
            yield replace((yield from regressing(X, y, kernel, self.ridge)), inputs=inputs)

        def svr(limits: Limits, start: RegressionFit | None) -> RegressionFit:
            fit = regress(X, y, kernel, self.C, self.epsilon, limits, None, start)
            return replace(fit, inputs=inputs)

        patient = replace(job, patience=math.inf)  # its size is limited, so it ends
        by_ridge = gradual(f"ridge, {slot}", (data, kernel, self.ridge), ridge, patient)
        return solved(slot, (data, kernel, self.C, self.epsilon), svr, job), by_ridge

    def _rough_ridge(self) -> RidgeFit:
        """For an interim frame: evenly spaced points stand in for the rest, with their weight."""
        (X, y), kernel = (data := self.points.data), self.menu.machine_kernel
        weights, stride = np.zeros(len(X)), 1 + len(X) // _STAND_INS
        weights[np.argsort(X[:, 0])[::stride]] = stride
        key = data, kernel, self.ridge
        return cached("rough", key, lambda: ridge_regress(X, y, kernel, self.ridge, True, weights))

    def _errors(self, svr: RegressionFit, ridge: RidgeFit) -> tuple[float | None, float | None]:
        if test := self.points.test_data:
            X, wanted = test
        elif self.points.signal:
            X = self.points.base.X  # not the edited places, so that a drag changes only the fits
            wanted = self.points.signal.clean(X[:, 0])
        else:
            out = left_out_quarter(svr.X[:, 0])
            if not (svr.converged and out.any()):
                return None, None
            X, wanted = svr.X[out], svr.y[out]
            svr, second = self._fits(svr.X[~out], svr.y[~out], "three quarters", HOLDING_OUT)
            if second is None or is_interim(svr):
                return None, None
            ridge = second
        by_svr = rms(errors(svr, svr.values_at(X), wanted)) if svr.converged else None
        return by_svr, rms(errors(ridge, ridge.values_at(X), wanted))
