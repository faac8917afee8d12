"""Saving a sweep of a panel's settings as an animation."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from matplotlib.animation import AbstractMovieWriter

from ..render.figure_frames import Frames
from ..render.figure_steady import is_moving, steadied, whole_range
from ..render.figure_writers import check_dpi, chosen_writer, writing
from ..scene import Plot, Scene
from ..session.arrangement import Arrangement
from ..session.session import Session
from .files import check_writable, drafted
from .pictures import unattended
from .recording import Vary
from .sweep import Step, label, steps

Progress = Callable[[int, int], object] | bool
_Report = Callable[[str, int], None]
_COMPUTING, _DRAWING = "Computing", "Drawing"


def save(
    session: Session,
    path: str | os.PathLike[str],
    vary: Vary,
    plots: Iterable[str] | None,
    fps: float | None,
    dpi: float,
    writer: str | AbstractMovieWriter | None,
    progress: Progress,
) -> Path:
    check_writable(path)
    check_dpi(dpi)
    chosen = session.arrangement.plots if plots is None else plots
    names = Arrangement.checked(session.study, None, None, chosen).plots
    names = session.study.plot_names if names is None else tuple(dict.fromkeys(names))
    sweep = steps(session, vary)
    movie = chosen_writer(Path(path), writer, fps, len(sweep))
    with _reporting(progress, len(sweep)) as report, drafted(path) as draft:
        scenes, labels = _computed(session, sweep, names, report)
        if wider := _on_common_limits(sweep, scenes):
            scenes, _ = _computed(session, wider, names, report)
        if names and not any(scene.plots or scene.caption.tone == "error" for scene in scenes):
            raise ValueError(f"plots={list(names)} leaves nothing to draw at these settings.")
        frames = Frames(steadied(scenes), labels, names)
        with writing(movie, frames.figure, draft, dpi) as add_frame:
            for frame in range(len(scenes)):
                frames.show(frame)
                add_frame()
                report(_DRAWING, frame + 1)
    frames.warn(stacklevel=3)
    return Path(path).expanduser().resolve()


def _computed(
    session: Session, sweep: Sequence[Step], names: tuple[str, ...], report: _Report
) -> tuple[list[Scene], list[str]]:
    scenes, labels = list[Scene](), list[str]()
    for step in sweep:
        report(_COMPUTING, len(scenes) + 1)
        session = unattended(session, step.study, names)
        scenes.append(session.scene)
        labels.append(label(step, session.own_controls(), len(labels)))
    return scenes, labels


def _on_common_limits(sweep: Sequence[Step], scenes: Sequence[Scene]) -> list[Step] | None:
    """If the data's own plot moves, its study must draw it again, to shade all that will show."""
    plots = [p for scene in scenes for p in scene.plots.values() if isinstance(p, Plot) and p.zoom]
    limits = {}
    for keyword, axes in ("xlim", [p.x for p in plots]), ("ylim", [p.y for p in plots]):
        is_one_quantity = len({axis.units and axis.units.name for axis in axes}) == 1
        if is_one_quantity and axes[0].units and is_moving(axes):
            limits[keyword] = whole_range(axes)
    if not limits or {"xlim", "ylim"} & sweep[0].changes.keys():
        return None
    return [replace(step, study=step.study.with_settings(**limits)) for step in sweep]


@contextmanager
def _reporting(progress: Progress, total: int) -> Iterator[_Report]:
    if not (callable(progress) or isinstance(progress, bool)):
        raise TypeError(f"progress must be True, False or a function, not {progress!r}.")

    def report(stage: str, frame: int) -> None:
        if callable(progress):
            progress(frame if stage == _DRAWING else 0, total)
        elif progress:
            line = f"{stage} frame {frame} of {total}"
            print(f"\r{line:<26}", end="", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if progress is True:
            print(file=sys.stderr, flush=True)
