"""The function that every machine learns: f(x) = Σβᵢ K(xᵢ, x) + w₀."""

import decimal
from dataclasses import dataclass

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import ArrayLike

from ..arrays import EPS, Floats, as_points
from ..kernels import Kernel
from ..solver.arithmetic import to_decimals

_BLOCK_ENTRIES = 131_072
_MAX_INTERPOLATED_DEGREE = 20


@dataclass(frozen=True, eq=False)
class Expansion:
    """If `digits` is set, the weights and the offset are Decimals of that precision."""

    kernel: Kernel
    centres: Floats
    weights: Floats
    offset: float
    digits: int | None = None

    def __call__(self, Z: ArrayLike) -> Floats:
        points = as_points(Z, "Z")
        if points.shape[1] != self.centres.shape[1]:
            raise ValueError(
                f"The machine was fitted on {self.centres.shape[1]} features but Z has "
                f"{points.shape[1]}. Give the same columns; a single point is a list of one row."
            )
        centres = np.asfortranarray(self.centres)
        if self.digits:
            points, centres = to_decimals(points), to_decimals(centres)
        values = np.empty(len(points))
        height = max(16, _BLOCK_ENTRIES // max(1, len(centres)))
        with decimal.localcontext(decimal.Context(self.digits)):
            for first in range(0, len(points), height):
                block = self.kernel.matrix(points[first : first + height], centres)
                values[first : first + height] = block @ self.weights + self.offset
        return values

    def linear_weights(self) -> Floats:
        """Σβᵢxᵢ, about the centre from which the linear kernel measures."""
        centres, origin = self.centres, np.array(getattr(self.kernel, "centre", [0.0]))
        if self.digits:
            centres, origin = to_decimals(centres), to_decimals(origin)
        with decimal.localcontext(decimal.Context(self.digits)):
            return np.asarray(self.weights @ (centres - origin), dtype=float)

    @property
    def grid_cost(self) -> float:
        """The work for each point of a grid, in Gaussian evaluations."""
        quick = self.kernel.is_separable or self._is_low_polynomial
        return 0.0 if quick else len(self.centres) * self.kernel.cost * (100 if self.digits else 1)

    def on_grid(
        self, xs: Floats, ys: Floats, through: Floats | None = None, axes: tuple[int, int] = (0, 1)
    ) -> Floats:
        """f at (xs[j], ys[i]), on the plane `through` a point along two of the features."""
        anchor = np.zeros(self.centres.shape[1]) if through is None else through
        if self.kernel.is_separable:
            return self._separable_grid(xs, ys, anchor, axes)
        if self._is_low_polynomial:
            values = self._polynomial_grid(xs, ys, anchor, axes)
            if self.digits or EPS * np.abs(values).max() < 1e-5:
                return values
        return self._plain_grid(xs, ys, anchor, axes)

    @property
    def _is_low_polynomial(self) -> bool:
        degree = self.kernel.polynomial_degree
        return degree is not None and degree <= _MAX_INTERPOLATED_DEGREE

    def _plain_grid(self, xs: Floats, ys: Floats, anchor: Floats, axes: tuple[int, int]) -> Floats:
        points = np.tile(anchor, (len(xs) * len(ys), 1))
        points[:, axes[0]], points[:, axes[1]] = np.tile(xs, len(ys)), np.repeat(ys, len(xs))
        return self(points).reshape(len(ys), len(xs))

    def _separable_grid(
        self, xs: Floats, ys: Floats, anchor: Floats, axes: tuple[int, int]
    ) -> Floats:
        weights, others = self.weights, np.delete(np.arange(len(anchor)), axes)
        if len(others):
            weights = weights * self.kernel.matrix(anchor[None, others], self.centres[:, others])[0]
        across, up = (
            self.kernel.matrix(line[:, None], self.centres[:, [axis]])
            for line, axis in zip((xs, ys), axes, strict=True)
        )
        for factor in (across, up):  # products that underflow are very slow
            factor[np.abs(factor) < 1e-140 * np.abs(factor).max(initial=0)] = 0
        values: Floats = (up * weights) @ across.T + self.offset
        return values

    def _polynomial_grid(
        self, xs: Floats, ys: Floats, anchor: Floats, axes: tuple[int, int]
    ) -> Floats:
        """A polynomial of degree D is fixed by (D + 1)² values, however many centres it has."""
        degree = max(1, self.kernel.polynomial_degree or 0)
        nodes, spreads = [], []
        for line in (xs, ys):
            middle, half = (line[0] + line[-1]) / 2, (line[-1] - line[0]) / 2 or 1.0
            nodes.append(middle + half * chebyshev.chebpts1(degree + 1))
            at_nodes, at_line = (
                chebyshev.chebvander((places - middle) / half, degree)
                for places in (nodes[-1], line)
            )
            spreads.append(at_line @ np.linalg.inv(at_nodes))
        values: Floats = spreads[1] @ self._plain_grid(nodes[0], nodes[1], anchor, axes)
        return values @ spreads[0].T
