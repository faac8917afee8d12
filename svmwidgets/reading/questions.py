"""What a file leaves open. Python settles it with an argument, and a panel with a menu."""

from typing import Any, NamedTuple

from ..advice import PYTHON, Advice, Remedy


class Question(NamedTuple):
    """`answers` maps each entry of the menu `label` to a value of `read_data`'s `argument`."""

    argument: str
    label: str
    answers: dict[str, Any]
    purpose: str = ""
    assumed: str = ""  # the entry by which the file was read, if it could be

    @property
    def in_python(self) -> Remedy:
        values = " or ".join(map(repr, self.answers.values())) if len(self.answers) <= 2 else ""
        return Remedy(f"pass {self.argument}={values} {self.purpose}".strip(), PYTHON)


class AmbiguityError(ValueError):
    """An answer to one of `questions` may settle `cause`, and so may `repair`, made in the file."""

    def __init__(self, cause: str, *questions: Question, repair: str = "") -> None:
        self.questions, self.repair = questions, repair

    @property
    def cause(self) -> str:
        return str(self.args[0])

    def advice(self, *ways_to_answer: Remedy) -> Advice:
        repairs = [Remedy(self.repair)] if self.repair else []
        return Advice(self.cause, *repairs, *ways_to_answer)

    def __str__(self) -> str:
        return self.advice(*(question.in_python for question in self.questions))
