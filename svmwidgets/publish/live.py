"""The Python half of a live page. It runs under Pyodide, in a web worker."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from ..render.packing import pack, raw
from ..render.wire import Publisher
from ..session.session import Session
from ..session.stored_tasks import stored_progress, take_progress
from ..session.uploads import Postponed
from ..studies.base.controls import Control, Slider
from ..studies.base.events import event_from
from .files import contents
from .links import link_to, opened_link


def described(control: Control) -> dict[str, Any]:
    """A control as `static/controls/controls.js` takes it."""
    kind = Slider if isinstance(control, Slider) else type(control)
    own = asdict(control) | {"kind": kind.__name__.lower(), "columns": control.columns}
    del own["comes_with"]
    if isinstance(control, Slider):
        own |= {"stops": list(control.stops), "place": control.place}
        own |= {"text": control.text, "characters": control.characters}
    return own


class LivePanel:
    """Each call returns one packed reply."""

    def __init__(self, state: str, progress: Callable[[float, str], None]) -> None:
        self._state = state
        self.session = Session.opened(state)  # the recorded frames show meanwhile
        self.session.clock.listener = progress
        self._controls: list[Control] = []
        self._publisher = Publisher(compress=False)

    def handle(self, text: str, upload: bytes | memoryview = b"") -> bytes:
        """`text` is a JSON list of events, among which these are the page's own:

        tasks    the reader's `seed` and stored `progress`, in `value`
        open     the setting that the link `value` holds
        link     reply with the link to the current setting
        save     reply with a file in the format `value`
        details  and resend: reply with the whole frame, as in a notebook

        With no edit, it works a little on an interim frame. The page asks while `isInterim`.
        A reply's `need` names the module that the page must fetch for a file, or withdraws that.
        """
        reply: dict[str, Any] = {}
        messages = json.loads(text)
        requests = {
            m["type"]: m.get("value")
            for m in messages
            if m["type"] in ("tasks", "open", "link", "save", "details", "resend")
        }
        edits = [
            event_from(m | {"content": bytes(upload)} if m["type"] == "upload" else m)
            for m in messages
            if m["type"] not in requests
        ]
        scene, postponed = self.session.on_show, self.session.postponed
        if "tasks" in requests:
            self._resume(**requests["tasks"])
        if "open" in requests:
            reply["status"] = self._open(requests["open"])
        if edits:
            self.session.handle(edits, hurried=True)
        elif not requests:
            self.session.refine()
        if self.session.postponed != postponed:
            reply["need"] = self._need(postponed)
        if "link" in requests:
            with self.session.working():
                reply["link"] = self._link()
        if "save" in requests:
            reply["file"] = [requests["save"], raw(contents(self.session, requests["save"]))]
        if self.session.on_show is not scene or requests.keys() - {"link", "save"}:
            frame = self._publisher.message(self.session.on_show)
            if requests.keys() & {"details", "resend"}:
                frame = self._publisher.whole("details" in requests)
            reply["frame"] = frame | {"parts": {k: raw(part) for k, part in frame["parts"].items()}}
            controls = self.session.controls()
            if messages or controls != self._controls:  # or refining would disturb an open menu
                self._controls, reply["controls"] = controls, [*map(described, controls)]
            if sheet := self.session.worksheet:
                reply["taskProgress"] = stored_progress(sheet)
        return pack(reply | {"isInterim": self.session.is_interim})

    def _need(self, earlier: list[Postponed]) -> dict[str, str] | None:
        waiting = self.session.postponed
        if set(waiting) - set(earlier):
            self.session.refresh(hurried=True)  # the file is not refused, as it would be elsewhere
        return {"module": waiting[0].module, "file": waiting[0].upload.name} if waiting else None

    def _resume(self, seed: str | None, progress: Any) -> None:
        if seed:
            listener = self.session.clock.listener
            self.session = Session.opened(self._state, task_seed=seed[:200])
            self.session.clock.listener = listener
        if self.session.worksheet and progress:
            with self.session.working(), suppress(ValueError):  # a page must open all the same
                take_progress(self.session.worksheet, progress)

    def _link(self) -> str | None:
        """It ends in the place of the task on show, unless that is the first."""
        link, sheet = link_to(self.session.study, self.session.opening), self.session.worksheet
        return f"{link}~{sheet.current}" if link is not None and sheet and sheet.current else link

    def _open(self, link: str) -> str:
        session, sheet = self.session, self.session.worksheet
        setting, _, task = link.partition("~")
        with session.working():
            session.study, status = opened_link(setting, session.opening)
            if sheet and link:
                with suppress(ValueError):  # the page has fewer tasks than it had
                    sheet.go(int(task or 0))
            elif sheet:
                session.study = sheet.go(sheet.current)
        session.refresh(hurried=True)
        return status
