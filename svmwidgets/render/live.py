"""The Python half of a live page. It runs under Pyodide, in a web worker."""

import base64
import json
import zlib
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from ..studies.base import Event
from ..studies.base.controls import Control, Slider
from ..studies.session import Session
from ..studies.storage import from_text, stored_settings, with_stored
from .files import contents
from .packing import pack, raw
from .wire import Publisher

_MAX_LINK_CHARACTERS = 100_000
_MAX_UNPACKED_LINK = 5_000_000


def described(control: Control) -> dict[str, Any]:
    """A control as `static/controls.js` takes it."""
    own = asdict(control) | {"kind": type(control).__name__.lower()}
    if isinstance(control, Slider):
        own |= {"stops": list(control.stops), "place": control.place}
    return own


class LivePanel:
    """Each call returns one packed reply."""

    def __init__(self, state: str, progress: Callable[[float, str], None]) -> None:
        self.session = Session(*from_text(state))
        self.session.study.memo.listener = progress
        self._publisher = Publisher(compress=False)
        self._opening = stored_settings(self.session.study)

    def handle(self, text: str, upload: bytes | memoryview = b"") -> bytes:
        """`text` is a JSON list of events, among which these are the page's own:

        open     the setting that the link `value` holds
        link     reply with the link to the current setting
        save     reply with a file in the format `value`
        details  and resend: reply with the whole frame, as in a notebook
        """
        reply: dict[str, Any] = {}
        messages = json.loads(text)
        requests = {
            m["type"]: m.get("value")
            for m in messages
            if m["type"] in ("open", "link", "save", "details", "resend")
        }
        edits = [
            m | {"value": bytes(upload)} if m["type"] == "upload" else m
            for m in messages
            if m["type"] not in requests
        ]
        scene = self.session.scene
        if "open" in requests:
            reply["status"] = self._open(requests["open"])
        if edits:
            self.session.handle(map(Event.from_message, edits))
        if "link" in requests:
            reply["link"] = self._link()
        if "save" in requests:
            reply["file"] = [requests["save"], raw(contents(self.session, requests["save"]))]
        if self.session.scene is not scene or requests.keys() - {"link", "save"}:
            frame = self._publisher.message(self.session.scene)
            if requests.keys() & {"details", "resend"}:
                frame = self._publisher.whole("details" in requests)
            reply["frame"] = frame | {"parts": {k: raw(part) for k, part in frame["parts"].items()}}
            reply["controls"] = [described(control) for control in self.session.controls()]
        return pack(reply)

    def _link(self) -> str | None:
        """What differs from the opening state; None if that is too much for an address."""
        settings = stored_settings(self.session.study)
        changed = {name: value for name, value in settings.items() if value != self._opening[name]}
        link = (
            base64.urlsafe_b64encode(zlib.compress(json.dumps(changed).encode()))
            .decode()
            .rstrip("=")
        )
        return None if len(link) > _MAX_LINK_CHARACTERS else link if changed else ""

    def _open(self, link: str) -> str:
        session, memo = self.session, self.session.opening.memo
        try:
            changed = {}
            if link:
                inflater = zlib.decompressobj()
                text = inflater.decompress(
                    base64.urlsafe_b64decode(link + "=="), _MAX_UNPACKED_LINK
                )
                if not inflater.eof:
                    raise ValueError("It is cut short.")
                changed = json.loads(text)
            study, status = with_stored(session.opening, changed), ""
        except (ValueError, zlib.error, RecursionError):
            study, status = session.opening, "This link is damaged, so the default view is shown."
        study.memo.listener = memo.listener
        session.study = study
        session.refresh()
        return status
