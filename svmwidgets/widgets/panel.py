"""The one generic panel, which shows any study in a notebook."""

import math
import os
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import ipywidgets as widgets
import traitlets

from ..datasets import Dataset
from ..publish import page
from ..publish.files import check_writable, write_atomically
from ..publish.pictures import one_plot
from ..publish.recording import Vary
from ..scene import Range, Scene
from ..session.code import to_code
from ..session.registry import is_built_in, panel_name, register
from ..session.session import Session
from ..studies.base import Study
from ..studies.base.controls import Slider, control_values
from ..studies.base.study import check_definition
from ..tasks import Task
from . import boxes, display, marimo_runtime, reruns, stills
from .controls import close_tree
from .host import KernelHost, NotebookHost, has_front_end, in_gesture
from .marimo_host import MarimoHost
from .signatures import describe
from .task_list import TaskList
from .threads import one_blas_thread
from .traits import AtRest, SliderState

if TYPE_CHECKING:
    from matplotlib.animation import AbstractMovieWriter
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


# For `from_json`: the class that was last defined for each study from outside the package.
OUTSIDE_PANELS: dict[type[Study[Any]], type["Panel"]] = {}


class _OpenedOnUse:
    """While panels display as HTML, no widget state should be saved into the notebook.

    So such a widget tells the front end of itself only if something asks for its model.
    """

    def open(self) -> None:
        if display.current()[0] == "widgets":
            widgets.Widget.open(self)

    @property
    def model_id(self) -> Any:
        if getattr(self, "comm", None) is None and not getattr(self, "_is_closed", False):
            widgets.Widget.open(self)
        return widgets.Widget.model_id.fget(self)


class _Layout(_OpenedOnUse, widgets.Layout):
    pass


class Panel(_OpenedOnUse, widgets.VBox):
    """Controls above a live drawing, as an ipywidgets box. Every panel has these members."""

    study: ClassVar[type[Study[Any]]]  # a subclass names it, and the rest follows

    result = AtRest(None, True, read_only=True, help="What was computed, or None after a failure.")
    error = AtRest(None, True, read_only=True, help="The message on show.")
    settings = traitlets.Dict(help="The value of every control, shown or not; it can be linked.")

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if (kind := vars(cls).get("study")) is None:
            return
        if not is_built_in(kind):
            check_definition(kind)
            OUTSIDE_PANELS[kind] = cls
        register(kind)
        describe(cls, kind)

    def __init__(
        self,
        data: Any = None,
        y: Any = None,
        *,
        controls: Iterable[str] | None = None,
        ranges: Mapping[str, Range] | None = None,
        plots: Iterable[str] | None = None,
        layout: Any = None,
        tasks: Iterable[Task] | None = None,
        task_seed: str | int | None = None,
        **settings: Any,
    ) -> None:
        settings |= {name: value for name, value in (("data", data), ("y", y)) if value is not None}
        with one_blas_thread():
            shown = controls, ranges, plots
            session = Session.start(self.study, settings, *shown, has_front_end(), tasks, task_seed)
            reruns.resume(session)
        self._host(session, layout)

    @classmethod
    def _of(cls, session: Session) -> Self:
        panel: Self = cls.__new__(cls)
        panel._host(session, None)
        return panel

    def _host(self, session: Session, layout: Any) -> None:
        # Some front ends run handlers on their own thread, beside a running cell.
        self._lock = threading.RLock()
        self._session, self._is_closed, self._told = session, False, session.on_show
        self._at_rest: list[Callable[[], None]] = []
        self._sliders: dict[str, SliderState] = {}
        self._notebook = self._new_host(layout)
        if isinstance(self._notebook, MarimoHost):
            layout = self._notebook.layout
        children = self._notebook.children if self._notebook else []
        super().__init__(children, layout=layout or _Layout(), _dom_classes=["svmw-panel"])
        if isinstance(self._notebook, MarimoHost):
            self._notebook.stand_for(self)
        self._tell_observers()
        boxes.register()

    def _new_host(self, layout: Any) -> KernelHost | None:
        if display.current()[0] != "widgets":
            return None
        if marimo_runtime.is_running():
            return MarimoHost(self._session, self._changing, layout)
        return NotebookHost(self._session, self._changing)

    def update(self, **changes: Any) -> None:
        """Change settings, with one recomputation. A bad one raises and changes nothing.

        It returns when the picture is exact.
        """
        with self._changing():
            self._session.change(changes)

    @property
    def parameters(self) -> dict[str, SliderState]:
        """The sliders on show, by name, each with `low`, `high` and `value`."""
        with self._lock:
            shown = self._session.controls()
            return {c.name: self._sliders[c.name] for c in shown if isinstance(c, Slider)}

    @property
    def data(self) -> Dataset | None:
        """The points on show, edits included, in their own units."""
        with self._lock:
            return self._session.data

    @property
    def test(self) -> Dataset | None:
        """The test set that is in use, in the columns and units of `data`."""
        with self._lock:
            return self._session.test

    @property
    def measures(self) -> dict[str, float]:
        """The number behind every readout, by name: NaN for a dash, and none after a failure."""
        return self._finish().caption.measures

    @property
    def tasks(self) -> TaskList:
        """The progress of each task, and its `summary()`."""
        return TaskList.of(self._session, self._changing)

    @property
    def model(self) -> Any:
        """The fitted machine, with `predict` and `decision_function` in the data's own units.

        It is None after a failure, and in a panel that fits nothing.
        """
        with self._working(), self._session.working():
            result = self._session.result
            return None if result is None else self._session.study.model(result)

    def figure(self) -> "Figure":
        """A matplotlib figure of what is on screen."""
        from ..render.figure import to_figure

        return to_figure(self._finish())

    def draw(self, plot: str, ax: "Axes | None" = None, *, legend: bool = True) -> "Axes":
        """Draw one plot, by name, into `ax` or else a new pyplot figure, and return the Axes.

        It is in the data's own units, and follows matplotlib's `rcParams`.
        """
        from ..render.figure_axes import draw_plot

        with self._working():
            picture = one_plot(self._session, plot)
        return draw_plot(picture, ax, legend)

    def save_animation(
        self,
        path: str | os.PathLike[str],
        vary: Vary = None,
        *,
        plots: Iterable[str] | None = None,
        fps: float | None = None,
        dpi: float = 100,
        writer: "str | AbstractMovieWriter | None" = None,
        progress: Callable[[int, int], object] | bool = True,
    ) -> Path:
        """Write a frame for each value of a setting, in the format that the file's ending names.

        `vary` names the settings, or maps each to its values; several change together. By default
        it is SMO's steps, or the panel's first slider. The panel itself does not change.
        """
        from ..publish.animation import save

        with self._working():
            self._session.finish()
            return save(self._session, path, vary, plots, fps, dpi, writer, progress)

    def code(self) -> str:
        """Python that rebuilds this panel, without tasks, and any scikit-learn equivalent."""
        with self._lock, self._session.working():
            return self._code(self._session.study)

    def _code(self, study: Study[Any]) -> str:
        name = f"sw.{panel_name(self.study)}" if is_built_in(self.study) else type(self).__name__
        return to_code(study, self._session.arrangement, f"panel = {name}")

    def to_json(self, path: str | os.PathLike[str] | None = None) -> str:
        """The state as text for `sw.from_json`, also written to `path` if one is given."""
        with self._lock:
            text = self._session.to_text()
        if path is not None:
            write_atomically(path, text.encode())
        return text

    def save_html(
        self,
        path: str | os.PathLike[str],
        vary: Vary = None,
        live: bool = False,
        *,
        runtime: str | None = None,
        title: str | None = None,
        executor: Executor | None = None,
    ) -> Path:
        """Write one self-contained page that opens on the current state.

        `vary` names the controls whose frames are recorded, or maps each to its values. With
        `live`, the page goes on to run Python in the browser, from the Pyodide at `runtime`.
        """
        check_writable(path)
        if live and not is_built_in(type(self._session.study)):
            warnings.warn(page.NOT_LIVE, stacklevel=2)
        with self._working():
            self._session.finish()
            fragment = page.fragment(self._session, vary, live, runtime, executor)
        text = page.document(title or self._session.study.title, fragment)
        return write_atomically(path, text.encode(errors="replace"))

    def close(self) -> None:
        """Close the panel and every widget in it."""
        if not getattr(self, "_is_closed", True):
            with self._lock:
                self._is_closed = True
                if self._notebook:
                    self._notebook.close()
                close_tree(self)
                self._session.cache.clear()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._working():
            if self._is_closed:
                raise RuntimeError("This panel is closed. Make a new one.")
            yield

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Any new frame is shown at the end, and observers are told of it."""
        with self._lock:
            try:
                with one_blas_thread():
                    yield
            finally:
                if self._notebook and not self._is_closed:
                    self._notebook.show()
                if self._session.on_show is not self._told:
                    self._told = self._session.on_show
                    self._tell_observers()
                    if not self._session.is_interim:
                        waiting, self._at_rest = self._at_rest, []
                        for call in waiting:
                            call()

    def _finish(self, seconds: float = math.inf) -> Scene:
        with self._lock:
            if self._session.is_interim:
                with self._working():
                    self._session.finish(seconds)
            return self._session.on_show

    def _tell_observers(self) -> None:
        session = self._session
        for control in session.controls():
            if isinstance(control, Slider):
                if control.name not in self._sliders:
                    self._sliders[control.name] = SliderState(partial(self._set, control.name))
                self._sliders[control.name].set_trait("low", control.low)
                self._sliders[control.name].set_trait("high", control.high)
        # An observer may change the panel again, so each value is read just before it is told.
        for name in ("error", "result"):
            if not session.is_interim:
                self.set_trait(name, getattr(session, name))
        for name, slider in list(self._sliders.items()):
            if (value := self._current_settings().get(name)) is not None:
                slider.value = value
        self.settings = self._current_settings()

    def _current_settings(self) -> dict[str, Any]:
        return control_values(self._session.own_controls())

    def _set(self, name: str, value: Any) -> None:
        if self._current_settings().get(name) != value:
            self._follow({name: value})

    def _follow(self, changes: Mapping[str, Any]) -> None:
        """A panel that is linked to the one being dragged must not hold up the hand either."""
        with self._changing():
            self._session.change(changes, hurried=in_gesture.get())

    @traitlets.validate("settings")
    def _settings_applied(self, proposal: Any) -> dict[str, Any]:
        with self._lock:
            current, wanted = self._current_settings(), proposal.value
            changes = {name: value for name, value in wanted.items() if current.get(name) != value}
            if changes:  # a new data set or kernel must not reset the values that came with it
                self._follow(wanted if changes.keys() & {"dataset", "kernel"} else changes)
            return self._current_settings()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and a picture for viewers that run no kernel; or HTML in place of both."""
        if display.current()[0] != "widgets" or not self._notebook:
            return {"text/html": self._as_html(), "text/plain": repr(self)}, {}
        bundle: dict[str, Any] = {}
        if self._has_stills() and "image/png" not in (kwargs.get("exclude") or ()):
            bundle["image/png"] = stills.png(self._finish())
        bundle["text/plain"] = repr(self)
        if self._is_closed:
            return bundle, {}
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        drawn = self._notebook.drawing._repr_mimebundle_(**kwargs)  # Colab needs its metadata
        metadata = drawn[1] if drawn else {}
        return bundle | {"application/vnd.jupyter.widget-view+json": view}, metadata

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        # marimo gives a widget's state as its `value`. The settings come once the box is open.
        if key is None and isinstance(self._notebook, MarimoHost) and self.settings:
            return dict(self.settings)
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        return state

    def _has_stills(self) -> bool:
        return stills.are_wanted() and not isinstance(self._notebook, MarimoHost)

    def _as_still(self) -> stills.Still | None:
        if self._is_closed or not self._notebook or not self._has_stills():
            return None
        now = self._session.on_show
        scene = self._finish if now.caption.is_interim else lambda _: now
        return stills.Still(
            scene, self._notebook.drawing.identity, lambda call: self._at_rest.append(call)
        )

    def _as_html(self) -> str:
        mode, runtime = display.current()
        with self._working():
            self._session.finish()
            return page.displayed(self._session, mode == "live", runtime)

    # IPython prefers this hook of ipywidgets 7, which would leave the picture out.
    _ipython_display_ = None

    def __repr__(self) -> str:
        study, caption = self._session.study, self._session.on_show.caption
        is_rough = caption.tone == "interim"  # a formula may hold the unfinished fit's numbers
        words = study.kernel_formula or study.title if is_rough else caption.formula
        return f"<{type(self).__name__}: {words}>"
