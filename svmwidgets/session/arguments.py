"""From what a caller types to a study's settings. Studies themselves read no file or frame."""

from collections.abc import Mapping
from typing import Any

from ..datasets import Dataset
from ..reading import as_dataset
from ..studies.base import DataSettings, LabelledPoints, Study
from ..studies.base.settings import keywords_of, owners_of


def with_arguments(study: Study[Any], arguments: Mapping[str, Any]) -> Study[Any]:
    settings = dict(arguments)
    if {"X", "y"} <= settings.keys() and "data" not in settings:
        raise TypeError("Give X first, with no name, as in (X, y); or call it data=.")
    if (notation := settings.pop("notation", None)) is not None:
        settings["notation"] = study.notation.changed(notation)
    if unset := [name for name, value in settings.items() if value is None]:
        keywords, saved = keywords_of(study), owners_of(study)
        for name in unset:  # as the signature has it: a keyword that is None by default is unused
            if name in keywords and name not in saved and keywords[name].default is None:
                del settings[name]
    if (source := study.source) and settings.keys() & {"data", "y"}:
        settings |= _data(settings.pop("data", None), settings.pop("y", None), source)
    if source and source.can_test and settings.get("test") is not None:
        settings["test"] = _test(settings["test"], source)
    if settings.get("gamma") in ("scale", "auto"):
        settings["gamma"] = _gamma(
            study.with_settings(**settings | {"gamma": 1}), settings["gamma"]
        )
    return study.with_settings(**settings)


def _data(data: Any, y: Any, source: DataSettings) -> dict[str, Any]:
    if y is not None and (data is None or isinstance(data, str)):
        raise TypeError("y needs the X that it belongs to: give both, as in (X, y).")
    if isinstance(data, str):
        return {"data": _built_in(data)}
    if isinstance(y, str):
        return {"data": as_dataset(data, source.target_kind), "target": y}
    return {"data": as_dataset(data if y is None else (data, y), source.target_kind)}


def _built_in(name: str) -> str:
    if {*"./\\"} & {*name}:
        raise ValueError(f"{name!r} is no built-in set. For a file, use sw.read_data({name!r}).")
    return name


def _test(data: Any, source: DataSettings) -> Dataset | str:
    if isinstance(data, str):
        return _built_in(data)
    try:
        return as_dataset(data, source.target_kind)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"The test set cannot be used: {error}") from None


def _gamma(study: Study[Any], rule: str) -> float:
    """scikit-learn's two rules, on the points as the kernel sees them."""
    source = study.source
    if source is None:
        raise ValueError(
            f"gamma={rule!r} comes from the data, and this panel has none. Give a number."
        )
    X = source.cloud.X if isinstance(source, LabelledPoints) else source.data.X
    variance = float(X.var()) if rule == "scale" and X.size else 1.0
    return 1 / (X.shape[1] * variance) if variance else 1.0
