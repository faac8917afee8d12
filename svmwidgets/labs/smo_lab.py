"""The lab on SMO's pair step."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats
from . import cases
from .lab import Lab
from .opening import panel_of

_ROUNDING = 1e-9
Pair = tuple[float, float]


@dataclass(frozen=True)
class _Step:
    """The pair step. Each field that leaves its default makes one slip."""

    sign: float = 1
    uses_target: bool = True
    cross_terms: float = 2
    limits: Literal["right", "swapped", "box", "none"] = "right"
    partner: Literal["right", "still", "before the clip", "opposite", "ignoring classes"] = "right"

    def __call__(
        self, i: int, j: int, lam: Floats, t: Floats, K: Floats, E: Floats, C: float
    ) -> Pair:
        eta = K[i, i] + K[j, j] - self.cross_terms * K[i, j]
        wanted = lam[j] + self.sign * (t[j] if self.uses_target else 1) * (E[i] - E[j]) / eta
        if (t[i] != t[j]) != (self.limits == "swapped"):
            ends = max(0, lam[j] - lam[i]), min(C, C + lam[j] - lam[i])
        else:
            ends = max(0, lam[i] + lam[j] - C), min(C, lam[i] + lam[j])
        low, high = {"box": (0, C), "none": (-np.inf, np.inf)}.get(self.limits, ends)
        new = min(max(wanted, low), high)
        change = (wanted if self.partner == "before the clip" else new) - lam[j]
        same = t[i] * t[j]
        factor = {"still": 0, "opposite": same, "ignoring classes": -1}.get(self.partner, -same)
        return lam[i] + factor * change, new


smo_step = _Step()


def _is_in_box(
    new: Pair, i: int, j: int, lam: Floats, t: Floats, K: Floats, E: Floats, C: float
) -> bool:
    return min(new) >= -_ROUNDING and max(new) <= C + _ROUNDING


def _is_balanced(new: Pair, i: int, j: int, lam: Floats, t: Floats, *_: object) -> bool:
    return bool(abs(t[i] * (new[0] - lam[i]) + t[j] * (new[1] - lam[j])) <= _ROUNDING)


SMO_STEP = Lab(
    "smo_step",
    statement="""One SMO step on the multipliers i and j. Return their new values (λᵢ, λⱼ).

    E holds the errors f(x) − t, and η = K[i, i] + K[j, j] − 2 K[i, j] is positive.
    λⱼ moves by tⱼ (Eᵢ − Eⱼ) / η and is clipped to [L, H]; then λᵢ moves by −tᵢ tⱼ times
    the change in λⱼ. Leave lam itself as it is.
    Different classes: L = max(0, λⱼ − λᵢ) and H = min(C, C + λⱼ − λᵢ).
    The same class:    L = max(0, λᵢ + λⱼ − C) and H = min(C, λᵢ + λⱼ).
    """,
    solution=smo_step,
    cases=cases.smo_cases,
    slips={
        "λ left the box, since λⱼ is not clipped": _Step(limits="none"),
        "λ left the box, since λⱼ is clipped to [0, C] and not to [L, H]": _Step(limits="box"),
        "L and H are those for the other kind of pair": _Step(limits="swapped"),
        "the step goes downhill: check the signs of Eᵢ − Eⱼ and of η": _Step(sign=-1),
        "tⱼ is missing from the move of λⱼ": _Step(uses_target=False),
        "η lacks the 2 of 2 K[i, j]": _Step(cross_terms=1),
        "η adds 2 K[i, j], where it should subtract it": _Step(cross_terms=-2),
        "λᵢ is not moved": _Step(partner="still"),
        "λᵢ follows the change in λⱼ from before the clip": _Step(partner="before the clip"),
        "λᵢ moves the wrong way": _Step(partner="opposite"),
        "tᵢtⱼ is missing from the move of λᵢ": _Step(partner="ignoring classes"),
        "λᵢ and λⱼ are in the wrong order": lambda *state: smo_step(*state)[::-1],
    },
    rules={"λ left the box [0, C]": _is_in_box, "Σλᵢtᵢ is no longer 0": _is_balanced},
    panel=panel_of("smo_step"),
)
