"""A panel's plots for paper and slides, where no one can press or drag anything."""

from dataclasses import replace
from typing import Any

from ..notation import listed, suggestion
from ..scene import Plot, Table
from ..session.session import Session
from ..studies.base import Study


def unattended(session: Session, study: Study[Any], plots: tuple[str, ...]) -> Session:
    """It starts from what `session` has computed, and leaves that as it is."""
    cache = dict(session.cache) if study.notation == session.study.notation else {}
    return Session(study, replace(session.arrangement, plots=plots), frozenset(), cache)


def one_plot(session: Session, name: str) -> Plot | Table:
    """Whether or not the arrangement shows it."""
    names = session.study.plot_names
    if not isinstance(name, str) or name not in names:
        raise ValueError(f"This panel has no plot {name!r}. {suggestion(name, names)}")
    session.finish()
    alone = unattended(session, session.study, (name,))
    if plot := alone.scene.plots.get(name):
        return plot
    if alone.error:
        raise ValueError(f"There is no plot {name!r} to draw. {alone.error}")
    others = unattended(session, session.study, names).scene.plots
    raise ValueError(
        f"The plot {name!r} belongs to other settings of this panel. At present it has "
        f"{listed([repr(other) for other in others])}."
    )
