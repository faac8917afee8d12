"""The widgets of one panel: controls, file buttons and the drawing, kept in step with a session."""

from abc import ABC, abstractmethod
from contextvars import ContextVar
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from ..publish.files import FIGURE_FORMATS, contents, file_bar_options
from ..session.placing import zone_of_files
from ..session.session import Session
from ..studies.base.controls import Zone
from ..studies.base.events import Click, Event, OnTask, Upload, event_from
from . import display, marimo_runtime
from .controls import ControlBlock, close_tree
from .drawing import Drawing
from .files import FileBar, FileExchange
from .task_list import Changing

in_gesture = ContextVar("in_gesture", default=False)  # also while its observers run


def has_front_end() -> bool:
    """Whether a browser may be looking, to show an interim frame and to ask for the next."""
    is_served = hasattr(get_ipython(), "kernel") or marimo_runtime.is_served()
    return is_served and display.current()[0] == "widgets"


class KernelHost(ABC):
    """Everything that a person does to the session happens inside `changing()`."""

    def __init__(self, session: Session, changing: Changing, drawing: Drawing) -> None:
        self._session, self._changing, self.drawing = session, changing, drawing
        self._shown = session.on_show
        drawing.on_refine(self._refine)
        drawing.on_events(self._on_drawing_events)
        session.clock.listener = drawing.show_progress
        session.watcher = self.show if has_front_end() else None

    @property
    def children(self) -> list[widgets.Widget]:
        """Of the panel's box."""
        return [self.drawing]

    def show(self) -> None:
        if self._session.on_show is not self._shown:
            self._show_frame()
            self._shown = self._session.on_show

    def close(self) -> None:
        self._session.clock.listener = self._session.watcher = None
        for widget in self.children:
            close_tree(widget)

    @abstractmethod
    def _show_frame(self) -> None:
        """The session's picture and controls."""

    def _exchange_files(self, widget: widgets.Widget) -> None:
        FileExchange(widget, self._open, self._save, self._refuse)

    def _handle(self, events: list[Event]) -> None:
        token = in_gesture.set(True)
        try:
            with self._changing():
                self._session.handle(events, hurried=True)
        finally:
            in_gesture.reset(token)

    def _refine(self) -> None:
        with self._changing():
            self._session.refine()

    def _on_drawing_events(self, messages: list[dict[str, Any]]) -> None:
        requests = {message["type"] for message in messages} & {"resend", "details"}
        edits = [self._event(message) for message in messages if message["type"] not in requests]
        if edits:
            self._handle(edits)
        if requests:
            with self._changing():
                self.drawing.show_again(details="details" in requests)

    def _event(self, message: dict[str, Any]) -> Event:
        return event_from(message)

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
            except (ValueError, ImportError) as error:
                self._session.refuse(str(error))
                return None

    def _refuse(self, reason: str) -> None:
        with self._changing():
            self._session.refuse(reason)


class NotebookHost(KernelHost):
    """Stock ipywidgets above the drawing."""

    def __init__(self, session: Session, changing: Changing) -> None:
        super().__init__(session, changing, Drawing(session.on_show, session.is_interim))
        self.block = ControlBlock(lambda event: self._handle([event]))
        self._file_bars: dict[Zone, FileBar] = {}
        if options := file_bar_options(session, figures=True):
            bar = self._file_bars[zone_of_files(session.arrangement)] = FileBar(options)
            self._exchange_files(bar)
        self.block.show(session.controls(), self._file_bars)

    @property
    def children(self) -> list[widgets.Widget]:
        return [self.block, self.drawing]

    def close(self) -> None:
        self.block.close_rows()
        super().close()

    def _show_frame(self) -> None:
        session = self._session
        self.drawing.show(session.on_show, session.is_interim)  # first: the eye waits for it
        self.block.show(session.controls(), self._file_bars)

    def _handle(self, events: list[Event]) -> None:
        returns = Click("reset"), Click("undo")
        if any(isinstance(event, Upload | OnTask) or event in returns for event in events):
            with self._changing():
                self.block.stop_playing()
        super()._handle(events)

    def _event(self, message: dict[str, Any]) -> Event:
        tools = self.block.values_by_label("tool")
        return event_from(message | {"tool": tools.get(message.get("tool", ""), "")})
