"""An author's TeX, in the forms that latex2mathml reads rightly."""

import re

_UNKNOWN_NAMES = ("arg", "deg", "dim", "ker", "hom", "Pr", "det")
BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
_TEXT = re.compile(rf"(\\(?:text(?:rm|bf|it|sf|tt)?|mbox))\s*({BRACED})")
_NOT_WORDS = re.compile(r"(\\[%&_#$,; ]|\$[^$]+\$)")
_OPERATOR_NAME = re.compile(r"\\operatorname\*?\s*(\{[^{}]*\})")
_COLUMNS = re.compile(rf"(?<=\\begin\{{array\}})\s*{BRACED}")
_SYNONYMS = {
    r"(\\begin\{(?:array|aligned|gathered)\})\[[tcb]\]": r"\1",
    r"\\(begin|end)\{dcases\}": r"\\\1{cases}",
    r"\\(begin|end)\{align(?:ed)?at\*?\}(?:\{\d\})?": r"\\\1{align}",
    r"\\begin\{(aligned|align|eqnarray|flalign)\*?\}": r"\\begin{align*}",
    r"\\end\{(aligned|align|eqnarray|flalign)\*?\}": r"\\end{align*}",
    r"\\(begin|end)\{(gathered|gather|multline)\*?\}": r"\\\1{matrix}",
    r"\\arg\s*(\\,)?\s*\\(max|min)(?![a-zA-Z])": r"\\arg\2",
    rf"\\({'|'.join(_UNKNOWN_NAMES)})(?![a-zA-Z])": r"\\operatorname{\1}",
    r"\\\\\*?\[\s*-?[\d.]+\s*[a-z]{2}\s*\]": r"\\\\ ",  # a line's extra gap
    r"\\not\s*=": r"\\ne ",
    r"\\mathrm\{([A-Za-z]+)\}": r"\\text{\1}",
}


def respelt(tex: str) -> str:
    for pattern, known in _SYNONYMS.items():
        tex = re.sub(pattern, known, tex)
    tex = _COLUMNS.sub(lambda columns: re.sub(f"@{BRACED}", "", columns[0]), tex)
    tex = _OPERATOR_NAME.sub(
        lambda name: r"\operatorname" + name[1].replace(r"\,", "\N{THIN SPACE}"), tex
    )
    return _TEXT.sub(_with_only_words, tex)


def _with_only_words(text: re.Match[str]) -> str:
    """Formulas and escaped signs move out of the text, where they would show as their source."""
    parts = _NOT_WORDS.split(text[2][1:-1])
    if len(parts) == 1:
        return text[0]
    parts[::2] = [words and f"{text[1]}{{{words}}}" for words in parts[::2]]
    parts[1::2] = [f"{{{other[1:-1]}}}" if other[0] == "$" else other for other in parts[1::2]]
    return f"{{{''.join(parts)}}}"
