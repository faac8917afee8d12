"""A panel in marimo, which shows no stock ipywidgets: one widget has the drawing and controls."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import traitlets

from ..publish import assets
from ..publish.files import file_bar_options
from ..publish.live import described
from ..session.placing import zone_of_files
from ..session.session import Session
from .drawing import Drawing
from .host import KernelHost
from .task_list import Changing


class MarimoDrawing(Drawing):
    """Only a trait that the browser sets makes marimo run the cells that depend on a widget.

    So each frame has a `revision`, which the browser sets as `announced` once it is exact.
    """

    _esm = assets.script("hosts/notebook/marimo.js")
    _css = assets.styles(
        *assets.PANEL_SHEETS,
        "controls/controls.css",
        "controls/files.css",
        "hosts/notebook/marimo.css",
    )

    controls = traitlets.List[Any]().tag(sync=True)
    options = traitlets.Dict().tag(sync=True)  # of the file buttons
    files_zone = traitlets.Unicode().tag(sync=True)
    css_text = traitlets.Unicode().tag(sync=True)
    announced = traitlets.Int(0).tag(sync=True, echo_update=False)

    _revision = 0
    _is_reacting = False

    def revise(self) -> None:
        """Not for a change that the dependent cells made themselves, or they would never rest."""
        self._revision += not self._is_reacting

    @traitlets.observe("announced")
    def _reacting(self, _: object) -> None:
        self._is_reacting = True
        self.send({"reacting": True})

    def _handle_custom_msg(self, content: dict[str, Any], buffers: list[Any]) -> None:
        self._is_reacting = False  # marimo delivers no message while cells run
        try:
            super()._handle_custom_msg(content, buffers)
        finally:
            if "events" in content:
                self.send({"took": [content["client"], content["last"]]})

    def _stamped(self, message: dict[str, Any]) -> dict[str, Any]:
        return super()._stamped(message) | {"revision": self._revision}


class MarimoHost(KernelHost):
    drawing: MarimoDrawing

    def __init__(self, session: Session, changing: Changing, layout: Any) -> None:
        options = file_bar_options(session, figures=True)
        self._controls = session.controls()
        # A copy: it closes with the panel, and the cell's next run may be given the same one.
        self.layout = widgets.Layout(**_declared(layout))
        drawing = MarimoDrawing(
            session.on_show,
            session.is_interim,
            controls=[*map(described, self._controls)],
            options=options or {},
            files_zone=zone_of_files(session.arrangement) if options else "",
            css_text=_css_text(self.layout),
        )
        super().__init__(session, changing, drawing)
        self._exchange_files(drawing)
        self.layout.observe(lambda _: drawing.set_trait("css_text", _css_text(self.layout)))

    def stand_for(self, panel: widgets.Widget) -> None:
        """Make `panel` pass for the drawing, so that `mo.ui.anywidget` takes it.

        It closes with the drawing's comm, which marimo ends when their cell is run again.
        """
        comm = self.drawing.comm
        widgets.Widget.close(panel)  # only its own comm, which nothing can show
        vars(panel).pop("_repr_mimebundle_", None)  # which that has blanked
        panel._trait_values["comm"] = comm  # an assignment would take the drawing's messages too
        panel._model_id = comm.comm_id
        end: Callable[..., None] = comm.close

        def close(*arguments: Any, **options: Any) -> None:
            comm.close = end
            end(*arguments, **options)
            panel.close()

        comm.close = close

    def _show_frame(self) -> None:
        session = self._session
        if (controls := session.controls()) != self._controls:
            # Before the frame, with which the browser shows them.
            self._controls, self.drawing.controls = controls, [*map(described, controls)]
        self.drawing.revise()
        self.drawing.show(session.on_show, session.is_interim)


def _declared(layout: Any) -> dict[str, str]:
    """What is set in an ipywidgets layout, or in a dict that describes one."""
    given = layout.get_state() if isinstance(layout, widgets.Layout) else layout or {}
    return {name: value for name, value in given.items() if value and not name.startswith("_")}


def _css_text(layout: widgets.Layout) -> str:
    return "".join(f"{key.replace('_', '-')}:{value};" for key, value in _declared(layout).items())
