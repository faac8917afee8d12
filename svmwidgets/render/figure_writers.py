"""Choosing one of matplotlib's movie writers, and running it."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from numbers import Real
from pathlib import Path
from typing import Any

from matplotlib import animation, rc_context, rcParams
from matplotlib.animation import AbstractMovieWriter
from matplotlib.figure import Figure

from ..notation import suggestion
from .figure_gif import GifWriter

_BY_ENDING = {
    **dict.fromkeys((".gif", ".webp", ".apng", ".png"), "pillow"),
    **dict.fromkeys((".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi"), "ffmpeg"),
    **dict.fromkeys((".html", ".htm"), "html"),
}
_USUAL_SECONDS, _USUAL_RATES = 8, (1, 10)
_MOST_FPS, _DPI_RANGE = 100, (20, 600)


def chosen_writer(
    path: Path, writer: str | AbstractMovieWriter | None, fps: float | None, frames: int
) -> AbstractMovieWriter:
    if isinstance(writer, AbstractMovieWriter):
        if fps is not None:
            raise TypeError("A writer that is already made has its own fps. Leave fps out.")
        if isinstance(writer, animation.MovieWriter) and not writer.isAvailable():
            raise _missing(writer.bin_path(), path)
        return writer
    if fps is None:
        fps = min(max(round(frames / _USUAL_SECONDS), _USUAL_RATES[0]), _USUAL_RATES[1])
    _check_number("fps", fps, 0.05, _MOST_FPS)
    ending, known = path.suffix.lower(), animation.writers
    name = _name(ending, writer)
    if not known.is_available(name):
        if (program := name.removesuffix("_file")) not in ("ffmpeg", "imagemagick"):
            raise ValueError(f"There is no writer {name!r}. {suggestion(name, known.list())}")
        raise _missing(program, path)
    options: dict[str, Any] = {"fps": fps}
    if name == "html":  # past its usual limit it would drop the remaining frames
        options |= {"embed_frames": True, "embed_limit": math.inf}
    elif name.startswith("ffmpeg") and ending == ".webm":  # its encoder refuses RGBA
        options["extra_args"] = [*rcParams["animation.ffmpeg_args"], "-pix_fmt", "yuv420p"]
    is_gif = name == "pillow" and ending == ".gif"
    made: AbstractMovieWriter = (GifWriter if is_gif else known[name])(**options)
    return made


def check_dpi(dpi: float) -> None:
    _check_number("dpi", dpi, *_DPI_RANGE)


@contextmanager
def writing(
    writer: AbstractMovieWriter, figure: Figure, path: Path, dpi: float
) -> Iterator[Callable[[], None]]:
    """Gives the function that adds the figure as a frame."""
    with rc_context({"savefig.bbox": None}):  # "tight" would give each frame another size
        writer.setup(figure, path, dpi)
        try:
            yield lambda: writer.grab_frame(facecolor=figure.get_facecolor(), transparent=False)
        except BrokenPipeError:
            writer.finish()  # which raises with what the program said
            raise
        except BaseException:
            with suppress(Exception):  # its program must end, but its complaint is not the cause
                writer.finish()
            raise
        writer.finish()


def _name(ending: str, writer: object) -> str:
    usual = _BY_ENDING.get(ending)
    if not isinstance(writer, str | None):
        raise TypeError(f"writer must be a name or one of matplotlib's writers, not {writer!r}.")
    if writer in (None, "pillow", "html") and (usual is None or writer not in (None, usual)):
        endings = [one for one, name in _BY_ENDING.items() if writer in (None, name)]
        raise ValueError(
            f"{'An animation' if writer is None else f'The writer {writer!r}'} needs a file that "
            f"ends in one of {', '.join(endings)}, not {ending or 'nothing'}."
        )
    return writer or usual or ""


def _missing(program: str, path: Path) -> RuntimeError:
    return RuntimeError(
        f"Writing {path.name} needs the program {program}, which matplotlib cannot find. "
        "Install it, or save a .gif with the usual writer, which needs nothing more."
    )


def _check_number(name: str, value: Any, low: float, high: float) -> None:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not low <= float(value) <= high:
        raise ValueError(f"{name} must lie between {low} and {high}, not {value!r}.")
