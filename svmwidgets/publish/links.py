"""A live panel's setting as text for the page's address: what differs from how it opened."""

import base64
import json
import zlib
from typing import Any

from ..notation import listed
from ..session.privacy import with_columns_in_use
from ..session.storage import stored_settings, with_stored
from ..studies.base import DataSettings, KernelMenu, LabelledPoints, Study
from ..studies.base.settings import group_of, values_of
from ..studies.base.source import AXES
from ..studies.base.spreads import has_uneven_spreads, share_one_unit

_MAX_CHARACTERS = 100_000
_MAX_UNPACKED = 5_000_000
_VAGUE = "This link does not name its columns. Its page may have opened on others, or another σ."
_COLUMN_PICKS = ("target", *AXES)


def link_to(study: Study[Any], opening: Study[Any]) -> str | None:
    """None if that is too much for an address."""
    now, then = values_of(study), values_of(opening)
    has_upload = any(now.get(name) != then.get(name) for name in ("own", "test"))
    settings, usual = (
        stored_settings(with_columns_in_use(study) if has_upload else study),
        stored_settings(opening),
    )
    changed = {name: value for name, value in settings.items() if value != usual[name]}
    if changed and study.source and study.source.is_own:  # a later page may open on other columns
        changed |= {name: settings[name] for name in (*_COLUMN_PICKS, *["edits"] * has_upload)}
        if isinstance(study.source, LabelledPoints) and study.source.all_features:
            changed["projection"] = settings["projection"]
    link = base64.urlsafe_b64encode(zlib.compress(json.dumps(changed).encode())).decode()
    return None if len(link) > _MAX_CHARACTERS else link.rstrip("=") if changed else ""


def opened_link(link: str, opening: Study[Any]) -> tuple[Study[Any], str]:
    """The study, and what to say if it is not the one that was linked."""
    if not link:
        return opening, ""
    try:
        changed = linked = _unpacked(link)
        if source := opening.source:
            changed = _completed(changed, source)
            if absent := _absent_columns(changed, source):
                return opening, (
                    f"This link needs {listed(absent)}, which this page does not carry, so the "
                    "default view is shown."
                )
        # An older link is silent on default columns, and the defaults have changed since.
        is_vague = source and source.x_feature and not linked.keys() & {"own", "dataset", *AXES}
        is_vouched = "edited" in linked and "own" not in changed  # by the columns of its points
        start = opening if "projection" in linked else _as_first_released(opening, changed)
        return with_stored(start, changed), _VAGUE if is_vague and not is_vouched else ""
    except (ValueError, TypeError, LookupError, AttributeError, zlib.error, RecursionError):
        return opening, "This link is damaged, so the default view is shown."


def _as_first_released(opening: Study[Any], changed: dict[str, Any]) -> Study[Any]:
    """A link that names no projection is from a page that sliced many features.

    Unless its author chose otherwise, that page also standardised any uneven ones, and began
    with σ at half the data's length.
    """
    points, menu = opening.source, group_of(opening, KernelMenu)
    if not isinstance(points, LabelledPoints):
        return opening
    if not changed.get("all_features", points.all_features):
        return opening
    study = opening.with_settings(projection="slice")
    sigma = menu and menu.kernel.parameters().get("sigma")
    if not (points.has_many_features and sigma and sigma[1] == points.width):
        return study
    if share_one_unit(points.base.X) and has_uneven_spreads(points.base.X):
        study = study.with_settings(standardise=True)
    assert isinstance(study.source, LabelledPoints)
    return study.with_settings(sigma=study.source.length / 2)


def _unpacked(link: str) -> Any:
    inflater = zlib.decompressobj()
    text = inflater.decompress(base64.urlsafe_b64decode(link + "=="), _MAX_UNPACKED)
    if not inflater.eof:
        raise ValueError("It is cut short.")
    return json.loads(text)


def _completed(changed: dict[str, Any], opening: DataSettings) -> dict[str, Any]:
    """Older links hold edited points whole, and are silent on axes that were left to default."""
    points = changed.get("edited")
    if points and "own" not in changed and changed.get("dataset", opening.dataset) == "own":
        columns = (*points["dataset"]["feature_names"], points["dataset"]["target_name"])
        is_picked = changed.keys() & {*_COLUMN_PICKS, "all_features"}
        is_astray = columns != (*opening.base.feature_names, opening.base.target_name)
        if _absent_columns(changed, opening) or (is_astray and not is_picked):
            changed = changed | {"own": points, "edited": None, "target": None}
    if "own" in changed:
        changed = dict.fromkeys(_COLUMN_PICKS) | changed
    return {"edits": None} | changed if changed.keys() & {"own", "edited"} else changed


def _absent_columns(changed: dict[str, Any], opening: DataSettings) -> list[str]:
    own = opening.own
    if own is None or "own" in changed:
        return []
    carried = [c.name for c in own.table.columns] if own.table else own.feature_names
    picks = (changed.get(name) for name in _COLUMN_PICKS)
    absent = [f"the column {p!r}" for p in picks if p not in (None, own.target_name, *carried)]
    lacks_others = changed.get("all_features") and len(carried) <= len(AXES) + 1
    return absent or ["more than two features"] * bool(lacks_others and own.table)
