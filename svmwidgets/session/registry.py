"""Every study, by the name of its panel. Modules load on first use."""

from importlib import import_module
from typing import Any

from ..notation import suggestion
from ..studies.base import Study

MODULES = {
    "ClassifierPanel": "classifier",
    "MarginPanel": "margin",
    "LiftPanel": "lift",
    "XORPanel": "xor",
    "KernelTrickPanel": "kernel_trick",
    "CostPanel": "cost",
    "GramPanel": "gram",
    "MercerPanel": "mercer",
    "SMOPanel": "smo",
    "NetworkPanel": "network",
    "RegressionPanel": "regression",
    "TuningPanel": "tuning",
}


def study_type(panel: str) -> type[Study[Any]]:
    """XORPanel's study is XORStudy in the module `xor`."""
    if panel not in MODULES:
        raise ValueError(f"There is no panel {panel!r}. {suggestion(panel, MODULES)}")
    module = import_module(f"svmwidgets.studies.{MODULES[panel]}")
    kind: type[Study[Any]] = getattr(module, panel.removesuffix("Panel") + "Study")
    return kind


def panel_name(study: Study[Any]) -> str:
    return type(study).__name__.removesuffix("Study") + "Panel"
