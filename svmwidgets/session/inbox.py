"""The files that a person gives a panel: its data, its test set, or a saved state."""

from functools import partial

from ..datasets import Dataset
from ..studies.base.controls import Choice
from ..studies.base.events import Set, Upload
from .editor import Editor
from .registry import panel_name
from .storage import from_text, is_saved_state
from .stored_tasks import take_progress
from .uploads import Postponed, Uploads
from .worksheet import Worksheet

_READER_FETCHED = "fetched_reader"  # set to a module's name by a host that has just installed it


class Inbox:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._uploads = {"data": Uploads(), "test": Uploads("test_upload_", "Test: ")}

    @property
    def is_asking(self) -> bool:
        return any(uploads.is_waiting for uploads in self._uploads.values())

    @property
    def postponed(self) -> list[Postponed]:
        return [uploads.postponed for uploads in self._uploads.values() if uploads.postponed]

    def stop_asking(self) -> None:
        for uploads in self._uploads.values():
            uploads.stop_waiting()

    def menus(self) -> list[Choice]:
        """For the ways in which its files can be read."""
        roles = self._uploads.items()
        return [menu for role, uploads in roles for menu in uploads.controls(self._shown(role))]

    def answer(self, event: Set) -> bool:
        """False if the event is for none of its menus, and brings no reader."""
        source = self._editor.study.source
        if source and event.name == _READER_FETCHED:
            for role, uploads in self._uploads.items():
                if uploads.postponed and uploads.postponed.module == event.value:
                    uploads.resume(source.target_kind, partial(self._load, role))
                    break  # a refusal would hide the other file, for which the host asks next
            return True
        for role, uploads in self._uploads.items():
            if source and event.name.startswith(uploads.prefix):
                load = partial(self._load, role)
                uploads.answer(event.name, event.value, self._shown(role), source.target_kind, load)
                return True
        return False

    def open(self, file: Upload, sheet: Worksheet | None) -> None:
        if is_saved_state(file.content):
            self._open_state(file, sheet)
        elif source := self._editor.study.source:
            role = "test" if file.is_test else "data"
            load = partial(self._load, role)
            self._uploads[role].open(file.name, file.content, source.target_kind, load)
        else:
            raise ValueError(f"{file.name} is not a saved state, and this panel takes no data.")

    def _open_state(self, file: Upload, sheet: Worksheet | None) -> None:
        """It gives its settings and progress; the author's arrangement stays."""
        if file.is_test:
            raise ValueError(f"{file.name} is a saved state, and no test set. Open it with Upload.")
        kind = type(self._editor.study)
        study, _, tasks = from_text(file.content.decode("utf-8-sig", "replace"), kind)
        if type(study) is not kind:
            raise ValueError(
                f"{file.name} holds the state of a {panel_name(type(study))}. Open it in one "
                "of those."
            )
        if sheet and isinstance(tasks, dict):
            take_progress(sheet, tasks.get("progress"))
        self._editor.replace_with(study)

    def _load(self, role: str, data: Dataset) -> None:
        self._editor.move_to(self._editor.study.with_settings(**{role: data}))

    def _shown(self, role: str) -> Dataset | None:
        if not (source := self._editor.study.source):
            return None
        return source.test if role == "test" else source.own if source.is_own else None
