"""The browser code and its style sheet, as text."""

import posixpath
import re
from functools import cache
from importlib.resources import files

from ..scene.palette import COLOURS, GREYS
from .maths_font import font_face

PANEL_SHEETS = (  # those of every host
    "view/theme.css",
    "view/view.css",
    "view/body.css",
    "view/math.css",
    "view/zoom.css",
    "view/card.css",
    "controls/layout.css",
    "hosts/stage.css",
)
_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[\w./-]+\.js)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)
_COMMENT = re.compile(r"^ */\*\*.*?\*/\n|^ *//[^\n]*\n", re.MULTILINE | re.DOTALL)
# As for a plot's labels: colours made for marks are too faint for letters.
_SYMBOL_COLOUR = (
    ".svmw-math .svmw-{role}{{color:color-mix(in srgb,var(--svmw-{role}) 72%,var(--svmw-ink))}}"
)


def _read(name: str) -> str:
    return files("svmwidgets").joinpath("static", *name.split("/")).read_text(encoding="utf-8")


@cache
def script(entry: str) -> str:
    """A module after all that it imports. Hosts load it from text, where imports cannot work.

    The modules then share one scope, so no two may declare the same name.
    """
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in sources:
            source = _read(name)
            for imported in _IMPORT.findall(source):
                include(posixpath.normpath(posixpath.join(name, "..", imported)))
            sources[name] = _NAMED_EXPORT.sub("", _IMPORT.sub("", _COMMENT.sub("", source)))

    include(entry)
    return "\n".join(sources.values())


@cache
def styles(*names: str) -> str:
    colours = "".join(f"--svmw-{role}:{colour};" for role, colour in (COLOURS | GREYS).items())
    sheets = [f":where(.svmw-view,.svmw-panel,.svmw-page){{{colours}}}", *map(_read, names)]
    if "view/math.css" in names:
        sheets += [font_face(), *(_SYMBOL_COLOUR.format(role=role) for role in COLOURS)]
    return "\n".join(sheets)
