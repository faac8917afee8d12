"""How does a curved boundary become a flat one in a space of features?"""

from .study import LiftStudy

__all__ = ["LiftStudy"]
