"""A file opened from a panel, with menus in place of the arguments of `read_data`."""

import ast
import re
from dataclasses import dataclass, field, replace
from typing import Any

from ..datasets import Dataset
from ..datasets.table import TargetKind
from ..studies.base.controls import Choice
from ..studies.base.declarations import Menu

PREFIX = "upload_"
_UNANSWERED = "choose…"
# Each argument that a reader's error may ask for: a label, and what each answer passes.
_QUESTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "decimal": ("Decimal mark", {"point, as in 1.5": ".", "comma, as in 1,5": ","}),
    "day_first": ("Dates", {"day first": True, "month first": False}),
    "header": ("First line", {"is a title": False}),
}
_ASKED = re.compile(r"\b(decimal(?==')|day_first(?==True)|header(?==False))")
_STRAY = re.compile(r"""missing=('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*") to drop such rows\.$""")


@dataclass(frozen=True)
class Upload:
    """`questions` gives each menu a label and its answers; `answers` holds those chosen."""

    name: str
    content: bytes = field(repr=False)
    questions: dict[str, tuple[str, dict[str, Any]]]
    answers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, name: str, content: bytes) -> "Upload":
        from ..reading import sheet_names

        sheets = {sheet: sheet for sheet in sheet_names(content)}
        return cls(name, content, {"sheet": ("Sheet", sheets)} if len(sheets) > 1 else {})

    def read(self, kind: TargetKind) -> Dataset:
        from ..reading import options, read_upload

        given = {key: self.questions[key][1][answer] for key, answer in self.answers.items()}
        strays = [given.pop(key) for key in list(given) if key.startswith("missing")]
        return read_upload(
            self.name, self.content, kind, options.ReadingOptions(**given, missing=strays)
        )

    def answered(self, control: str, answer: Any) -> "Upload":
        key = control.removeprefix(PREFIX)
        answers = {other: kept for other, kept in self.answers.items() if other != key}
        if key in self.questions and answer in self.questions[key][1]:
            answers[key] = answer
        return replace(self, answers=answers)

    def asking(self, error: str) -> "Upload":
        """With a menu for the argument that `error` asks for, if there can be one."""
        if stray := _STRAY.search(error):
            text = ast.literal_eval(stray[1])
            question = "Drop rows", {f"with {text[:20]}": text}
            if question in self.questions.values():
                return self
            key = f"missing{len(self.questions)}"
            return replace(self, questions=self.questions | {key: question})
        asked = {key: _QUESTIONS[key] for key in _ASKED.findall(error)}
        return replace(self, questions=self.questions | asked)

    def controls(self) -> list[Choice]:
        controls = []
        for key, (label, answers) in self.questions.items():
            labels = {"": _UNANSWERED} | {answer: answer for answer in answers}
            menu = Menu(label, labels, "How to read the uploaded file", "data")
            controls.append(menu.control(PREFIX + key, self.answers.get(key, "")))
        return controls


class Uploads:
    """The last file that loaded, and a later one that waits for an answer."""

    def __init__(self) -> None:
        self._loaded: tuple[Upload, object] | None = None
        self._waiting: Upload | None = None

    def current(self, shown: Dataset | None) -> Upload | None:
        upload, data = self._loaded or (None, None)
        return self._waiting or (upload if shown is data else None)

    def controls(self, shown: Dataset | None) -> list[Choice]:
        return upload.controls() if (upload := self.current(shown)) else []

    def open(self, name: str, content: bytes, kind: TargetKind, show: Any) -> None:
        self._load(Upload.of(name, content), kind, show)

    def answer(self, name: str, value: Any, shown: Any, kind: TargetKind, show: Any) -> None:
        if upload := self.current(shown):
            self._waiting = None
            self._load(upload.answered(name, value), kind, show)

    def _load(self, upload: Upload, kind: TargetKind, show: Any) -> None:
        try:
            show(data := upload.read(kind))
        except ValueError as error:
            asking = upload.asking(str(error))
            self._waiting = asking if asking.questions else None
            hint = " Such arguments are for sw.read_data." if "=" in str(error) else ""
            if asking.questions.keys() - asking.answers.keys() - {"sheet"}:
                hint = " Or answer in the menu above."
            raise ValueError(f"{error}{hint}" if hint else str(error)) from None
        self._loaded = (upload, data) if upload.questions else None

    def stop_waiting(self) -> None:
        self._waiting = None
