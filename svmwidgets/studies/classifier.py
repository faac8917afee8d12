"""How do the kernel and C shape a classifier, its Gram matrix and its spectrum?"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..arrays import Indices, encode_labels
from ..datasets.dataset import stratified_sample
from ..machines import BinaryFit, ClassifierFit, classify
from ..machines.noise import above
from ..mercer import MercerReport, check_mercer
from ..notation import number, percent
from ..scene import Caption, Plot
from .base import Drawings, KernelStudy, PenaltyStudy, PointsStudy
from .base.model import ClassifierModel, result_of
from .drawing import words
from .drawing.matrix import MATRIX_ROWS, matrix_plot, matrix_rows
from .drawing.rounding import entry_floors
from .drawing.spectrum import spectrum_plot
from .drawing.surface import decision_plot, misclassified, points_plot
from .equivalents import svc_code


@dataclass(frozen=True, kw_only=True)
class ClassifierStudy(
    PointsStudy[ClassifierFit], KernelStudy[ClassifierFit], PenaltyStudy[ClassifierFit]
):
    title: ClassVar[str] = "Support vector classifier"
    plot_names: ClassVar[tuple[str, ...]] = ("surface", "gram", "spectrum")
    vary: ClassVar[tuple[str, ...]] = ("kernel sliders", "C")
    can_fit_all_features: ClassVar[bool] = True

    def compute(self) -> ClassifierFit:
        return result_of(self, self.fitted(self.kernel, self.penalty))

    def model(self, result: ClassifierFit) -> ClassifierModel:
        return ClassifierModel.of(result, self.data, self.space)

    def drawings(self, result: ClassifierFit) -> Drawings:
        return {
            **self.sketches(),
            "surface": lambda: decision_plot(self.cloud, result, selected=self.selected, bump=True),
        }

    def sketches(self) -> Drawings:
        return {
            "surface": lambda: points_plot(self.cloud, self.selected),
            "gram": self._gram_plot,
            "spectrum": self._spectrum_plot,
        }

    def caption(self, result: ClassifierFit) -> Caption:
        held_out = self._held_out_accuracy(result)
        readouts = [words.support_readout(result)]
        if isinstance(result, BinaryFit):
            readouts.append(("margin 1/‖w‖", number(result.margin, 3)))
        readouts += [
            ("training accuracy", percent(1 - misclassified(self.cloud, result).mean())),
            (
                "held-out ¼, refitted" if self.is_own else "held-out accuracy",
                "–" if held_out is None else percent(held_out),
            ),
            ("dual objective", number(result.objective, 5)),
            words.convergence_readout(result),
        ]
        message = self._selection(result) or words.what_is_happening(self.cloud, result, held_out)
        formula = f"{self.kernel_formula},   C = {number(self.penalty)}"
        return words.fit_caption(result, formula, message, readouts)

    def sklearn_code(self) -> str | None:
        return svc_code(self.space, self.kernel, self.penalty)

    def _selection(self, fit: ClassifierFit) -> str | None:
        row = self.selected
        if row is None:
            return None
        if not isinstance(fit, BinaryFit):
            uses, largest = np.count_nonzero(fit.coef[:, row]), np.abs(fit.coef[:, row]).max()
            if not uses:
                return f"Point {row + 1} supports none of the machines: it has λ = 0 in each."
            return f"Point {row + 1} supports {uses} of the machines, with λ ≤ {number(largest)}."
        if fit.coef[row] == 0:
            role = "not a support vector, so its kernel bump has no weight in f"
        elif fit.multipliers[row] < fit.bounds[row]:
            role = "a free support vector, exactly on its margin"
        else:
            role = "a bounded support vector, pulling as hard as C allows"
        multiplier, score = fit.multipliers[row], fit.targets[row] * fit.values[row]
        return f"Point {row + 1} has λ = {number(multiplier)}, t·f = {number(score)}: {role}."

    def _report(self) -> MercerReport:
        cloud, kernel = self.cloud, self.kernel
        return self.memo.get(
            "report", (cloud, kernel), lambda: check_mercer(kernel, cloud.X[matrix_rows(cloud)])
        )

    def _gram_plot(self) -> Plot | None:
        cloud, kernel, selected = self.cloud, self.kernel, self.selected

        def draw() -> Plot:
            rows = matrix_rows(cloud, selected)
            gram = self._report().gram
            values = gram if len(gram) == len(rows) else kernel(cloud.X[rows])
            floors = entry_floors(kernel, values.diagonal(), values.diagonal())
            return matrix_plot(cloud, rows, above(floors, values), selected=selected)

        return self.memo.get("gram plot", (cloud, kernel, selected), draw) if len(cloud) else None

    def _spectrum_plot(self) -> Plot:
        report = self._report()
        verdict = "PSD here" if report.psd else "not PSD"
        if not report.psd and report.conditionally_psd:
            verdict = "cond. PSD"
        return spectrum_plot(report, f"Spectrum: {verdict}, numerical rank {report.rank}")

    def notes(self) -> list[str]:
        count = len(self.cloud)
        sampled = f"The Gram matrix and spectrum use a seeded sample of {MATRIX_ROWS} points."
        return [*super().notes(), *[sampled] * (count > MATRIX_ROWS)]

    def _held_out_accuracy(self, fit: ClassifierFit) -> float | None:
        """On fresh points of a built-in set, else on a quarter left out of a second fit."""
        unseen = self.fresh_sample()
        if unseen is not None:
            return float(np.mean(fit.labels_at(unseen.X) == unseen.y))
        cloud, memo = self.cloud, self.memo
        left_out = np.isin(self.points.ids, memo.get("quarter", self.source, self._quarter))
        X, y = cloud.X[~left_out], cloud.y[~left_out]
        learns_every_class = np.isin(cloud.codes, cloud.codes[~left_out]).all()
        if not fit.converged or left_out.sum() < 3 or not learns_every_class:
            return None
        second = memo.get(
            "held-out fit",
            fit,
            lambda: classify(
                X, y, fit.kernel, fit.C, memo.limits(), None, memo.last("held-out fit")
            ),
        )
        if not second.converged:
            return None
        return float(np.mean(second.labels_at(cloud.X[left_out]) == cloud.y[left_out]))

    def _quarter(self) -> Indices:
        """Chosen before any edit, or deleting one point would deal a new test set."""
        base, ids = self.unedited
        return ids[stratified_sample(encode_labels(base.y)[1], len(base) // 4)]
