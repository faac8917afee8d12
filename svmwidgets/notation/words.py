"""Counts, lists and suggestions, in words."""

import difflib
from collections.abc import Iterable, Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 6) -> str:
    """As in "a, b and c", with a long list cut short."""
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most + 1 else items
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def suggestion(name: object, known: Iterable[str]) -> str:
    """What to say after refusing `name`: the nearest known name, then the list of them."""
    names = list(known)
    by_case = {option.lower(): option for option in names}
    close = difflib.get_close_matches(str(name).lower(), by_case, n=1)
    guess = f"Did you mean {by_case[close[0]]!r}? " if close else ""
    listed = ", ".join(names[:60]) + (", …" if len(names) > 60 else "")
    return f"{guess}Choose from: {listed}." if names else "There is none to choose from."
