"""The kernel menu for a series, whose x may be in any units."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

from ...kernels import (
    BUILT_IN,
    Dirichlet,
    Formula,
    Geometric,
    Kernel,
    Linear,
    Polynomial,
    Sigmoid,
    Sinc,
)
from ...notation import number, significant
from ...notation.typeset import typeset
from ...parameters import declare
from ..base import KernelMenu
from ..base.declarations import Toggle
from ..base.sklearn_words import is_poly_with_gamma
from .scales import OnScaledX, Scales
from .series import Series

_SCALE_X = Toggle("scale x", "Centre and scale x before the kernel sees it")
# These have no width to carry x's units, and are useless on milliseconds or on time stamps.
_NEED_SCALING = (Linear, Polynomial, Geometric, Sigmoid, Dirichlet)
_WAVE_REACH = 2.5  # short of π, so that a periodic fit need not join the two ends
_BAND_TIMES_SIGMA = 3  # a Gaussian passes little above the frequency 3/σ
# With one feature the sigmoid's dual is not concave, and its SVR curve leaves the plot.
_NAMES = tuple(name for name in KernelMenu.names if name != "sigmoid")


@dataclass(frozen=True, kw_only=True)
class SeriesKernels(KernelMenu):
    scale_x: bool = declare(False, _SCALE_X)

    names: tuple[str, ...] = _NAMES
    scales: Scales = Series().scales

    @property
    def unit(self) -> float:
        """The stretch of x that the kernel sees as 1."""
        return self.scales.half_span / self._reach if self.scale_x else 1.0

    @property
    def length(self) -> float:
        if self.scale_x and isinstance(self.kernel, _NEED_SCALING):
            return 1.0
        return significant(2 * self.scales.sigma / self.unit, 3)

    @property
    def machine_kernel(self) -> Kernel:
        """The kernel, as a function of x in the data's own units."""
        if not self.scale_x:
            return self.kernel
        return OnScaledX(self.kernel, self.scales.centre, self.unit)

    @property
    def formula(self) -> str:
        formula = super().formula
        if not self.scale_x:
            return formula
        reach = f"±{number(self._reach)}"
        scaled = typeset(f"# `on` x `scaled to` {{{reach}}}", formula)
        return scaled.reading(f"{formula} on x scaled to {reach}")

    @property
    def _reach(self) -> float:
        return _WAVE_REACH if isinstance(self.kernel, Dirichlet) else 1.0

    def following(self, data: Series) -> Self:
        return replace(self, scales=data.scales)._rescaled_from(self.length)

    def taking(self, changes: dict[str, Any]) -> Self:
        if is_poly_with_gamma(changes):
            changes.setdefault("scale_x", False)
        return super().taking(changes)

    def _with(self, name: str, value: Any) -> Self:
        if name == "kernel" and isinstance(value, str):
            return self._with_menu_kernel(value)
        menu = super()._with(name, value)
        if name == "kernel" and type(menu.kernel) is not type(self.kernel):
            return replace(menu, scale_x=isinstance(menu.kernel, _NEED_SCALING))
        if name == "formula" and not isinstance(self.kernel, Formula):
            return replace(menu, scale_x=True)
        return menu._rescaled_from(self.length) if name == "scale_x" else menu

    def _with_menu_kernel(self, name: str) -> Self:
        """The kernel of that name, at values that resolve about as much detail as the data has."""
        name, sigma = name.lower(), self.scales.sigma
        if name == self._name_of(self.kernel):
            return self
        kernel, relative = self._from_menu(name), sigma / self.scales.half_span
        has_width = name in ("gaussian", "laplacian")
        if has_width:
            # The Laplacian's cusp reaches single points unless it is much wider.
            kernel = kernel.with_values(sigma=significant(sigma * 10 ** (name == "laplacian"), 3))
        elif name == "sinc":
            kernel = Sinc(significant(_BAND_TIMES_SIGMA / relative, 2))
        elif name == "dirichlet":
            kernel = Dirichlet(math.ceil(_BAND_TIMES_SIGMA / relative / _WAVE_REACH))
        elif name == "formula" and self.last_formula is None:
            kernel = kernel.with_values(s=significant(relative, 2))
        elif name in BUILT_IN:
            kernel = BUILT_IN[name]()
        scaled = isinstance(kernel, _NEED_SCALING) if name == "own" else not has_width
        menu = replace(self._with_kernel(kernel), scale_x=scaled)
        return menu._with_kernel(menu._as_it_was_left(kernel))
