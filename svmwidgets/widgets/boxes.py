"""How a notebook displays a panel, or any ipywidgets box that holds one."""

import html
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from . import display, stills

_WRAPPING = "display: flex; flex-wrap: wrap; gap: 8px; width: 100%"


def register() -> None:
    shell: Any = get_ipython()
    if shell:
        shell.display_formatter.mimebundle_formatter.for_type(widgets.Box, _bundle)


def _bundle(box: widgets.Box) -> Any:
    as_widgets = display.current()[0] == "widgets"
    if not as_widgets and not _is_panel(box) and _panels_in(box):
        return {"text/plain": f"<{type(box).__name__} of panels>", "text/html": _markup(box)}
    shell: Any = get_ipython()
    is_later = as_widgets and stills.HAVE_PICTURES and stills.can_wait(shell)
    # The widget's own output cannot take the picture later: an update would make its view anew.
    is_bare = is_later or not stills.HAVE_PICTURES
    options = {"exclude": {"image/png"}} if is_bare and _is_panel(box) else {}
    own = getattr(box, "_repr_mimebundle_", None)  # None in ipywidgets 7, and once it is closed
    bundle = own(**options) if own else None
    for panel in _panels_in(box) if as_widgets else ():
        if (still := panel._as_still()) and is_later:
            still.reserve(shell)
        elif still:
            shared_picture = bundle[0].get("image/png") if bundle and panel is box else None
            shell.display_pub.publish(still.output(shared_picture))
    return bundle


def _is_panel(widget: widgets.Widget) -> bool:
    return hasattr(widget, "_as_html")


def _panels_in(widget: widgets.Widget) -> list[Any]:
    if _is_panel(widget):
        return [widget]
    return [panel for child in getattr(widget, "children", ()) for panel in _panels_in(child)]


def _markup(widget: widgets.Widget) -> str:
    """Panels and text, in their rows and columns. Other widgets would be dead, and are left out."""
    if _is_panel(widget):
        return str(widget._as_html())
    if isinstance(widget, widgets.HTML | widgets.HTMLMath):
        return str(widget.value)
    if isinstance(widget, widgets.Label):
        return html.escape(widget.value)
    titles, parts = getattr(widget, "titles", ()), []  # tabs and accordions open out in a column
    basis = "380px" if isinstance(widget, widgets.HBox) else "100%"
    for place, child in enumerate(getattr(widget, "children", ())):
        title = "".join(f"<h4>{html.escape(text)}</h4>" for text in titles[place:][:1] if text)
        if inner := _markup(child):
            parts.append(f'<div style="flex: 1 1 {basis}; min-width: 0">{title}{inner}</div>')
    return f'<div style="{_WRAPPING}">{"".join(parts)}</div>' if parts else ""
