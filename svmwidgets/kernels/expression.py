"""The language of formulas. Python's parser reads it; only an allow-list runs it."""

import ast
import keyword
import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NoReturn

import numpy as np

from ..advice import PYTHON, Advice, Remedy
from ..notation import suggestion
from .pairs import Pairs
from .vocabulary import EULER, FUNCTIONS, QUANTITIES, near_miss

MAX_LENGTH = 300
MAX_DEPTH = 40
MAX_PARAMETERS = 8
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
_SPELLINGS = {"^": "**", "−": "-", "·": "*", "×": "*", "²": "**2", "³": "**3", "π": "pi"}
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_RESERVED = frozenset(keyword.kwlist) - {"True", "False", "None"}
_ALLOWED = "only numbers, names, + - * / ^ and functions are allowed"

# A number, a name, or a function with its arguments.
Node = float | str | tuple[Callable[..., Any], tuple["Node", ...]]


@dataclass(frozen=True)
class Expression:
    """`doubts` holds, for each parameter that looks like a slip, what to say if it has no value."""

    text: str
    tree: Node
    parameters: tuple[str, ...]
    doubts: Mapping[str, Advice]
    cost: float

    def evaluate(self, pairs: Pairs, values: Mapping[str, float]) -> Any:
        known: dict[str, Any] = {n: np.float64(v) for n, v in {EULER: math.e, **values}.items()}

        def value_of(node: Node) -> Any:
            if isinstance(node, tuple):
                return node[0](*map(value_of, node[1]))
            if isinstance(node, str):
                if node not in known:
                    known[node] = QUANTITIES[node](pairs)
                return known[node]
            return np.float64(node)

        return value_of(self.tree)

    def with_numbers(self, numbers: Mapping[str, str]) -> str:
        def substitute(match: re.Match[str]) -> str:
            shown = numbers.get(match[0], match[0])
            return f"({shown})" if shown.startswith("−") or "×" in shown else shown

        spaced = "".join(_SPELLINGS[c].replace("**", "^") if c in "²³" else c for c in self.text)
        return _NAME.sub(substitute, " ".join(spaced.split()))


@lru_cache(maxsize=64)
def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"The formula has {len(text):,} characters; the limit is {MAX_LENGTH}.")
    if not text.strip():
        raise ValueError("The formula is empty. Try exp(-dist^2 / (2 * s^2)).")
    return Parser(text).expression()


class Parser:
    """A richer language allows more `signs` and `keywords`, and extends `node` and `name`."""

    signs, keywords = r"\w.+\-*/(), ", frozenset[str]()

    def __init__(self, text: str) -> None:
        self.text, self.source, self.parameters, self.cost = text, "", list[str](), 1.0
        self.doubts: dict[str, Advice] = {}
        self.places: list[int] = []  # where in the text each character of the source came from
        for place, character in enumerate(text):
            spelt = " " if character.isspace() else _SPELLINGS.get(character, character)
            in_name = character.isalpha() and unicodedata.is_normalized("NFKC", character)
            if not (in_name or re.fullmatch(f"[{self.signs}]+", spelt, re.ASCII)):
                self.fail(f"{character!r} is not allowed; use + - * / ^ and round brackets", place)
            if self.source or spelt != " ":
                self.source += spelt
                self.places += [place] * len(spelt)
        # Python's tokenizer only warns of "2if", and reads "2e" or "0x1" in its own way.
        if glued := re.search(r"(?<![\w.])(?>[\d.]+(?:[eE][+-]?\d+)?)(?=\w)", self.source):
            self.fail("a * is missing after the number", self.places[glued.end()])

    def pointer(self, place: int) -> str:
        before, after = self.text[max(0, place - 15) : place], self.text[place : place + 15]
        return f"In the formula at character {place + 1} ({before}▸{after})"

    def fail(self, problem: str, place: int) -> NoReturn:
        raise ValueError(f"{self.pointer(place)}: {problem}.")

    def fail_at(self, node: ast.expr, problem: str) -> NoReturn:
        self.fail(problem, self.place_of(node))

    def place_of(self, node: ast.expr) -> int:
        return self.places[len(self.source.encode()[: node.col_offset].decode())]

    def spelling(self, node: ast.expr) -> str:
        return ast.get_source_segment(self.source, node) or ""

    def expression(self) -> Expression:
        # Python parses a stand-in for a word such as lambda; `spelling` reads the word itself.
        reserved = _RESERVED - self.keywords
        masked = _NAME.sub(lambda m: m[0].upper() if m[0] in reserved else m[0], self.source)
        try:
            body = ast.parse(masked, mode="eval").body
        except SyntaxError as error:
            offset = (error.offset or len(self.source) + 1) - 1
            place = self.places[offset] if offset < len(self.places) else len(self.text)
            unbalanced = self.source.count("(") != self.source.count(")")
            self.fail(
                "a bracket has no partner"
                if unbalanced
                else f"an operator or a value is missing or misplaced; {_ALLOWED}",
                place,
            )
        except (RecursionError, MemoryError):
            self.fail(f"it is nested more than {MAX_DEPTH} deep", 0)
        tree = self.node(body, 1)
        return Expression(self.text, tree, tuple(self.parameters), self.doubts, self.cost)

    def node(self, node: ast.expr, depth: int) -> Node:
        if depth > MAX_DEPTH:
            self.fail_at(node, f"it is nested more than {MAX_DEPTH} deep")
        match node:
            case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
                return float(value)
            case ast.Name():
                return self.name(node, self.spelling(node))
            case ast.UnaryOp(operator, operand) if type(operator) in _OPERATORS:
                function, arguments = _OPERATORS[type(operator)], [operand]
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                function, arguments = _OPERATORS[type(operator)], [left, right]
            case ast.Call(ast.Name() as called, arguments, []):
                name = self.spelling(called)
                if (meant := near_miss(name)) in QUANTITIES:
                    self.fail_at(node, f"{name} is not a function; write {meant} with no brackets")
                if name not in FUNCTIONS:
                    advice = suggestion(name, FUNCTIONS).removesuffix(".")
                    self.fail_at(node, f"{name} is not a function. {advice}")
                function, count = FUNCTIONS[name]
                if len(arguments) != count:
                    self.fail_at(
                        node, f"{name} takes {'one value' if count == 1 else 'two values'}"
                    )
            case _:
                self.fail_at(node, _ALLOWED)
        self.cost += 0.3 if function in (np.add, np.subtract, np.multiply, np.negative) else 1.5
        return function, tuple(self.node(argument, depth + 1) for argument in arguments)

    def name(self, node: ast.expr, name: str) -> str:
        if name in FUNCTIONS:
            self.fail_at(node, f"{name} is a function, so write {name}(…)")
        if name in ("x", "y"):
            self.fail_at(node, f"{name} is a vector; use dot, dist, sqdist, l1, xnorm or ynorm")
        if name.startswith("_") or name == "self":
            self.fail_at(node, f"{name} cannot be the name of a parameter")
        if name not in QUANTITIES and name not in self.parameters:
            self.parameters.append(name)
            if len(self.parameters) > MAX_PARAMETERS:
                self.fail_at(node, f"there are more than {MAX_PARAMETERS} parameters")
            if meant := near_miss(name):
                self.doubts[name] = Advice(
                    f"{name} is unknown; did you mean {meant}?",
                    Remedy("if it is a parameter, rename it"),
                    Remedy(f"give it a value, as in {name}=1", PYTHON),
                ).after(f"{self.pointer(self.place_of(node))}: ")
        return name
