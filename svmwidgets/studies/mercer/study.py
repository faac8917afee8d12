"""MercerPanel's settings, and its three views of one sample."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from ...arrays import Indices
from ...datasets.dataset import stratified_sample
from ...kernels import Kernel, Sigmoid
from ...machines import BinaryFit
from ...mercer import MercerReport, check_mercer
from ...notation import counted, number, percent
from ...parameters import PENALTY, Parameter, declarations, declare
from ...scene import Caption, Plot, Table
from ..base import Drawings, Event, KernelStudy, PointsStudy
from ..base.controls import Control, Menu, Slider
from ..base.model import ClassifierModel, as_result
from ..drawing.matrix import MATRIX_ROWS, sample_note
from ..drawing.surface import decision_plot, misclassified, points_plot
from ..equivalents import svc_code
from . import evidence
from .climbs import Climb, climb, climbs_plot, summits
from .features import ASPECT, Features, eigenfunction_plot, reconstruction_plot
from .sigmoid_map import MAP_ROWS, SigmoidGrid

_VIEWS = {"witness": "Witness", "features": "Features", "classifier": "Classifier"}
_VIEW_OF = {"rank": "features", "C": "classifier"}
_RANK = Parameter("m", "how many eigenvalues rebuild K", 1, MATRIX_ROWS, "integer", minimum=1)


@dataclass(frozen=True, eq=False, repr=False)
class MercerResult(MercerReport):
    """`check_mercer`'s report on the data's `rows`, with the `fit` of the classifier view."""

    rows: Indices
    fit: BinaryFit | None = None


@dataclass(frozen=True, kw_only=True)
class MercerStudy(PointsStudy[MercerResult], KernelStudy[MercerResult]):
    title: ClassVar[str] = "Mercer's condition"
    plot_names: ClassVar[tuple[str, ...]] = (
        "surface",
        "spectrum",
        "dual",
        "reconstruction",
        "verdict",
    )
    vary: ClassVar[tuple[str, ...]] = ("kernel sliders",)
    can_fit_all_features: ClassVar[bool] = True

    kernel: Kernel = declare(Sigmoid(1.0, -1.0), declarations(KernelStudy)["kernel"])
    size: int = declare(30, replace(declarations(PointsStudy)["size"], low=2, high=60))
    view: str = declare("witness", Menu("View", _VIEWS, group="view", buttons=True))
    rank: int = declare(3, _RANK)
    C: float = declare(10.0, PENALTY)

    def compute(self) -> MercerResult:
        result = self._tested()
        if self.view != "classifier":
            return result
        self.require_two_classes()
        fit = self.fitted(self.kernel, self.C)
        assert isinstance(fit, BinaryFit)
        return self.memo.get(
            "with fit", (result, fit), lambda: replace(result, fit=as_result(fit, self.space))
        )

    def model(self, result: MercerResult) -> ClassifierModel | None:
        return ClassifierModel.of(result.fit, self.data, self.space) if result.fit else None

    def drawings(self, result: MercerResult) -> Drawings:
        cloud, rows, fit = self.cloud, result.rows, result.fit
        note = sample_note(len(rows), cloud)
        if self.view == "features":
            parts = cloud, rows, self._features(), self._rank
            return {
                "surface": lambda: eigenfunction_plot(*parts),
                "spectrum": self._spectrum,
                "reconstruction": lambda: reconstruction_plot(*parts),
            }
        if fit is None:
            return {
                "surface": lambda: evidence.witness_plot(cloud, rows, result, self.selected),
                "spectrum": self._spectrum,
                "verdict": self._verdict,
            }
        return {
            "surface": lambda: decision_plot(cloud, fit, selected=self.selected, aspect=ASPECT),
            "dual": lambda: climbs_plot(self._climbs(), result.conditionally_psd, note),
            "verdict": self._verdict,
        }

    def sketches(self) -> Drawings:
        def points() -> Plot:
            return replace(points_plot(self.cloud, self.selected, ASPECT), title="Points")

        if self.view == "features":
            return {"surface": points}
        return {"surface": points, "verdict": self._verdict}

    def caption(self, result: MercerResult) -> Caption:
        formula = self.kernel_formula
        readouts = [
            ("theorem, all samples", evidence.THEOREM_SAYS[self.kernel.theorem.holds]),
            ("this sample", evidence.sample_says(result)),
        ]
        if result.fit:
            message, more = self._about_fit(result, result.fit)
            formula += f",   C = {number(self.C)}"
        elif self.view == "features":
            message, more = self._about_features(result)
        else:
            message = evidence.conclusion(result)
            more = [
                ("lowest eigenvalue", evidence.eigenvalue_text(result.eigenvalues[-1], result)),
                (
                    "lowest, centred",
                    evidence.eigenvalue_text(result.centred_eigenvalues[-1], result),
                ),
                ("rounding band", "±" + number(result.band, 2)),
            ]
        is_sound = result.psd or (result.fit and result.conditionally_psd)
        is_sound = is_sound and not (result.fit and result.fit.cautions)
        return Caption(formula, message, readouts + more, "plain" if is_sound else "warning")

    def notes(self) -> list[str]:
        if len(self.cloud) <= MATRIX_ROWS:
            return super().notes()
        sample = f"a seeded sample of {MATRIX_ROWS} of the {len(self.cloud):,} points"
        return [
            *super().notes(),
            f"The verdict is about {sample}; the others could overturn a pass.",
        ]

    def sklearn_code(self) -> str | None:
        return svc_code(self.space, self.kernel, self.C) if self.view == "classifier" else None

    def controls(self) -> list[Control]:
        controls = []
        for control in super().controls():
            if isinstance(control, Slider) and control.name == "rank":
                control = replace(control, value=self._rank, high=max(len(self._rows()), 2))
            if control.name not in _VIEW_OF:
                controls.append(control)
            elif _VIEW_OF[control.name] == self.view:
                controls.append(replace(control, group="view"))
        return controls

    def brought_by(self, name: str) -> set[str]:
        return set(_VIEW_OF) if name == "view" else super().brought_by(name)

    def after(self, event: Event) -> Self:
        if event.plot == "verdict":
            if event.type not in ("press", "drag") or not isinstance(self.kernel, Sigmoid):
                return self
            grid = SigmoidGrid.for_length(self.length)
            return self.with_settings(kernel=grid.kernel_at(event.x, event.y))
        if event.group == "eigenvalue" and event.id in range(len(self._rows())):
            return self.with_settings(rank=(event.id or 0) + 1)
        return super().after(event)

    @property
    def _rank(self) -> int:
        return min(self.rank, max(len(self._rows()), 1))

    def _rows(self) -> Indices:
        cloud = self.cloud
        return self.memo.get("rows", cloud, lambda: stratified_sample(cloud.codes, MATRIX_ROWS))

    def _tested(self) -> MercerResult:
        def test() -> MercerResult:
            report = check_mercer(self.kernel, self.cloud.X[self._rows()])
            return MercerResult(report.kernel, report.gram, report.eigenvalues, self._rows())

        return self.memo.get("report", (self.cloud, self.kernel), test)

    def _features(self) -> Features:
        report = self._tested()
        return self.memo.get("features", report, lambda: Features.of(report))

    def _climbs(self) -> list[Climb]:
        cloud, rows, memo = self.cloud, self._rows(), self.memo
        return memo.get(
            "climbs",
            memo.last("fit"),  # a fit that ran out of time is tried again, and so are these
            lambda: climb(self.kernel, cloud.X[rows], cloud.targets[rows], self.C, memo.limits()),
        )

    def _spectrum(self) -> Plot:
        rank = self._rank if self.view == "features" else None
        return evidence.spectra_plot(self._tested(), len(self.cloud) > MATRIX_ROWS, rank)

    def _verdict(self) -> Plot | Table:
        cloud, report = self.cloud, self._tested()
        if not isinstance(self.kernel, Sigmoid):
            return evidence.verdict_table(report)
        # Part of the spectrum's own sample, so that a cell refuted here is refuted there.
        rows = report.rows[stratified_sample(cloud.codes[report.rows], MAP_ROWS)]
        grid = SigmoidGrid.for_length(self.length)
        verdicts = self.memo.get("map", cloud, lambda: grid.verdicts(cloud.X[rows]))
        return grid.plot(verdicts, self.kernel, sample_note(len(rows), cloud))

    def _about_features(self, report: MercerReport) -> tuple[str, list[tuple[str, str]]]:
        features, rank = self._features(), self._rank
        error, count = features.error(rank), features.count
        # The count is a numerical rank: the band may hide further positive eigenvalues.
        hidden = " above rounding" if report.rank < len(report.gram) else ""
        if rank < count:
            share = percent(error) if error >= 1e-3 else "less than 0.1%"
            used = f"{rank} of its {count} features{hidden}"
            message = f"K is rebuilt from {used}, with an error of {share}."
            if not report.psd:
                message += " No number of them will close the gap: some eigenvalues are negative."
        elif not count:
            rest = "K is zero" if report.psd else "a negative one would need an imaginary feature"
            message = f"No eigenvalue is positive{hidden}, so there is no real feature: {rest}."
        elif report.psd:
            message = (
                f"On these points K is a dot product of {counted(count, 'feature')}, to rounding."
            )
        else:
            message = (
                "Every real feature is in use, and K is still not rebuilt: a negative eigenvalue "
                "would need an imaginary one."
            )
        return message, [
            ("positive eigenvalues", f"{count}{hidden}"),
            (f"eigenvalue {rank}", evidence.eigenvalue_text(report.eigenvalues[rank - 1], report)),
            ("error ‖K − Kₘ‖ / ‖K‖", number(error, 3)),
        ]

    def _about_fit(self, report: MercerReport, fit: BinaryFit) -> tuple[str, list[tuple[str, str]]]:
        concave = report.conditionally_psd and fit.dual.concave
        heights = summits(self._climbs())
        if not fit.converged:
            message = str(fit.cautions[-1])
        elif concave and report.psd:
            message = "K is PSD here, so the dual is concave: every start leads to the same height."
        elif concave:
            message = (
                "K is only conditionally PSD, but that is enough for a concave dual: every start "
                "leads to the same height."
            )
        elif len(heights) > 1:
            message = (
                f"The dual is not concave: the solver stops at {number(heights[0])} or at "
                f"{number(heights[-1])}, depending on its start. No margin exists."
            )
        else:
            message = (
                "The dual is not concave, so no margin exists. These starts found no second "
                "summit, which does not rule one out."
            )
        return message, [
            ("‖w‖²", number(fit.w_norm_squared, 3)),
            ("margin 1/‖w‖", number(fit.margin if concave else np.nan, 3)),
            ("dual objective", number(fit.objective, 4)),
            ("training accuracy", percent(1 - misclassified(self.cloud, fit).mean())),
        ]
