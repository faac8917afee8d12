"""What of the user's own data goes into a page or a link."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ..studies.base import SourceStudy, Study
from ..studies.base.edits import Edits
from ..studies.base.picking import offered_features

_FEATURE_MENUS = ("x_feature", "y_feature", "all_features")


def with_columns_in_use(study: Study[Any], menus: Collection[str] = ()) -> Study[Any]:
    """The same picture, from the columns that it shows and those that one of `menus` offers."""
    if not isinstance(study, SourceStudy) or study.own is None:
        return study
    if study.is_own:
        return _narrowed(study, menus)
    if "dataset" in menus:
        narrow = _narrowed(study.with_settings(dataset="own"), menus)
        picks = {
            name: getattr(narrow, name) for name in ("own", "target", "x_feature", "y_feature")
        }
        return replace(study, **picks, shelved_edits=narrow.edits)
    return replace(
        study, own=None, target=None, x_feature=None, y_feature=None, shelved_edits=Edits()
    )


def _narrowed(study: SourceStudy[Any], menus: Collection[str]) -> SourceStudy[Any]:
    assert study.own is not None
    own, base = study.own, study.base
    features, kept = base.feature_names, {*base.feature_names, base.target_name}
    if any(menu in menus for menu in _FEATURE_MENUS):
        features = tuple(name for name in own.feature_names if name != base.target_name) or features
        kept |= set(offered_features(own, study.target))
    if "target" in menus and own.table:
        kept |= set(own.table.target_choices(study.target_kind))
    names = [column.name for column in own.table.columns] if own.table else own.feature_names
    if not (others := [repr(name) for name in names if name not in kept]):
        return study

    def discreet(notes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(note for note in notes if not any(name in note for name in others))

    narrow = own.select(study.target, features)
    if table := narrow.table:  # every row stays, since edits and samples go by row number
        columns = tuple(column for column in table.columns if column.name in kept)
        declared = table.declared_target if table.declared_target in kept else None
        table = replace(table, columns=columns, notes=discreet(table.notes))
        guess = table.guess if kept.issuperset(table.guess[:1]) else ()
        table = replace(table, declared_target=declared, guess=guess)
    axes: Any = dict(zip(("x_feature", "y_feature"), study.plotted_names, strict=False))
    edited = study.edited and replace(study.edited, notes=discreet(study.edited.notes))
    return replace(
        study,
        own=replace(narrow, table=table, notes=discreet(narrow.notes)),
        target=None,
        edits=study.edits.within(kept),
        edited=edited,
        **axes,
    )
