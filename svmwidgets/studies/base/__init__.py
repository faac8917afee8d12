"""What studies are built from."""

from .cloud import Cloud
from .events import Event
from .points import PointsStudy
from .settings import KernelStudy, PenaltyStudy
from .source import SourceStudy
from .study import Drawings, Study

__all__ = [
    "Cloud",
    "Drawings",
    "Event",
    "KernelStudy",
    "PenaltyStudy",
    "PointsStudy",
    "SourceStudy",
    "Study",
]
