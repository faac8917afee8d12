"""Is a kernel's closed form really the dot product of its features?"""

from .study import KernelTrickStudy

__all__ = ["KernelTrickStudy"]
