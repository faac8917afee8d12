"""An author's TeX as MathML, in pieces, since no browser breaks a formula's line by itself."""

import html
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from xml.etree.ElementTree import Element, tostring

from .mathml_core import converted
from .respelling import BRACED
from .spacing import Atom, atoms, space, spaced
from .tags import LABEL, TAG, References, tags_by_line

Around = tuple[str, str]
_DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand|DeclareMathOperator|def)\*?\s*(?:\{{\\\w+\}}|\\[a-zA-Z]+)"
    rf"\s*(?:\[\d\]|(?:#\d)*)\s*{BRACED}"
)
_OPERATOR = re.compile(r"\\DeclareMathOperator\*?\s*(\{\\\w+\})\s*(\{.*\})", re.DOTALL)
_UNSHOWN = re.compile(rf"{LABEL.pattern}|\\(?:nonumber|notag)\b|\\(?:begin|end)\{{equation\*?\}}")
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
        """`formulas` are all of the page's, for its references."""
        self._definitions, self._complain = "", complain
        self._references = References(formulas)

    def markup(
        self, tex: str, is_display: bool, number: str = "", around: Around = ("", "")
    ) -> str:
        """`around` is the punctuation that touches a formula in a sentence, and stays with it."""
        before, after = map(html.escape, around)
        for definition in _DEFINITION.findall(tex):
            self._define(definition)
        shown = _UNSHOWN.sub("", _DEFINITION.sub("", tex)).strip()
        if not shown:
            return before + after
        try:
            untagged = self._references.resolved(TAG.sub("", shown))
            row = converted(self._definitions + untagged, is_display)
            tags = tags_by_line(shown)
            numbers = [_bracketed(tag) for tag in (tags if any(tags) else [number])]
        except ValueError as error:
            self._complain(f"${' '.join(shown.split()):.70}$ is shown as its source: {error}.")
            return f'{before}<code class="untypeset">{html.escape(shown)}</code>{after}'
        if not is_display:
            pieces = _in_sentence(atoms(row))
            pieces[0] = before + pieces[0]
            pieces[-1] += after
            return "<wbr>".join(f'<span class="maths">{piece}</span>' for piece in pieces)
        whole = numbers.pop() if len(numbers) == 1 else []
        lines = f'<span class="lines">{_lines(row, numbers)}</span>'
        return f'<span class="equation">{lines}{_number(whole) if whole else ""}</span>'

    def _define(self, definition: str) -> None:
        """One that the converter does not understand would show in every later formula."""
        if operator := _OPERATOR.fullmatch(definition):
            definition = rf"\newcommand{operator[1]}{{\operatorname{operator[2]}}}"
        definition = definition.replace("command*", "command", 1)
        with suppress(ValueError):
            if len(converted(f"{self._definitions}{definition} 1", False)) == 1:
                self._definitions += definition
                return
        self._complain(f"{definition:.70} was not understood, and is left out.")


def _bracketed(tag: str) -> list[Element]:
    return converted(rf"\text{{({tag})}}", False) if tag else []


def _number(number: list[Element]) -> str:
    return f'<span class="equation-number">{_math(number, is_display=False)}</span>'


def _lines(row: list[Element], numbers: list[list[Element]]) -> str:
    """`numbers` are those of a table's lines, if any has one."""
    while len(row) == 1 and row[0].tag == "mrow" and not row[0].attrib:
        row = list(row[0])
    if len(row) == 1 and _is_alignment(row[0]):
        return _alignment(row[0], numbers)
    if numbers:
        _add_column(row[0], numbers)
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


def _alignment(table: Element, numbers: list[list[Element]]) -> str:
    lines = ["".join(f"<span>{_aligned(cell)}</span>" for cell in _two(line)) for line in table]
    if not numbers:
        return f'<span class="alignment">{"".join(lines)}</span>'
    numbered = (line + _number(number) for line, number in zip(lines, numbers, strict=False))
    return f'<span class="alignment numbered">{"".join(numbered)}</span>'


def _add_column(table: Element, numbers: list[list[Element]]) -> None:
    width = max(map(len, table))
    for line, number in zip(table, numbers, strict=False):
        line.extend([Element("mtd") for _ in range(width + 1 - len(line))])
        line[-1].extend([space(1), *number])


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
