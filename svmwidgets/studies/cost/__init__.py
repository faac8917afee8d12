"""How much work does the polynomial kernel save?"""

from .study import CostStudy

__all__ = ["CostStudy"]
