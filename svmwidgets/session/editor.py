"""The current study, and the steps that change it, each of which is noted for Undo."""

from dataclasses import replace
from typing import Any

from ..studies.base import DataSettings, Study
from ..studies.base.events import Drag, OnPlot, Pointer, Press
from .history import History


class Editor:
    """A `gesture` names one movement of the hand, whose changes make one step."""

    def __init__(self, study: Study[Any]) -> None:
        self.study, self.history = study, History()
        self._spent_gesture = ""  # its press has edited, so a slip of the hand must not drag too
        self._least_identity = 0
        self._edits_left_in: str | None = None  # the gesture that brought new points

    @property
    def has_left_edits(self) -> bool:
        """Whether the last step brought new points in place of edited ones."""
        return self._edits_left_in is not None

    def note_identity(self, least: int) -> None:
        """Of the points on show, so that an added point never gets that of an earlier one."""
        self._least_identity = min(self._least_identity, least)

    def move_to(self, study: Study[Any], gesture: str = "") -> None:
        if _leaves_edits(self.study, study):
            self._edits_left_in = gesture
        elif not gesture or gesture != self._edits_left_in:
            self._edits_left_in = None
        self.history.note(self.study, study, gesture)
        self.study = study

    def replace_with(self, study: Study[Any]) -> None:
        if study is self.study:
            return
        study = replace(study, notation=self.study.notation)  # that is the author's
        self.history.note_replacement(self.study, study)
        self.study, self._edits_left_in = study, None

    def undo(self) -> None:
        self.study, self._edits_left_in = self.history.undone(self.study), None

    def edit(self, event: OnPlot, source: DataSettings) -> None:
        gesture = event.gesture if isinstance(event, Pointer) else ""
        is_slip = isinstance(event, Drag) and gesture and gesture == self._spent_gesture
        if is_slip or not (meant := event.as_meant(source.sight(), source.tool)):
            return
        if isinstance(meant, Pointer):
            meant = replace(meant, spare_identity=self._least_identity - 1)
        self.move_to(self.study.after(meant), gesture)
        if isinstance(event, Press) and (self.study.source or source).edits is not source.edits:
            self._spent_gesture = gesture


def _leaves_edits(before: Study[Any], after: Study[Any]) -> bool:
    old, new = before.source, after.source
    if old is None or new is None:
        return False
    return old.origin != new.origin and bool(old.all_edits) and not new.shelved_edits
