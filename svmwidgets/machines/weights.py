"""A price of slack for each class, as scikit-learn's `class_weight` gives it."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from ..arrays import Floats, Indices, Labels
from ..notation import listed
from ..parameters import Parameter

ClassWeight = Literal["balanced"] | Mapping[Any, float] | None
WEIGHT = Parameter("weight", "factor on C for one class", 0.1, 100, "log")


def class_factors(class_weight: ClassWeight, classes: Labels, codes: Indices) -> Floats:
    """The factor on C for each class. `codes` gives each training row's place in `classes`.

    "balanced" is P / (classes × size), over the classes that have a row. A mapping leaves at 1
    those that it does not name.
    """
    if class_weight is None:
        return np.ones(len(classes))
    if isinstance(class_weight, str) and class_weight == "balanced":
        sizes = np.bincount(codes, minlength=len(classes))
        shares = sizes * np.count_nonzero(sizes)
        return np.where(sizes > 0, len(codes) / np.maximum(shares, 1), 1.0)
    if not isinstance(class_weight, Mapping):
        kind = ValueError if isinstance(class_weight, str) else TypeError
        raise kind(
            'class_weight must be None, "balanced" or a dict from labels to weights, not '
            f"{class_weight!r}."
        )
    labels = classes.tolist()
    for label in (label for label in class_weight if label not in labels):
        raise ValueError(
            f"class_weight names {label!r}, but the classes are {listed([*map(repr, labels)])}."
        )
    given = ((f"class_weight[{label!r}]", class_weight.get(label, 1)) for label in labels)
    return np.array([WEIGHT.check(name, weight) for name, weight in given])
