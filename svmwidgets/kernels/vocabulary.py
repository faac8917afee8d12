"""The names that a formula knows, and which other names look like a slip for one of them."""

import math
import string
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

import numpy as np

from ..arrays import Floats
from .pairs import Pairs

EULER = "e"  # a parameter like any other once it is given a value


def _norms(pairs: Pairs) -> tuple[Floats, Floats]:
    return pairs.sides(np.linalg.norm(pairs.X, axis=1), np.linalg.norm(pairs.Z, axis=1))


QUANTITIES: dict[str, Callable[[Pairs], Any]] = {
    "dot": Pairs.dot,
    "dist": lambda pairs: np.sqrt(pairs.squared_distance()),
    "sqdist": Pairs.squared_distance,
    "l1": lambda pairs: sum(map(np.abs, pairs.differences())),
    "xnorm": lambda pairs: _norms(pairs)[0],
    "ynorm": lambda pairs: _norms(pairs)[1],
    "pi": lambda _: np.float64(math.pi),
}
_ONE_ARGUMENT = "exp expm1 log log1p log2 log10 sqrt abs sign sin cos tan sinh cosh tanh"
FUNCTIONS: dict[str, tuple[Callable[..., Any], int]] = {
    **{name: (getattr(np, name), 1) for name in _ONE_ARGUMENT.split()},
    **{
        prefix + name: (getattr(np, "arc" + name), 1)
        for name in ("sin", "cos", "tan")
        for prefix in ("a", "arc")
    },
    "ln": (np.log, 1),
    "sinc": (lambda value: np.sinc(value / math.pi), 1),  # sin(v) / v
    "min": (np.minimum, 2),
    "max": (np.maximum, 2),
    "pow": (np.power, 2),
}
_KNOWN = (*QUANTITIES, *FUNCTIONS)
# The usual names of constants that happen to be spelt nearly like one of those.
_USUAL = "phi psi sig cost expo len lin dof disp dims distortion"


def near_miss(name: str) -> str | None:
    """The known name that `name` was probably meant to be."""
    word = name.lower().replace("_", "")
    if word in _KNOWN:
        return word
    stem = word.rstrip(string.digits)
    if len(stem) < 3 or stem in _USUAL.split():  # symbols such as p, l2 and k0 resemble anything
        return None
    # Names such as rmax and min_d are built on a function's on purpose.
    functions = (known for known in FUNCTIONS if known[0] == word[0] and "_" not in name)
    alike = [known for known in (*QUANTITIES, *functions) if abs(len(known) - len(word)) <= 1]
    found = (
        [known for known in _KNOWN if sorted(known) == sorted(word)]
        or get_close_matches(word, alike, 1, 0.75)
        or get_close_matches(word, ["dot"] * (len(word) == 3 and word[0] == "d"), 1, 0.6)
        or [known for known in ("sqdist", "dist", "dot") if word.startswith(known)]
    )
    return found[0] if found else None
