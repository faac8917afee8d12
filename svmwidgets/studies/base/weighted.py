"""Class weights: a menu, and a slider for each class."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ...arrays import Floats
from ...machines.weights import WEIGHT, ClassWeight, class_factors
from ...notation import listed, number, significant, sym
from ...parameters import declare
from ...scene.palette import CLASS_GLYPHS
from .cloud import Cloud
from .controls import Control, adjusted, slider
from .declarations import Menu, State
from .editing import DataSettings
from .matching import by_number
from .settings import Keyword, Named, slider_keyword

_MENU = Menu(
    "Weights",
    {"equal": "Equal", "balanced": "Balanced", "by class": "By class"},
    "Make slack dearer in one class than in another",
    meaning='a factor on C for each class: "balanced", or a dict from labels to factors',
    zone="folded",
)
WEIGHTING = ("class_weight", "class_factors")
_SLIDERS = tuple(f"weight_{code}" for code in range(len(CLASS_GLYPHS)))


def _check_factors(name: str, given: Any) -> tuple[tuple[str, float], ...]:
    return tuple((str(label), WEIGHT.check(name, factor)) for label, factor in given)


@dataclass(frozen=True, kw_only=True)
class Weighted(DataSettings):
    """`weights_zone` is where the menu goes. It is None in a panel that takes no weights."""

    class_weight: str = declare("equal", _MENU)
    # For "by class". A class goes by its `repr`, which can be saved whatever its type.
    class_factors: tuple[tuple[str, float], ...] = declare((), State(_check_factors))

    weights_zone: str | None = None

    @property
    @abstractmethod
    def cloud(self) -> Cloud:
        """The points, with their classes."""

    @property
    def weighting(self) -> ClassWeight:
        """As scikit-learn's `class_weight`."""
        if self.class_weight != "by class":
            return "balanced" if self.class_weight == "balanced" else None
        factors = dict(self.class_factors)
        return {label: factors.get(repr(label), 1.0) for label in self.cloud.space.classes.tolist()}

    def factors(self, cloud: Cloud) -> Floats:
        """For each class, when these are the points that are trained on."""
        return class_factors(self.weighting, cloud.space.classes, cloud.codes)

    def weights(self, cloud: Cloud) -> Floats | None:
        """For each point, unless all are equal."""
        return self.factors(cloud)[cloud.codes] if self.weighting else None

    def notes(self) -> list[str]:
        if not self.weighting:
            return super().notes()
        space, factors = self.cloud.space, self.factors(self.cloud)
        each = [f"{number(factors[c], 3)} for {space.class_names[c]}" for c in space.listed_codes]
        return [*super().notes(), f"Class weights multiply {sym.C} by {listed(each, 10)}."]

    def keywords(self) -> list[Keyword]:
        keywords = {keyword.name: keyword for keyword in super().keywords()}
        if self.weights_zone:
            own = keywords["class_weight"]
            keywords["class_weight"] = own._replace(default=None, annotation=Any)
        else:
            del keywords["class_weight"]
        sliders = (slider_keyword(name, WEIGHT, value, float) for name, value in self._sliders())
        return [*keywords.values(), *sliders]

    def controls(self) -> list[Control]:
        zone = "main" if self.weighting else self.weights_zone
        controls = adjusted(super().controls(), class_weight=self.weights_zone and {"zone": zone})
        for code, (name, value) in enumerate(sliders := self._sliders()):
            about: dict[str, Any] = {
                "label": f"weight {CLASS_GLYPHS[code]}",
                "hint": f"The factor on {sym.C} for {self.cloud.space.class_names[code]}",
                "group": "view",  # after the model's own sliders
                "zone": "main" if len(sliders) <= 3 else "folded",
            }
            controls.append(
                replace(slider(name, WEIGHT, value), comes_with=("class_weight",), **about)
            )
        return controls

    def _sliders(self) -> list[tuple[str, float]]:
        if self.class_weight != "by class":
            return []
        return list(zip(_SLIDERS, self.factors(self.cloud).tolist(), strict=False))

    def _names(self) -> list[str]:
        return [*super()._names(), *(_SLIDERS if self.weights_zone else ())]

    def _with(self, name: str, value: Any) -> Self:
        if name in _SLIDERS:
            return replace(self, class_weight="by class")  # its class is known once all is settled
        if name != "class_weight":
            return super()._with(name, value)
        if not (self.weights_zone or value is None or str(value) == "equal"):
            raise TypeError(f"This panel has one {sym.C} for all points, so no class_weight.")
        if isinstance(value, str):
            return super()._with(name, value)
        return replace(self, class_weight="equal" if value is None else "by class")

    def _settled(self, before: Self, named: Named) -> Self:
        group, given = super()._settled(before, named), named.get("class_weight")
        if group.class_weight != "by class":
            return group
        cloud = group.cloud
        labels = [*map(repr, cloud.space.classes.tolist())]
        if isinstance(given, Mapping):
            names = by_number(cloud.space.classes, cloud.space.class_order)
            given = {names.get(label, label): factor for label, factor in given.items()}
        if not isinstance(given, str | None):
            factors = class_factors(given, cloud.space.classes, cloud.codes)
        elif any(label in labels for label, _ in group.class_factors):
            factors = group.factors(cloud)
        elif given or named.keys() & _SLIDERS:  # the sliders start from the weights in force
            start: ClassWeight = "balanced" if before.class_weight == "balanced" else None
            exact = class_factors(start, cloud.space.classes, cloud.codes)
            factors = np.array([significant(factor, 3) for factor in exact])
        else:  # other data, with other classes
            return replace(group, class_weight="equal", class_factors=())
        for code, name in enumerate(_SLIDERS):
            if name in named and code >= len(labels):
                raise TypeError(f"There are {len(labels)} classes, so {name} is no setting here.")
            if name in named:
                factors[code] = WEIGHT.check(name, named[name])
        return replace(group, class_factors=tuple(zip(labels, factors.tolist(), strict=True)))


def weights_code(weighting: ClassWeight, as_positions: bool) -> str:
    """scikit-learn's keyword, to follow others."""
    if isinstance(weighting, Mapping) and as_positions:
        weighting = dict(enumerate(weighting.values()))
    return f", class_weight={weighting!r}" if weighting else ""
