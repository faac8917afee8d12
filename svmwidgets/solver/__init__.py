"""The one quadratic programme behind every machine. It takes arrays and knows no kernel.

    minimise ½βᵀKβ − pᵀβ   subject to   Σβ = 0,   lower ≤ β ≤ upper

The *residual* is p − Kβ. At the optimum a number w₀ exists such that the residual equals w₀
where β is free, is at most w₀ where β could only rise, and at least w₀ where it could only fall.
"""

from .problem import Limits, Problem, Solution, Stop
from .rows import Rows
from .smo import PairStep, Smo
from .solving import Solving, solve, solve_warm

__all__ = [
    "Limits",
    "PairStep",
    "Problem",
    "Rows",
    "Smo",
    "Solution",
    "Solving",
    "Stop",
    "solve",
    "solve_warm",
]
