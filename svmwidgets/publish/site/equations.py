"""An author's TeX as MathML, in pieces, since no browser breaks a formula's line by itself."""

import html
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from xml.etree.ElementTree import Element, tostring

from .mathml_core import converted
from .spacing import Atom, atoms, space, spaced

Around = tuple[str, str]
_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
_DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand|DeclareMathOperator|def)\*?\s*(?:\{{\\\w+\}}|\\[a-zA-Z]+)"
    rf"\s*(?:\[\d\]|(?:#\d)*)\s*{_BRACED}"
)
_OPERATOR = re.compile(r"\\DeclareMathOperator\*?\s*(\{\\\w+\})\s*(\{.*\})", re.DOTALL)
_UNSHOWN = re.compile(r"\\label\{[^}]*\}|\\(?:nonumber|notag)\b|\\(?:begin|end)\{equation\*?\}")
_TAG = re.compile(r"\\tag\*?\{([^{}]*)\}")
_LABEL = re.compile(r"\\label\{([^}]*)\}")
REFERENCE = re.compile(r"\\(eq)?ref\{([^}]*)\}")
_SHORT_SIDE = 4  # atoms
_LONGEST_UNBROKEN = 9  # atoms, within a sentence


def _is_wide_space(atom: Atom) -> bool:
    width = atom.element.get("width", "")
    return atom.kind == "space" and width.endswith("em") and float(width[:-2]) >= 1


# Where a line may break, best first. Each says whether an atom begins a new piece.
_BREAKS: tuple[Callable[[Atom, Atom], bool], ...] = (
    lambda earlier, _: _is_wide_space(earlier),
    lambda earlier, atom: atom.kind == "relation" != earlier.kind and not atom.depth,
    lambda _, atom: atom.kind == "binary" and not atom.depth,
    lambda earlier, atom: earlier.kind == "punctuation" or atom.kind in ("binary", "relation"),
)


class Equations:
    """Those of one page, in their order: a macro lasts from its definition on, as in Jupyter."""

    def __init__(self, complain: Callable[[str], None], formulas: Iterable[str] = ()) -> None:
        """`formulas` are all of the page's, since a reference may come before its equation."""
        self._definitions, self._complain = "", complain
        self._tags = {label: tag for tex in formulas for label, tag in _labelled_tags(tex)}

    def markup(
        self, tex: str, is_display: bool, number: str = "", around: Around = ("", "")
    ) -> str:
        """`around` is the punctuation that touches a formula in a sentence, and stays with it."""
        before, after = map(html.escape, around)
        for definition in _DEFINITION.findall(tex):
            self._define(definition)
        shown = _UNSHOWN.sub("", _DEFINITION.sub("", tex)).strip()
        if len(tags := _TAG.findall(shown)) == 1:
            shown, number = _TAG.sub("", shown), tags[0]
        if not shown:
            return before + after
        try:
            row = converted(self._definitions + REFERENCE.sub(self._referred, shown), is_display)
        except ValueError as error:
            self._complain(f"${' '.join(shown.split()):.70}$ is shown as its source: {error}.")
            return f'{before}<code class="untypeset">{html.escape(shown)}</code>{after}'
        if not is_display:
            pieces = _in_sentence(atoms(row))
            pieces[0] = before + pieces[0]
            pieces[-1] += after
            return "<wbr>".join(f'<span class="maths">{piece}</span>' for piece in pieces)
        label = number and f'<span class="equation-number">({html.escape(number)})</span>'
        return f'<span class="equation"><span class="lines">{_lines(row)}</span>{label}</span>'

    def _referred(self, reference: re.Match[str]) -> str:
        is_bracketed, label = reference.groups()
        if label not in self._tags:
            raise ValueError(rf"no equation of this page has both \label{{{label}}} and a \tag")
        tag = self._tags[label]
        return rf"\text{{({tag})}}" if is_bracketed else rf"\text{{{tag}}}"

    def _define(self, definition: str) -> None:
        """One that the converter does not understand would show in every later formula."""
        if operator := _OPERATOR.fullmatch(definition):
            name = operator[2].replace(r"\,", "\N{THIN SPACE}")
            definition = rf"\newcommand{operator[1]}{{\operatorname{name}}}"
        definition = definition.replace("command*", "command", 1)
        with suppress(ValueError):
            if len(converted(f"{self._definitions}{definition} 1", False)) == 1:
                self._definitions += definition
                return
        self._complain(f"{definition:.70} was not understood, and is left out.")


def _labelled_tags(tex: str) -> list[tuple[str, str]]:
    """Where there are several of either, each line has its own."""
    is_one = len(_TAG.findall(tex)) == len(_LABEL.findall(tex)) == 1
    lines = [tex] if is_one else tex.split(r"\\")
    return [(label, tag) for s in lines for label in _LABEL.findall(s) for tag in _TAG.findall(s)]


def _lines(row: list[Element]) -> str:
    while len(row) == 1 and row[0].tag == "mrow" and not row[0].attrib:
        row = list(row[0])
    if len(row) == 1 and _is_alignment(row[0]):
        cells = "".join(f"<span>{_aligned(cell)}</span>" for line in row[0] for cell in _two(line))
        return f'<span class="alignment">{cells}</span>'
    lines: list[list[Element]] = [[]]
    for element in row:
        if element.get("linebreak") == "newline":
            lines.append([])
        else:
            lines[-1].append(element)
    return "".join(f'<span class="line">{_pieces(atoms(line))}</span>' for line in lines if line)


def _is_alignment(table: Element) -> bool:
    """Of two columns, whose second can then wrap on a phone."""
    is_align = table.tag == "mtable" and table.get("displaystyle") == "true"
    return is_align and all(len(line) <= 2 for line in table)


def _two(line: Element) -> list[Element]:
    return [*line, Element("mtd"), Element("mtd")][:2]


def _aligned(cell: Element) -> str:
    """A cell has its spaces already, so only the kinds are wanted."""
    row = atoms(list(cell))
    for atom in row:
        atom.gap = 0
    return _pieces(row)


def _pieces(row: list[Atom], level: int = 0) -> str:
    """Nested boxes, each of which wraps only if it does not fit on a line of its own."""
    if level == len(_BREAKS) or len(row) < 3:
        # In a box of its own, or WebKit would not find its baseline.
        return f'<span class="whole">{_math(spaced(row), is_display=True)}</span>'
    groups = _split(row, _BREAKS[level])
    if level and len(groups) > 1 and len(groups[0]) <= _SHORT_SIDE:  # "L" is no line of its own
        groups[:2] = [groups[0] + groups[1]]
    inner = "".join(_pieces(group, level + 1) for group in groups)
    return f'<span class="piece">{inner}</span>' if len(groups) > 1 else inner


def _in_sentence(row: list[Atom]) -> list[str]:
    """It breaks after a sign, as TeX's lines do."""
    if len(row) <= _LONGEST_UNBROKEN:
        return [_math(spaced(row), is_display=False)]
    groups = _split(
        row,
        lambda earlier, _: (
            earlier.kind in ("relation", "binary", "punctuation") and not earlier.depth
        ),
    )
    gaps = [space(group[0].gap) for group in groups[1:]]
    rows = [spaced(group)[bool(at and group[0].gap) :] for at, group in enumerate(groups)]
    ended = ([*elements, *gaps[at : at + 1]] for at, elements in enumerate(rows))
    return [_math(elements, is_display=False) for elements in ended]


def _split(row: list[Atom], begins: Callable[[Atom, Atom], bool]) -> list[list[Atom]]:
    groups = [row[:1]]
    for atom in row[1:]:
        if begins(groups[-1][-1], atom):
            groups.append([])
        groups[-1].append(atom)
    return groups


def _math(elements: list[Element], is_display: bool) -> str:
    formula = Element("math", {"displaystyle": "true"} if is_display else {})
    formula.append(row := Element("mrow"))
    row.extend(elements)
    return tostring(formula, encoding="unicode", short_empty_elements=False)
