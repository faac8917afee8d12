"""The Gaussian's width, for a course that writes γ = 1 / (2σ²). The setting itself stays σ."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ...kernels import Kernel
from ...notation import reworded, significant, sym
from ...parameters import Parameter
from .controls import Control, Slider, slider

_GAMMA = Parameter("γ", "how fast each point's bump falls off: 1 / (2σ²)", 0.01, 100, "log")


def gamma_of(sigma: float) -> float:
    return 0.5 / sigma / sigma


def is_gamma(spec: Parameter) -> bool:
    return spec.is_gaussian_width and sym.uses_gamma


def shown_symbol(spec: Parameter) -> str:
    """A parameter that a user named keeps that name. In a sum of kernels it may have a number."""
    if spec.is_users:
        return spec.symbol
    stem = spec.symbol if spec.symbol.startswith("k₀") else spec.symbol.rstrip("₀₁₂₃₄₅₆₇₈₉")
    return ("γ" if is_gamma(spec) else reworded(stem)) + spec.symbol.removeprefix(stem)


def shown_value(spec: Parameter, value: float) -> float:
    return gamma_of(value) if is_gamma(spec) else value


def width_is(kernel: Kernel, is_narrow: bool) -> str:
    """As in "σ is so small", for a kernel that has a `sigma`."""
    spec = kernel.parameters()["sigma"][0]
    return f"{shown_symbol(spec)} is so {'small' if is_narrow != is_gamma(spec) else 'large'}"


@dataclass(frozen=True, kw_only=True)
class GammaSlider(Slider):
    """Its numbers are values of σ, like its setting. Its stops run by rising γ, so σ falls."""

    @property
    def text(self) -> str:
        return f"{significant(gamma_of(self.value), 4):.10g}"

    @property
    def characters(self) -> int:
        return max(len(self.text), _of_gamma(self.low, self.high).characters)

    @property
    def stops(self) -> Sequence[float]:
        inner = _of_gamma(self.low, self.high).stops[1:-1]
        return self.high, *(math.sqrt(0.5 / gamma) for gamma in inner), self.low

    @property
    def place(self) -> int:
        return replace(_of_gamma(self.low, self.high), value=gamma_of(self.value)).place


@lru_cache(maxsize=64)
def _of_gamma(low: float, high: float) -> Slider:
    least, most = (significant(min(max(gamma_of(end), 1e-300), 1e300), 4) for end in (high, low))
    return Slider("", "", value=least, low=least, high=most, scale="log")


def parameter_slider(name: str, spec: Parameter, value: float) -> Slider:
    """In the notation that is in force."""
    shown = replace(slider(name, spec, value), label=shown_symbol(spec))
    if is_gamma(spec):
        return replace(GammaSlider(**vars(shown)), hint=_GAMMA.meaning)
    return replace(shown, hint=reworded(spec.meaning))


def meant_by(controls: Iterable[Control], name: str, typed: float) -> float:
    """The setting that a number typed beside the slider `name` stands for."""
    if any(control.name == name and isinstance(control, GammaSlider) for control in controls):
        return math.sqrt(0.5 / _GAMMA.check("γ", typed))
    return typed
