"""The widgets of one panel: controls, file buttons and the drawing, kept in step with a session."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any

from IPython.core.getipython import get_ipython

from ..publish.files import FIGURE_FORMATS, contents, file_bar_options
from ..session.placing import zone_of_files
from ..session.session import Session
from ..studies.base.controls import Zone
from ..studies.base.events import Click, Event, OnTask, Upload, event_from
from . import display
from .controls import ControlBlock, close_tree
from .drawing import Drawing
from .files import FileBar

in_gesture = ContextVar("in_gesture", default=False)  # also while its observers run


def has_front_end() -> bool:
    """Whether a browser may be looking, to show an interim frame and to ask for the next."""
    return hasattr(get_ipython(), "kernel") and display.current()[0] == "widgets"


class NotebookHost:
    """Everything that a person does to the session happens inside `changing()`."""

    def __init__(
        self, session: Session, changing: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._session, self._changing = session, changing
        self.drawing = Drawing(session.on_show, session.is_interim)
        self._shown = session.on_show
        self.drawing.on_refine(self._refine)
        self.drawing.on_events(self._on_drawing_events)
        self.block = ControlBlock(lambda event: self._handle([event]))
        self._file_bars: dict[Zone, FileBar] = {}
        if options := file_bar_options(session, figures=True):
            bar = FileBar(options, self._open, self._save, self._refuse)
            self._file_bars[zone_of_files(session.arrangement)] = bar
        session.clock.listener = self.drawing.show_progress
        session.watcher = self.show if has_front_end() else None
        self.block.show(session.controls(), self._file_bars)

    def show(self) -> None:
        session = self._session
        if session.on_show is not self._shown:
            self.drawing.show(session.on_show, session.is_interim)  # first: the eye waits for it
            self.block.show(session.controls(), self._file_bars)
            self._shown = session.on_show

    def close(self) -> None:
        self._session.clock.listener = self._session.watcher = None
        self.block.close_rows()
        for widget in (self.block, self.drawing):
            close_tree(widget)

    def _handle(self, events: list[Event]) -> None:
        returns = Click("reset"), Click("undo")
        stops = any(isinstance(event, Upload | OnTask) or event in returns for event in events)
        token = in_gesture.set(True)
        try:
            with self._changing():
                if stops:
                    self.block.stop_playing()
                self._session.handle(events, hurried=True)
        finally:
            in_gesture.reset(token)

    def _refine(self) -> None:
        with self._changing():
            self._session.refine()

    def _on_drawing_events(self, messages: list[dict[str, Any]]) -> None:
        requests = {message["type"] for message in messages} & {"resend", "details"}
        tools = self.block.values_by_label("tool")
        edits = [
            event_from(message | {"tool": tools.get(message.get("tool", ""), "")})
            for message in messages
            if message["type"] not in requests
        ]
        if edits:
            self._handle(edits)
        if requests:
            with self._changing():
                self.drawing.show_again(details="details" in requests)

    def _open(self, name: str, content: bytes, is_test: bool) -> None:
        self.drawing.show_progress(0, f"Reading {name}")
        self._handle([Upload(name, content, is_test)])

    def _save(self, file_format: str) -> bytes | None:
        with self._changing():
            while file_format in FIGURE_FORMATS and self._session.is_interim:
                self.drawing.show_progress(0, "Finishing the picture, to save it")
                self._session.refine()
                self.show()
            try:
                return contents(self._session, file_format)
            except ValueError as error:
                self._session.refuse(str(error))
                return None

    def _refuse(self, reason: str) -> None:
        with self._changing():
            self._session.refuse(reason)
