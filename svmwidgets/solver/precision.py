"""How far rounding lets the solver be trusted. Every threshold is relative to these scales."""

from typing import Any

import numpy as np

from ..arrays import Floats, Indices, Mask
from .arithmetic import epsilon, largest, scalar
from .problem import Problem


class Precision:
    def __init__(self, problem: Problem, tolerance: float) -> None:
        rows = problem.rows
        self.eps, self.tolerance = epsilon(problem.linear), scalar(tolerance, problem.linear)
        squares = np.abs(rows.diagonal)
        if not problem.convex or not squares.any():
            squares = np.maximum(squares, np.abs(rows.row(int(squares.argmax()))).max())
        top = squares.max() or scalar(1, squares)
        # Lengths with |Kᵢⱼ| ≲ lengthᵢ·lengthⱼ set the scale of every rounding error.
        self._squares = np.where(squares > 0, squares, top * self.eps)
        self._lengths = np.sqrt(self._squares)
        self._longest = largest(self._lengths)
        self.flat = self._squares * self.eps  # curvature that cannot be told from none

    def terms(self, beta: Floats) -> Any:
        """A bound on the root sum of squares of Kβ's terms, in the support's rows."""
        support = (beta != 0).nonzero()[0]  # a mask is searched several times as fast as floats
        if not len(support):
            return 0
        lengths = self._lengths[support]
        terms = np.abs(lengths * beta[support])
        top = largest(terms) or 1
        terms /= top
        return largest(lengths) * top * np.sqrt(terms.dot(terms))

    def rounding(self, beta: Floats) -> Any:
        """The error to expect in the residuals that decide optimality.

        Two are compared, and each has a rounding of p, which is of order 1, and some of Kβ's terms.
        """
        terms = self.terms(beta)
        return self.eps * (2 + 4 * terms) if terms else self.eps

    def drift(self, travel: Any) -> Any:
        """A bound on the error gathered by updating the residual over steps this long in all."""
        return self.eps * travel * self._longest * self._longest

    def ridge(self, free: Indices, beta: Floats) -> Floats:
        """As large as still lets a flat direction be crossed in a step, for a stable inverse.

        Ridge × move is the error left in the residual, so `crossing` keeps that to 1% of the
        tolerance. Under 16 roundings of the diagonal a ridge would be lost in them, and a million
        change only its tenth digit. Ridges within 1,000 of each other keep flat directions alike.
        """
        flat, crossing = self.flat[free], self.tolerance / (100 * largest(np.abs(beta)))
        ridge = np.maximum(np.minimum(1_000_000 * flat, crossing), 16 * flat)
        return np.asarray(np.maximum(ridge, largest(ridge) / 1000))

    def is_tiny(self, distance: Floats, beta: Floats) -> Mask:
        """Whether a distance from a bound is within a Newton step's error: β's last five digits."""
        return np.asarray(distance <= 100_000 * self.eps * largest(np.abs(beta)))

    def is_at(self, bounds: Floats, free: Indices, beta: Floats, aim: Any) -> Mask:
        """Which of the multipliers `free` only rounding keeps off these bounds."""
        distance = np.abs(bounds - beta[free])
        # A snap may move f by 1% of the aim, which leaves the optimum confirmed.
        # When w is nearly 0 the aim is rounding itself, and a stray is a few roundings in size.
        allowed = max(aim / 100, min(16 * self.rounding(beta), self.tolerance / 100))
        harmless = distance * self._lengths[free] * self._longest <= allowed
        tiny = self.is_tiny(distance, beta)
        return np.asarray((harmless & tiny) | (distance <= 16 * self.eps * np.abs(bounds)))
