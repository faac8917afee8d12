"""The labs on multipliers: the dual, f, the bias and the KKT conditions."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Mask
from . import cases
from .lab import Function, Lab
from .opening import panel_of


def _form(weights: Floats, K: Floats) -> float:
    return float(weights @ K @ weights)


def dual_objective(lam: Floats, t: Floats, K: Floats) -> float:
    return float(lam.sum()) - _form(lam * t, K) / 2


DUAL_OBJECTIVE = Lab(
    "dual_objective",
    statement="""The dual objective, which the machine maximises.

    lam holds the P multipliers λ, t the targets ±1, and K is the P × P Gram matrix.
    Return the number Σᵢ λᵢ − ½ Σᵢ Σⱼ λᵢ λⱼ tᵢ tⱼ K[i, j].
    """,
    solution=dual_objective,
    cases=cases.dual_cases,
    slips={
        "the ½ is missing": lambda lam, t, K: lam.sum() - _form(lam * t, K),
        "the targets tᵢtⱼ are missing": lambda lam, t, K: lam.sum() - _form(lam, K) / 2,
        "the sign is reversed: this is what a minimiser is given": (
            lambda lam, t, K: -dual_objective(lam, t, K)
        ),
        "the double sum is added, not subtracted": (
            lambda lam, t, K: lam.sum() + _form(lam * t, K) / 2
        ),
        "Σλᵢ is missing, or is written as Σλᵢtᵢ, which is 0": (
            lambda lam, t, K: -_form(lam * t, K) / 2
        ),
        "only the terms with i = j are added up": (
            lambda lam, t, K: dual_objective(lam, t, np.diag(K.diagonal()))
        ),
        "each pair is counted once, but the sum has both (i, j) and (j, i)": (
            lambda lam, t, K: dual_objective(lam, t, np.triu(K))
        ),
    },
    panel=panel_of("dual_objective"),
)


def decision_function(lam: Floats, t: Floats, K: Floats, w0: float) -> Floats:
    return K @ (lam * t) + w0


DECISION_FUNCTION = Lab(
    "decision_function",
    statement="""f at M new points, from the multipliers of P training points.

    K is M × P: K[m, i] is the kernel between new point m and training point i.
    Return the M values f[m] = Σᵢ λᵢ tᵢ K[m, i] + w₀.
    """,
    solution=decision_function,
    cases=cases.decision_cases,
    slips={
        "w₀ is missing": lambda lam, t, K, w0: K @ (lam * t),
        "w₀ is subtracted, not added": lambda lam, t, K, w0: K @ (lam * t) - w0,
        "w₀ is added inside the sum, once for each point": (
            lambda lam, t, K, w0: K @ (lam * t) + len(t) * w0
        ),
        "the targets tᵢ are missing": lambda lam, t, K, w0: K @ lam + w0,
        "the multipliers λᵢ are missing": lambda lam, t, K, w0: K @ t + w0,
        "K is used as if transposed: the sum runs over its rows, and must run over its columns": (
            lambda lam, t, K, w0: K.T @ (lam * t) + w0
        ),
        "this is the sign of f, the predicted class, and not f itself": (
            lambda lam, t, K, w0: np.sign(decision_function(lam, t, K, w0))
        ),
    },
    panel=panel_of("decision_function"),
)


def _middle(wanted: Floats, is_floor: Mask) -> float:
    return float(wanted[is_floor].max() + wanted[~is_floor].min()) / 2


def _bias_from(
    wanted: Floats,
    lam: Floats,
    t: Floats,
    C: float,
    otherwise: Callable[[Floats, Mask], float] = _middle,
) -> float:
    free = (lam > 0) & (lam < C)
    return float(wanted[free].mean()) if free.any() else otherwise(wanted, (t > 0) == (lam == 0))


def margin_biases(lam: Floats, t: Floats, K: Floats) -> Floats:
    """For each point, the w₀ that puts it on its margin."""
    return t - K @ (lam * t)


def bias(lam: Floats, t: Floats, K: Floats, C: float) -> float:
    return _bias_from(margin_biases(lam, t, K), lam, t, C)


def _with_none_free(otherwise: Callable[[Floats, Mask], float]) -> Function:
    return lambda lam, t, K, C: _bias_from(margin_biases(lam, t, K), lam, t, C, otherwise)


_AN_END = "with no free multiplier, this is the {} end of the interval, not its middle"
BIAS = Lab(
    "bias",
    statement="""The bias w₀ that goes with the optimal multipliers lam.

    Point i lies on its margin if w₀ = bᵢ, where bᵢ = tᵢ − Σⱼ λⱼ tⱼ K[i, j].
    Return bᵢ of a free multiplier (0 < λᵢ < C), or the mean over all of those.
    If none is free, return the middle of the interval that the KKT conditions leave:
    w₀ ≥ bᵢ where (tᵢ = +1 and λᵢ = 0) or (tᵢ = −1 and λᵢ = C), and w₀ ≤ bᵢ elsewhere.
    """,
    solution=bias,
    cases=cases.bias_cases,
    slips={
        "the mean includes multipliers at C, whose points need not lie on the margin": (
            lambda lam, t, K, C: margin_biases(lam, t, K)[lam > 0].mean()
        ),
        "the mean is over all points, but only those with a free multiplier lie on the margin": (
            lambda lam, t, K, C: margin_biases(lam, t, K).mean()
        ),
        "the sign is reversed": lambda lam, t, K, C: -bias(lam, t, K, C),
        "the targets tⱼ are missing from the sum": (
            lambda lam, t, K, C: _bias_from(t - K @ lam, lam, t, C)
        ),
        "bᵢ starts from 1, not from tᵢ": (
            lambda lam, t, K, C: _bias_from(1 - K @ (lam * t), lam, t, C)
        ),
        "the case with no free multiplier is not handled": _with_none_free(lambda *_: np.nan),
        "with no free multiplier, w₀ is taken as 0": _with_none_free(lambda *_: 0.0),
        _AN_END.format("lower"): _with_none_free(lambda b, is_floor: b[is_floor].max()),
        _AN_END.format("upper"): _with_none_free(lambda b, is_floor: b[~is_floor].min()),
        "the ends of the interval are the largest lower limit and the smallest upper one": (
            _with_none_free(lambda b, is_floor: _middle(b, ~is_floor))
        ),
    },
    panel=panel_of("bias"),
)


def _violations(shortfalls: Floats, may_rise: Mask, may_fall: Mask) -> Floats:
    return np.maximum(np.maximum(shortfalls * may_rise, -shortfalls * may_fall), 0)


def kkt_violations(lam: Floats, t: Floats, f: Floats, C: float) -> Floats:
    return _violations(1 - t * f, lam < C, lam > 0)


KKT_VIOLATIONS = Lab(
    "kkt_violations",
    statement="""How far each point is from meeting its KKT condition.

    f holds f(xᵢ) for the P points. λ = 0 needs t·f ≥ 1, 0 < λ < C needs t·f = 1, and
    λ = C needs t·f ≤ 1. Return P numbers: 0 where the condition holds, and otherwise
    the distance of t·f from 1. A multiplier at a bound is exactly 0 or exactly C.
    """,
    solution=kkt_violations,
    cases=cases.kkt_cases,
    slips={
        "f is not multiplied by t": lambda lam, t, f, C: _violations(1 - f, lam < C, lam > 0),
        "the conditions for λ = 0 and λ = C are swapped": (
            lambda lam, t, f, C: _violations(1 - t * f, lam > 0, lam < C)
        ),
        "λ = C is treated as free, but such a point may lie inside the margin": (
            lambda lam, t, f, C: kkt_violations(lam, t, f, np.inf)
        ),
        "every point is held to t·f = 1": lambda lam, t, f, C: np.abs(1 - t * f),
        "this is the slack ξ, which takes no account of λ": (
            lambda lam, t, f, C: np.maximum(1 - t * f, 0)
        ),
        "a free multiplier is checked on one side only, but t·f > 1 violates too": (
            lambda lam, t, f, C: _violations(1 - t * f, lam < C, lam == C)
        ),
        "this says whether each point violates, and not by how much": (
            lambda lam, t, f, C: kkt_violations(lam, t, f, C) > 0
        ),
        "this is only the largest violation, and each point needs its own": (
            lambda lam, t, f, C: kkt_violations(lam, t, f, C).max()
        ),
    },
    rules={"a distance is negative": lambda answer, *_: (answer >= 0).all()},
    panel=panel_of("kkt_violations"),
)
