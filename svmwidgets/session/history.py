"""What Undo can go back to."""

from collections import deque
from typing import Any

from ..parameters import declarations
from ..studies.base import Study
from ..studies.base.framed import FRAMING
from ..studies.base.study import restored
from ..studies.base.weighted import WEIGHTING

_DEPTH = 200
_NO_STEP = ("selected", "tool", "projection", *WEIGHTING, *FRAMING)


def undoable(study: Study[Any]) -> dict[str, Any]:
    """The settings that Undo takes back: the data and its edits, but not the model's sliders."""
    data = study.source
    names = [name for name in declarations(data) if name not in _NO_STEP] if data else []
    own = {name: getattr(study, name) for name in study.undoable}
    return {name: getattr(data, name) for name in names} | own


class History:
    def __init__(self) -> None:
        self._steps: deque[tuple[Study[Any], bool]] = deque(maxlen=_DEPTH)
        self._gesture = ""

    def __bool__(self) -> bool:
        return bool(self._steps)

    def note(self, before: Study[Any], after: Study[Any], gesture: str) -> None:
        """A change of the data or of its points. One gesture makes one step."""
        if undoable(after) != undoable(before):
            if not gesture or gesture != self._gesture:
                self._steps.append((before, False))
            self._gesture = gesture

    def note_replacement(self, before: Study[Any], after: Study[Any]) -> None:
        """Every setting was replaced at once, so every setting comes back."""
        if _unzoomed(after) != _unzoomed(before):
            self._steps.append((before, True))
            self._gesture = ""

    def undone(self, study: Study[Any]) -> Study[Any]:
        if not self._steps:
            return study
        (earlier, is_whole), self._gesture = self._steps.pop(), ""
        if is_whole:
            return earlier
        now, then = study.source, earlier.source
        framing = now.framing_back_to(then) if now and then else {}
        return restored(study, undoable(earlier) | framing)


def _unzoomed(study: Study[Any]) -> Study[Any]:
    source = study.source
    return study.with_settings(zoomed_to=None) if source and source.zoomed_to else study
