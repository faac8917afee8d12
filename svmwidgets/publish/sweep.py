"""The settings that an animation passes through."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..notation import listed, number, suggestion
from ..session.arguments import with_arguments
from ..session.session import Session
from ..studies.base import Study
from ..studies.base.controls import Choice, Control, Slider, Switch
from ..studies.base.settings import keywords_of
from .recording import Vary, default_names, usual_values, values_by_name

MAX_FRAMES = 500
_USUAL_FRAMES = 16
_LONGEST_VALUE = 60  # characters: a data set is numbered instead


@dataclass(frozen=True)
class Step:
    study: Study[Any]
    changes: dict[str, Any]


def steps(session: Session, vary: Vary) -> list[Step]:
    """One for each frame, all checked. Several settings change together, frame by frame."""
    shown = (*session.own_controls(), *session.controls())  # the latter have the author's ranges
    controls = {c.name: c for c in shown if isinstance(c, Slider | Choice | Switch)}
    known = [name for name in {**controls, **keywords_of(session.study)} if name != "tool"]
    wanted = _wanted(session, vary)
    for name in (name for name in wanted if name not in known):
        raise ValueError(
            f"vary names {name!r}, which is no setting here. {suggestion(name, known)}"
        )
    columns = {name: _listed(name, given) for name, given in wanted.items() if given is not None}
    bare = [name for name in wanted if name not in columns]
    for name in (name for name in bare if name not in controls):
        raise ValueError(f"{name} has no usual values now. Give some: vary={{{name!r}: [...]}}.")
    usual = {name: _usual(controls[name]) for name in bare}
    fixed = [*columns.values(), *(usual[n] for n in bare if not isinstance(controls[n], Slider))]
    count = len(fixed[0]) if fixed else min(map(len, usual.values()))
    for name in bare:
        is_free = isinstance(controls[name], Slider) and len(usual[name]) != count
        columns[name] = _spread(controls[name], count) if is_free else usual[name]
    if any(len(values) != count for values in columns.values()):
        lengths = listed([f"{name} has {len(values)}" for name, values in columns.items()])
        raise ValueError(f"Settings that vary together need equally many values, but {lengths}.")
    rows = ({name: columns[name][frame] for name in wanted} for frame in range(count))
    with session.working():
        return [Step(with_arguments(session.study, changes), changes) for changes in rows]


def label(step: Step, controls: Iterable[Control], frame: int) -> str:
    """The varied values, as the frame's own `controls` show them."""
    by_name = {control.name: control for control in controls}
    return ",   ".join(
        _reading(n, value, by_name.get(n), frame) for n, value in step.changes.items()
    )


def _reading(name: str, value: Any, control: Control | None, frame: int) -> str:
    if isinstance(control, Slider):
        text = control.text if control.overruled else number(float(control.text), 6)
        return f"{control.label} = {text}"
    if isinstance(control, Choice):
        return f"{control.label}: {dict(control.options).get(control.value, control.value)}"
    if isinstance(control, Switch):
        return f"{control.label}: {'on' if control.value else 'off'}"
    text = number(value, 6) if isinstance(value, float) else str(value)
    name = "γ" if name == "gamma" else name  # a keyword with no control of its own
    return f"{name} = {text}" if len(text) <= _LONGEST_VALUE else f"{name} no. {frame + 1}"


def _wanted(session: Session, vary: Vary) -> dict[str, Any]:
    if vary is None:
        playable = [c.name for c in session.own_controls() if isinstance(c, Slider) and c.playable]
        vary = (playable or default_names(session))[:1]
    if not isinstance(vary, Iterable):
        raise TypeError(f'vary must be a name, or a dict such as {{"C": [1, 10]}}, not {vary!r}.')
    if not (wanted := values_by_name(vary)):
        raise ValueError('There is nothing to vary. Name a setting, as in vary={"C": [1, 10]}.')
    return wanted


def _listed(name: str, given: Any) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"The values of {name} must be a list, not {given!r}.")
    values = list(itertools.islice(given, MAX_FRAMES + 1))
    if not values:
        raise ValueError(f"vary gives no values for {name}.")
    if len(values) > MAX_FRAMES:
        raise ValueError(
            f"An animation has at most {MAX_FRAMES} frames, and {name} has more values than that. "
            "Give fewer."
        )
    return values


def _usual(control: Control) -> list[Any]:
    if isinstance(control, Slider) and control.playable:
        return _spread(control, min(len(control.stops), MAX_FRAMES))
    values = list(usual_values(control, _USUAL_FRAMES))
    is_falling = isinstance(control, Slider) and control.stops[0] > control.stops[-1]  # σ, as γ
    return values[::-1] if is_falling else values


def _spread(slider: Any, count: int) -> list[Any]:
    """Just so many of its stops, from end to end."""
    stops = slider.stops
    return [stops[round(at * (len(stops) - 1) / max(count - 1, 1))] for at in range(count)]
