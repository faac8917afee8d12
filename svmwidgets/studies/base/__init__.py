"""What studies are built from."""

from .bases import KernelStudy, PenaltyStudy, PointsStudy
from .camera import Camera
from .cloud import Cloud
from .controls import Button, Control, adjusted
from .editing import DataSettings
from .events import Event
from .kernel_menu import KernelMenu
from .penalty import Penalty
from .points import LabelledPoints
from .settings import Named
from .study import Drawings, Study
from .workspace import cached

__all__ = [
    "Button",
    "Camera",
    "Cloud",
    "Control",
    "DataSettings",
    "Drawings",
    "Event",
    "KernelMenu",
    "KernelStudy",
    "LabelledPoints",
    "Named",
    "Penalty",
    "PenaltyStudy",
    "PointsStudy",
    "Study",
    "adjusted",
    "cached",
]
