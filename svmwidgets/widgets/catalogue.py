"""The package's panels, each made on first use from its study, and opening a saved one."""

import os
from pathlib import Path

from ..session.registry import MODULES, panel_name, study_type
from ..session.session import Session
from .host import has_front_end
from .panel import OUTSIDE_PANELS, Panel
from .threads import one_blas_thread


def from_json(text: str | os.PathLike[str]) -> Panel:
    """The panel that `to_json` saved, from its text or from a `pathlib.Path` to it.

    Opening imports and runs nothing, so a panel of your own opens once its class is defined.
    """
    if isinstance(text, os.PathLike):
        text = Path(text).expanduser().read_text(encoding="utf-8-sig")
    with one_blas_thread():
        session = Session.opened(text, has_front_end())
    study = type(session.study)
    return (OUTSIDE_PANELS.get(study) or __getattr__(panel_name(study)))._of(session)


def __getattr__(name: str) -> type[Panel]:
    if name not in MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name not in globals():
        globals()[name] = type(name, (Panel,), {"study": study_type(name), "__module__": __name__})
    kind: type[Panel] = globals()[name]
    return kind
