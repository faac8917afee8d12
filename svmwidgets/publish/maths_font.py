"""The font that MathML needs, which few computers have: a part of ziamath's STIX Two Math."""

import base64
import io
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .files import write_atomically

# A browser shows a variable in the italic letters of Unicode's mathematical block.
_ITALICS = (*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), ord("ℎ"))
_SIGNS = "\N{NBSP}−·⋅×±‖∑∏∫√∞≤≥≈≠→∈∂⊤ℓ′…∗⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_CHARACTERS = (*range(0x20, 0x7F), *_ITALICS, *map(ord, _SIGNS))
CARRIED = Path(__file__).with_suffix(".woff")  # only in JupyterLite, which has no font to cut


def font_face() -> str:
    encoded = base64.b64encode(font()).decode()
    return f'@font-face{{font-family:"svmw-math";src:url(data:font/woff;base64,{encoded})}}'


def font() -> bytes:
    return CARRIED.read_bytes() if CARRIED.exists() else _kept_subset()


def _kept_subset() -> bytes:
    """Cutting it takes a third of a second, too long for the first panel of every kernel."""
    from platformdirs import user_cache_path

    name = zlib.crc32(f"{_whole().stat().st_size}{_CHARACTERS}".encode())
    kept = user_cache_path("svmwidgets") / f"maths-{name:08x}.woff"
    with suppress(OSError):
        return kept.read_bytes()
    content = font_part("".join(map(chr, _CHARACTERS)))
    with suppress(OSError):  # a home folder may be read-only
        kept.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(kept, content)
    return content


def _whole() -> Path:
    package = find_spec("ziamath")  # importing it would load the whole font
    if not package or not package.origin:
        raise ModuleNotFoundError("svmwidgets needs ziamath, for its font. Install it with pip.")
    return Path(package.origin).with_name("fonts") / "STIXTwoMath-Regular.ttf"


def font_part(characters: str, adjust: Callable[[Any], None] = lambda font: None) -> bytes:
    """As WOFF. `adjust` may change the font before it is cut."""
    from fontTools import subset

    # The names 0, 13 and 14 are its copyright and its licence.
    options = subset.Options(flavor="woff", hinting=False, name_IDs=[0, 1, 2, 13, 14])
    options.drop_tables += ["GSUB", "GPOS", "GDEF"]
    cutter, buffer = subset.Subsetter(options), io.BytesIO()
    cutter.populate(text=characters)
    with subset.load_font(_whole(), options) as font:
        adjust(font)
        cutter.subset(font)
        subset.save_font(font, buffer, options)
    return buffer.getvalue()
