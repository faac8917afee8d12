"""Jupyter widgets for teaching and exploring kernels and support vector machines."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from . import datasets
    from .kernels import (
        Custom,
        Dirichlet,
        Formula,
        Gaussian,
        Geometric,
        Laplacian,
        Linear,
        Polynomial,
        Sigmoid,
        Sinc,
    )
    from .machines import (
        ConvergenceWarning,
        NotSeparableError,
        fit_ridge,
        fit_svc,
        fit_svr,
        svc_steps,
    )
    from .machines.search import grid_search
    from .mercer import check_mercer
    from .reading import read_data
    from .widgets.catalogue import (
        ClassifierPanel,
        CostPanel,
        GramPanel,
        KernelTrickPanel,
        LiftPanel,
        MarginPanel,
        MercerPanel,
        NetworkPanel,
        RegressionPanel,
        SMOPanel,
        TuningPanel,
        XORPanel,
        from_json,
    )
    from .widgets.display import set_display

__version__ = "0.1.0"
__all__ = [
    "ClassifierPanel",
    "ConvergenceWarning",
    "CostPanel",
    "Custom",
    "Dirichlet",
    "Formula",
    "Gaussian",
    "Geometric",
    "GramPanel",
    "KernelTrickPanel",
    "Laplacian",
    "LiftPanel",
    "Linear",
    "MarginPanel",
    "MercerPanel",
    "NetworkPanel",
    "NotSeparableError",
    "Polynomial",
    "RegressionPanel",
    "SMOPanel",
    "Sigmoid",
    "Sinc",
    "TuningPanel",
    "XORPanel",
    "check_mercer",
    "datasets",
    "fit_ridge",
    "fit_svc",
    "fit_svr",
    "from_json",
    "grid_search",
    "read_data",
    "set_display",
    "svc_steps",
]

# Every name loads on first use, so a program pays only for the layers that it needs.
_HOMES = {
    "check_mercer": ".mercer",
    "grid_search": ".machines.search",
    "read_data": ".reading",
    "set_display": ".widgets.display",
    **dict.fromkeys(
        ("ConvergenceWarning", "NotSeparableError", "fit_ridge", "fit_svc", "fit_svr", "svc_steps"),
        ".machines",
    ),
    **{name: ".widgets.catalogue" for name in __all__ if name.endswith(("Panel", "_json"))},
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'svmwidgets' has no attribute {name!r}")
    if name == "datasets":
        return _import_module(".datasets", __name__)
    value = globals()[name] = getattr(_import_module(_HOMES.get(name, ".kernels"), __name__), name)
    return value


def __dir__() -> list[str]:
    return __all__
