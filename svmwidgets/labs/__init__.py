"""Labs: the student writes a function, a check tries it, and then it drives a panel."""

from .checking import check, show, starter
from .lab import Lab

__all__ = ["Lab", "check", "show", "starter"]
