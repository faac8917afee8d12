"""The settings of the kernel trick's panel, and what it says."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ...advice import Advice, Remedy
from ...arrays import Floats
from ...kernels import Dirichlet, Kernel, Sinc
from ...kernels.base import Combination
from ...notation import counted, number, reworded, sym
from ...notation.typeset import coloured, joined, typeset
from ...parameters import Parameter, declare
from ...scene import Caption, Plot, Readout
from ..base import Drawings, KernelMenu, Study
from ..base.controls import Control, adjusted
from ..base.declarations import Menu, Toggle
from ..base.events import Drag, Event, Press
from ..base.settings import Named
from ..base.workspace import cached
from . import plots
from .expansions import Band, LongForm, Monomials, Quotient, Taylor, long_form
from .routes import Routes, Sweep, approach, is_resolved, routes, sweep

MOST_FEATURES = 10_000
_FIRST_PLACES = {"x": 1.0, "y": 0.6}
_USUAL_REACH = 3.0
# The inputs after the first, which have no slider.
_OTHERS_OF_X, _OTHERS_OF_Y = (0.5, -0.4, 0.3, 0.8, -0.2), (0.8, 0.5, -0.6, 0.1, -0.7)
_X = Parameter("x", "the point that moves along the curve", -7, 7, minimum=-1000, maximum=1000)
_Y = replace(_X, symbol="y", meaning="the point that x is compared with")
_INPUTS = Parameter("N", "number of inputs in x and in y", 1, 6, "integer", 1, 100)
_ORDER = Parameter("order", "last power kept of the Taylor series", 0, 30, "integer", 0, 200)
_NODES = Parameter("M", "number of frequencies in the quadrature", 1, 40, "integer", 1, 200)
_PLAIN = Toggle(
    "plain quotient", "Go to where the closed form is 0/0, and try it as printed", "view"
)
_VIEW = Menu(
    "Show",
    {"error": "Error", "features": "Features"},
    group="view",
    buttons=True,
    meaning="the third plot",
)


@dataclass(frozen=True, kw_only=True)
class KernelTrickStudy(Study[Routes]):
    """A kernel's closed form against the sum or integral that it stands for."""

    title = "The kernel trick"
    plot_names = ("overlay", "partial_sums", "error", "features")
    vary = ("kernel sliders", "x")

    menu: KernelMenu = KernelMenu(
        kernel=Dirichlet(5), names=("geometric", "dirichlet", "sinc", "polynomial", "gaussian")
    )
    inputs: int = declare(2, _INPUTS)
    order: int = declare(4, _ORDER)
    nodes: int = declare(8, _NODES)
    x: float = declare(_FIRST_PLACES["x"], _X)
    y: float = declare(_FIRST_PLACES["y"], _Y)
    view: str = declare("error", _VIEW)
    plain_quotient: bool = declare(False, _PLAIN)

    def compute(self) -> Routes:
        result = routes(self.menu.kernel, self._written_form, *self._points)
        if (form := self._quotient) is None:
            return result
        with np.errstate(all="ignore"):
            plain = form.plain_quotient(result.x, float(result.y[0]))
        return replace(result, plain_quotient=float(plain[0]))

    def drawings(self, result: Routes) -> Drawings:
        along, form = self._sweep(), self._written_form
        name = "x₁" if len(result.x) > 1 else "x"
        movable = self._quotient is None
        drawn: Drawings = {
            "overlay": lambda: plots.overlay_plot(form, along, result, name, movable)
        }
        terms, of_x, of_y = result.terms, result.features_x, result.features_y
        if form is None or terms is None or of_x is None or of_y is None:
            return drawn
        third: Drawings = (
            {"features": lambda: plots.features_table(form, of_x, of_y)}
            if self.view == "features"
            else {"error": lambda: self._error_plot(along, name)}
        )
        return {
            **drawn,
            "partial_sums": lambda: plots.partial_sums_plot(form, terms, result),
            **third,
        }

    def caption(self, result: Routes) -> Caption:
        form, readouts, floor = self._form, [], result.floor
        if form and result.terms is not None and result.dot_product is not None:
            products, terms = (
                counted(form.feature_count, "product"),
                counted(len(result.terms), "term"),
            )
            readouts += [
                _sound(
                    f"{sym.Φ}(x)·{sym.Φ}({sym.y}), {products}",
                    floor,
                    dot_product=result.dot_product,
                ),
                _sound(f"sum, {terms}", floor, series_sum=np.cumsum(result.terms)[-1]),
            ]
        # The three are cut alike, unless only the closed form has any digits left.
        closed_floor = max(floor if abs(result.closed_form) > floor else 0, result.closed_floor)
        label = "closed form" + (f", {form.shortcut}" if form else "")
        readouts.append(_sound(label, closed_floor, closed_form=result.closed_form))
        if result.plain_quotient is not None:
            readouts.append(
                Readout("plain quotient", _quotient_text, plain_quotient=result.plain_quotient)
            )
        elif result.dot_product is not None:
            gap = abs(result.dot_product - result.closed_form)
            readouts.append(_sound(f"{sym.Φ}(x)·{sym.Φ}({sym.y}) is off by", floor, 2, gap=gap))
        return Caption(self._formula(), self._message(result), readouts)

    def _formula(self) -> str:
        """The closed form has the colour of its curve."""
        form, kernel = self._form, self.menu.kernel
        if not form or not form.formula():
            return self.kernel_formula
        closed, where = kernel.formula(), ""
        if isinstance(kernel, Dirichlet | Sinc):
            closed, where = kernel.of_one_input("Δ"), f"Δ = x − {sym.y}"
        elif isinstance(form, Taylor):
            where = "g(x) = exp(−γx²)" if sym.uses_gamma else f"g(x) = exp(−x²/2{sym.σ}²)"
        both = typeset(f"{sym.K}(x, {sym.y}) = # = #", form.formula(), coloured("accent", closed))
        return joined([both, typeset(where)])

    def notes(self) -> list[str]:
        notes, (x, y) = list[str](), self._points
        if len(x) > 1:
            notes.append(
                f"x = {_vector(x)} and {sym.y} = {_vector(y)}; only the first input moves."
            )
        if not is_resolved(self.menu.kernel, self._reach):
            notes.append(
                "The kernel ripples faster than the plot can follow: the curve is a sample."
            )
        return notes

    def controls(self) -> list[Control]:
        form, reach, (x, y) = self._form, self._usual_reach, self._points
        of_kernel = {"comes_with": ("kernel",)}
        # The plain quotient holds x and y at its 0/0, and their sliders show that place.
        place = {"group": "edit", "low": -reach, "high": reach, "enabled": self._quotient is None}
        return adjusted(
            super().controls(),
            inputs=self._has_inputs and of_kernel,
            order=isinstance(form, Taylor) and of_kernel,
            nodes=isinstance(form, Band) and of_kernel,
            x=place | {"value": float(x[0])},
            y=place | {"value": float(y[0])},
            view=self._written_form is not None,
            plain_quotient=isinstance(form, Quotient),
        )

    def settled(self, before: Self, named: Named) -> Self:
        """A point that another kernel's narrower plot would lose goes back to where it began."""
        reach = self._usual_reach
        lost: Any = {
            name: place
            for name, place in _FIRST_PLACES.items()
            if name not in named and reach < min(before._usual_reach, abs(getattr(self, name)))
        }
        return replace(self, **lost)

    def after(self, event: Event) -> Self:
        match event:
            case Drag("overlay", "x" | "y") | Press("overlay", "") if not self._quotient:
                place = round(min(max(event.x, -self._reach), self._reach), 2)
                return self.with_settings(**{event.group or "x": place})
        return self

    @property
    def _form(self) -> LongForm | None:
        return long_form(self.menu.kernel, self.inputs, self.order, self.nodes)

    @property
    def _written_form(self) -> LongForm | None:
        """The form, if it is short enough to write out."""
        form = self._form
        return form if form and form.feature_count <= MOST_FEATURES else None

    @property
    def _quotient(self) -> Quotient | None:
        """The form, while the plain quotient is on show."""
        form = self._form
        return form if self.plain_quotient and isinstance(form, Quotient) else None

    @property
    def _has_inputs(self) -> bool:
        return isinstance(self._form, Monomials | None)

    @property
    def _points(self) -> tuple[Floats, Floats]:
        x, y = self._quotient.singular_pair if self._quotient else (self.x, self.y)
        more = self.inputs - 1 if self._has_inputs else 0
        # A kernel of distances shows its true peak only on a line that passes through y.
        of_y = _OTHERS_OF_Y if self._form else _OTHERS_OF_X
        return np.append(x, np.resize(_OTHERS_OF_X, more)), np.append(y, np.resize(of_y, more))

    @property
    def _usual_reach(self) -> float:
        return self._form.reach if self._form else _USUAL_REACH

    @property
    def _reach(self) -> float:
        return max(self._usual_reach, *(abs(float(point[0])) for point in self._points))

    def _sweep(self) -> Sweep:
        kernel, form, reach, (x, y) = (
            self.menu.kernel,
            self._written_form,
            self._reach,
            self._points,
        )
        key = kernel, form, reach, tuple(y)
        return cached("sweep", key, lambda: sweep(kernel, form, x[1:], y, reach))

    def _error_plot(self, along: Sweep, name: str) -> Plot | None:
        if form := self._quotient:
            return plots.approach_plot(form, approach(self.menu.kernel, form))
        return plots.error_plot(along, self.x, name, not isinstance(self._form, Band | Taylor))

    def _message(self, result: Routes) -> str:
        form = self._form
        if form is None:
            return _why_no_features(self.menu.kernel)
        if self._quotient and result.plain_quotient is not None:
            limit = float(self.menu.kernel([result.y])[0, 0])
            return _at_the_singular_point(self._quotient, result.plain_quotient, limit)
        count = form.feature_count
        if result.dot_product is None:
            many = f"{count:,}" if count < 1e16 else number(count, 3)
            return (
                f"{sym.Φ}(x) has {many} features, too many to write out here (the limit is "
                f"{MOST_FEATURES:,}). The closed form still takes {form.shortcut}."
            )
        features, gap = counted(count, "feature"), abs(result.dot_product - result.closed_form)
        if form.shortfall is None and result.floor > 1e-3 * self._sweep().peak:
            return f"The products of {features} cancel, and rounding spoils what is left."
        if form.shortfall is None:
            return (
                f"The dot product of {features} equals the closed form, which takes "
                f"{form.shortcut}."
            )
        if gap <= 1e-12 * self._sweep().peak:
            give = "gives" if count == 1 else "give"
            return f"At this x, {features} already {give} the closed form to 12 digits of its peak."
        cause, remedy = form.shortfall
        return Advice(
            f"{cause}: with {features}, {sym.Φ}(x)·{sym.Φ}({sym.y}) is off by {number(gap, 2)}.",
            remedy,
        )


def _sound(label: str, floor: float, most: int = 13, **measure: float) -> Readout:
    """Of only the digits that lie above the rounding error `floor`."""
    ((name, value),) = measure.items()
    if abs(value) <= floor:
        return Readout(label, "0, to rounding" if floor else "0", **{name: 0.0})
    sound = math.log10(abs(value)) - math.log10(floor) if floor else most
    return Readout(label, max(1, min(most, int(sound))), **measure)


def _quotient_text(value: float) -> str:
    return "0/0" if math.isnan(value) else number(value, 13)


def _vector(point: Floats) -> str:
    return f"({', '.join(map(number, point[:6]))}{', …' if len(point) > 6 else ''})"


def _at_the_singular_point(form: Quotient, plain: float, limit: float) -> str:
    if math.isnan(plain):
        outcome = "is undefined"
    elif abs(plain - limit) <= 1e-12 * limit:
        outcome = "is right by luck: two rounding errors cancel"
    else:
        outcome = f"divides two rounding errors and gives {number(plain, 5)}"
    return (
        f"At {reworded(form.singular_name)} the formula is 0/0, with limit "
        f"{number(limit, 16)}. The "
        f"plain quotient {outcome}."
    )


def _why_no_features(kernel: Kernel) -> str:
    if kernel.theorem.holds is False:
        reason = "This function fails Mercer's condition, so it is no dot product of real features"
    elif not kernel.theorem.holds:
        reason = "No features are known for this function, and it may have none"
    elif isinstance(kernel, Combination):
        reason = "This kernel's features are made from those of its parts, and are not listed here"
    else:
        reason = "This kernel has features, but no list of them is built in"
    return Advice(
        f"{reason}.", Remedy("choose a kernel from the menu to see one written out", "kernel")
    )
