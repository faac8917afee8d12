"""How does a trained machine compute f(x), as a network with a unit for each support vector?"""

from .signals import Signals
from .study import NetworkStudy

__all__ = ["NetworkStudy", "Signals"]
