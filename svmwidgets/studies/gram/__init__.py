"""What does a kernel call similar, and what does its Gram matrix look like?"""

from .study import GramResult, GramStudy

__all__ = ["GramResult", "GramStudy"]
