"""What a student has done of one task, and the summary that they can hand in."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from ..notation.prose import plain

MOST_ANSWERS = 50  # that are kept: the latest


@dataclass(frozen=True)
class Record:
    """The texts are prose. `question` and `explanation` are as they read at the last attempt."""

    done: bool = False
    correct: bool = False
    revealed: bool = False
    answers: tuple[str, ...] = ()
    feedback: str = ""
    question: str = ""
    explanation: str = ""

    def with_answer(self, answer: str, feedback: str) -> Self:
        """A double click is one attempt."""
        answers = self.answers if self.answers[-1:] == (answer,) else (*self.answers, answer)
        return replace(self, answers=answers[-MOST_ANSWERS:], feedback=feedback)

    @property
    def is_told(self) -> bool:
        """Whether the answer is out."""
        return self.done or self.revealed

    @property
    def status(self) -> str:
        status = ("done" if self.correct else "done, guessed wrong") if self.done else "not done"
        return status + ", answer seen" * self.revealed

    @classmethod
    def opened(cls, stored: Any) -> Self:
        record = cls(**stored)
        record, usual = replace(record, answers=tuple(record.answers)), asdict(cls())
        is_sound = all(type(value) is type(usual[name]) for name, value in asdict(record).items())
        if not is_sound or not all(isinstance(answer, str) for answer in record.answers):
            raise ValueError("a task's progress has a value of the wrong type.")
        return record


def summary(title: str, seed: str, questions: Sequence[str], records: Sequence[Record]) -> str:
    """`static/hosts/page/recorded-tasks.js` writes the same."""
    done = sum(record.done for record in records)
    lines = [f"{title}: {done} of {len(records)} done" + f" (seed: {seed})" * bool(seed)]
    for number, (question, record) in enumerate(zip(questions, records, strict=True), 1):
        lines.append(f"{number}. [{record.status}] {plain(question)}")
        lines += [f"   Answered: {plain(answer)}" for answer in record.answers]
    return "\n".join(lines)
