"""A live panel's setting as text for the page's address: what differs from how it opened."""

import base64
import json
import zlib
from typing import Any

from ..notation import listed
from ..session.privacy import with_columns_in_use
from ..session.storage import stored_settings, with_stored
from ..studies.base import DataSettings, Study
from ..studies.base.settings import values_of

_MAX_CHARACTERS = 100_000
_MAX_UNPACKED = 5_000_000
_COLUMN_PICKS = ("target", "x_feature", "y_feature")


def link_to(study: Study[Any], opening: Study[Any]) -> str | None:
    """None if that is too much for an address."""
    has_upload = values_of(study).get("own") != values_of(opening).get("own")
    settings, usual = (
        stored_settings(with_columns_in_use(study) if has_upload else study),
        stored_settings(opening),
    )
    always = (*_COLUMN_PICKS, "edits") if has_upload else ()
    changed = {n: value for n, value in settings.items() if value != usual[n] or n in always}
    link = base64.urlsafe_b64encode(zlib.compress(json.dumps(changed).encode())).decode()
    return None if len(link) > _MAX_CHARACTERS else link.rstrip("=") if changed else ""


def opened_link(link: str, opening: Study[Any]) -> tuple[Study[Any], str]:
    """The study, and what to say if it is not the one that was linked."""
    if not link:
        return opening, ""
    try:
        changed = _unpacked(link)
        if source := opening.source:
            changed = _completed(changed, source)
            if absent := _absent_columns(changed, source):
                return opening, (
                    f"This link needs {listed(absent)}, which this page does not carry, so the "
                    "default view is shown."
                )
        return with_stored(opening, changed), ""
    except (ValueError, TypeError, LookupError, AttributeError, zlib.error, RecursionError):
        return opening, "This link is damaged, so the default view is shown."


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
    return [f"the column {p!r}" for p in picks if p not in (None, own.target_name, *carried)]
