"""Jupyter widgets for teaching and exploring kernels and support vector machines."""

from . import datasets
from .kernels import Dirichlet, Gaussian, Geometric, Laplacian, Linear, Polynomial, Sigmoid, Sinc
from .machines import ConvergenceWarning, NotSeparableError, fit_ridge, fit_svc, fit_svr, svc_steps
from .mercer import check_mercer

__version__ = "0.1.0"
