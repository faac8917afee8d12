"""The settings that most studies share: a kernel with its sliders, and the penalty C."""

import math
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from ...kernels import BUILT_IN, Formula, Gaussian, Kernel
from ...machines.dual import check_kernel
from ...notation import suggestion
from ...parameters import PENALTY, Parameter, declare
from .controls import Choice, Control, Overruled, Slider, State, TextBox, Toggle, optional, slider
from .study import Result, Study

_FIRST_FORMULA = "exp(-dist^2 / (2 * s^2))"

_Aside = tuple[str, str, float, float]


def _check_set_aside(name: str, given: Any) -> tuple[_Aside, ...]:
    return tuple((str(k), str(p), value, float(length)) for k, p, value, length in given)


@dataclass(frozen=True, kw_only=True)
class KernelStudy(Study[Result]):
    """`kernel=` takes a kernel or a menu name, and the kernel's parameters are settings too."""

    kernel_names: ClassVar[tuple[str, ...]] = (*BUILT_IN, "formula")

    kernel: Kernel = declare(Gaussian(0.5), State(lambda _, kernel: check_kernel(kernel)))
    # The user's own kernel and last formula stay on the menu while another is tried.
    own_kernel: Kernel | None = declare(None, optional(Kernel))
    last_formula: Formula | None = declare(None, optional(Formula))
    # So do the values of the menu's kernels, as (kernel, parameter, value, `length` at the time).
    set_aside: tuple[_Aside, ...] = declare((), State(_check_set_aside))

    @property
    def kernel_formula(self) -> str:
        return f"K(x, y) = {self.kernel.formula()}"

    def controls(self) -> list[Control]:
        menu = [(name, name.capitalize()) for name in self.kernel_names]
        if self.own_kernel:
            menu.append(("own", f"Yours ({self.own_kernel.name})"))
        own: list[Control] = [
            Choice("kernel", "Kernel", value=self._menu_name(self.kernel), options=tuple(menu))
        ]
        if isinstance(self.kernel, Formula):
            hint = "Use dot, dist, sqdist, l1 and common functions; any other name gets a slider"
            own.append(TextBox("formula", "K =", hint, value=self.kernel.text))
        for name, (spec, value) in self.kernel.parameters().items():
            own.append(slider(name, spec.for_length(self.length), value))
        return own + super().controls()

    def setting_names(self) -> list[str]:
        fields = [name for name in super().setting_names() if name != "kernel"]
        return ["kernel", "formula", *self.kernel.parameters(), *fields]

    def control_names(self) -> set[str]:
        return super().control_names() | {"formula", *self._kernel_parameters()}

    def parameter(self, name: str) -> object:
        return self._kernel_parameters().get(name) or super().parameter(name)

    def _kernel_parameters(self) -> dict[str, Parameter]:
        """Of every kernel on the menu, with the current kernel's taking precedence."""
        offered = [BUILT_IN[name]() for name in reversed(self.kernel_names) if name in BUILT_IN]
        kernels = (*offered, self.kernel)
        return {name: spec for k in kernels for name, (spec, _) in k.parameters().items()}

    def brought_by(self, name: str) -> set[str]:
        if name in ("kernel", "formula"):
            return {"formula", *self.kernel.parameters()}
        return super().brought_by(name)

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "kernel":
            return self._with_kernel(self._from_menu(value) if isinstance(value, str) else value)
        if name == "formula":
            return self._with_kernel(Formula.edited(value, self.last_formula))
        if name in self.kernel.parameters():
            return self._with_kernel(self.kernel.with_values(**{name: value}))
        return super().with_setting(name, value)

    def settled(self, before: Self, named: frozenset[str]) -> Self:
        return super().settled(before, named)._rescaled(before, named)

    def restored(self, earlier: Self) -> Self:
        return super().restored(earlier)._rescaled(self, frozenset())

    def _rescaled(self, before: Self, named: frozenset[str]) -> Self:
        """When the data's scale changes, lengths such as σ follow unless they were just given."""
        ratio = self.length / before.length
        if ratio == 1:
            return self
        values = {
            name: spec.rescale(value, ratio)
            for name, (spec, value) in self.kernel.parameters().items()
            if name not in named
        }
        return self._with_kernel(self.kernel.with_values(**values))

    def with_settings(self, **changes: Any) -> Self:
        kernel = changes.get("kernel")
        if isinstance(kernel, Kernel):  # its values count as given, so that nothing rescales them
            changes = {name: value for name, (_, value) in kernel.parameters().items()} | changes
        elif isinstance(kernel, str) and len(changes) > 1:  # at the old scale, to be rescaled once
            chosen = super().with_settings(kernel=kernel)
            return super(KernelStudy, chosen).with_settings(**changes)
        return super().with_settings(**changes)

    def _with_kernel(self, kernel: Kernel) -> Self:
        names = check_kernel(kernel).parameters().keys()
        for name in names & {*super().setting_names(), "formula", "undo", "reset", "files"}:
            raise ValueError(
                f"A kernel parameter cannot be called {name!r}: the panel has a setting of that "
                "name. Rename the parameter."
            )
        study = replace(self._setting_aside(kernel), kernel=kernel)
        if isinstance(kernel, Formula):
            study = replace(study, last_formula=kernel)
        return replace(study, own_kernel=kernel) if self._menu_name(kernel) == "own" else study

    def _setting_aside(self, successor: Kernel) -> Self:
        name = self._menu_name(self.kernel)
        if name not in BUILT_IN or type(successor) is type(self.kernel):
            return self
        own = [(name, p, value, self.length) for p, (_, value) in self.kernel.parameters().items()]
        return replace(self, set_aside=(*(a for a in self.set_aside if a[0] != name), *own))

    def _as_it_was_left(self, kernel: Kernel) -> Kernel:
        """A menu's kernel with the values that it last had, at the data's present scale."""
        specs, chosen = kernel.parameters(), self._menu_name(kernel)
        values = {
            name: specs[name][0].rescale(value, self.length / length)
            for owner, name, value, length in self.set_aside
            if owner == chosen and name in specs
        }
        return kernel.with_values(**values)

    def _menu_name(self, kernel: Kernel) -> str:
        name = kernel.name.lower()
        listed = type(kernel) is BUILT_IN.get(name, Formula) and name in self.kernel_names
        return name if listed else "own"

    def _from_menu(self, name: str) -> Kernel:
        if name == "own" and self.own_kernel:
            return self.own_kernel
        if name.lower() not in self.kernel_names:
            raise ValueError(f"There is no kernel {name!r}. {suggestion(name, self.kernel_names)}")
        if name.lower() == "formula":
            return self.last_formula or Formula(_FIRST_FORMULA, s=0.5 * self.length)
        kernel, current = BUILT_IN[name.lower()](), self.kernel.parameters()
        first = {
            own_name: spec.rescale(0.5 if own_name == "sigma" else value, self.length)
            for own_name, (spec, value) in kernel.parameters().items()
        }
        shared = {  # a slider that stays on show keeps its value
            own_name: current[own_name][1]
            for own_name, (spec, _) in kernel.parameters().items()
            if own_name in current and current[own_name][0] == spec
        }
        return self._as_it_was_left(kernel.with_values(**first)).with_values(**shared)


@dataclass(frozen=True, kw_only=True)
class PenaltyStudy(Study[Result]):
    """C with a hard-margin switch. `C=math.inf` turns the switch on, and a finite C off."""

    C: float = declare(10.0, PENALTY)
    hard_margin: bool = declare(False, Toggle("hard margin", "C = ∞: no point may violate it"))

    @property
    def penalty(self) -> float:
        return math.inf if self.hard_margin else self.C

    def controls(self) -> list[Control]:
        return [
            replace(control, enabled=False, overruled=Overruled("hard_margin", "∞"))
            if self.hard_margin and isinstance(control, Slider) and control.name == "C"
            else control
            for control in super().controls()
        ]

    def with_setting(self, name: str, value: Any) -> Self:
        if name != "C":
            return super().with_setting(name, value)
        if isinstance(value, float) and value == math.inf:
            return replace(self, hard_margin=True)
        return replace(super().with_setting(name, value), hard_margin=False)
