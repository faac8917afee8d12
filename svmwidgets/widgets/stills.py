"""What stands in for a panel in a notebook that has no kernel behind it.

JupyterLab shows nothing but "model not found" of an output whose widget has gone. So the still is
an output of its own, just before the widget's, and the live view of the drawing hides it.

While someone waits for a cell, that output is only reserved, and is filled as the cell ends. It can
be no later: a notebook whose cells have all finished must be ready to save. If the exact
picture would hold the cell up for long, it is filled with the interim one, and again at rest.
"""

import html
import math
import os
import sys
import uuid
from base64 import b64encode
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..scene import Scene

_PATIENCE_SECONDS = 2.0  # for an exact picture, while the panel cannot be used
_LINE = "This is a picture of the panel. Run its cell to bring it to life."
_LINE_ALONE = "Run this cell to bring its panel to life."
_OUTPUT = ".jp-OutputArea-child"
_WIDGET = f"{_OUTPUT}:has(> .lm-Panel)"
_STYLE = (
    # A widget's output holds nothing but a line of text while it waits, and once it has failed.
    f"<style>{_OUTPUT}:has(.svmw-still) + {_WIDGET}:not(:has(> .lm-Panel > *)) {{ display: none; }}"
    f"{_OUTPUT}:has(+ {_OUTPUT} > .lm-Panel) .svmw-still img "
    "{ width: auto; height: auto; max-width: 100%; }</style>"
)
# The still may come before the code that hides it. This is replaced, so it is never saved.
_RESERVED = """<div class="{name}"><script>{{
  const hider = document.head.appendChild(document.createElement("style"));
  hider.textContent = ".{name}, {output}:has(> * > .{name}) {{ display: none !important; }}";
  setTimeout(() => hider.remove(), 10000);
}}</script></div>"""

# In JupyterLite a picture would cost every student the download and the import of matplotlib.
HAVE_PICTURES = sys.platform != "emscripten"
_owed: deque[Callable[[], None]] = deque()


def are_wanted() -> bool:
    return "VOILA_KERNEL_ID" not in os.environ  # Voilà saves nothing, and its page would wait


def can_wait(shell: Any) -> bool:
    """Whether a cell is running for a person. A tool that runs notebooks allows no `input()`."""
    request = (getattr(shell, "parent_header", None) or {}).get("content", {})
    return bool(request.get("allow_stdin")) and shell.displayhook.exec_result is not None


def png(scene: Scene) -> str:
    from ..render.still import to_png

    return b64encode(to_png(scene)).decode()


@dataclass(frozen=True)
class Still:
    """`scene` gives the picture, after at most so many seconds of work on an interim one."""

    scene: Callable[[float], Scene]
    identity: str  # of the drawing whose view hides it
    at_rest: Callable[[Callable[[], None]], None]  # calls back once, when the picture is exact

    def output(self, shared_picture: str | None = None, wait: float = math.inf) -> dict[str, Any]:
        """`shared_picture` is also in the widget's output, where other viewers find it."""
        opening = f'<div class="svmw-still svmw-still-{self.identity}">{_STYLE}'
        if not HAVE_PICTURES:
            return {"text/html": f"{opening}<p><em>{_LINE_ALONE}</em></p></div>", "text/plain": ""}
        scene = self.scene(wait)
        picture = shared_picture or png(scene)
        words = html.escape(f"{scene.title}. {scene.caption.message}")
        # A size of 0 outlasts any sanitiser, and only the style above undoes it.
        size = ' width="0" height="0"' if shared_picture else ""
        markup = (
            f"{opening}<p><em>{_LINE}</em></p>"
            f'<img src="data:image/png;base64,{picture}" alt="{words}"{size}></div>'
        )
        return {"text/html": markup, "text/plain": ""} | (
            {} if shared_picture else {"image/png": picture}
        )

    def reserve(self, shell: Any) -> None:
        publish = partial(shell.display_pub.publish, transient={"display_id": uuid.uuid4().hex})
        markup = _RESERVED.format(name=f"svmw-still-{self.identity}", output=_OUTPUT)
        publish({"text/html": markup, "text/plain": ""})

        def fill(is_late: bool = False) -> None:
            publish(self.output(wait=_PATIENCE_SECONDS), update=True)
            caption = self.scene(0).caption
            if caption.is_interim or (is_late and caption.tone == "error"):  # as after an interrupt
                self.at_rest(partial(fill, is_late=True))

        _owed.append(fill)
        shell.events.register("post_execute", _fill_reserved)


def _fill_reserved() -> None:
    while _owed:
        fill = _owed.popleft()
        sys.stdout.flush()  # waits for the kernel's sending thread, which drawing would starve
        fill()
