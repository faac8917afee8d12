"""A study's controls as stock ipywidgets."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets

from ..studies.base.controls import ZONES, Button, Choice, Control, Slider, Switch, TextBox, Zone
from ..studies.base.events import Click, Event, Set, Typed
from . import colab

Send = Callable[[Event], None]
_PLAY_MILLISECONDS = 350
_LEAST_CHARACTERS = 7  # which suit most sliders, so that the boxes of a column have one width


def close_tree(widget: widgets.Widget) -> None:
    """ipywidgets closes neither children nor layouts and styles by itself."""
    owned = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*getattr(widget, "children", ()), *owned):
        if isinstance(part, widgets.Widget):
            close_tree(part)
    widget.unobserve_all()
    widgets.Widget.close(widget)


def _described(control: Control) -> dict[str, str]:
    # Before version 8, ipywidgets puts a description into the page as HTML.
    if widgets.__version__.startswith("7."):
        return {"description": control.label.replace("<", "‹"), "description_tooltip": control.hint}
    return {"description": control.label, "tooltip": control.hint or control.label}


def _playing_traits(player: widgets.Play) -> list[str]:
    """Version 7 has the first, version 8 the second, and Colab both."""
    return [name for name in ("_playing", "playing") if player.has_trait(name)]


class ControlWidget:
    """Shows one control, and sends what the user does to it."""

    def __init__(self, control: Control, send: Send) -> None:
        self.control, self._send, self._showing = control, send, False
        self.widget = self._build()
        self._own_classes = (*self.widget._dom_classes, f"svmw-control-{control.name}")
        self.show(control)

    def can_show(self, control: Control) -> bool:
        """Whether the same widget serves; replacing it would end a drag."""
        return self._build_key(control) == self._build_key(self.control)

    def show(self, control: Control) -> None:
        self.control, self._showing = control, True
        try:
            marks = [f"svmw-columns-{control.columns}", *["svmw-advised"] * control.advised]
            self.widget._dom_classes = (*self._own_classes, *marks)
            self._update()
        finally:
            self._showing = False

    def _build_key(self, control: Control) -> object:
        fixed = [
            getattr(control, name, None) for name in ("scale", "playable", "options", "buttons")
        ]
        return type(control), control.label, control.hint, fixed

    def _build(self) -> widgets.Widget:
        control, described = self.control, _described(self.control)
        if isinstance(control, Button):
            button = widgets.Button(description=control.label, tooltip=control.hint)
            button.on_click(lambda _: self._send(Click(control.name)))
            return button
        if isinstance(control, Choice):
            options = [(label, value) for value, label in control.options]
            kind = widgets.ToggleButtons if control.buttons else widgets.Dropdown
            widget = kind(options=options, value=control.value, **described)
        elif isinstance(control, Switch):
            widget = widgets.Checkbox(control.value, indent=False, **described)
        else:
            assert isinstance(control, TextBox)
            widget = widgets.Text(control.value, continuous_update=False, **described)
            widget.add_class("svmw-text")
        return self._sending(colab.with_later_traits(widget, tooltip=control.hint), Set)

    def _sending(self, widget: widgets.Widget, kind: type[Set | Typed]) -> widgets.Widget:
        def changed(change: Any) -> None:
            if not self._showing:
                self._send(kind(self.control.name, change.new))

        widget.observe(changed, "value")
        return widget

    def _update(self) -> None:
        self.widget.disabled = not self.control.enabled
        if isinstance(self.control, Choice | Switch | TextBox):
            self.widget.value = self.control.value


class SliderWidget(ControlWidget):
    """A slider over numbered stops, beside a box that shows the exact value and takes any other.

    A float slider would not do: the front end clamps what is typed into its readout, and snaps a
    value set from Python to its nearest step and sends that back as if the user had moved it.
    """

    control: Slider
    _is_stopped = False

    def stop_playing(self) -> None:
        for player in self._movers[1:]:
            for name in _playing_traits(player):
                if getattr(player, name):
                    self._is_stopped = True
                    setattr(player, name, False)

    def _stepped(self, change: Any) -> None:
        if self._is_stopped and change.owner is not self._movers[0] and not self._showing:
            self.show(self.control)  # this step was already on its way when Play was stopped
        elif not self._showing:
            self._send(Set(self.control.name, self.control.stops[change.new - change.owner.min]))

    def _started(self, change: Any) -> None:
        self._is_stopped &= not change.new

    def _build(self) -> widgets.Widget:
        control = self.control
        first = colab.first_stop()
        slider = widgets.IntSlider(first, first, first + 1, readout=False, **_described(control))
        colab.with_later_traits(slider, tooltip=control.hint)
        # Sending each position back to the browser that reported it only delays the picture.
        slider._value_metadata = {"echo_update": False}
        self._movers = [slider]
        if control.playable:
            player = widgets.Play(interval=_PLAY_MILLISECONDS, show_repeat=False)
            self._movers.append(colab.with_later_traits(player, playing=False))
            player.observe(self._started, _playing_traits(player))
        for mover in self._movers:
            mover.observe(self._stepped, "value")
        box = widgets.Text(continuous_update=False, placeholder=control.label)
        self._box = self._sending(box, Typed).add_class("svmw-number")
        return widgets.HBox([slider, self._box, *self._movers[1:]])

    def _update(self) -> None:
        control = self.control
        for mover in self._movers:
            last = mover.min + len(control.stops) - 1
            # In separate messages, and in this order: the front end clamps a value to the range.
            mover.max = max(mover.max, last)
            mover.value = mover.min + control.place
            mover.max, mover.disabled = last, not control.enabled
        self._box.value, self._box.disabled = control.text, not control.enabled
        self._box.layout.width = f"calc({max(control.characters, _LEAST_CHARACTERS)}ch + 7px)"


class ControlBlock(widgets.VBox):
    """A box for each zone of controls, which `static/controls/layout.css` arranges."""

    def __init__(self, send: Send) -> None:
        self._rows = {
            zone: widgets.HBox(_dom_classes=["svmw-row", f"svmw-zone-{zone}"]) for zone in ZONES
        }
        super().__init__(_dom_classes=["svmw-controls"])
        self._send_event = send
        self._shown: dict[str, ControlWidget] = {}

    def show(self, controls: list[Control], files: Mapping[Zone, widgets.Widget]) -> None:
        """`files` ends its zone."""
        earlier, self._shown = self._shown, {}
        rows: dict[Zone, list[widgets.Widget]] = {zone: [] for zone in ZONES}
        for control in controls:
            shown = earlier.get(control.name)
            if shown and shown.can_show(control):
                earlier.pop(control.name).show(control)
            else:
                kind = SliderWidget if isinstance(control, Slider) else ControlWidget
                shown = kind(control, self._send_event)
            self._shown[control.name] = shown
            rows[control.zone].append(shown.widget)
        for zone, bar in files.items():
            rows[zone].append(bar)
        for zone, row in self._rows.items():
            row.children = rows[zone]
        self.children = [row for zone, row in self._rows.items() if zone != "folded" or rows[zone]]
        for shown in earlier.values():
            close_tree(shown.widget)

    def values_by_label(self, name: str) -> dict[str, str]:
        control = self._shown[name].control if name in self._shown else None
        options = control.options if isinstance(control, Choice) else ()
        return {label: value for value, label in options}

    def stop_playing(self) -> None:
        for shown in self._shown.values():
            if isinstance(shown, SliderWidget):
                shown.stop_playing()

    def close_rows(self) -> None:
        for row in self._rows.values():
            close_tree(row)
