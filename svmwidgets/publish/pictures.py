"""A panel's plots for paper and slides, where no one can press or drag anything."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..notation import listed, suggestion
from ..scene import Plot, Table
from ..session.session import Session
from ..studies.base import Study
from ..studies.base.controls import Choice, Switch
from .recording import usual_values


def unattended(session: Session, study: Study[Any], plots: tuple[str, ...]) -> Session:
    """It starts from what `session` has computed, and leaves that as it is."""
    cache = dict(session.cache) if study.notation == session.study.notation else {}
    return Session(study, replace(session.arrangement, plots=plots), frozenset(), cache)


def one_plot(session: Session, name: str) -> Plot | Table:
    """Whether or not the arrangement, or the panel's present view, shows it."""
    names = session.study.plot_names
    if not isinstance(name, str) or name not in names:
        raise ValueError(f"This panel has no plot {name!r}. {suggestion(name, names)}")
    session.finish()
    alone = unattended(session, session.study, (name,))
    if plot := alone.scene.plots.get(name):
        return plot
    if alone.error:
        raise ValueError(f"There is no plot {name!r} to draw. {alone.error}")
    for study in _other_views(session):
        if plot := unattended(session, study, (name,)).scene.plots.get(name):
            return plot
    others = unattended(session, session.study, names).scene.plots
    raise ValueError(
        f"The plot {name!r} has nothing to show at these settings. The panel now has "
        f"{listed([repr(other) for other in others])}."
    )


def _other_views(session: Session) -> Iterator[Study[Any]]:
    """The same data and model, with one menu or switch of the view changed."""
    for control in session.own_controls():
        if isinstance(control, Choice | Switch) and control.group == "view":
            for value in (one for one in usual_values(control, 0) if one != control.value):
                with session.working():
                    study = session.study.with_settings(**{control.name: value})
                yield study
