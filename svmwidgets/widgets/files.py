"""Opening and saving from a panel, by way of the browser, since a server's disk may not last."""

import uuid
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from ..publish import assets
from ..reading.options import MAX_BYTES


class FileBar(anywidget.AnyWidget):
    """The Upload and Save buttons, among stock controls."""

    _esm = assets.script("hosts/notebook/file-bar.js")
    _css = assets.styles("controls/files.css")

    identity = traitlets.Unicode().tag(sync=True)  # its comm's id, as for a Drawing
    options = traitlets.Dict().tag(sync=True)

    def __init__(self, options: dict[str, Any]) -> None:
        identity = uuid.uuid4().hex
        super().__init__(options=options, identity=identity, model_id=identity)


class FileExchange:
    """Answers the buttons that `widget` shows.

    Files arrive in pieces: one large message would make the server drop the connection.
    """

    def __init__(
        self,
        widget: anywidget.AnyWidget,
        opened: Callable[[str, bytes, bool], None],
        save: Callable[[str], bytes | None],
        refuse: Callable[[str], None],
    ) -> None:
        self._opened, self._save, self._refuse = opened, save, refuse
        self._received = bytearray()
        widget.on_msg(self._on_message)

    def _on_message(self, widget: Any, message: dict[str, Any], buffers: list[Any]) -> None:
        kind = message.get("type")
        if kind == "save":
            if (content := self._save(message["format"])) is not None:
                widget.send(message, [content])
        elif kind == "refuse":
            self._refuse(message["reason"])
        elif kind == "piece":
            self._take_piece(message, buffers[0] if buffers else b"")

    def _take_piece(self, message: dict[str, Any], piece: bytes) -> None:
        if message["offset"] == 0:
            self._received = bytearray()
        if message["offset"] != len(self._received) or len(self._received) > MAX_BYTES:
            self._received = bytearray()
            self._refuse(f"{message['name']} did not arrive whole. Open it again.")
            return
        self._received += piece
        if len(self._received) >= message["size"]:
            content, self._received = bytes(self._received), bytearray()
            self._opened(message["name"], content, bool(message.get("is_test")))
