"""The calculation as it would be written on a blackboard: a sentence and a figure for each step."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import EPS, Floats, Indices
from ...machines import BinaryFit
from ...machines.noise import above
from ...notation import counted, number, subscript, sym
from ...notation.typeset import Typeset, coloured, joined, typeset
from ...scene import Link, Plot, Table
from ..drawing.features import feature_weights, written_sum
from ..drawing.words import multiplier_name
from .gram import gram_picture
from .space import MONOMIALS, MOST_WRITTEN, features, monomials, squared_factors, weights

STEPS = {
    "gram": "1 Matrix K",
    "dual": "2 Dual",
    "multipliers": "3 Multipliers",
    "bias": "4 Bias",
    "boundary": "5 Boundary",
    "plane": "6 Plane",
}
ASPECT = 1.15
_MOST_IN_FULL = 4  # points, past which the longest lines are left out
_Line = tuple[int | str, str]  # a point's row or a word, and a formula


def listed(values: Floats, digits: int = 4) -> str:
    return f"({', '.join(number(value, digits) for value in values.tolist())})"


@dataclass(frozen=True)
class Working:
    """There is a method for each of `STEPS`."""

    fit: BinaryFit
    c: float
    selected: int | None

    @property
    def terms(self) -> list[tuple[float, str]]:
        """Of f as a polynomial in the inputs, which has no linear ones while c = 0."""
        factors = squared_factors(self.c)
        plain = feature_weights(self.fit, monomials, factors) * factors
        return [*zip(plain[factors > 0].tolist(), MONOMIALS, strict=False), self._bias_term]

    @property
    def function(self) -> str:
        return written_sum(self.terms)

    def gram(self) -> tuple[str, Plot]:
        names = [
            listed(point, 2) if len(self._points) <= _MOST_IN_FULL else str(row + 1)
            for row, point in enumerate(self._points)
        ]
        sentence = (
            f"The machine needs only the images' dot products {sym.K}ᵢⱼ = {sym.Φ}(xᵢ)·{sym.Φ}(xⱼ), "
            f"which {sym.K} gives."
        )
        title = self._titled("Gram matrix")
        return sentence, gram_picture(title, self._gram, names, self.selected, ASPECT)

    def dual(self) -> tuple[str, Table]:
        fit, λ, t = self.fit, sym.λ, sym.t
        objective = typeset(f"Σ{λ}ᵢ − ½ΣΣ{λ}ᵢ{λ}ⱼ{t}ᵢ{t}ⱼ#", _entry_of_gram())
        lines: list[_Line] = [("maximise", objective)]
        if self._is_whole:
            lines.append(("that is", _quadratic(np.ones(len(fit.X)), self._gram, fit.targets)))
        bounds = f"{λ}ᵢ ≥ 0" if math.isinf(fit.C) else f"0 ≤ {λ}ᵢ ≤ {number(fit.C)}"
        lines += [("with", self._balance), ("and", bounds)]
        if len(fit.X) <= _MOST_IN_FULL:
            lines += self._without_the_first()
        lines.append(("maximum", number(fit.objective, 5)))
        sentence = (
            f"Put {sym.K} and the targets into {objective}: what is left is a quadratic in "
            f"{len(fit.X):,} multipliers."
        )
        return sentence, self._table("The dual, written out", lines)

    def _without_the_first(self) -> list[_Line]:
        """The balance gives the first multiplier, and leaves the others only their bounds."""
        targets, gram = self.fit.targets, self._gram
        factors = -targets[0] * targets[1:]
        terms = [(factor, multiplier_name(row)) for row, factor in enumerate(factors.tolist(), 1)]
        about_first = gram[1:, 1:] - gram[0, 1:] - gram[1:, :1] + gram[0, 0]
        reduced = _quadratic(1 + factors, above(64 * EPS * gram.max(), about_first), targets[1:], 1)
        return [("so", f"{multiplier_name(0)} = {written_sum(terms)}"), ("leaving", reduced)]

    def multipliers(self) -> tuple[str, Table]:
        fit, λ, f, t = self.fit, sym.λ, sym.f, sym.t
        lines: list[_Line] = [("if free", typeset(f"# + {sym.w0} = {t}ᵢ", _row_sum()))]
        for row in self._rows.tolist():
            target = number(fit.targets[row])
            if row not in fit.free:
                equation = f"{multiplier_name(row)} = {sym.C if fit.coef[row] else '0'}"
            elif self._is_whole:
                factors = (self._gram[row] * fit.targets).tolist()
                terms = [(factor, multiplier_name(j)) for j, factor in enumerate(factors)]
                equation = f"{written_sum([*terms, (1, sym.w0)], 3)} = {target}"
            else:
                equation = typeset(f"# + {sym.w0} = {target}", _row_sum())
            lines.append((row, equation))
        more = "" if self._is_whole else "` and so on`"
        solution = f"{λ} = {listed(fit.multipliers[self._rows])}{more}"
        lines += [("balance", self._balance), ("solution", solution)]
        sentence = (
            f"A point with {_free()} lies on its margin, so {f}(xᵢ) = {t}ᵢ there: that gives "
            f"{counted(len(fit.free), 'linear equation')}."
        )
        if len(fit.bounded):
            sentence = (
                f"{sym.C} = {number(fit.C)} caps {len(fit.bounded):,} of the multipliers; only a "
                f"point with {_free()} must lie on its margin and give an equation {f}(xᵢ) = {t}ᵢ."
            )
        return sentence, self._table(self._titled(f"Solving for {λ}"), lines)

    def bias(self) -> tuple[str, Table]:
        fit, tidy, w0 = self.fit, self.fit.noise.tidy, sym.w0
        sums = fit.values - fit.bias
        gaps = fit.targets - sums
        # λ = 0 needs t·f ≥ 1 and λ = C needs t·f ≤ 1, which limit w₀ from one side each.
        relations = np.where((fit.coef == 0) == (fit.targets > 0), "≥", "≤")
        relations[fit.free] = "="
        rule, bias = typeset(f"{w0} = {sym.t}ᵢ − #", _row_sum()), number(fit.bias)
        lines: list[_Line] = [("if free", rule)]
        for row in self._rows.tolist():
            total = self._products(row) if len(fit.X) <= _MOST_IN_FULL else number(tidy(sums[row]))
            difference = f"{number(fit.targets[row])} − `(`{total}`)` = {number(tidy(gaps[row]))}"
            lines.append((row, f"{w0} {relations[row]} {difference}"))
        lines.append(("taken", f"{w0} = {bias}"))
        sentence = f"Every point with {_free()} gives the same bias: {rule} = {bias}."
        if not len(fit.free):
            low = number(tidy(gaps[relations == "≥"].max(initial=-math.inf)))
            high = number(tidy(gaps[relations == "≤"].min(initial=math.inf)))
            sentence = (
                f"No point has {_free()}, so any {w0} from {low} to {high} is optimal; the middle, "
                f"{bias}, is taken."
            )
            if low == high:
                sentence = (
                    f"No point has {_free()}, but their inequalities leave only {w0} = {bias}."
                )
        return sentence, self._table(self._titled(f"The bias {w0}"), lines)

    def _products(self, row: int) -> str:
        """ΣλⱼtⱼKᵢⱼ with its numbers, less the terms that are 0."""
        pairs = zip(self.fit.coef.tolist(), self._gram[row].tolist(), strict=True)
        terms = (f"{number(coef, 3)}·{number(entry, 3)}" for coef, entry in pairs if coef and entry)
        return " + ".join(terms).replace("+ −", "− ") or "0"

    def boundary(self) -> tuple[str, Table]:
        fit, f, w0 = self.fit, sym.f, sym.w0
        term = typeset(f"{sym.λ}ᵢ{sym.t}ᵢ#(x, xᵢ)", coloured("accent", sym.K))
        lines: list[_Line] = [(f"{f}(x)", typeset(f"Σ# + {w0}", term))]
        shown = np.intersect1d(fit.support, self._rows).tolist()
        for row in shown:
            first, second = self._points[row]
            inner = written_sum([(first, "x₁"), (second, "x₂"), (self.c, "")], 3)
            lines.append((row, f"{number(fit.coef[row])}·({inner})²"))
        if others := len(fit.support) - len(shown):
            lines.append(("others", f"`{counted(others, 'more such term')}`"))
        lines += [(w0, number(fit.bias)), ("sum", self.function)]
        sentence = f"Add up {term} and {w0}, and expand: the boundary is {self.function} = 0."
        if math.isinf(fit.margin):
            sentence = f"The terms {term} cancel: {f} is constant, and there is no boundary."
        return sentence, self._table(f"The terms of {f}(x)", lines)

    def plane(self) -> tuple[str, Table]:
        fit, w, Φ = self.fit, weights(self.fit, self.c), sym.Φ
        size, kept, digits = math.hypot(*w), 5 if self.c else 3, 2 if self.c else 3
        lines: list[_Line] = [
            ("normal", f"{sym.w} = Σ{sym.λ}ᵢ{sym.t}ᵢ{Φ}(xᵢ)"),
            ("that is", listed(w[:kept], 3)),
            ("length", f"‖{sym.w}‖ = {number(size)}"),
        ]
        for row, image in enumerate(features(self._points, self.c)[:, :kept]):
            parts = [typeset(f"{Φ} = {listed(image, digits)}")]
            if size:
                distance = coloured("contrast", number(abs(fit.values[row]) / size, 3))
                parts.append(typeset(f"|{sym.f}| / ‖{sym.w}‖ = #", distance))
            lines.append((row, joined(parts)))
        terms = [(weight, Φ + subscript(k + 1)) for k, weight in enumerate(w.tolist())]
        sentence = (
            f"Among the images the boundary is flat: {written_sum([*terms, self._bias_term])} = 0, "
            f"with ‖{sym.w}‖ = {number(size)}."
        )
        if not size:
            sentence = f"Here {sym.w} = 0: no plane does better than a constant {sym.f}."
        return sentence, self._table(self._titled("Distances to the plane"), lines)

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
            return f"Σ{sym.λ}ᵢ{sym.t}ᵢ = 0"
        targets = enumerate(self.fit.targets.tolist())
        return written_sum((target, multiplier_name(row)) for row, target in targets) + " = 0"

    def _titled(self, title: str) -> str:
        return title if self._is_whole else f"{title}: first {MOST_WRITTEN} of {len(self.fit.X):,}"

    def _table(self, title: str, lines: Sequence[_Line]) -> Table:
        ids = np.array([-1 if isinstance(head, str) else head for head, _ in lines])
        rows = [
            (
                head if isinstance(head, str) else f"point\N{NBSP}{head + 1}",
                formula if isinstance(formula, Typeset) else typeset(formula),
            )
            for head, formula in lines
        ]
        marked = np.flatnonzero(ids == self.selected).tolist()
        return Table(title, (), rows, ASPECT, Link(ids), marked)


def _free() -> str:
    return f"0 < {sym.λ} < {sym.C}"


def _entry_of_gram() -> Typeset:
    return coloured("accent", f"{sym.K}ᵢⱼ")


def _row_sum() -> Typeset:
    return typeset(f"Σ{sym.λ}ⱼ{sym.t}ⱼ#", _entry_of_gram())


def _quadratic(linear: Floats, gram: Floats, targets: Floats, first: int = 0) -> str:
    """A dual in the multipliers from the row `first` on."""
    hessian = gram * np.outer(targets, targets)
    names = [multiplier_name(first + row) for row in range(len(hessian))]
    squares = [(hessian[i, i], f"{name}²") for i, name in enumerate(names)]
    pairs = zip(*np.triu_indices(len(names), 1), strict=True)
    mixed = [(2 * hessian[i, j], names[i] + names[j]) for i, j in pairs]
    bracket = f"`(`{written_sum(squares + mixed, 3)}`)`"  # as words, a line may break within
    return f"{written_sum(zip(linear, names, strict=True))} − ½{bracket}"
