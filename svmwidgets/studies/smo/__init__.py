"""The solver at work, one step at a time."""

from .study import SMOStudy

__all__ = ["SMOStudy"]
