"""Support vector regression beside kernel ridge regression."""

from .study import RegressionStudy

__all__ = ["RegressionStudy"]
