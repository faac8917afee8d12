"""Fill one Gram matrix both ways, against the clock."""

from functools import partial

import numpy as np

from ...advice import Advice, Remedy
from ...kernels import Polynomial
from ..base.workspace import Clock
from ..monomials import monomial_count, monomial_features
from .counts import FLOAT_BYTES, Costs, Timing, amount, memory

MOST_BYTES = 400e6
MOST_MULTIPLICATIONS = 2e10
PATIENCE_SECONDS = 30.0
_MULTIPLICATIONS_PER_BLOCK = 2e9
_INDEX_ARRAYS = 8  # that `monomial_features` holds at once, each as long as Φ(x)
SMALLER = Remedy("lower D", "degree"), Remedy("lower N", "inputs"), Remedy("lower P", "size")


def bytes_needed(costs: Costs) -> int:
    """The points, the features and the degree they grow from, and three Gram matrices."""
    lower = monomial_count(costs.inputs, costs.degree - 1)
    per_point = 2 * costs.inputs + costs.terms + lower + 3 * costs.size
    return FLOAT_BYTES * (costs.size * per_point + _INDEX_ARRAYS * costs.terms)


def _memory_needed(costs: Costs) -> str:
    """Split up, since the panel's readout counts only the features."""
    needed, features = bytes_needed(costs), costs.feature_bytes
    parts = f"{memory(features)} for the features and {memory(needed - features)} of working space"
    return f"{memory(needed)} of memory ({parts})"


def obstacle(costs: Costs) -> tuple[str, str] | None:
    """What a timing would need and what is allowed, if the first is more."""
    if bytes_needed(costs) > MOST_BYTES:
        return _memory_needed(costs), memory(MOST_BYTES)
    if costs.with_features > MOST_MULTIPLICATIONS:
        return f"{amount(costs.with_features)} multiplications", amount(MOST_MULTIPLICATIONS)
    return None


def measure(costs: Costs, clock: Clock) -> Timing:
    if refusal := obstacle(costs):
        raise _declined(f"it would need {refusal[0]}, and the limit is {refusal[1]}")
    try:
        return _measured(costs, clock)
    except MemoryError:
        raise _declined(f"this machine could not spare {_memory_needed(costs)}") from None


def _declined(reason: str) -> ValueError:
    return ValueError(Advice(f"Not timed: {reason}.", *SMALLER))


def _measured(costs: Costs, clock: Clock) -> Timing:
    X = np.random.default_rng(0).standard_normal((costs.size, costs.inputs))
    X /= np.sqrt(costs.inputs)  # so that x·x is about 1, and no power overflows
    clock.report(0.0, "Timing the kernel")
    by_kernel, kernel_seconds = clock.timed(partial(Polynomial(costs.degree, 1.0), X))
    clock.report(0.1, f"Building {costs.terms:,} features for each point")
    features, building_seconds = clock.timed(partial(monomial_features, X, costs.degree))
    by_features, product_seconds = np.zeros_like(by_kernel), 0.0
    width = max(1, int(_MULTIPLICATIONS_PER_BLOCK / costs.pairs))
    for first in range(0, costs.terms, width):
        if product_seconds > PATIENCE_SECONDS:
            raise _declined(f"the features were not finished after {PATIENCE_SECONDS:.0f} seconds")
        clock.report(0.4 + 0.6 * first / costs.terms, "Multiplying the features")
        block = features[:, first : first + width]
        part, seconds = clock.timed(partial(np.matmul, block, block.T))
        by_features += part
        product_seconds += seconds
        del part
    by_features -= by_kernel
    gap = float(np.abs(by_features).max() / by_kernel.max())
    return Timing(costs.settings, building_seconds, product_seconds, kernel_seconds, gap)
