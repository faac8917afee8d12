"""How do the kernel and C shape a classifier, its Gram matrix and its spectrum?"""

from dataclasses import dataclass, replace

import numpy as np

from ...machines import BinaryFit, ClassifierFit
from ...machines.noise import above
from ...mercer import MercerReport, check_mercer
from ...notation import number, percent, sym
from ...notation.typeset import equation, joined
from ...parameters import declare
from ...scene import Caption, Plot, Readout
from ..base import Drawings, KernelMenu, LabelledPoints, Penalty, Study
from ..base.answers import own_answers, unseen_answers
from ..base.controls import Control, adjusted
from ..base.declarations import Toggle
from ..base.events import TEST_POINT
from ..base.workspace import HOLDING_OUT, cached, is_interim
from ..drawing import words
from ..drawing.marks import corner_note
from ..drawing.matrix import MATRIX_ROWS, matrix_plot, matrix_rows
from ..drawing.rounding import entry_floors
from ..drawing.spectrum import spectrum_plot
from ..drawing.surface import decision_plot, points_plot
from ..equivalents import svc_code
from .galleries import Judged, mistakes_gallery, support_gallery

_ENDINGS = {True: "converged", False: "stopped early"}
_GALLERIES = Toggle(
    "galleries",
    "Pictures of the support vectors and the mistakes, in place of the Gram matrix",
    "view",
    "with `image_shape`: show the galleries, in place of the Gram matrix and its spectrum",
)


@dataclass(frozen=True, kw_only=True)
class ClassifierStudy(Study[ClassifierFit]):
    """A decision surface, its Gram matrix and its spectrum, linked and editable."""

    title = "Support vector classifier"
    plot_names = ("surface", "gram", "spectrum", "support", "mistakes")
    vary = ("kernel sliders", "C")

    points: LabelledPoints = LabelledPoints(
        can_fit_all_features=True, can_project=True, can_test=True, weights_zone="folded"
    )
    menu: KernelMenu = KernelMenu()
    penalty: Penalty = Penalty()
    galleries: bool = declare(True, _GALLERIES)

    @property
    def usual_plots(self) -> tuple[str, ...]:
        if self.galleries and self.points.pictures():
            return "surface", "support", "mistakes"
        return "surface", "gram", "spectrum"

    def controls(self) -> list[Control]:
        return adjusted(super().controls(), galleries=bool(self.points.pictures()))

    def compute(self) -> ClassifierFit:
        return self.points.fitted(self.menu.kernel, self.penalty.value)

    def drawings(self, result: ClassifierFit) -> Drawings:
        cloud, selected = self.points.cloud, self.points.selected
        return {
            **self.drawings_on_failure(),
            "surface": lambda: decision_plot(cloud, result, selected=selected, bump=True),
            "support": lambda: self._support_gallery(result),
            "mistakes": lambda: self._mistakes_gallery(result),
        }

    def drawings_on_failure(self) -> Drawings:
        return {
            "surface": lambda: points_plot(self.points.cloud, self.points.selected),
            "gram": self._gram_plot,
            "spectrum": self._spectrum_plot,
        }

    def caption(self, result: ClassifierFit) -> Caption:
        cloud, judged = self.points.cloud, self._held_out(result)
        held_out = judged.answers.accuracy(judged.cloud) if judged else None
        readouts = [words.support_readout(result)]
        if isinstance(result, BinaryFit):
            readouts.append(words.margin_readout(result.margin))
        unseen = "held-out ¼, refitted" if self.points.is_own else "held-out accuracy"
        refitted = Readout(unseen, percent, held_out_accuracy=held_out)
        readouts += [
            words.accuracy_readout(cloud, result),
            *(words.tested_readouts(cloud, result) or [refitted]),
            Readout("dual objective", 5, dual=result.objective),
            Readout("solver", _ENDINGS.__getitem__, converged=result.converged),
        ]
        message = self._selection(result) or words.what_is_happening(cloud, result, held_out)
        formula = joined([self.kernel_formula, equation(sym.C, self.penalty.value)])
        return words.fit_caption(result, formula, message, readouts)

    def sklearn_code(self) -> str | None:
        return svc_code(self.points, self.menu.kernel, self.penalty.value)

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
        is_sampled = count > MATRIX_ROWS and "gram" in self.usual_plots
        return [*super().notes(), *[sampled] * is_sampled]

    def _held_out(self, fit: ClassifierFit) -> Judged | None:
        """The test set or a fresh sample, else a quarter that is left out of a second fit."""
        if is_interim(fit):
            return None
        unseen, group = self.points.unseen, TEST_POINT
        rows = np.arange(len(unseen or ()))
        if unseen is None:
            if not (fit.converged and (split := self.points.split())):
                return None
            fit = self.points.fitted(fit.kernel, fit.C, "held-out fit", split.training, HOLDING_OUT)
            if not fit.converged:
                return None
            unseen, group, rows = split.unseen, "point", np.flatnonzero(split.left_out)
        answers = unseen_answers(fit, unseen)
        return Judged(unseen, answers, group, rows) if answers else None

    def _support_gallery(self, fit: ClassifierFit) -> Plot | None:
        pictures = self.points.pictures()
        return support_gallery(self.points.cloud, fit, pictures) if pictures else None

    def _mistakes_gallery(self, fit: ClassifierFit) -> Plot | None:
        cloud, pictures = self.points.cloud, self.points.pictures()
        if not pictures:
            return None
        own = Judged(cloud, own_answers(fit, cloud), "point", np.arange(len(cloud)))
        return mistakes_gallery(own, self._held_out(fit), pictures)
