"""What stands in for a panel in a notebook that has no kernel behind it.

JupyterLab shows nothing but "model not found" of an output whose widget has gone. So the still is
an output of its own, just before the widget's, and the live view of the drawing hides it.
"""

import html
import os
from base64 import b64encode
from dataclasses import dataclass
from typing import Any

from ..scene import Scene

_LINE = "This is a picture of the panel as it opened. Run its cell to bring it to life."
_OUTPUT = ".jp-OutputArea-child"
_WIDGET = f"{_OUTPUT}:has(> .lm-Panel)"
_STYLE = (
    # A widget's output holds nothing but a line of text while it waits, and once it has failed.
    f"<style>{_OUTPUT}:has(.svmw-still) + {_WIDGET}:not(:has(> .lm-Panel > *)) {{ display: none; }}"
    f"{_OUTPUT}:has(+ {_OUTPUT} > .lm-Panel) .svmw-still img "
    "{ width: auto; height: auto; max-width: 100%; }</style>"
)


def are_wanted() -> bool:
    return "VOILA_KERNEL_ID" not in os.environ  # Voilà saves nothing, and its page would wait


def png(scene: Scene) -> str:
    from ..render.figure import saved, to_figure

    return b64encode(saved(to_figure(scene), "png", dpi=80)).decode()


@dataclass(frozen=True)
class Still:
    scene: Scene
    identity: str  # of the drawing whose view hides it

    def output(self, shared_picture: str | None = None) -> dict[str, Any]:
        """`shared_picture` is also in the widget's output, where other viewers find it."""
        picture = shared_picture or png(self.scene)
        words = html.escape(f"{self.scene.title}. {self.scene.caption.message}")
        # A size of 0 outlasts any sanitiser, and only the style above undoes it.
        size = ' width="0" height="0"' if shared_picture else ""
        markup = (
            f'<div class="svmw-still svmw-still-{self.identity}">{_STYLE}<p><em>{_LINE}</em></p>'
            f'<img src="data:image/png;base64,{picture}" alt="{words}"{size}></div>'
        )
        return {"text/html": markup, "text/plain": ""} | (
            {} if shared_picture else {"image/png": picture}
        )
