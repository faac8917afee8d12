"""Is this function a kernel, and what goes wrong when it is not?"""

from .study import MercerResult, MercerStudy

__all__ = ["MercerResult", "MercerStudy"]
