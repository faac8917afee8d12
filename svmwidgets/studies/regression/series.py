"""Points of y against one x: the built-in signals, or the user's own."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ...datasets import Dataset
from ...datasets.dataset import stratified_sample
from ...datasets.signals import NOISE, OUTLIERS, SIGNALS, Signal
from ...datasets.table import TargetKind
from ...notation import counted, number
from ...parameters import Parameter, declare
from ...scene import Range, Ruler
from ...scene.axes import padded
from ...scene.units import Units
from ..base import DataSettings
from ..base.edits import Numbered
from ..base.framing import Viewport
from ..base.source import DATASET, SAMPLE_SEED
from ..base.tested import FRESH_POINTS, FRESH_SEEDS
from ..base.workspace import cached
from .scales import Scales

MAX_SAMPLES = 2000  # kernel ridge solves a system of this size in every frame
_SIZE = Parameter("P", "number of samples", 10, 300, "integer", 2, MAX_SAMPLES)
_BUILT_IN = {
    "low_tones": "Low tones",
    "high_tones": "High tones",
    "ripple": "sin(x) / x",
    "ramp": "Straight line",
}


@dataclass(frozen=True, kw_only=True)
class Series(DataSettings):
    target_kind: ClassVar[TargetKind] = "numbers"
    axis_names: ClassVar[tuple[str, ...]] = ("x_feature",)
    generator_fields: ClassVar[tuple[str, ...]] = ("size", "noise", "outliers", "seed")

    dataset: str = declare("low_tones", DATASET)
    size: int = declare(100, _SIZE)
    noise: float = declare(0.178, NOISE)
    outliers: float = declare(0.1, OUTLIERS)
    seed: int = declare(0, SAMPLE_SEED)

    built_in: Mapping[str, str] = field(default_factory=_BUILT_IN.copy, hash=False)
    editable_plots: tuple[str, ...] = ("fits", "ridge", "close_up")
    can_test: bool = True

    @property
    def signal(self) -> Signal | None:
        return SIGNALS.get(self.dataset)

    def generated(self) -> Dataset:
        return SIGNALS[self.dataset].sample(self.size, self.noise, self.outliers, self.seed)

    def fresh(self) -> Dataset:
        seed = self.seed + FRESH_SEEDS
        return SIGNALS[self.dataset].sample(FRESH_POINTS, self.noise, self.outliers, seed)

    def _unedited(self) -> Numbered:
        return _thinned(super()._unedited())

    @property
    def scales(self) -> Scales:
        def measure() -> Scales:
            base = self.base
            return Scales.of_data(base) if self.is_own else Scales.of_signal(self.dataset, base)

        return cached("scales", self.recipe, measure)

    def viewport(self, aspect: float) -> Viewport:
        across, up = self.scales.x, self.scales.y
        if test := self.test_data:
            across, up = _holding(across, test.X[:, 0]), _holding(up, padded(test.y))
        x = Ruler(*padded(across, 0.02), Units(self.data.feature_names[0]), 6)
        return self.framing.viewport(x, Ruler(*up, Units(self.data.target_name)), aspect)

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
        return [
            f"{source}, with {outliers} and {noise if self.noise else 'no noise'}.",
            *self.test_notes,
        ]

    @property
    def classes(self) -> None:
        return None

    @property
    def tools(self) -> dict[str, str]:
        return {"move": "Move", "add": "Add", "delete": "Delete"}

    @property
    def coordinates(self) -> tuple[object, ...]:
        return self.plotted_names, self.base.target_name

    def numbers_at(self, x: float, y: float, is_new: bool) -> dict[str, float]:
        return {self.base.feature_names[0]: x, self.base.target_name: y}


def _holding(ends: Range, values: ArrayLike) -> Range:
    return min(ends[0], float(np.min(values))), max(ends[1], float(np.max(values)))


def _thinned(points: Numbered) -> Numbered:
    if (count := len(points.data)) <= MAX_SAMPLES:
        return points
    # At random: taking every k-th point would turn a tone of that period into a flat line.
    return points.take(
        stratified_sample(np.zeros(count, np.intp), MAX_SAMPLES),
        f"To stay quick, the fits use a seeded sample of {MAX_SAMPLES:,} of {count:,} points. "
        "For finer detail, give the panel a shorter stretch.",
    )
