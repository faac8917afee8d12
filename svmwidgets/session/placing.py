"""Where each control goes: its zone, and its order there."""

from collections.abc import Iterable
from dataclasses import replace

from ..advice import Advice
from ..studies.base.controls import GROUPS, Control, Slider, Switch, Zone
from .arrangement import Arrangement

_POINT_TOOLS = ("tool", "undo")


def placed(controls: Iterable[Control], arrangement: Arrangement, message: str) -> list[Control]:
    """In order, and in their zones. A folded control is `advised` while `message` names it."""
    remedies = message.remedies if isinstance(message, Advice) else ()
    named = {name for remedy in remedies for name in remedy.controls}
    found = []
    for control in sorted(controls, key=_rank):
        zone = _zone(control, arrangement)
        advised = zone == "folded" and control.name in named
        is_changed = advised or zone != control.zone
        found.append(replace(control, zone=zone, advised=advised) if is_changed else control)
    return found


def zone_of_files(arrangement: Arrangement) -> Zone:
    return "folded" if arrangement.controls is None else "actions"


def _rank(control: Control) -> tuple[bool, int, bool]:
    """Sliders lead, so that they start under each other. A switch of the model's stays by them."""
    is_by_sliders = isinstance(control, Switch) and control.group == "model"
    return not isinstance(control, Slider), GROUPS.index(control.group), not is_by_sliders


def _zone(control: Control, arrangement: Arrangement) -> Zone:
    """Nothing that an author asked for is folded away."""
    if control.name in _POINT_TOOLS:
        return "tools"
    if control.zone == "folded" or (control.group == "data" and isinstance(control, Slider)):
        return "folded" if arrangement.controls is None else "main"
    return control.zone
