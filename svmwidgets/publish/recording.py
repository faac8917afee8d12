"""Computing every frame that a page's sliders can reach."""

import itertools
import math
import zlib
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ..advice import TURNING
from ..kernels import Gaussian
from ..notation import number, suggestion
from ..parameters import declarations
from ..render.wire import Frame, encode
from ..session.arrangement import Arrangement
from ..session.clock import FrameClock
from ..session.session import Session
from ..studies.base import KernelMenu, Study
from ..studies.base.controls import Choice, Control, Slider, Switch, control_values
from ..studies.base.settings import group_of, keywords_of
from ..studies.base.workspace import Cache, lending

MAX_PAGE_BYTES = 25_000_000
MAX_FRAMES = 10_000
_USUAL_PAGE_BYTES = 4_000_000

Vary = Iterable[str] | Mapping[str, Iterable[Any] | None] | None
Progress = Callable[[float, str], None]
Marker = Callable[[Session, Frame], Any]  # what the tasks make of a frame, to which it adds parts


@dataclass(frozen=True)
class Varied:
    """A control of a recorded page, with the values that it can take."""

    control: Slider | Choice | Switch
    values: tuple[Any, ...]


@dataclass
class Recording:
    """A root, and the controls that apply, for each combination. The last varies fastest."""

    frames: list[tuple[str, list[str]]]
    parts: dict[str, bytes]
    sheets: list[Any] = field(default_factory=list)  # a marker's, for each frame

    def extend(self, other: "Recording") -> None:
        self.frames += other.frames
        self.sheets += other.sheets
        self.parts |= other.parts

    def page_bytes(self) -> int:
        return len(zlib.compress(b"".join(self.parts.values()))) * 4 // 3


def plan(session: Session, vary: Vary, steps: int) -> list[Varied]:
    """With no `vary`, sliders get fewer steps until the page is of a comfortable size."""
    vary = _in_sigma(session.study, vary)
    varied = _plan(session, vary, steps)
    while vary is None and steps > 6 and _estimated_bytes(session, varied) > _USUAL_PAGE_BYTES:
        steps -= 3
        varied = _plan(session, vary, steps)
    return varied


def _in_sigma(study: Study[Any], vary: Vary) -> Vary:
    """The Gaussian has one slider, whether a course knows it as σ or as γ."""
    menu = group_of(study, KernelMenu)
    if vary is None or not menu or not isinstance(menu.kernel, Gaussian):
        return vary
    given = values_by_name(vary)
    if "gamma" not in given or "sigma" in given:
        return given
    if isinstance(gammas := given["gamma"], Iterable) and not isinstance(gammas, str):
        gammas = (Gaussian.from_gamma(gamma).sigma for gamma in gammas)
    return dict(("sigma", gammas) if name == "gamma" else (name, v) for name, v in given.items())


def values_by_name(vary: Iterable[str]) -> dict[str, Any]:
    """With None for a name that came with no values."""
    return dict(vary) if isinstance(vary, Mapping) else dict.fromkeys(_names(vary))


def _names(vary: Iterable[str]) -> list[str]:
    return [vary] if isinstance(vary, str) else list(vary)


def _plan(session: Session, vary: Vary, steps: int) -> list[Varied]:
    """Choices come first, since they decide which sliders exist."""
    study = session.study
    controls = {
        c.name: c
        for c in (*study.controls(), *session.controls())
        if isinstance(c, Slider | Choice | Switch) and c.name != "tool"
    }
    names = default_names(session) if vary is None else _names(vary)
    given = vary if isinstance(vary, Mapping) else {}
    if len(names) > 2 and vary is None:
        steps = max(3, steps // 2)
    varied = []
    for name in dict.fromkeys(names):
        if name not in controls:
            raise ValueError(
                f"vary names {name!r}, which is no control here. {suggestion(name, controls)}"
            )
        own = given.get(name)
        count = 4 * steps if len(names) == 1 else steps
        values = (
            usual_values(controls[name], count)
            if own is None
            else _checked(study, controls[name], own)
        )
        varied.append(Varied(controls[name], values))
    return sorted(varied, key=lambda one: isinstance(one.control, Slider))


def record(
    session: Session,
    varied: list[Varied],
    executor: Executor | None,
    progress: Progress,
    marker: Marker | None = None,
) -> Recording:
    total = math.prod(len(one.values) for one in varied)
    estimate = _estimated_bytes(session, varied) if total >= 30 else 0
    if estimate > MAX_PAGE_BYTES or total > MAX_FRAMES:
        raise ValueError(
            f"{total:,} frames would make a page of about {number(estimate / 1e6, 2)} MB; the "
            f"limits are {MAX_PAGE_BYTES // 10**6} MB and {MAX_FRAMES:,} frames. Vary fewer "
            "controls or values, use fewer points, or pass live=True with a smaller vary."
        )
    names = [one.control.name for one in varied]
    settings = [
        dict(zip(names, values, strict=True))
        for values in itertools.product(*(one.values for one in varied))
    ]
    batches = [settings[first : first + 15] for first in range(0, total, 15)]
    work = partial(_record_batch, session.study, session.arrangement, marker=marker)
    if executor is None:
        work = partial(work, cache=session.cache, roots={})
    recording = Recording([], {})
    for batch in (executor.map if executor else map)(work, batches):
        recording.extend(batch)
        progress(
            len(recording.frames) / total, f"Recording frame {len(recording.frames)} of {total}"
        )
    return recording


def _record_batch(
    start: Study[Any],
    arrangement: Arrangement,
    batch: list[dict[str, Any]],
    cache: Cache | None = None,
    roots: dict[frozenset[tuple[str, Any]], tuple[str, Any]] | None = None,
    marker: Marker | None = None,
) -> Recording:
    """Batches that run in turn share a cache, and the `roots` of the frames drawn so far."""
    recording = Recording([], {})
    cache, roots = {} if cache is None else cache, {} if roots is None else roots
    for settings in batch:
        with lending(cache, FrameClock()):
            study, applying = study_at(start, settings)
        applied = frozenset((name, settings[name]) for name in applying)
        if applied not in roots:
            reach = frozenset([*applying, TURNING])
            frame = encode((shown := Session(study, arrangement, reach, cache)).scene)
            roots[applied] = frame.root, marker and marker(shown, frame)
            recording.parts |= frame.with_details()
        recording.frames.append((roots[applied][0], applying))
        recording.sheets.append(roots[applied][1])
    return recording


def study_at(study: Study[Any], settings: dict[str, Any]) -> tuple[Study[Any], list[str]]:
    """The study with those of the settings that apply together, and their names."""
    opening, applying = control_values(study.controls()), []
    for name, value in settings.items():
        control = next((c for c in study.controls() if c.name == name), None)
        overruled = control.overruled if isinstance(control, Slider) else None
        if control is None or (overruled and overruled.by in settings):
            continue
        if control.enabled or overruled or value != opening.get(name):
            applying.append(name)
            if overruled or getattr(control, "value", None) != value:
                study = study.with_settings(**{name: value})
    return study, applying


def _estimated_bytes(session: Session, varied: list[Varied]) -> int:
    """From what one step of each control adds to a frame in the middle of the ranges."""
    recorded = partial(_record_batch, session.study, session.arrangement, cache=session.cache)
    middle = {one.control.name: one.values[len(one.values) // 2] for one in varied}
    first = recorded([middle])
    estimate, repeats = first.page_bytes(), 1
    for one in varied:
        step = middle | {one.control.name: one.values[len(one.values) // 2 - 1]}
        second = recorded([step])
        fresh = Recording([], {k: part for k, part in second.parts.items() if k not in first.parts})
        estimate += fresh.page_bytes() * repeats * (len(one.values) - 1)
        repeats *= len(one.values)
    return estimate


def default_names(session: Session) -> list[str]:
    """The study's own choice among the controls on show; failing that, the first on show."""
    study = session.study
    shown = [
        c
        for c in session.controls()
        if isinstance(c, Slider | Choice | Switch) and c.enabled and c.name != "tool"
        if not (isinstance(c, Slider) and c.overruled)
    ]
    menu = group_of(study, KernelMenu)
    expanded = {"kernel sliders": list(menu.kernel.parameters())[:2] if menu else []}
    usual = [name for entry in study.vary for name in expanded.get(entry, [entry])]
    names = [name for name in usual if any(control.name == name for control in shown)]
    if session.arrangement.controls is not None or not names:
        own = () if study.vary else declarations(study)
        sliders_first = sorted(shown, key=lambda c: (not isinstance(c, Slider), c.name not in own))
        room = (2 if session.arrangement.controls is None else 3) - len(names)
        names += [c.name for c in sliders_first if c.name not in names][: max(0, room)]
    return names


def usual_values(control: Control, count: int) -> tuple[Any, ...]:
    if isinstance(control, Choice):
        return tuple(value for value, _ in control.options)
    if not isinstance(control, Slider):
        return False, True
    if str(control.scale) == "tapered":  # links to recorded frames hold places among even steps
        control = replace(control, scale="linear")
    stops = control.stops
    count = min(len(stops), 300 if control.playable and count > 30 else count)
    spacing = (len(stops) - 1) / max(count - 1, 1)
    values = [stops[0], stops[-1]]
    for step in range(1, count - 1):  # the roundest stop near each even place
        near = range(math.floor((step - 0.5) * spacing) + 1, math.floor((step + 0.5) * spacing) + 1)
        best = min(
            near,
            key=lambda at: (
                _roundness(float(control.text_at(stops[at]))),
                abs(at - step * spacing),
            ),
        )
        values.append(control.value if control.place in near else stops[best])
    return tuple(sorted({control.value, *values}))


def _roundness(value: float) -> int:
    """Lower is rounder: 10 before 5, and those before 7 and 1.3."""
    digits = f"{abs(value):.9e}".partition("e")[0].replace(".", "").rstrip("0")
    return {"": 0, "1": 1, "5": 2, "2": 2, "3": 3}.get(digits, 3 + len(digits))


def _checked(study: Study[Any], control: Slider | Choice | Switch, given: Any) -> tuple[Any, ...]:
    """The author's values, with the current one added so that the page can open on it."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"The values of {control.name} must be a list, not {given!r}.")
    values = list(itertools.islice(given, MAX_FRAMES + 1))
    if not isinstance(control, Slider):
        for at, value in enumerate(values):
            if not isinstance(value, type(control.value)):
                raise TypeError(
                    f"The values of {control.name} must be like {control.value!r}, not {value!r}."
                )
            shown: Any = study.with_settings(**{control.name: value}).controls()
            values[at] = next(
                c.value for c in shown if c.name == control.name
            )  # "rbf" is spelt out
        return tuple(dict.fromkeys([*values, control.value]))
    spec: Any = keywords_of(study)[control.name].slider
    checked = {spec.check(control.name, value) for value in values}
    return tuple(
        sorted({control.value, *(v for v in checked if not math.isclose(v, control.value))})
    )
