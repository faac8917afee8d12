"""Why does an outlier pull kernel ridge regression, and hardly move support vector regression?"""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from ...advice import Advice, Remedy
from ...arrays import Floats
from ...kernels import Gaussian, Kernel
from ...machines import RegressionFit, RidgeFit, regress, ridge_regress
from ...machines.inputs import Inputs
from ...notation import number, significant
from ...parameters import PENALTY, RIDGE, TUBE, declarations, declare
from ...scene import Caption, Plot
from ..base import Drawings, KernelStudy
from ..base.controls import Control, Slider
from ..base.model import RegressionModel, frame_names
from ..equivalents import STEP_LIMIT, kernel_arguments
from .comparison import Comparison, about_point, errors, left_out_quarter, rms, what_is_happening
from .plots import curves, fits_plot, loss_plot, samples_plot
from .series import SeriesStudy


@dataclass(frozen=True, kw_only=True)
class RegressionStudy(SeriesStudy[Comparison]):
    title: ClassVar[str] = "Support vector regression and kernel ridge"
    plot_names: ClassVar[tuple[str, ...]] = ("fits", "loss")
    vary: ClassVar[tuple[str, ...]] = ("epsilon", "outliers")

    kernel: Kernel = declare(Gaussian(0.004), declarations(KernelStudy)["kernel"])
    C: float = declare(1.0, PENALTY)
    epsilon: float = declare(0.003, TUBE)
    ridge: float = declare(0.01, RIDGE)

    def compute(self) -> Comparison:
        X, y = self.data
        if not len(X):
            remedies = Remedy("add some", "tool"), Remedy("press Undo", "undo")
            raise ValueError(Advice("There are no points to fit.", *remedies))
        svr, ridge = self._fits(X, y, "all")
        return Comparison(svr, ridge, *self._errors(svr, ridge))

    def model(self, result: Comparison) -> RegressionModel:
        data = self.data
        return RegressionModel(result.svr, data, ridge=RegressionModel(result.ridge, data))

    def drawings(self, result: Comparison) -> Drawings:
        scales = self.scales

        def fits() -> Plot:
            key = result.svr, result.ridge, scales
            lines = self.memo.get("curves", key, lambda: curves(result, scales))
            return fits_plot(self.data, scales, self.signal, result, lines, self.selected)

        return {"fits": fits, "loss": lambda: loss_plot(result, scales, self.selected)}

    def sketches(self) -> Drawings:
        return {"fits": lambda: samples_plot(self.data, self.scales, self.selected)}

    def caption(self, result: Comparison) -> Caption:
        svr, ridge = result.svr, result.ridge
        against = "held-out ¼" if self.is_own else "clean signal"
        readouts = [
            (f"{name} RMSE, {against}", "–" if error is None else number(error, 3))
            for name, error in (("SVR", result.svr_error), ("ridge", result.ridge_error))
        ]
        kinds = f"{len(svr.free):,} on the edge, {len(svr.bounded):,} at C"
        readouts += [
            ("support vectors", f"{len(svr.support):,} of {len(svr.X):,} ({kinds})"),
            ("largest SVR weight", number(abs(svr.coef).max(), 3)),
            ("largest ridge weight", number(abs(result.ridge_weights).max(), 3)),
        ]
        formula = (
            f"{self.kernel_formula},   C = {number(self.C)},   ε = {number(self.epsilon)},   "
            f"ridge = {number(self.ridge)}"
        )
        if cautions := (*ridge.cautions, *svr.cautions):
            return Caption(formula, str(cautions[-1]), readouts, "warning")
        if self.selected is not None:
            return Caption(formula, about_point(result, self.selected), readouts)
        has_outliers = bool(self.all_edits) or round(self.outliers * self.size) > 0
        return Caption(formula, what_is_happening(result, not self.is_own, has_outliers), readouts)

    def sklearn_code(self) -> str | None:
        arguments = kernel_arguments(self.kernel)
        if arguments is None:
            return None
        scaling = f" / {self.unit!r}" if self.scale_x else ""
        tolerance = significant(1e-6 * self.scales.spread, 1)
        return "\n".join(
            [
                "from sklearn.svm import SVR",
                "",
                "X, y = panel.data",
                *([f"X = (X - {self.scales.centre!r}){scaling}"] if self._is_centred else []),
                f"model = SVR({arguments}, C={self.C!r}, epsilon={self.epsilon!r}, "
                f"tol={tolerance!r}, {STEP_LIMIT}).fit(X, y)",
                "# scikit-learn's KernelRidge has no bias, so it does not match the ridge fit.",
            ]
        )

    @property
    def _is_centred(self) -> bool:
        """Centring leaves a Gaussian as it is, and saves scikit-learn's digits on time stamps."""
        far = abs(self.scales.centre) > 100 * self.scales.half_span
        return self.scale_x or (far and isinstance(self.kernel, Gaussian))

    def controls(self) -> list[Control]:
        scales = self.scales
        ranges = {
            "C": (significant(scales.C / 1000, 1), significant(scales.C * 100, 1)),
            "epsilon": (0, significant(1.4 * scales.spread, 1)),
        }
        return [
            replace(control, low=ranges[control.name][0], high=ranges[control.name][1])
            if isinstance(control, Slider) and control.name in ranges
            else control
            for control in super().controls()
        ]

    def settled(self, before: Self, named: frozenset[str]) -> Self:
        return super().settled(before, named)._following(before, named)

    def restored(self, earlier: Self) -> Self:
        return super().restored(earlier)._following(self, frozenset())

    def _following(self, before: Self, named: frozenset[str]) -> Self:
        """On new data C, ε and ridge keep their ratio to what suits it, unless just given."""
        old, new = before.scales, self.scales
        changes: dict[str, Any] = {
            name: significant(getattr(self, name) * ratio, 3)
            for name in {"C", "epsilon", "ridge"} - named
            if (ratio := getattr(new, name) / getattr(old, name)) != 1
        }
        return replace(self, **changes)

    def _fits(self, X: Floats, y: Floats, slot: str) -> tuple[RegressionFit, RidgeFit]:
        memo, kernel, data = self.memo, self.machine_kernel, self.data
        inputs = Inputs(frame_names(data.feature_names))
        ridge = memo.get(
            f"ridge, {slot}",
            (data, kernel, self.ridge),
            lambda: replace(ridge_regress(X, y, kernel, self.ridge), inputs=inputs),
        )
        svr = memo.get(
            slot,
            (data, kernel, self.C, self.epsilon),
            lambda: replace(
                regress(X, y, kernel, self.C, self.epsilon, memo.limits(), None, memo.last(slot)),
                inputs=inputs,
            ),
        )
        if not svr.converged:
            memo.expire(slot)
        return svr, ridge

    def _errors(self, svr: RegressionFit, ridge: RidgeFit) -> tuple[float | None, float | None]:
        if self.signal:
            X = self.base.X  # not the edited places, so that a drag changes only the fits
            wanted = self.signal.clean(X[:, 0])
        else:
            out = left_out_quarter(svr.X[:, 0])
            if not (svr.converged and out.any()):
                return None, None
            X, wanted = svr.X[out], svr.y[out]
            svr, ridge = self._fits(svr.X[~out], svr.y[~out], "three quarters")
        by_svr = rms(errors(svr, svr.values_at(X), wanted)) if svr.converged else None
        return by_svr, rms(errors(ridge, ridge.values_at(X), wanted))
