"""What a lab is made of."""

import inspect
import keyword
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from .writing import size_of

Case = tuple[Any, ...]
Function = Callable[..., Any]


@dataclass(frozen=True, eq=False, repr=False)
class Lab:
    """A function for students to write, as `labs.check`, `labs.show` and `labs.starter` take it.

    Parameters
    ----------
    name
        The function's name.
    statement
        The task, which becomes the starter's docstring.
    solution
        A right answer, which returns a number, an array, or a tuple of those. Its parameters are
        the starter's.
    cases
        Tuples of arguments, or a function that makes them. They are tried smallest first.
    slips
        Wrong solutions, each under the words that name its slip. One is named only if the
        student's function agrees with it on every case, and both are wrong on at least two.
    rules
        Tests, called as `rule(answer, *arguments)`, that every right answer passes. Each is under
        the words to say when the student's answer fails it.
    judged_by
        Where many answers are right: `judged_by(function, *arguments)` gives the numbers to
        compare. Messages call them by its name.
    tolerance
        The error allowed, as a share of the right answer's largest number, or of 0.001 if that is
        larger.
    panel
        `panel(function)` makes what `labs.show` returns for a right function.
    """

    name: str
    _: KW_ONLY
    statement: str
    solution: Function
    cases: Iterable[Case] | Callable[[], Iterable[Case]]
    slips: Mapping[str, Function] = field(default_factory=dict)
    rules: Mapping[str, Function] = field(default_factory=dict)
    judged_by: Function | None = None
    tolerance: float = 1e-6
    panel: Callable[[Function], Any] | None = None

    def __post_init__(self) -> None:
        name = self.name
        if not isinstance(name, str) or not name.isidentifier() or keyword.iskeyword(name):
            raise ValueError(f"A lab has the name of its function, such as 'hinge'; not {name!r}.")
        if not isinstance(self.statement, str):
            raise TypeError(f"statement must be text, not {self.statement!r}.")
        if not callable(self.solution):
            raise TypeError(f"solution must be a function, not {self.solution!r}.")
        for role in ("judged_by", "panel"):
            if not (getattr(self, role) is None or callable(getattr(self, role))):
                raise TypeError(f"{role} must be a function or None, not {getattr(self, role)!r}.")
        for role, given in (("slips", self.slips), ("rules", self.rules)):
            if not isinstance(given, Mapping) or not all(map(callable, given.values())):
                raise TypeError(f"{role} must be a dict from the words to say to a function.")
        if not 0 <= self.tolerance < 1:
            raise ValueError(f"tolerance must be from 0 to below 1, not {self.tolerance!r}.")
        if not callable(self.cases):  # a generator can be read only once
            object.__setattr__(self, "cases", list(self.cases))
            _ = self._sorted_cases

    @cached_property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def _heading(self) -> str:
        return f"{self.name}({', '.join(self._parameters)})"

    @property
    def _starter(self) -> str:
        text = inspect.cleandoc(self.statement).replace("\\", "\\\\").replace('"""', r"\"\"\"")
        body = f'"""{text}\n"""\nraise NotImplementedError\n'
        return f"def {self._heading}:\n{textwrap.indent(body, '    ')}"

    @cached_property
    def _sorted_cases(self) -> list[Case]:
        cases = list(self.cases() if callable(self.cases) else self.cases)
        if not cases:
            raise ValueError(f"The lab {self.name} has no cases, so anything would pass it.")
        for case in cases:
            if not isinstance(case, tuple) or len(case) != len(self._parameters):
                raise TypeError(
                    f"Each case must be a tuple of the arguments of {self._heading}, not {case!r}. "
                    "For one argument, write (x,)."
                )
        return sorted(cases, key=size_of)

    def __repr__(self) -> str:
        return f"<Lab: {self._heading}>"
