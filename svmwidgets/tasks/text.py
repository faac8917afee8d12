"""The [[expressions]] in a task's texts and settings."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from latex2mathml.converter import convert_to_element

from ..notation import number, percent
from ..notation.numbers import with_carets
from ..notation.prose import runs, verbatim
from .language import Scope, UnknownError, parse, setting_value

MAX_CHARACTERS = 5000
_SLOT = re.compile(r"\[\[([^\[\]:]+)(?::(%|[1-9]|1[0-5]))?\]\]")
_OPERATOR = re.compile(r"([-+−]|\\cdot|\\times)\s*$")
_MOST_LISTED = 12


def expressions_in(value: Any) -> Iterator[str]:
    """In a text, or at any depth of some settings."""
    if isinstance(value, str):
        yield from (found[1] for found in _SLOT.finditer(value))
    elif isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from expressions_in(part)


def check_text(name: str, text: object) -> None:
    if not isinstance(text, str):
        raise TypeError(f"A task's {name} must be text, not {text!r:.60}.")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"A task's {name} has over {MAX_CHARACTERS:,} characters. Shorten it.")
    if slip := re.search(r"[\a\b\f\v]|\t(?=[a-z])|\r(?=[a-z])", text):
        raise ValueError(
            f"A task's {name} holds {slip[0]!r}, which Python made of a backslash in TeX. "
            'Write the text as r"…".'
        )
    for tex in (tex for style, tex in runs(_SLOT.sub("0", text)) if style == "tex"):
        try:
            convert_to_element(tex)
        except Exception as error:  # the converter has an error type for each mistake
            cause = type(error).__name__
            raise ValueError(f"A task's {name} has faulty TeX ({cause}): ${tex}$") from None


def filled(text: str, scope: Scope) -> str:
    """With its numbers written out, and dots for any that is not known.

    In TeX a number is bracketed where it would be misread: (−3)² is not −3².
    """

    def write(found: re.Match[str]) -> str:
        try:
            shown = written(parse(found[1]).value(scope), found[2] or "")
        except UnknownError:
            shown = "…"
        before, after = text[: found.start()], text[found.end() :]
        if list(runs(before + "0$"))[-1][0] != "tex":
            return verbatim(shown)
        needs_brackets = (shown[:1] == "−" and _OPERATOR.search(before)) or (
            re.search("^−|×|%|[⁰¹²³⁴-⁹]", shown) and after.lstrip()[:1] == "^"
        )
        return f"({_as_tex(shown)})" if needs_brackets else _as_tex(shown)

    return _SLOT.sub(write, text)


def written(value: Any, form: str = "") -> str:
    """`form` is a count of digits or "%". By default a whole number keeps all its digits."""
    if isinstance(value, str):
        return value
    if np.ndim(value):
        entries = [written(entry, form) for entry in np.ravel(value)[:_MOST_LISTED]]
        return f"({', '.join(entries + ['…'] * (np.size(value) > _MOST_LISTED))})"
    value = float(value)
    if form == "%" and np.isfinite(value):
        return percent(value).replace("-", "−")
    if not form and value.is_integer() and abs(value) < 1e15:
        return f"{int(value):,}".replace("-", "−")
    return number(value, int(form) if form.isdecimal() else 3)


def with_numbers(value: Any, scope: Scope) -> Any:
    """Settings, in which each text that is one [[expression]] has given way to its value."""
    if isinstance(value, str) and (found := _SLOT.fullmatch(value)):
        return setting_value(parse(found[1]).value(scope))
    if isinstance(value, Mapping):
        return {name: with_numbers(part, scope) for name, part in value.items()}
    if isinstance(value, list | tuple) and any(expressions_in(value)):
        return type(value)(with_numbers(part, scope) for part in value)
    return value


def _as_tex(shown: str) -> str:
    if re.search(r"[^\W\d⁰¹²³⁴-⁹]", shown):
        return r"\text{" + re.sub(r"[^\w .,()−-]", "", shown) + "}"
    shown = re.sub(r"(?<=\d),(?=\d)", "{,}", shown).replace("%", r"\%")
    return "{" + with_carets(shown, "{}") + "}"
