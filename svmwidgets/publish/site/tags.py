"""The numbers that an author gives equations with `\\tag`, and references to them."""

import re
from collections.abc import Iterable

TAG = re.compile(r"\\tag\*?\{((?:[^{}]|\{[^{}]*\})*)\}")
LABEL = re.compile(r"\\label\{([^}]*)\}")
REFERENCE = re.compile(r"\\(eq)?ref\{([^}]*)\}")
# Each line of these is an equation, unlike those of `aligned` or `cases`.
_LINED = re.compile(
    r"\s*\\begin\{((?:align|alignat|flalign|gather|eqnarray)\*?)\}"
    r"((?:(?!\\end\{\1\}).)*)\\end\{\1\}\s*",
    re.DOTALL,
)
_NESTING = re.compile(r"(?P<opens>\\begin\b|\{)|(?P<closes>\\end\b|\})|(?P<ends>\\\\)|\\.")


def tags_by_line(tex: str) -> list[str]:
    """Empty for a line that has none. A display that is one equation counts as one line."""
    found = [TAG.findall(line) for line in _equations(tex)]
    if any(len(tags) > 1 for tags in found):
        raise ValueError("one equation has several tags")
    return ["".join(tags) for tags in found]


class References:
    """To the formulas of a whole page, since one may come before its equation."""

    def __init__(self, formulas: Iterable[str]) -> None:
        lines = (line for tex in formulas for line in _equations(tex))
        self._tags = {
            label: tag[1]
            for line in lines
            if (tag := TAG.search(line))
            for label in LABEL.findall(line)
        }

    def resolved(self, tex: str) -> str:
        return REFERENCE.sub(self._referred, tex)

    def _referred(self, reference: re.Match[str]) -> str:
        is_bracketed, label = reference.groups()
        if label not in self._tags:
            raise ValueError(rf"no equation of this page has both \label{{{label}}} and a \tag")
        tag = self._tags[label]
        return rf"\text{{({tag})}}" if is_bracketed else rf"\text{{{tag}}}"


def _equations(tex: str) -> list[str]:
    if not (lined := _LINED.fullmatch(tex)):
        return [tex]
    body, lines, start, depth = lined[2], [], 0, 0
    for token in _NESTING.finditer(body):
        depth += bool(token["opens"]) - bool(token["closes"])
        if token["ends"] and not depth:
            lines.append(body[start : token.start()])
            start = token.end()
    return [*lines, body[start:]]
