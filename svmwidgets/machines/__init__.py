"""The machines: each is a short reduction to the solver's one problem, or to a linear system."""

from .binary import BinaryFit
from .classification import ClassifierFit, MulticlassFit, classify, fit_svc
from .dual import ConvergenceWarning, NotSeparableError
from .expansion import Expansion
from .regression import RegressionFit, fit_svr, regress
from .ridge import RidgeFit, fit_ridge, ridge_regress
from .steps import Step, svc_steps

__all__ = [
    "BinaryFit",
    "ClassifierFit",
    "ConvergenceWarning",
    "Expansion",
    "MulticlassFit",
    "NotSeparableError",
    "RegressionFit",
    "RidgeFit",
    "Step",
    "classify",
    "fit_ridge",
    "fit_svc",
    "fit_svr",
    "regress",
    "ridge_regress",
    "svc_steps",
]
