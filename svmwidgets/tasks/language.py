"""A task's expressions: the language of formulas, with conditions, vectors and a model's names."""

import ast
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from typing import Any, Protocol

import numpy as np

from ..kernels.expression import MAX_DEPTH, MAX_LENGTH, Node, Parser
from ..kernels.vocabulary import FUNCTIONS

_CONSTANTS = {"pi": math.pi, "inf": math.inf, "True": 1.0, "False": 0.0}
_SAME = 1e-6  # relatively: the solver's tolerance
_MOST_FACTORS = 1000


class UnknownError(ValueError):
    """The picture on show does not have a value that an expression needs."""


class Scope(Protocol):
    def value(self, name: str) -> Any: ...

    def before(self) -> "Scope": ...

    def at(self, changes: Mapping[str, Any]) -> "Scope": ...


@dataclass(frozen=True)
class _Form:
    """A function that is given the scope and its arguments' nodes, to evaluate as it sees fit."""

    apply: Callable[..., Any]

    def __call__(self, scope: Scope, *nodes: Node) -> Any:
        return self.apply(scope, *nodes)


@dataclass(frozen=True)
class Expression:
    """It reads `names`, gives `at` the settings `changed`, and compares some names with `texts`."""

    tree: Node
    names: tuple[str, ...]
    changed: tuple[str, ...]
    texts: tuple[tuple[str, str], ...]

    def value(self, scope: Scope) -> Any:
        try:
            with np.errstate(all="ignore"):
                return _value(scope, self.tree)
        except (TypeError, ValueError, ArithmeticError) as error:
            raise UnknownError(str(error)) from None

    def holds(self, scope: Scope) -> bool:
        """What is unknown does not."""
        try:
            return bool(np.all(truth(self.value(scope))))
        except UnknownError:
            return False


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    if not text.strip() or len(text) > MAX_LENGTH:
        raise ValueError(f"An expression has 1 to {MAX_LENGTH} characters, not {len(text):,}.")
    if sign := {*text} & {*"&|"}:
        raise ValueError(
            f"In {text!r}, write the word and, or the word or, in place of {min(sign)}."
        )
    parser = _TaskParser(text.replace("≤", "<=").replace("≥", ">=").replace("≠", "!="))
    tree = parser.expression().tree
    return Expression(tree, tuple(parser.parameters), tuple(parser.changed), tuple(parser.texts))


def truth(value: Any) -> Any:
    return np.asarray(value) == value if isinstance(value, str) else np.abs(value) > 0


def setting_value(value: Any) -> Any:
    """As a panel's keyword takes it, where a count must be an integer."""
    if isinstance(value, str):
        return value
    if np.ndim(value):
        return tuple(map(setting_value, value))
    return int(value) if float(value).is_integer() else float(value)


def _value(scope: Scope, node: Node) -> Any:
    if isinstance(node, str):
        return scope.value(node)
    if not isinstance(node, tuple):
        return np.float64(node)
    function, nodes = node
    if isinstance(function, _Form):
        return function(scope, *nodes)
    return function(*(_value(scope, one) for one in nodes))


def _equal(left: Any, right: Any) -> Any:
    if isinstance(left, str) or isinstance(right, str):
        are_texts = isinstance(left, str) and isinstance(right, str)
        return np.bool_(are_texts and "".join(left.split()) == "".join(right.split()))
    return np.isclose(left, right, _SAME, 0)


def _less(left: Any, right: Any) -> Any:
    return np.less(left, right) & ~_equal(left, right)


_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: _equal,
    ast.NotEq: lambda a, b: ~_equal(a, b) & _equal(a, a) & _equal(b, b),  # NaN is not even unequal
    ast.Lt: _less,
    ast.Gt: lambda a, b: _less(b, a),
    ast.LtE: lambda a, b: np.less(a, b) | _equal(a, b),
    ast.GtE: lambda a, b: np.less(b, a) | _equal(a, b),
}


def _compared(tests: list[Callable[[Any, Any], Any]], *values: Any) -> Any:
    outcomes = (test(*values[at : at + 2]) for at, test in enumerate(tests))
    return 1.0 * reduce(np.logical_and, outcomes)


def _joined(is_or: bool, scope: Scope, *nodes: Node) -> Any:
    """A part that settles it does so even if another is unknown, as in `failed or margin < 1`."""
    parts, unknown = [], None
    for node in nodes:
        try:
            parts.append(truth(_value(scope, node)))
        except UnknownError as error:
            unknown = error
            continue
        if not np.ndim(parts[-1]) and parts[-1] == is_or:
            return np.float64(is_or)
    if unknown:
        raise unknown
    return 1.0 * reduce(np.logical_or if is_or else np.logical_and, parts)


def _entry(values: Any, *numbers: Any) -> Any:
    places = [np.rint(number).astype(int) - 1 for number in numbers]
    sizes = np.shape(values)
    if len(places) > len(sizes):
        raise ValueError("that has no such entry")
    if any(np.any((at < 0) | (at >= size)) for at, size in zip(places, sizes, strict=False)):
        raise ValueError("there is no entry of that number")
    return values[tuple(places)]


def _at(names: list[str], scope: Scope, node: Node, *values: Node) -> Any:
    changes = (_value(scope, value) for value in values)
    return _value(scope.at(dict(zip(names, map(setting_value, changes), strict=True))), node)


def _choose(n: float, k: float) -> float:
    if min(k, n - k) > _MOST_FACTORS:
        return math.inf
    return float(math.comb(round(n), round(k)))


_OF_ONE: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in ("min", "max", "sum", "mean", "floor", "ceil")},
    "norm": lambda values: np.linalg.norm(np.ravel(values)),
    "argmin": lambda values: np.argmin(values) + 1.0,
    "argmax": lambda values: np.argmax(values) + 1.0,
    "factorial": lambda n: math.gamma(n + 1),
    "undefined": lambda value: 1.0 * np.isnan(value),
    "before": _Form(lambda scope, node: _value(scope.before(), node)),
}


class _TaskParser(Parser):
    signs, keywords = Parser.signs + "<>=!'\"", frozenset(["and", "or", "not"])

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.changed: list[str] = []
        self.texts: list[tuple[str, str]] = []
        self._misplaced_equals()

    def node(self, node: ast.expr, depth: int) -> Node:
        function: Callable[..., Any]
        match node:
            case _ if depth > MAX_DEPTH:
                return super().node(node, depth)
            case ast.Constant(value=bool() as value):
                return _Form(lambda *_: value), ()
            case ast.Constant(value=str()):
                text = self.spelling(node)[1:-1]
                return (lambda: text), ()
            case ast.Tuple(arguments):
                function = lambda *values: np.hstack(values).astype(float)  # noqa: E731
            case ast.UnaryOp(ast.Not(), operand):
                function, arguments = lambda value: 1.0 * ~truth(value), [operand]
            case ast.BoolOp(operator, arguments):
                function = _Form(partial(_joined, isinstance(operator, ast.Or)))
            case ast.Compare(left, operators, rest):
                tests = [_COMPARISONS[type(operator)] for operator in operators]
                function, arguments = partial(_compared, tests), [left, *rest]
                if isinstance(left, ast.Name) and (other := self.spelling(rest[0]))[0] in "'\"":
                    self.texts.append((self.spelling(left), other[1:-1]))
            case ast.Call(ast.Name() as called, arguments, named):
                if not (call := self._call(called, arguments, named)):
                    return super().node(node, depth)
                function, arguments = call
            case _:
                return super().node(node, depth)
        return function, tuple(self.node(argument, depth + 1) for argument in arguments)

    def name(self, node: ast.expr, name: str) -> Any:
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if name not in self.parameters:
            self.parameters.append(name)
        return name

    def _call(
        self, called: ast.Name, arguments: list[ast.expr], named: list[ast.keyword]
    ) -> tuple[Callable[..., Any], list[ast.expr]] | None:
        """None for one of a formula's own functions."""
        name, keys = self.spelling(called), [one.arg or "" for one in named]
        if name == "at" or named:
            if name != "at" or len(arguments) != 1 or not keys or not all(keys):
                self.fail_at(called, "settings go only in at, as in at(margin, C=100)")
            self.changed += keys
            return _Form(partial(_at, keys)), [*arguments, *(one.value for one in named)]
        if name in _OF_ONE and len(arguments) == 1:
            return _OF_ONE[name], arguments
        if name in FUNCTIONS:
            return None
        if name == "choose" and len(arguments) == 2:
            return _choose, arguments
        if name in (*_OF_ONE, "choose") or not arguments:
            self.fail_at(called, f"{name} is given the wrong number of values")
        return _entry, [called, *arguments]

    def _misplaced_equals(self) -> None:
        depth = 0
        for at, sign in enumerate(self.source):
            depth += (sign == "(") - (sign == ")")
            around = self.source[max(at - 1, 0) : at + 2]
            if sign == "=" and not depth and around.count("=") == 1 and around[0] not in "<>!":
                self.fail("write == to compare", self.places[at])
