"""Questions and goals that a panel asks and marks. Give a panel a list of them as `tasks=`."""

from .draws import set_seed
from .kinds import Choose, Predict, Reach, Work
from .task import Task

__all__ = ["Choose", "Predict", "Reach", "Task", "Work", "set_seed"]
