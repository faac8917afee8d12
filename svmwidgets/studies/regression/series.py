"""A study of y against one x: the signals, editing by pointer, and a kernel in x's units."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from ...datasets import Dataset
from ...datasets.dataset import stratified_sample
from ...datasets.generators import SEED
from ...datasets.signals import NOISE, OUTLIERS, SIGNALS, Signal
from ...kernels import (
    BUILT_IN,
    Dirichlet,
    Formula,
    Geometric,
    Kernel,
    Linear,
    Polynomial,
    Sigmoid,
    Sinc,
)
from ...notation import counted, number, significant
from ...parameters import Parameter, declare
from ..base import Event, KernelStudy
from ..base.controls import Button, Control, State, Toggle
from ..base.editing import EditingStudy
from ..base.edits import Numbered
from ..base.study import Result
from .scales import OnScaledX, Scales

MAX_SAMPLES = 2000  # kernel ridge solves a system of this size in every frame
_SIZE = Parameter("P", "number of samples", 10, 300, "integer", 2, MAX_SAMPLES)
_SCALE_X = Toggle("scale x", "Centre and scale x before the kernel sees it")
# These have no width to carry x's units, and are useless on milliseconds or on time stamps.
_NEED_SCALING = (Linear, Polynomial, Geometric, Sigmoid, Dirichlet)
_WAVE_REACH = 2.5  # short of π, so that a periodic fit need not join the two ends
_BAND_TIMES_SIGMA = 3  # a Gaussian passes little above the frequency 3/σ


@dataclass(frozen=True, kw_only=True)
class SeriesStudy(EditingStudy[Result], KernelStudy[Result]):
    editable_plots: ClassVar[tuple[str, ...]] = ("fits",)
    built_in: ClassVar[Mapping[str, str]] = {
        "low_tones": "Low tones",
        "high_tones": "High tones",
        "ripple": "sin(x) / x",
        "ramp": "Straight line",
    }
    # With one feature the sigmoid's dual is not concave, and its SVR curve leaves the plot.
    kernel_names: ClassVar[tuple[str, ...]] = tuple(
        name for name in KernelStudy.kernel_names if name != "sigmoid"
    )
    plotted_features: ClassVar[int] = 1
    numeric_target: ClassVar[bool] = True
    generator_fields: ClassVar[tuple[str, ...]] = ("size", "noise", "outliers", "seed")

    dataset: str = declare("low_tones", State(lambda _, name: name))
    size: int = declare(100, _SIZE)
    noise: float = declare(0.178, NOISE)
    outliers: float = declare(0.1, OUTLIERS)
    seed: int = declare(0, State(SEED.check))
    scale_x: bool = declare(False, _SCALE_X)

    @property
    def signal(self) -> Signal | None:
        return SIGNALS.get(self.dataset)

    def generated(self) -> Dataset:
        return SIGNALS[self.dataset].sample(self.size, self.noise, self.outliers, self.seed)

    @property
    def unedited(self) -> Numbered:
        whole = super().unedited
        return self.memo.get("thinned", self.source, lambda: _thinned(whole))

    @property
    def scales(self) -> Scales:
        def measure() -> Scales:
            base = self.base
            return Scales.of_data(base) if self.is_own else Scales.of_signal(self.dataset, base)

        return self.memo.get("scales", self.source, measure)

    @property
    def unit(self) -> float:
        """The stretch of x that the kernel sees as 1."""
        return self.scales.half_span / self._reach if self.scale_x else 1.0

    @property
    def length(self) -> float:
        if self.scale_x and isinstance(self.kernel, _NEED_SCALING):
            return 1.0
        return significant(2 * self.scales.sigma / self.unit, 3)

    @property
    def machine_kernel(self) -> Kernel:
        """The kernel, as a function of x in the data's own units."""
        if not self.scale_x:
            return self.kernel
        return OnScaledX(self.kernel, self.scales.centre, self.unit)

    @property
    def kernel_formula(self) -> str:
        scaled = f" on x scaled to ±{number(self._reach)}" if self.scale_x else ""
        return super().kernel_formula + scaled

    @property
    def _reach(self) -> float:
        return _WAVE_REACH if isinstance(self.kernel, Dirichlet) else 1.0

    def notes(self) -> list[str]:
        if self.is_own:
            return super().notes()
        source = {
            "low_tones": "The music is synthesised from tones of 55, 82.4 and 110 Hz",
            "high_tones": "The music is synthesised from tones of 110 and 165 Hz",
        }.get(self.dataset, "The data is synthetic")
        decibels = number(round(-20 * math.log10(self.noise or 1), 1))
        noise = f"white noise at a signal-to-noise ratio of {decibels} dB"
        outliers = counted(round(self.outliers * self.size), "outlier")
        return [f"{source}, with {outliers} and {noise if self.noise else 'no noise'}."]

    def controls(self) -> list[Control]:
        controls = [
            replace(control, group="data") if control.name in self.generator_fields else control
            for control in super().controls()
        ]
        controls.sort(key=lambda control: control.name == "scale_x")
        if not self.is_own:
            controls.append(Button("resample", "New noise", "Draw another sample", "edit"))
        return controls

    def control_names(self) -> set[str]:
        return super().control_names() | {"resample"}

    def with_settings(self, **changes: Any) -> Self:
        """The data settles first and the kernel next, since each sets the units of what follows."""
        if "kernel" not in changes:
            return super().with_settings(**changes)
        picks = [name for name in ("data", "selected", *self.undo_fields) if name in changes]
        study = super().with_settings(**{name: changes.pop(name) for name in picks})
        if isinstance(changes["kernel"], str):
            kept = {n: changes.pop(n) for n in ("own_kernel", "last_formula") if n in changes}
            study = super(SeriesStudy, study).with_settings(**kept)
            study = study._with_menu_kernel(changes.pop("kernel"))
        return super(SeriesStudy, study).with_settings(**changes)

    def with_setting(self, name: str, value: Any) -> Self:
        study = super().with_setting(name, value)
        if name == "kernel" and type(study.kernel) is not type(self.kernel):
            return replace(study, scale_x=isinstance(study.kernel, _NEED_SCALING))
        if name == "formula" and not isinstance(self.kernel, Formula):
            return replace(study, scale_x=True)
        return study

    def _with_menu_kernel(self, name: str) -> Self:
        """The kernel of that name, at values that resolve about as much detail as the data has."""
        name, sigma = name.lower(), self.scales.sigma
        if name == self._menu_name(self.kernel):
            return self
        kernel, relative = self._from_menu(name), sigma / self.scales.half_span
        has_width = name in ("gaussian", "laplacian")
        if has_width:
            # The Laplacian's cusp reaches single points unless it is much wider.
            kernel = kernel.with_values(sigma=significant(sigma * 10 ** (name == "laplacian"), 3))
        elif name == "sinc":
            kernel = Sinc(significant(_BAND_TIMES_SIGMA / relative, 2))
        elif name == "dirichlet":
            kernel = Dirichlet(math.ceil(_BAND_TIMES_SIGMA / relative / _WAVE_REACH))
        elif name == "formula" and self.last_formula is None:
            kernel = kernel.with_values(s=significant(relative, 2))
        elif name in BUILT_IN:
            kernel = BUILT_IN[name]()
        scaled = isinstance(kernel, _NEED_SCALING) if name == "own" else not has_width
        study = replace(self._with_kernel(kernel), scale_x=scaled)
        return study._with_kernel(study._as_it_was_left(kernel))

    def after(self, event: Event) -> Self:
        if event.type == "resample":
            return self if self.is_own else self.with_settings(seed=self.seed + 1)
        return super().after(event)

    @property
    def tool_labels(self) -> dict[str, str]:
        return {"move": "Move", "add": "Add", "delete": "Delete"}

    @property
    def coordinates(self) -> tuple[object, ...]:
        return self.plotted_names, self.base.target_name

    def numbers_at(self, x: float, y: float, is_new: bool) -> dict[str, float]:
        return {self.base.feature_names[0]: x, self.base.target_name: y}


def _thinned(points: Numbered) -> Numbered:
    if (count := len(points.data)) <= MAX_SAMPLES:
        return points
    # At random: taking every k-th point would turn a tone of that period into a flat line.
    return points.take(
        stratified_sample(np.zeros(count, np.intp), MAX_SAMPLES),
        f"To stay quick, the fits use a seeded sample of {MAX_SAMPLES:,} of {count:,} points. "
        "For finer detail, give the panel a shorter stretch.",
    )
