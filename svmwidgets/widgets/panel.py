"""The one generic panel, which shows any study in a notebook."""

import threading
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

import ipywidgets as widgets
import traitlets

from ..datasets import Dataset
from ..scene import Range
from ..studies.base import Event, Study
from ..studies.base.controls import Slider
from ..studies.catalogue import MODULES, study_type
from ..studies.session import Session
from .controls import ControlBlock, close_tree
from .drawing import Drawing

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class SliderState(traitlets.HasTraits):
    """One slider of a panel. Its `value` can be set, observed and linked."""

    value = traitlets.Any()
    low = traitlets.Any(read_only=True)
    high = traitlets.Any(read_only=True)

    def __init__(self, apply: Callable[[float], None]) -> None:
        super().__init__()
        self._apply = apply

    @traitlets.validate("value")
    def _applied(self, proposal: Any) -> Any:
        self._apply(proposal.value)
        return proposal.value

    def __repr__(self) -> str:
        return f"<{self.value!r} in {self.low!r} to {self.high!r}>"


class Panel(widgets.VBox):
    """Controls above a live drawing.

    `data` is a built-in set's name, `(X, y)`, a frame or a Dataset. `controls` and `plots` choose
    what shows, `ranges` maps a slider's name to (low, high), and other keywords are settings.
    """

    # A subclass names its own study here; the package's panels find theirs in the catalogue.
    study: ClassVar[type[Study[Any]] | None] = None

    result = traitlets.Any(read_only=True, help="What was computed, or None after a failure.")
    error = traitlets.Unicode(None, allow_none=True, read_only=True, help="The message on show.")
    settings = traitlets.Dict(help="The value of every control, shown or not; it can be linked.")

    def __init__(
        self,
        data: Any = None,
        *,
        controls: Iterable[str] | None = None,
        ranges: Mapping[str, Range] | None = None,
        plots: Iterable[str] | None = None,
        **settings: Any,
    ) -> None:
        layout = {"layout": settings.pop("layout")} if "layout" in settings else {}
        if data is not None:
            settings["data"] = data
        kind = self.study or study_type(_catalogue_name(type(self)))
        self._open(Session.start(kind, settings, controls, ranges, plots), **layout)

    def _open(self, session: Session, **options: Any) -> None:
        # Some front ends run handlers on their own thread, beside a running cell.
        self._lock = threading.RLock()
        self._session = session
        self._sliders: dict[str, SliderState] = {}
        self._settings_of: tuple[object, dict[str, Any]] = None, {}
        self._is_closed = False
        self._drawing = Drawing(session.scene)
        self._drawing.on_events(self._on_drawing_events)
        self._block = ControlBlock(lambda event: self._handle([event]))
        session.study.memo.listener = self._drawing.show_progress
        super().__init__([self._block, self._drawing], **options)
        self.add_class("svmw-panel")
        self._mirror()

    def update(self, **changes: Any) -> None:
        """Change settings, with one recomputation. A bad one raises and changes nothing."""
        with self._changing():
            self._session.update(**changes)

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
            return getattr(self._session.study, "data", None)

    def figure(self) -> "Figure":
        """A matplotlib figure of what is on screen."""
        from ..render.figure import to_figure

        return to_figure(self._session.scene)

    def close(self) -> None:
        """Close the panel and every widget in it."""
        if not getattr(self, "_is_closed", True):
            with self._lock:
                self._is_closed = True
                self._block.close_rows()
                close_tree(self)
                self._session.study.memo.clear()
                self._session.study.memo.listener = None

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            if self._is_closed:
                raise RuntimeError("This panel is closed. Make a new one.")
            scene = self._session.scene
            try:
                yield
            finally:
                if self._session.scene is not scene:
                    self._drawing.show(self._session.scene)
                    self._mirror()

    def _handle(self, events: list[Event]) -> None:
        with self._changing():
            self._session.handle(events)

    def _on_drawing_events(self, messages: list[dict[str, Any]]) -> None:
        requests = {message["type"] for message in messages} & {"resend", "details"}
        with self._lock:
            if edits := [Event.from_message(m) for m in messages if m["type"] not in requests]:
                self._handle(edits)
            if requests:
                self._drawing.show_again(details="details" in requests)

    def _mirror(self) -> None:
        """Bring the controls and the traits in line with the session."""
        session, shown = self._session, self._session.controls()
        self._block.show(shown, [])
        for control in shown:
            if isinstance(control, Slider):
                if control.name not in self._sliders:
                    self._sliders[control.name] = SliderState(partial(self._set, control.name))
                self._sliders[control.name].set_trait("low", control.low)
                self._sliders[control.name].set_trait("high", control.high)
        # An observer may change the panel again, so each value is read just before it is told.
        self.set_trait("error", session.error)
        self.set_trait("result", session.result)
        for name, slider in list(self._sliders.items()):
            if (value := self._current_settings().get(name)) is not None:
                slider.value = value
        self.settings = self._current_settings()

    def _current_settings(self) -> dict[str, Any]:
        study = self._session.study
        if self._settings_of[0] is not study:
            values = {c.name: c.value for c in study.controls() if hasattr(c, "value")}
            self._settings_of = study, values
        return dict(self._settings_of[1])

    def _set(self, name: str, value: Any) -> None:
        if self._current_settings().get(name) != value:
            self.update(**{name: value})

    @traitlets.validate("settings")
    def _settings_applied(self, proposal: Any) -> dict[str, Any]:
        with self._lock:
            current, wanted = self._current_settings(), proposal.value
            changes = {name: value for name, value in wanted.items() if current.get(name) != value}
            if changes:  # a new data set or kernel must not reset the values that came with it
                self.update(**(wanted if changes.keys() & {"dataset", "kernel"} else changes))
            return self._current_settings()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and a picture for viewers that run no kernel."""
        from ..render.figure import saved

        bundle = {
            "text/plain": repr(self),
            "image/png": b64encode(saved(self.figure(), "png", 80)).decode(),
        }
        if self._is_closed:
            return bundle, {}
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        drawn = self._drawing._repr_mimebundle_(**kwargs)  # its metadata is what Colab needs
        return bundle | {"application/vnd.jupyter.widget-view+json": view}, drawn[
            1
        ] if drawn else {}

    # IPython prefers this hook of ipywidgets 7, which would leave the picture out.
    _ipython_display_ = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._session.scene.caption.formula}>"


def _catalogue_name(panel: type) -> str:
    return next((kind.__name__ for kind in panel.__mro__ if kind.__name__ in MODULES), "Panel")
