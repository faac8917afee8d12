"""Which installed fonts a figure needs for its text."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from matplotlib import font_manager, rcParams
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font

BUNDLED = "DejaVu Sans"  # comes with matplotlib, and has the panels' own symbols
# These claim characters that they draw as something else: a placeholder, or TeX's symbols.
_FALSE_FRIENDS = ("Last Resort", "LastResort", "cm", "STIXNonUni", "STIXSize")


def usual_families() -> list[str]:
    """The user's choice for matplotlib, and then the bundled font."""
    return list(dict.fromkeys([*filter(_repertoire, rcParams["font.family"]), BUNDLED]))


def is_bundled(text: str) -> bool:
    return set(map(ord, text)) <= _repertoire(BUNDLED)


def is_in_users_fonts(text: str) -> bool:
    fonts = list(map(_repertoire, rcParams["font.family"]))
    return all(any(ord(c) in font for font in fonts) for c in set(text) - {"\n"})


def covering(characters: set[str], families: list[str]) -> tuple[list[str], set[str]]:
    """`families` with any more that the characters need, and the characters that no font has."""
    chosen, lacking = list(families), set(map(ord, characters))
    for known in map(_repertoire, chosen):
        lacking = {code for code in lacking if code not in known}
    for names in _installed() if lacking else ():
        while lacking & _repertoire(
            best := max(names, key=lambda n: len(lacking & _repertoire(n)))
        ):
            chosen.append(best)
            lacking -= _repertoire(best)
        if not lacking:
            break
    return chosen, set(map(chr, lacking))


def _installed() -> Iterator[list[str]]:
    """The families that matplotlib knows, then with those installed since it made its list."""
    manager = font_manager.fontManager

    def names() -> list[str]:
        return sorted({f.name for f in manager.ttflist if not f.name.startswith(_FALSE_FRIENDS)})

    yield names()
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):  # damaged, or made only of bitmaps
            manager.addfont(path)
    yield names()


def _repertoire(family: str) -> frozenset[int]:
    # What an alias such as serif stands for may change.
    aliases: Any = rcParams
    is_alias = family in font_manager.font_family_aliases
    return _characters(family, tuple(aliases.get(f"font.{family}", ()) if is_alias else ()))


@cache
def _characters(family: str, _stands_for: tuple[str, ...]) -> frozenset[int]:
    faces = [face for face in font_manager.fontManager.ttflist if face.name == family]
    try:
        # findfont is only for aliases such as sans-serif: it complains of each unusual weight.
        path = (
            min(faces, key=lambda face: (face.style != "normal", face.weight != 400)).fname
            if faces
            else font_manager.findfont(FontProperties(family=[family]), fallback_to_default=False)
        )
        return frozenset(FT2Font(path).get_charmap())
    except (OSError, RuntimeError, ValueError):
        return frozenset()
