"""Acting on a panel as its front end does, without a browser."""

import itertools

import svmwidgets as sw
from svmwidgets.render.wire import encode

PANELS = [name for name in sw.__all__ if name.endswith("Panel")]
_numbers = itertools.count(1)


def send(panel, type, **fields):
    """An event, and the refining that the browser would then ask for."""
    send_only(panel, type, **fields)
    panel._finish()


def send_only(panel, type, **fields):
    """Deliver a plot's event through the drawing's trait."""
    event = {"type": type, "number": next(_numbers), **fields}
    panel.children[1].set_state({"events": {"client": "test", "events": [event]}})


def widget(panel, name):
    rows = panel.children[0].children
    return next(w for row in rows for w in row.children if f"svmw-control-{name}" in w._dom_classes)


def type_into(panel, name, text):
    widget(panel, name).children[1].value = text


def upload(panel, name, content):
    bar = panel.children[0].children[-1].children[-1]
    piece = {"type": "piece", "name": name, "size": len(content), "offset": 0}
    bar._handle_custom_msg(piece, [memoryview(content)])


def scene(panel):
    return panel._finish()


def picture(panel):
    """A name for all that is drawn."""
    return encode(scene(panel)).root
