"""The setting `multipliers`: the answer of another solver, which stays with its points."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from ..kernels import Kernel
from ..machines import BinaryFit
from ..machines.candidate import Candidate
from ..notation import counted
from .base import LabelledPoints
from .base.declarations import State
from .base.settings import Named
from .base.workspace import cached

Multipliers = tuple[float, ...]
Holder = TypeVar("Holder")  # a study with the fields `points` and `multipliers`
_LARGEST = 1e100  # its square is a term of the dual
_FROM_SKLEARN = (
    "From scikit-learn's SVC: lam = np.zeros(len(X)); lam[svc.support_] = np.abs(svc.dual_coef_[0])"
)


def _check(name: str, value: Any) -> Multipliers | None:
    if value is None:
        return None
    try:
        given = np.asarray(value)
    except ValueError:
        given = np.array(None)
    if given.dtype.kind not in "fiu" or not given.ndim:
        raise TypeError(
            f"{name} must be an array with one λ for each point, not a {type(value).__name__}. "
            "From SciPy give result.x, and from cvxopt solution['x']."
        )
    if max(given.shape) != given.size > 0:
        raise ValueError(f"{name} must have one λ for each point, not the shape {given.shape}.")
    lam = given.astype(float).ravel()
    if not (np.abs(lam) <= _LARGEST).all():
        raise ValueError(
            f"{name} holds NaN or a value beyond 10¹⁰⁰. See whether your solver succeeded."
        )
    if abs(lam.sum()) < 1e-3 * np.abs(lam).sum():
        raise ValueError(
            f"{name} add up to 0, so they look like the signed products λt, as scikit-learn's "
            f"dual_coef_ are. Give λ ≥ 0 for every point. {_FROM_SKLEARN}"
        )
    return tuple(lam.tolist())


MULTIPLIERS = State(
    _check, "a λ for each point, from another solver, to show with their KKT violations"
)


def carried(study: Holder, before: Any, named: Named) -> Holder:
    """With each multiplier at its own point's row. A new point gets 0, and other data none."""
    now: Any = study
    if now.multipliers is None:
        return study
    points, earlier, given = now.points, before.points, now.multipliers
    if "multipliers" in named:
        # They were solved for the numbers as given, so the panel must not rescale by itself.
        if "data" in named and "standardise" not in named and points.standardise:
            now = replace(now, multipliers=None).with_settings(standardise=False)
    elif points.recipe != earlier.recipe:
        given = None
    elif len(given) == len(earlier.ids):
        by_identity = dict(zip(earlier.ids.tolist(), given, strict=True))
        given = tuple(by_identity.get(identity, 0.0) for identity in points.ids.tolist())
    if given is not None and len(given) != (count := len(points.data)):
        hint = f" {_FROM_SKLEARN}" if len(given) < count else ""
        raise ValueError(
            f"multipliers has {counted(len(given), 'value')}, and the panel has "
            f"{counted(count, 'point')}. Give the points that you solved for as (X, y), and a λ "
            f"for each, zeros included.{hint}"
        )
    result: Holder = replace(now, multipliers=given)
    return result


def candidate_for(
    points: LabelledPoints, kernel: Kernel, fit: BinaryFit, multipliers: Multipliers | None
) -> Candidate | None:
    """The multipliers, judged on the problem that `fit` belongs to."""
    if multipliers is None:
        return None
    return cached(
        "candidate",
        (points.cloud, kernel, fit.bounds.tobytes(), multipliers),
        lambda: Candidate.of(kernel, fit.X, fit.targets, fit.bounds, np.array(multipliers)),
    )
