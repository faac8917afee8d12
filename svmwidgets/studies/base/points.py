"""Studies of labelled points: the built-in sets, and editing by pointer."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np

from ... import datasets
from ...arrays import Labels
from ...datasets import Dataset
from ...datasets.generators import SEED
from ...kernels import Kernel
from ...machines import ClassifierFit, classify
from ...parameters import Parameter, declare
from ...scene.palette import CLASS_GLYPHS
from .cloud import UNEVEN_SPREADS, Cloud, InputSpace, spread_of
from .controls import Control, Slider, State, Toggle
from .editing import EditingStudy
from .picking import MAX_POINTS
from .study import Result

BUILT_IN_SETS = {
    "blobs": "Blobs",
    "overlapping_blobs": "Overlapping blobs",
    "moons": "Moons",
    "circles": "Circles",
    "xor": "XOR, four points",
    "noisy_xor": "XOR, noisy",
    "spirals": "Spirals",
    "checkerboard": "Checkerboard",
    "imbalanced": "Imbalanced",
    "outlier": "One outlier",
    "band": "Band, one feature",
}
_SIZE = Parameter("P", "number of points", 10, 500, "integer", 2, MAX_POINTS)
_NOISE = Parameter("noise", "standard deviation of the scatter", 0, 0.5, minimum=0, maximum=100)
_STANDARDISE = Toggle("standardise", "Give every feature mean 0 and spread 1", "data")


def usual_noise(dataset: str) -> float:
    noise = inspect.signature(getattr(datasets, dataset)).parameters.get("noise")
    return float(noise.default) if noise else 0.0


@cache
def _most_noise(dataset: str) -> float:
    return round(usual_noise(dataset) + 0.15, 2)


@dataclass(frozen=True, kw_only=True)
class PointsStudy(EditingStudy[Result]):
    """Draw from `cloud`."""

    built_in: ClassVar[Mapping[str, str]] = BUILT_IN_SETS
    generator_fields: ClassVar[tuple[str, ...]] = ("size", "noise", "seed")
    editable_plots: ClassVar[tuple[str, ...]] = ("surface",)

    dataset: str = declare("moons", State(lambda _, name: name))
    size: int = declare(200, _SIZE)
    noise: float = declare(0.2, _NOISE)
    seed: int = declare(0, State(SEED.check))
    standardise: bool = declare(False, _STANDARDISE)

    def generated(self) -> Dataset:
        return self._generate(self.size, self.noise, self.seed)

    def fresh_sample(self) -> Cloud | None:
        """Unseen points from the same built-in set, or None if the data has no generator."""
        if self.is_own or self.dataset == "xor":
            return None
        space = self.space
        return self.memo.get(
            "fresh",
            space,
            lambda: Cloud.of(self._generate(500, self.noise, self.seed + 1000), space),
        )

    @property
    def space(self) -> InputSpace:
        return self.memo.get("space", (self.source, self.standardise), self._new_space)

    @property
    def cloud(self) -> Cloud:
        """The same object for as long as the points stay the same, so it can key a memo."""
        data, space = self.data, self.space
        return self.memo.get("cloud", (space, data), lambda: Cloud.of(data, space))

    @property
    def length(self) -> float:
        return self.space.length if self.is_own else 1.0

    @property
    def undo_fields(self) -> tuple[str, ...]:
        return *super().undo_fields, "standardise"

    def fitted(self, kernel: Kernel, C: float, slot: str = "fit") -> ClassifierFit:
        """A classifier of the cloud, warm-started from the last in `slot`, within frame time."""
        cloud, memo = self.cloud, self.memo
        fit = memo.get(
            slot,
            (cloud, kernel, C),
            lambda: classify(cloud.X, cloud.y, kernel, C, memo.limits(), start=memo.last(slot)),
        )
        if not fit.converged:
            memo.expire(slot)
        return fit

    def require_two_classes(self) -> None:
        """For studies of one machine."""
        if (count := len(self.space.classes)) > 2:
            raise ValueError(
                f"This panel shows one machine, which needs two classes, and the data has {count}. "
                "Keep two of them, or use ClassifierPanel."
            )

    def notes(self) -> list[str]:
        notes = super().notes()
        if self.standardise:
            notes.append(
                "Features are standardised: the model's numbers are in standard deviations. "
                "Plots of the points keep the data's own units."
            )
        elif not self.space.is_to_scale:
            notes.append("The axes are not to one scale: the wider feature decides all distances.")
        return notes

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        for control in super().controls():
            if control.name == "standardise" and not (self.is_own or self.standardise):
                continue
            if control.name in self.generator_fields and isinstance(control, Slider):
                high = _most_noise(self.dataset) if control.name == "noise" else control.high
                control = replace(control, group="data", high=high, enabled=self.dataset != "xor")
            controls.append(control)
        return controls

    def with_settings(self, **changes: Any) -> Self:
        if "data" not in changes or "standardise" in changes or isinstance(changes["data"], str):
            return super().with_settings(**changes)
        # Numbers given with the data are meant in the data's own units.
        in_own_units = isinstance(changes.get("kernel"), Kernel) or "sigma" in changes
        study = super().with_settings(**changes, standardise=False)
        if in_own_units or not study._wants_standardising():
            return study
        return study.with_settings(standardise=True)

    def with_setting(self, name: str, value: Any) -> Self:
        study = super().with_setting(name, value)
        if study.dataset != self.dataset and not study.is_own:
            return replace(study, noise=usual_noise(study.dataset), standardise=False)
        return study

    def settled(self, before: Self, named: frozenset[str]) -> Self:
        study = super().settled(before, named)
        _ = study.cloud  # data that cannot be shown is refused now, while nothing has changed
        return study

    @property
    def classes(self) -> Labels:
        return self.space.classes

    @property
    def tool_labels(self) -> dict[str, str]:
        adders = {f"add{code}": f"Add {CLASS_GLYPHS[code]}" for code in self.space.listed_codes}
        return {"move": "Move", **adders, "flip": "Flip", "delete": "Delete"}

    @property
    def coordinates(self) -> tuple[object, ...]:
        space = self.space
        return self.plotted_names, space.shift.tobytes(), space.stretch.tobytes()

    def numbers_at(self, x: float, y: float, is_new: bool) -> dict[str, float]:
        """A new point lies in the slice on show."""
        space, through = self.space, None if self.selected is None else self.cloud.X[self.selected]
        point = space.placed(x, y, through) * space.stretch + space.shift
        return {space.names[at]: point[at] for at in (range(len(point)) if is_new else space.axes)}

    def _on_new_source(self, before: Self, named: frozenset[str]) -> Self:
        """Standardising follows the features in use, unless the user has overruled it."""
        study = self
        if self.is_own and not named & {"standardise", "sigma"}:
            is_chosen = before.is_own and before.standardise != before._wants_standardising()
            if not is_chosen:
                wanted = self._with_first_axes(before, named)._wants_standardising()
                study = replace(self, standardise=wanted)
        return super(PointsStudy, study)._on_new_source(before, named)

    def _generate(self, size: int, noise: float, seed: int) -> Dataset:
        generator: Callable[..., Dataset] = getattr(datasets, self.dataset)
        return generator() if self.dataset == "xor" else generator(size, noise, seed)

    def _new_space(self) -> InputSpace:
        base = self.base
        axes = tuple(base.feature_names.index(name) for name in self.plotted_names)
        if self.is_own:
            margin = np.ptp(base.X, axis=0) * 0.08 if len(base) else 0.0
            space = InputSpace.of(base, axes, self.standardise, None)
            room = np.outer([-1, 1], margin / space.stretch)
            return replace(space, extremes=space.extremes + room)
        # All that the size and noise sliders can reach, so that the axes hold still under them.
        widest = self._generate(int(_SIZE.high), _most_noise(self.dataset), self.seed).X
        reach = np.array([[-0.5, -0.5], [1.5, 1.5]]) if self.dataset == "xor" else widest
        return InputSpace.of(base, axes, self.standardise, reach)

    def _wants_standardising(self) -> bool:
        """Not if the features already share a scale, which the sliders' ranges can follow."""
        spreads = spread_of(self.base.X)
        spreads = spreads[spreads > 0]
        return bool(len(spreads) and spreads.max() > UNEVEN_SPREADS * spreads.min())
