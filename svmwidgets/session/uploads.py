"""A file opened from a panel, with menus in place of the arguments of `read_data`."""

import io
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ..advice import Advice, Remedy
from ..datasets import Dataset
from ..datasets.table import TargetKind
from ..reading import AmbiguityError, Question, ReadingOptions, read_table
from ..studies.base.controls import Choice

_KEPT_BYTES = 200_000_000  # of earlier files, for their menus to work after Undo

Show = Callable[[Dataset], None]


@dataclass
class _Upload:
    """`questions` and the `answers` chosen go by the argument that they settle."""

    name: str
    content: bytes = field(repr=False)
    questions: dict[str, Question] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    lacked: tuple[str, ...] = ()  # the modules that it could not import, one for each attempt

    def load(self, kind: TargetKind, show: Show, title: str) -> Dataset:
        """A refusal gives no advice about the panel's controls, which belong to other data."""
        given = {key: self.questions[key].answers[answer] for key, answer in self.answers.items()}
        options = ReadingOptions(**given, offer=self._ask)
        try:
            data = Dataset.from_table(read_table(io.BytesIO(self.content), options), kind=kind)
            show(data)
            return data
        except AmbiguityError as error:
            self._ask(*error.questions)
            labels = " or ".join(title + question.label for question in error.questions)
            ways = [Remedy(f"answer in the {labels} menu above")] if labels else []
            reason: str = error.advice(*ways)
        except ValueError as error:
            reason = text.within(()) if isinstance(text := str(error), Advice) else text
        except ImportError as error:
            self.lacked += ((error.name or "").partition(".")[0],)
            reason = f"Its reader is not available here: {error}"
        raise ValueError(f"{self.name} was not loaded. {reason}")

    def _ask(self, *questions: Question) -> None:
        """A menu keeps its earlier answers, one of which may be in use."""
        for asked in questions:
            answers = self.questions.get(asked.argument, asked).answers | asked.answers
            self.questions = self.questions | {asked.argument: asked._replace(answers=answers)}

    def menu(self, key: str, prefix: str, title: str) -> Choice:
        asked, hint = self.questions[key], "How to read the uploaded file"
        unanswered = [] if asked.assumed else [("", "choose…")]
        options = *unanswered, *((answer, answer) for answer in asked.answers)
        chosen = self.answers.get(key, asked.assumed)
        return Choice(
            prefix + key, title + asked.label, hint, "data", value=chosen, options=options
        )


@dataclass(eq=False)
class Postponed:
    """A file whose reader is not installed. A live page fetches that, and has it read again."""

    upload: _Upload
    module: str


class Uploads:
    """The files behind data that Undo can still reach, and one that waits for an answer.

    `shown` is the user's own data if it is on show. `show` puts data into the panel, or raises.
    """

    def __init__(self, prefix: str = "upload_", title: str = "") -> None:
        self.prefix, self._title = prefix, title  # of its menus' names, and of their labels
        self._loaded: list[tuple[weakref.ref[Dataset], _Upload]] = []
        self._waiting: _Upload | None = None
        self.postponed: Postponed | None = None

    def controls(self, shown: Dataset | None) -> list[Choice]:
        upload = self._current(shown)
        keys = upload.questions if upload else ()
        return [upload.menu(key, self.prefix, self._title) for key in keys if upload]

    def open(self, name: str, content: bytes, kind: TargetKind, show: Show) -> None:
        self._load(_Upload(name, content), kind, show)

    def answer(
        self, control_name: str, value: str, shown: Dataset | None, kind: TargetKind, show: Show
    ) -> None:
        key, upload = control_name.removeprefix(self.prefix), self._current(shown)
        if upload and key in upload.questions:  # else the menu has left the screen since
            answers = {other: kept for other, kept in upload.answers.items() if other != key}
            if value in upload.questions[key].answers:
                answers[key] = value
            self._load(replace(upload, answers=answers, lacked=()), kind, show)

    def resume(self, kind: TargetKind, show: Show) -> None:
        if self.postponed:
            self._load(self.postponed.upload, kind, show)

    @property
    def is_waiting(self) -> bool:
        return self._waiting is not None

    def stop_waiting(self) -> None:
        self._waiting = None

    def _current(self, shown: Dataset | None) -> _Upload | None:
        self._loaded = [(data, upload) for data, upload in self._loaded if data() is not None]
        behind = (upload for data, upload in self._loaded if data() is shown)
        return self._waiting or next(behind, None)

    def _load(self, upload: _Upload, kind: TargetKind, show: Show) -> None:
        self.postponed, lacked = None, upload.lacked
        try:
            data = upload.load(kind, show, self._title)
        except ValueError:
            if fresh := set(upload.lacked) - set(lacked):  # to fetch one twice would not help
                self.postponed = Postponed(upload, *fresh)
            self._waiting = upload if upload.questions else None
            raise
        self._waiting = None
        if upload.questions:
            self._loaded.append((weakref.ref(data), upload))
        while sum(map(len, {kept.content for _, kept in self._loaded})) > _KEPT_BYTES:
            del self._loaded[0]
