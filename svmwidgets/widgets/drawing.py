"""The widget in which a panel's scene is drawn."""

import uuid
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from ..publish import assets
from ..render.wire import Publisher
from ..scene import Scene

_REMEMBERED_CLIENTS = 32


class Drawing(anywidget.AnyWidget):
    _esm = assets.script("hosts/notebook/drawing.js")
    _css = assets.styles(*assets.PANEL_SHEETS, "hosts/notebook/notebook.css")

    identity = traitlets.Unicode().tag(sync=True)  # its comm's id, which anywidget does not pass on
    frame = traitlets.Dict().tag(sync=True)
    events = traitlets.Dict().tag(sync=True, echo_update=False)

    def __init__(self, scene: Scene, is_interim: bool = False, **traits: Any) -> None:
        self._turn, self._is_interim = 1, is_interim
        self._publisher = Publisher()
        self._seen: dict[str, int] = {}
        self._client = ""
        identity = uuid.uuid4().hex
        frame = self._stamped(self._publisher.message(scene))
        super().__init__(frame=frame, identity=identity, model_id=identity, **traits)

    def show(self, scene: Scene, is_interim: bool) -> None:
        self._is_interim = is_interim
        self._send_frame(self._publisher.message(scene))

    def show_again(self, details: bool) -> None:
        self._send_frame(self._publisher.whole(details))

    def show_progress(self, share: float, text: str) -> None:
        self.send({"share": share, "text": text})

    def on_events(self, handler: Callable[[list[dict[str, Any]]], None]) -> None:
        """Call `handler` with the events of each message that were not in an earlier one."""

        def deliver(message: dict[str, Any]) -> None:
            if "events" not in message:
                return
            self._client, events = message["client"], message["events"]
            seen = self._seen.pop(self._client, 0)
            self._seen[self._client] = max([seen, *(event["number"] for event in events)])
            if len(self._seen) > _REMEMBERED_CLIENTS:
                del self._seen[next(iter(self._seen))]
            handler([event for event in events if event["number"] > seen])

        self.observe(lambda change: deliver(change.new), "events")
        self.on_msg(lambda _, message, __: deliver(message))

    def on_refine(self, work: Callable[[], None]) -> None:
        """The browser asks for each slice of `work`, so that a newer move can come between two.

        It quotes the interim frame's turn. The answer is a new frame, or a request to ask again.
        """

        def answer(_: object, message: dict[str, Any], __: object) -> None:
            if message.get("refine") == self._turn:
                work()
                if message["refine"] == self._turn and self._is_interim:
                    self.send(message)
            elif message.get("repeats"):  # the newer frame may have been lost on its way
                self.show_again(details=False)

        self.on_msg(answer)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        """A front end that asks for everything, as after a reload, holds no earlier parts."""
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        if key is None:
            state["frame"] = self._stamped(self._publisher.whole())
        return state

    def _send_frame(self, message: dict[str, Any]) -> None:
        self._turn += 1
        self.frame = self._stamped(message)

    def _stamped(self, message: dict[str, Any]) -> dict[str, Any]:
        seen = [self._client, self._seen.get(self._client, 0)]
        return message | {"seen": seen, "refine": self._turn * self._is_interim}
