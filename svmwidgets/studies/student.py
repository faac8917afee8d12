"""Calling a function that a student wrote, which may go wrong in any way."""

import copy
import dis
import inspect
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats
from ..notation import counted
from .base.declarations import State
from .models.given import Outside

Shape = tuple[int, ...]
_DOING_NOTHING = {"RESUME", "NOP", "RETURN_VALUE"}
_LONGEST_QUOTE = 300
_FOR_EACH_ENTRY = "To treat each entry, write (0 < a) & (a < b), np.maximum(0, a) or np.where"


class StudentError(ValueError):
    """The function failed. `predicate` says how, as in "returned None"."""

    def __init__(self, predicate: str) -> None:
        super().__init__(f"Your function {predicate}.")
        self.predicate = predicate


class UnfinishedError(StudentError):
    def __init__(self, predicate: str = "is not written yet") -> None:
        super().__init__(predicate)


@dataclass(frozen=True, eq=False, repr=False)
class StudentCode(Outside):
    """`thing` is the function. As with any Python object, a state that holds it cannot be saved."""

    is_fitted: bool = True

    def __call__(self, *arguments: Any) -> Any:
        """On copies, so that nothing it does to its arguments reaches the caller."""
        return self.on(*map(copy.deepcopy, arguments))

    def on(self, *arguments: Any) -> Any:
        """On the arguments themselves. Any failure is a StudentError."""
        try:
            with _quietly():
                answer = self.thing(*arguments)
        except NotImplementedError:
            raise UnfinishedError from None
        except (Exception, SystemExit) as error:
            raise StudentError(f"raised {described(error, self.thing)}") from None
        parts = answer if isinstance(answer, tuple) else (answer,)
        if any(part is ... for part in parts) or (answer is None and _is_empty(self.thing)):
            raise UnfinishedError
        if answer is None:
            raise StudentError("returned None, as it does when a `return` is missing")
        return answer

    def __repr__(self) -> str:
        name = getattr(self.thing, "__name__", "")
        return name if isinstance(name, str) and name.isidentifier() else "your_function"


def student_function(meaning: str) -> State:
    """Declares a setting that takes a function."""

    def check(name: str, value: Any) -> StudentCode | None:
        if value is None or isinstance(value, StudentCode):
            return value
        if not callable(value):
            raise TypeError(
                f"{name} must be a function, not a {type(value).__name__}. Give its name, with no "
                "brackets after it."
            )
        return StudentCode(value)

    return State(check, meaning)


def numbers(answer: Any, shape: Shape | None = None, part: str = "") -> Floats:
    """An answer, or the named `part` of one, as finite floats of this shape."""
    where = f" as {part}" if part else ""
    try:
        with _quietly():
            array = np.asarray(answer)
    except Exception:  # rows of different lengths, or an object with ideas of its own
        array = np.array(None)
    if array.dtype.kind not in "fiub":
        kind = "complex values" if array.dtype.kind == "c" else f"a {type(answer).__name__}"
        raise StudentError(f"returned {kind}{where}, which is no real number or array of them")
    if shape == () and array.size == 1:
        array = array.reshape(())
    if shape is not None and array.shape != shape:
        raise StudentError(
            f"returned {_shape_name(array.shape)}{where}, where {_shape_name(shape)} is needed"
        )
    if not np.isfinite(array).all():
        raise StudentError(f"returned {'NaN' if np.isnan(array).any() else 'infinity'}{where}")
    return array.astype(float)


def several(answer: Any, shapes: tuple[Shape, ...]) -> tuple[Floats, ...]:
    """An answer of several values, as `return a, b` gives."""
    is_sequence = isinstance(answer, tuple | list) or (
        isinstance(answer, np.ndarray) and answer.ndim > 0
    )
    if (count := len(answer) if is_sequence else 1) != len(shapes) or not is_sequence:
        raise StudentError(f"returned {counted(count, 'value')}, where {len(shapes)} are needed")
    if isinstance(answer, np.ndarray) and any(shape != answer.shape[1:] for shape in shapes):
        raise StudentError(
            f"returned one array, where {len(shapes)} values are needed: separate ones, with "
            "commas between them after `return`"
        )
    return tuple(
        numbers(part, shape, f"value {place}")
        for place, (part, shape) in enumerate(zip(answer, shapes, strict=True), 1)
    )


def described(error: BaseException, function: Callable[..., Any]) -> str:
    """The error, with the last line that it passed in the student's own file or cell."""
    text = _quoted(traceback.format_exception_only(error)[0]).rstrip(".")
    text = text.replace("Use a.any() or a.all()", _FOR_EACH_ENTRY)  # NumPy's cure is rarely ours
    if not (frames := frames_of(error, function)):
        return text
    line = f": {_quoted(frames[-1].line)}" if frames[-1].line else ""
    return f"{text} (in {frames[-1].name}, line {frames[-1].lineno}{line})"


def frames_of(error: BaseException, function: Any) -> list[traceback.FrameSummary]:
    function = inspect.unwrap(getattr(function, "func", function))  # a partial, or a decorator
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if code and frame.filename == code.co_filename]


def _quoted(text: str) -> str:
    """On one line, and without the control codes that a terminal or a notebook would obey."""
    plain = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return plain if len(plain) <= _LONGEST_QUOTE else plain[:_LONGEST_QUOTE] + "…"


def _shape_name(shape: Shape) -> str:
    return f"an array of shape {shape}" if shape else "one number"


def _is_empty(function: Any) -> bool:
    """Whether its body is only a docstring, `pass` or `...`."""
    return hasattr(function, "__code__") and all(
        step.opname in _DOING_NOTHING or (step.opname.endswith("_CONST") and step.argval is None)
        for step in dis.get_instructions(function)
    )


class _Sink:
    def write(self, text: str) -> int:
        return len(text)

    def flush(self) -> None:
        pass


@contextmanager
def _quietly() -> Iterator[None]:
    """The function runs hundreds of times, so one forgotten `print` would bury the notebook."""
    sink: Any = _Sink()
    with (
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        redirect_stdout(sink),
        redirect_stderr(sink),
    ):
        yield
