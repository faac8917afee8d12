"""The explicit features of the polynomial kernel: monomials with √multinomial weights."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np

from ..arrays import Floats
from ..datasets.dataset import default_feature_names
from ..notation import number, superscript


def monomial_count(inputs: int, degree: int, c: float = 1.0) -> int:
    """C(N + D, D), or only the monomials of degree exactly D when c = 0."""
    return math.comb(inputs + degree - (c == 0), degree)


def monomial_features(X: Floats, degree: int, c: float = 1.0) -> Floats:
    """A row Φ(x) for each row of X, such that Φ(x)·Φ(y) = (x·y + c)^D. c must not be negative."""
    # With √c as one more variable, every feature is a product of exactly D variables.
    variables = np.vstack([np.full(len(X), math.sqrt(c)), X.T]) if c else X.T.copy()
    level, count = variables, len(variables)
    # For each monomial: how many orders its factors have, its first variable, and that one's power.
    orders, first, power = np.ones(count), np.arange(count), np.ones(count)
    for length in range(2, degree + 1):
        # Variable j goes in front of each monomial that has no earlier variable.
        starts = np.searchsorted(first, np.arange(count))
        ends = np.cumsum(len(level) - starts)
        grown = np.empty((ends[-1], len(X)))
        for variable, start, end in zip(variables, starts, ends, strict=True):
            np.multiply(level[start:], variable, out=grown[end - len(level) + start : end])
        parents = np.concatenate([np.arange(start, len(level)) for start in starts])
        leading = np.repeat(np.arange(count), len(level) - starts)
        power = np.where(first[parents] == leading, power[parents] + 1, 1.0)
        level, orders, first = grown, orders[parents] * length / power, leading
    level *= np.sqrt(orders)[:, None]
    return level.T


def power_name(symbol: str, power: int) -> str:
    return {0: "1", 1: symbol}.get(power, symbol + superscript(power))


def monomial_names(inputs: int, degree: int, c: float = 1.0) -> Iterator[str]:
    """Such as √2·x₁x₂, in the order of `monomial_features`."""
    symbols = default_feature_names(inputs)
    for factors in combinations_with_replacement(range(0 if c else 1, inputs + 1), degree):
        powers = Counter(factors)
        orders = math.factorial(degree) // math.prod(map(math.factorial, powers.values()))
        weight = orders * np.float64(c) ** powers.pop(0, 0)
        name = "".join(power_name(symbols[index - 1], power) for index, power in powers.items())
        root = math.sqrt(weight)
        factor = number(root) if root.is_integer() else "√" + number(weight)
        yield name if name and weight == 1 else "·".join(filter(None, (factor, name)))
