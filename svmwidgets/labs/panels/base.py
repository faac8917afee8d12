"""What the labs' panels share. In each, green marks what the student's function computed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats
from ...machines import BinaryFit
from ...machines.expansion import grid_points
from ...notation import number
from ...parameters import declare
from ...scene import Caption, Layer, Path, Plot, Readout
from ...scene.shapes import class_scale
from ...studies.base import Cloud, Drawings, KernelMenu, LabelledPoints, Penalty, Study
from ...studies.drawing.marks import selection_ring
from ...studies.drawing.mesh import Mesh, cost_for_side
from ...studies.drawing.surface import points_plot, support_layers
from ...studies.student import StudentCode, UnfinishedError, student_function

Result = TypeVar("Result")
YOURS = "contrast"
_SIDE = 40  # places along the grid: a solution with Python loops is called for each of them
_AGREEMENT = 1e-4  # of the largest value. The solver's own tolerance must not pass for a fault


@dataclass(frozen=True, kw_only=True)
class LabStudy(Study[Result]):
    sliders: ClassVar[tuple[str, ...]]
    plot_height = 240

    function: Callable[..., Any] | None = declare(None, student_function("the student's function"))

    @property
    def code(self) -> StudentCode:
        if not isinstance(self.function, StudentCode):
            raise UnfinishedError
        return self.function


@dataclass(frozen=True, kw_only=True)
class ClassifierLabStudy(LabStudy[Result]):
    sliders: ClassVar[tuple[str, ...]] = ("sigma", "C")
    vary: ClassVar[tuple[str, ...]] = ("sigma",)

    points: LabelledPoints = LabelledPoints(size=24)
    menu: KernelMenu = KernelMenu(names=("gaussian",))
    penalty: Penalty = Penalty(C=3.0)

    def fitted(self) -> BinaryFit:
        """By our own code alone."""
        return self.points.one_machine(self.menu.kernel, self.penalty.value)

    def drawings_on_failure(self) -> Drawings:
        return {"surface": lambda: points_plot(self.points.cloud, self.points.selected)}

    def surface(
        self, title: str, fit: BinaryFit, values: Floats, under: Sequence[Layer] = ()
    ) -> Plot:
        """The picture of an f that the student's function gave at `grid_places`."""
        cloud, grid = self.points.cloud, coarse_grid(self.points.cloud)
        values = values.reshape(-1, len(grid.xs))
        layers = [
            grid.image(values, class_scale()),
            *under,
            Path(grid.contours(values, [-1, 1]), YOURS, 1.2, "dashed", label="your margins"),
            Path(grid.zero_contours(values), YOURS, 2.6, label="your boundary"),
            *support_layers(cloud, fit),
            selection_ring(cloud.xy, self.points.selected),
        ]
        return grid.plot(title, layers, f"{title}, among {len(cloud):,} points.")


def coarse_grid(cloud: Cloud) -> Mesh:
    return Mesh(cloud, cost_for_side(_SIDE))


def grid_places(cloud: Cloud) -> Floats:
    grid = coarse_grid(cloud)
    if grid.is_line:
        return grid.xs[:, None]
    across, up = cloud.space.axes
    return grid_points(grid.xs, grid.ys, grid.through, (across, up))


def compared(
    formula: str, story: str, readouts: list[Readout], theirs: ArrayLike, ours: ArrayLike
) -> Caption:
    """A function can pass every case and still be wrong here, so each frame checks it again."""
    difference = float(np.abs(np.subtract(theirs, ours)).max())
    scale = max(float(np.abs(ours).max()), 1.0)
    shown = difference if difference > 1e-9 * scale else 0.0
    readouts = [*readouts, Readout("differs from ours by", 2, difference=shown)]
    if difference <= _AGREEMENT * scale:
        return Caption(formula, story, readouts)
    warning = f"Here your function is off by {number(difference, 3)}, so this picture is wrong."
    return Caption(formula, warning, readouts, "warning")
