"""The calculation as it would be written on a blackboard: a sentence and a table for each step."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import EPS, Floats, Indices
from ...machines import BinaryFit
from ...machines.noise import above
from ...notation import counted, number, subscript
from ...scene import Link, Table
from ..drawing.features import feature_weights, written_sum
from ..drawing.words import multiplier_name
from .space import MONOMIALS, MOST_WRITTEN, features, monomials, squared_factors, weights

STEPS = {
    "gram": "1 Matrix K",
    "dual": "2 Dual",
    "multipliers": "3 Multipliers",
    "bias": "4 Bias",
    "boundary": "5 Boundary",
    "plane": "6 Plane",
}
ASPECT = 0.85


def listed(values: Floats, digits: int = 4) -> str:
    return f"({', '.join(number(value, digits) for value in values.tolist())})"


@dataclass(frozen=True)
class Working:
    """There is a method for each of `STEPS`."""

    fit: BinaryFit
    c: float
    selected: int | None

    @property
    def function(self) -> str:
        """f as a polynomial in the inputs."""
        factors = squared_factors(self.c)
        plain = feature_weights(self.fit, monomials, factors) * factors
        return written_sum([*zip(plain.tolist(), MONOMIALS, strict=True), self._bias_term])

    def gram(self) -> tuple[str, Table]:
        points = self._rows.tolist()
        rows = [
            (str(row + 1), listed(self._points[row], 2), *(number(value, 3) for value in line))
            for row, line in zip(points, self._gram.tolist(), strict=True)
        ]
        columns = ("i", "xᵢ", *(f"Kᵢ{subscript(row + 1)}" for row in points))
        sentence = (
            "The machine needs only the images' dot products Kᵢⱼ = Φ(xᵢ)·Φ(xⱼ), which K gives."
        )
        return sentence, self._table("Gram matrix", columns, rows)

    def dual(self) -> tuple[str, Table]:
        fit = self.fit
        objective = "Σλᵢ − ½ΣΣλᵢλⱼtᵢtⱼKᵢⱼ"
        if self._is_whole:
            hessian = self._gram * np.outer(fit.targets, fit.targets)
            names = [multiplier_name(row) for row in range(len(hessian))]
            squares = [(hessian[i, i], f"{name}²") for i, name in enumerate(names)]
            pairs = zip(*np.triu_indices(len(names), 1), strict=True)
            mixed = [(2 * hessian[i, j], names[i] + names[j]) for i, j in pairs]
            objective = f"{' + '.join(names)} − ½({written_sum(squares + mixed, 3)})"
        rows = [
            ("maximise", objective),
            ("with", self._balance),
            ("and", "λᵢ ≥ 0" if math.isinf(fit.C) else f"0 ≤ λᵢ ≤ {number(fit.C)}"),
            ("maximum", number(fit.objective, 5)),
        ]
        sentence = (
            "Put K and the targets into Σλᵢ − ½ΣΣλᵢλⱼtᵢtⱼKᵢⱼ: what is left is a quadratic in "
            f"{len(fit.X):,} multipliers."
        )
        return sentence, Table("The dual, written out", (), rows, ASPECT)

    def multipliers(self) -> tuple[str, Table]:
        fit, rows = self.fit, []
        for row in self._rows.tolist():
            if row not in fit.free:
                equation = f"{multiplier_name(row)} = {'C' if fit.coef[row] else '0'}"
            elif self._is_whole:
                factors = (self._gram[row] * fit.targets).tolist()
                terms = [(factor, multiplier_name(j)) for j, factor in enumerate(factors)]
                equation = f"{written_sum([*terms, (1, 'w₀')], 3)} = {number(fit.targets[row])}"
            else:
                equation = f"ΣλⱼtⱼKᵢⱼ + w₀ = {number(fit.targets[row])}"
            rows.append((_point(row), equation))
        more = "" if self._is_whole else " and so on"
        solution = f"λ = {listed(fit.multipliers[self._rows])}{more}"
        rows += [("balance", self._balance), ("solution", solution)]
        sentence = (
            "A point with 0 < λ < C lies on its margin, so f(xᵢ) = tᵢ there: that gives "
            f"{counted(len(fit.free), 'linear equation')}."
        )
        if len(fit.bounded):
            sentence = (
                f"C = {number(fit.C)} caps {len(fit.bounded):,} of the multipliers; only a point "
                "with 0 < λ < C must lie on its margin and give an equation f(xᵢ) = tᵢ."
            )
        return sentence, Table(self._titled("Solving for λ"), (), rows, ASPECT)

    def bias(self) -> tuple[str, Table]:
        fit, tidy = self.fit, self.fit.noise.tidy
        sums = fit.values - fit.bias
        gaps = fit.targets - sums
        # λ = 0 needs t·f ≥ 1 and λ = C needs t·f ≤ 1, which limit w₀ from one side each.
        relations = np.where((fit.coef == 0) == (fit.targets > 0), "≥", "≤")
        relations[fit.free] = "="
        rows = [
            (
                str(row + 1),
                number(fit.multipliers[row], 3),
                number(fit.targets[row]),
                number(tidy(sums[row])),
                f"{relations[row]} {number(tidy(gaps[row]))}",
            )
            for row in self._rows.tolist()
        ]
        bias = number(fit.bias)
        sentence = f"Every point with 0 < λ < C gives the same bias: w₀ = tᵢ − ΣλⱼtⱼKᵢⱼ = {bias}."
        if not len(fit.free):
            low = number(tidy(gaps[relations == "≥"].max(initial=-math.inf)))
            high = number(tidy(gaps[relations == "≤"].min(initial=math.inf)))
            sentence = (
                f"No point has 0 < λ < C, so any w₀ from {low} to {high} is optimal; the middle, "
                f"{bias}, is taken."
            )
            if low == high:
                sentence = f"No point has 0 < λ < C, but their inequalities leave only w₀ = {bias}."
        return sentence, self._table("The bias w₀", ("i", "λᵢ", "tᵢ", "ΣλⱼtⱼKᵢⱼ", "w₀"), rows)

    def boundary(self) -> tuple[str, Table]:
        fit, rows = self.fit, []
        for row in np.intersect1d(fit.support, self._rows).tolist():
            first, second = self._points[row]
            inner = written_sum([(first, "x₁"), (second, "x₂"), (self.c, "")], 3)
            rows.append((_point(row), f"{number(fit.coef[row])}·({inner})²"))
        if others := len(fit.support) - len(rows):
            rows.append(("others", counted(others, "more such term")))
        rows += [("w₀", number(fit.bias)), ("sum", self.function)]
        sentence = f"Add up λᵢtᵢK(x, xᵢ) and w₀, and expand: the boundary is {self.function} = 0."
        if math.isinf(fit.margin):
            sentence = "The terms λᵢtᵢK(x, xᵢ) cancel: f is constant, and there is no boundary."
        return sentence, Table("The terms of f(x)", (), rows, ASPECT)

    def plane(self) -> tuple[str, Table]:
        fit, w = self.fit, weights(self.fit, self.c)
        size = math.hypot(*w)
        images = features(self._points, self.c)[:, : 5 if self.c else 3]
        rows = [
            (
                str(row + 1),
                listed(image, 2 if self.c else 3),
                number(abs(fit.values[row]) / size, 3) if size else "–",
            )
            for row, image in zip(self._rows.tolist(), images, strict=True)
        ]
        terms = [(weight, "Φ" + subscript(k + 1)) for k, weight in enumerate(w.tolist())]
        sentence = (
            f"Among the images the boundary is flat: {written_sum([*terms, self._bias_term])} = 0, "
            f"with ‖w‖ = {number(size)}."
        )
        if not size:
            sentence = "Here w = 0: no plane does better than a constant f."
        columns = ("i", "Φ₁ to Φ₅" if self.c else "Φ(xᵢ)", "|f| / ‖w‖")
        return sentence, self._table("Distances to the plane", columns, rows)

    @property
    def _rows(self) -> Indices:
        return np.arange(min(len(self.fit.X), MOST_WRITTEN))

    @property
    def _is_whole(self) -> bool:
        return len(self.fit.X) <= MOST_WRITTEN

    @cached_property
    def _points(self) -> Floats:
        """Standardising leaves 10⁻¹⁷ of a coordinate that is at the mean."""
        return above(64 * EPS * np.abs(self.fit.X).max(axis=0), self.fit.X[self._rows])

    @cached_property
    def _gram(self) -> Floats:
        points = self._points
        terms = np.abs(points) @ np.abs(points).T + self.c
        return above(64 * EPS * terms, points @ points.T + self.c) ** 2

    @property
    def _bias_term(self) -> tuple[float, str]:
        return self.fit.bias, ""

    @property
    def _balance(self) -> str:
        if not self._is_whole:
            return "Σλᵢtᵢ = 0"
        targets = enumerate(self.fit.targets.tolist())
        return written_sum((target, multiplier_name(row)) for row, target in targets) + " = 0"

    def _titled(self, title: str) -> str:
        return title if self._is_whole else f"{title}: first {MOST_WRITTEN} of {len(self.fit.X):,}"

    def _table(self, title: str, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
        """With a row for each point."""
        marked = [row for row in self._rows.tolist() if row == self.selected]
        return Table(self._titled(title), columns, rows, ASPECT, Link(self._rows), marked)


def _point(row: int) -> str:
    return f"point\N{NBSP}{row + 1}"
