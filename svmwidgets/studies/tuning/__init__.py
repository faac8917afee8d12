"""Choosing C and a kernel by cross-validation."""

from .study import TuningStudy

__all__ = ["TuningStudy"]
