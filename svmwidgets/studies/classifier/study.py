"""How do the kernel and C shape a classifier, its Gram matrix and its spectrum?"""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Indices, encode_labels
from ...datasets.dataset import stratified_sample
from ...machines import BinaryFit, ClassifierFit, classify
from ...machines.noise import above
from ...mercer import MercerReport, check_mercer
from ...notation import number, percent, sym
from ...notation.typeset import equation, joined
from ...scene import Caption, Plot, Readout
from ..base import Drawings, KernelMenu, LabelledPoints, Penalty, Study
from ..base.workspace import HOLDING_OUT, cached, is_interim, solved
from ..drawing import words
from ..drawing.marks import corner_note
from ..drawing.matrix import MATRIX_ROWS, matrix_plot, matrix_rows
from ..drawing.rounding import entry_floors
from ..drawing.spectrum import spectrum_plot
from ..drawing.surface import decision_plot, points_plot
from ..equivalents import svc_code

_ENDINGS = {True: "converged", False: "stopped early"}


@dataclass(frozen=True, kw_only=True)
class ClassifierStudy(Study[ClassifierFit]):
    """A decision surface, its Gram matrix and its spectrum, linked and editable."""

    title = "Support vector classifier"
    plot_names = ("surface", "gram", "spectrum")
    vary = ("kernel sliders", "C")

    points: LabelledPoints = LabelledPoints(can_fit_all_features=True)
    menu: KernelMenu = KernelMenu()
    penalty: Penalty = Penalty()

    def compute(self) -> ClassifierFit:
        return self.points.fitted(self.menu.kernel, self.penalty.value)

    def drawings(self, result: ClassifierFit) -> Drawings:
        cloud, selected = self.points.cloud, self.points.selected
        return {
            **self.drawings_on_failure(),
            "surface": lambda: decision_plot(cloud, result, selected=selected, bump=True),
        }

    def drawings_on_failure(self) -> Drawings:
        return {
            "surface": lambda: points_plot(self.points.cloud, self.points.selected),
            "gram": self._gram_plot,
            "spectrum": self._spectrum_plot,
        }

    def caption(self, result: ClassifierFit) -> Caption:
        cloud, held_out = self.points.cloud, self._held_out_accuracy(result)
        readouts = [words.support_readout(result)]
        if isinstance(result, BinaryFit):
            readouts.append(words.margin_readout(result.margin))
        unseen = "held-out ¼, refitted" if self.points.is_own else "held-out accuracy"
        readouts += [
            words.accuracy_readout(cloud, result),
            Readout(unseen, percent, held_out_accuracy=held_out),
            Readout("dual objective", 5, dual=result.objective),
            Readout("solver", _ENDINGS.__getitem__, converged=result.converged),
        ]
        message = self._selection(result) or words.what_is_happening(cloud, result, held_out)
        formula = joined([self.kernel_formula, equation(sym.C, self.penalty.value)])
        return words.fit_caption(result, formula, message, readouts)

    def sklearn_code(self) -> str | None:
        return svc_code(self.points.space, self.menu.kernel, self.penalty.value)

    def _selection(self, fit: ClassifierFit) -> str | None:
        row = self.points.selected
        if row is None:
            return None
        if not isinstance(fit, BinaryFit):
            uses, largest = np.count_nonzero(fit.coef[:, row]), np.abs(fit.coef[:, row]).max()
            if not uses:
                return f"Point {row + 1} supports none of the machines: it has {sym.λ} = 0 in each."
            return (
                f"Point {row + 1} supports {uses} of the machines, with {sym.λ} ≤ "
                f"{number(largest)}."
            )
        if fit.coef[row] == 0:
            role = f"not a support vector, so its kernel bump has no weight in {sym.f}"
        elif fit.multipliers[row] < fit.bounds[row]:
            role = "a free support vector, exactly on its margin"
        else:
            role = f"a bounded support vector, pulling as hard as {sym.C} allows"
        multiplier, score = fit.multipliers[row], fit.targets[row] * fit.values[row]
        return (
            f"Point {row + 1} has {sym.λ} = {number(multiplier)}, {sym.t}·{sym.f} = "
            f"{number(score)}: {role}."
        )

    def _report(self) -> MercerReport:
        cloud, kernel = self.points.cloud, self.menu.kernel
        return cached(
            "report", (cloud, kernel), lambda: check_mercer(kernel, cloud.X[matrix_rows(cloud)])
        )

    def _gram_plot(self) -> Plot | None:
        cloud, kernel, selected = self.points.cloud, self.menu.kernel, self.points.selected

        def draw() -> Plot:
            rows = matrix_rows(cloud, selected)
            gram = self._report().gram
            values = gram if len(gram) == len(rows) else kernel(cloud.X[rows])
            floors = entry_floors(kernel, values.diagonal(), values.diagonal())
            return matrix_plot(cloud, rows, above(floors, values), selected=selected)

        return cached("gram plot", (cloud, kernel, selected), draw) if len(cloud) else None

    def _spectrum_plot(self) -> Plot:
        report = self._report()
        verdict = "PSD here" if report.psd else "not PSD"
        if not report.psd and report.conditionally_psd:
            verdict = "only conditionally PSD"
        plot = spectrum_plot(report, f"Spectrum, numerical rank {report.rank}")
        return replace(plot, layers=[*plot.layers, corner_note(plot.x, plot.y, verdict)])

    def notes(self) -> list[str]:
        count = len(self.points.cloud)
        sampled = f"The Gram matrix and spectrum use a seeded sample of {MATRIX_ROWS} points."
        return [*super().notes(), *[sampled] * (count > MATRIX_ROWS)]

    def _held_out_accuracy(self, fit: ClassifierFit) -> float | None:
        """On fresh points of a built-in set, else on a quarter left out of a second fit."""
        if is_interim(fit):
            return None
        unseen = self.points.fresh_sample()
        if unseen is not None:
            return float(np.mean(fit.labels_at(unseen.X) == unseen.y))
        cloud = self.points.cloud
        left_out = np.isin(self.points.ids, cached("quarter", self.points.recipe, self._quarter))
        X, y = cloud.X[~left_out], cloud.y[~left_out]
        learns_every_class = np.isin(cloud.codes, cloud.codes[~left_out]).all()
        if not fit.converged or left_out.sum() < 3 or not learns_every_class:
            return None
        second: ClassifierFit = solved(
            "held-out fit",
            fit,
            lambda limits, start: classify(X, y, fit.kernel, fit.C, limits, None, start),
            HOLDING_OUT,
        )
        if not second.converged:
            return None
        return float(np.mean(second.labels_at(cloud.X[left_out]) == cloud.y[left_out]))

    def _quarter(self) -> Indices:
        """Chosen before any edit, or deleting one point would deal a new test set."""
        base, ids = self.points.unedited
        return ids[stratified_sample(encode_labels(base.y)[1], len(base) // 4)]
