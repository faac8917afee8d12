"""A model as a user gives it."""

import copy
import inspect
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Literal

from ...kernels import Kernel
from ...machines import ClassifierFit
from ...notation import significant
from ...parameters import Parameter
from ..base.model import ClassifierModel

NEIGHBOURS: Literal["neighbours"] = "neighbours"
NEIGHBOURS_K = Parameter("k", "how many of the nearest points vote", 1, 31, "integer", minimum=1)


@dataclass(frozen=True, eq=False)
class Outside:
    """A model that no setting describes. `thing` is the panel's own copy.

    `name` is its key among several, or empty.
    """

    thing: Any
    is_fitted: bool
    name: str = ""

    @property
    def is_ours(self) -> bool:
        return isinstance(self.thing, ClassifierFit | ClassifierModel)

    @property
    def kind(self) -> str:
        return type(self.thing).__name__

    def parameters(self) -> dict[str, Any]:
        """All of scikit-learn's, whatever their type. A fitted model has none to change."""
        has_any = hasattr(self.thing, "get_params") and hasattr(self.thing, "set_params")
        return dict(self.thing.get_params()) if has_any and not self.is_fitted else {}

    @cached_property
    def numbers(self) -> dict[str, tuple[Parameter, float]]:
        """The parameters that can have a slider. Every move of any slider asks for them."""
        parameters = self.parameters()
        return {name: found for name in parameters if (found := self._slider(name, parameters))}

    def _slider(self, name: str, parameters: dict[str, Any]) -> tuple[Parameter, float] | None:
        """None unless the parameter is a number. Its range is a guess from where it starts."""
        value, (path, _, own) = parameters[name], name.rpartition("__")
        if isinstance(value, bool) or not isinstance(value, Real) or abs(value) == float("inf"):
            return None
        meaning = f"{name} of {self.name}"
        declared = inspect.signature(type(parameters.get(path, self.thing))).parameters.get(own)
        # SVC(C=1) is no count, as its default shows.
        if isinstance(value, Integral) and not (
            declared and type(declared.default) in (float, str)
        ):
            count = int(value)
            return Parameter(own, meaning, min(count, 1), max(4 * count, 10), "integer"), count
        start = float(value)
        if start > 0:
            low, high = significant(start / 100, 1), significant(start * 100, 1)
            return Parameter(own, meaning, low, high, "log"), start
        return Parameter(own, meaning, 2 * start, 1 - 2 * start), start


Model = Kernel | Literal["neighbours"] | Outside


def outside(given: Any, name: str = "") -> Outside:
    """The copy is taken now, so that nothing done to either one later reaches the other."""
    title = f"The model {name!r}" if name else "model"
    if isinstance(given, Outside):
        return given
    if isinstance(given, ClassifierFit | ClassifierModel):
        return Outside(given, True, name)
    if isinstance(given, type):
        raise TypeError(f"{title} is a class. Give one made from it, as in {given.__name__}().")
    if not (hasattr(given, "predict") or hasattr(given, "fit")):
        raise TypeError(
            f"{title} must be a kernel, a result of sw.fit_svc, a panel's model, or a classifier "
            f"with fit and predict as in scikit-learn; not a {type(given).__name__}."
        )
    try:
        return Outside(copy.deepcopy(given), _is_fitted(given), name)
    except (TypeError, copy.Error) as error:
        raise TypeError(f"{title} cannot be copied, to leave yours untouched: {error}.") from None


def _is_fitted(model: Any) -> bool:
    """By scikit-learn's convention: fitting leaves attributes whose names end in an underscore."""
    if not hasattr(model, "fit"):
        return True
    if hasattr(model, "__sklearn_is_fitted__"):
        return bool(model.__sklearn_is_fitted__())
    names = getattr(model, "__dict__", ())
    return any(name.endswith("_") and not name.startswith("__") for name in names)
