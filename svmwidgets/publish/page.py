"""A panel as HTML that needs no Jupyter: a whole page, or a fragment for someone else's."""

import base64
import html
import sys
import time
import zlib
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import Any

from ..render.packing import pack, raw
from ..session.placing import zone_of_files
from ..session.privacy import with_columns_in_use
from ..session.registry import is_built_in
from ..session.session import Session
from ..session.stored_data import UnsavableError
from ..session.worksheet import Worksheet
from ..studies.base.controls import Choice, Slider
from . import assets, carried
from .files import file_bar_options
from .live import described
from .recorded_tasks import RecordedTasks
from .recording import Progress, Varied, Vary, plan, record
from .runtime import AT_START, DEFAULT_RUNTIME, worker_name, worker_script

_RECORDED_STEPS, _FALLBACK_STEPS = 15, 7
_STYLE_SHEETS = (
    *assets.PANEL_SHEETS,
    "controls/files.css",
    "controls/controls.css",
    "hosts/page/page.css",
)
NOT_LIVE = (
    "This panel cannot run live, since it needs Python of its author's that a page cannot carry. "
    "It replays recorded frames."
)

_DOCUMENT = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
:root {{ color-scheme: light dark; }}
@media (prefers-color-scheme: dark) {{
  :root {{ --jp-ui-font-color0: #f2f3f5; --jp-layout-color0: #16181c; }}
}}
body {{ max-width: 1560px; margin: 0 auto; padding: 8px; font-family: system-ui, sans-serif;
  color: var(--jp-ui-font-color0, #1c1f24); background: var(--jp-layout-color0, #fff); }}
h1 {{ margin: 0 4px 6px; font-size: 18px; overflow-wrap: anywhere; }}
</style>
</head>
<body>
<main>
<h1>{title}</h1>
{fragment}
</main>
</body>
</html>
"""


def document(title: str, fragment: str) -> str:
    return _DOCUMENT.format(title=html.escape(title), fragment=fragment)


def fragment(
    session: Session,
    vary: Vary = None,
    live: bool = False,
    runtime: str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    status: str = "",
) -> str:
    """All that users wrote travels inside the base64 payload, where it cannot become markup."""
    if runtime is not None and not (live and isinstance(runtime, str)):
        raise ValueError("runtime is the address of a Pyodide folder, and needs live=True.")
    if vary is not None and not isinstance(vary, Mapping):
        vary = [vary] if isinstance(vary, str) else list(vary)
    if live and not is_built_in(type(session.study)):
        live, status = False, NOT_LIVE
    session = _published(session, vary or ())
    content: dict[str, Any] = {"styles": assets.styles(*_STYLE_SHEETS)}
    content["status"] = status
    if live:
        files = file_bar_options(session, figures=False)
        content["live"] = {
            "state": session.to_text(),
            "runtime": (runtime or DEFAULT_RUNTIME).rstrip("/") + "/",
            "packages": AT_START,
            "worker": worker_script(),
            "workerFile": worker_name(),
            "package": raw(carried.package()),
            "detector": raw(carried.detector()) if files and files["takesData"] else None,
            "files": files,
            "filesZone": zone_of_files(session.arrangement),
        }
    with session.working():
        varied = plan(session, vary, _FALLBACK_STEPS if live else _RECORDED_STEPS)
        tasks = session.worksheet and RecordedTasks(session, session.worksheet, varied)
        varied, marker = (tasks.varied, tasks.marker) if tasks else (varied, None)
        recording = record(session, varied, executor, progress or terminal_progress(), marker)
        content["tasks"] = tasks and tasks.content(recording)
    content |= {
        "varied": [_described(one) for one in varied],
        "frames": recording.frames,
        "parts": {key: raw(part) for key, part in recording.parts.items()},
    }
    payload = base64.b64encode(zlib.compress(pack(content))).decode()
    return (
        '<div class="svmw-page mathjax_ignore tex2jax_ignore" data-prevent-swipe>'
        "<noscript>This figure needs JavaScript.</noscript>"
        f'<script type="application/octet-stream">{payload}</script></div>\n'
        f'<script>(() => {{"use strict";\n{assets.script("hosts/page/page.js")}}})();</script>'
    )


def displayed(session: Session, live: bool, runtime: str | None) -> str:
    """A panel in a book or a site, where one that cannot run live must not stop the rest."""
    try:
        return fragment(session, None, live, runtime, None, lambda *_: None)
    except UnsavableError:
        return fragment(session, progress=lambda *_: None, status=NOT_LIVE)


def _published(session: Session, varied: Iterable[str]) -> Session:
    """A menu that the author asked for by name brings the columns that it offers.

    A page with tasks opens on the first, and without its author's progress.
    """
    asked = {*(session.arrangement.controls or ())} - {"dataset"} | {*varied}
    with session.working():
        if sheet := session.worksheet:
            base = with_columns_in_use(sheet.base.portable(), asked | sheet.changed)
            sheet = Worksheet(sheet.tasks, base, sheet.seed)
            study = sheet.opening
        else:
            study = with_columns_in_use(session.study.portable(), asked)
    cache = dict(session.cache)  # the panel's stays warm
    return Session(study, session.arrangement, cache=cache, worksheet=sheet)


def terminal_progress() -> Progress:
    """Stays silent unless the work proves long."""
    began = shown = time.monotonic()

    def show(share: float, text: str) -> None:
        nonlocal shown
        now = time.monotonic()
        if now - began > 2 and (now - shown > 0.5 or share == 1):
            shown = now
            print(f"\r{text}", end="\n" if share == 1 else "", file=sys.stderr, flush=True)

    return show


def _described(varied: Varied) -> dict[str, Any]:
    control, values = varied.control, varied.values
    own = described(control) | {"values": values, "enabled": True}
    if isinstance(control, Slider):
        stops = values if control.stops[0] <= control.stops[-1] else values[::-1]
        return own | {"stops": stops, "texts": list(map(control.text_at, stops))}
    if isinstance(control, Choice):
        return own | {"options": [option for option in control.options if option[0] in values]}
    return own
