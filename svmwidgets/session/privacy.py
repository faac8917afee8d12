"""What of the user's own data goes into a page or a link."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ..datasets import Dataset
from ..datasets.table import DataTable
from ..studies.base import DataSettings, Study
from ..studies.base.edits import Edits
from ..studies.base.picking import offered_features
from ..studies.base.settings import groups_of
from ..studies.base.source import AXES

_FEATURE_MENUS = (*AXES, "all_features")


def with_columns_in_use(study: Study[Any], menus: Collection[str] = ()) -> Study[Any]:
    """The same picture, from the columns that it shows and those that one of `menus` offers."""
    source = study.source
    if source is None:
        return study
    if source.own is None:
        narrow = source
    elif source.is_own:
        narrow = _narrowed(source, menus)
    elif "dataset" in menus:
        shown = _narrowed(source.taking({"dataset": "own"}), menus)
        picks = {name: getattr(shown, name) for name in ("own", "target", *AXES)}
        narrow = replace(source, **picks, shelved_edits=shown.edits)
    else:
        unset: Any = dict.fromkeys(("own", "target", *AXES))
        narrow = replace(source, **unset, shelved_edits=Edits())
    narrow = _with_test_in_use(narrow, source)
    slot = next(name for name, group in groups_of(study).items() if group is source)
    changes: Any = {slot: narrow}
    return replace(study, **changes)


def _with_test_in_use(narrow: DataSettings, source: DataSettings) -> DataSettings:
    """Of the test set, only the columns that the `narrow` data has kept."""
    if source.test_data is None:
        return replace(narrow, test=None, test_of=None)
    test, base = source.named_test, source.base
    own = narrow.own if narrow.is_own and narrow.own is not None else base
    kept = {*own.feature_names, *(c.name for c in (own.table.columns if own.table else ()))}
    if not test.table:
        features = tuple(name for name in test.feature_names if name in kept)
        return replace(narrow, test=replace(test.select(None, features), notes=()))
    columns = tuple(c for c in test.table.columns if c.name in {*kept, base.target_name})
    table = DataTable(columns, declared_target=base.target_name)
    return replace(narrow, test=Dataset.from_table(table, base.target_name, base.feature_names))


def _narrowed(source: DataSettings, menus: Collection[str]) -> DataSettings:
    assert source.own is not None
    own, base = source.own, source.base
    features, kept = base.feature_names, {*base.feature_names, base.target_name}
    if any(menu in menus for menu in _FEATURE_MENUS):
        features = tuple(name for name in own.feature_names if name != base.target_name) or features
        kept |= set(offered_features(own, source.target))
    if "target" in menus and own.table:
        kept |= set(own.table.target_choices(source.target_kind))
    names = [column.name for column in own.table.columns] if own.table else own.feature_names
    if not (others := [repr(name) for name in names if name not in kept]):
        return source

    def discreet(notes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(note for note in notes if not any(name in note for name in others))

    narrow = own.select(source.target, features)
    if table := narrow.table:  # every row stays, since edits and samples go by row number
        columns = tuple(column for column in table.columns if column.name in kept)
        declared = table.declared_target if table.declared_target in kept else None
        table = replace(table, columns=columns, notes=discreet(table.notes))
        guess = table.guess if kept.issuperset(table.guess[:1]) else ()
        table = replace(table, declared_target=declared, guess=guess)
    axes: Any = dict(zip(AXES, source.plotted_names, strict=False))
    edited = source.edited and replace(source.edited, notes=discreet(source.edited.notes))
    return replace(
        source,
        own=replace(narrow, table=table, notes=discreet(narrow.notes)),
        target=None,
        edits=source.edits.within(kept),
        edited=edited,
        **axes,
    )
