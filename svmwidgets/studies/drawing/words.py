"""Sentences and readouts about a classifier."""

import math

import numpy as np

from ...machines import BinaryFit, ClassifierFit
from ...notation import counted, number
from ...scene import Caption
from ..base import Cloud
from .surface import misclassified


def fit_caption(
    fit: ClassifierFit, formula: str, message: str, readouts: list[tuple[str, str]]
) -> Caption:
    """A caption in which a warning from the fit takes the place of the usual sentence."""
    if fit.cautions:
        return Caption(formula, str(fit.cautions[-1]), readouts, "warning")
    return Caption(formula, message, readouts)


def support_readout(fit: ClassifierFit) -> tuple[str, str]:
    if not isinstance(fit, BinaryFit):
        return "support vectors", f"{len(fit.support):,}"
    kinds = f"{len(fit.free):,} free, {len(fit.bounded):,} bounded"
    return "support vectors", f"{len(fit.support):,} ({kinds})"


def convergence_readout(fit: ClassifierFit) -> tuple[str, str]:
    return "solver", "converged" if fit.converged else "stopped early"


def what_is_happening(cloud: Cloud, fit: ClassifierFit, held_out: float | None) -> str:
    count, support = len(cloud), len(fit.support)
    wrong = int(misclassified(cloud, fit).sum())
    if not isinstance(fit, BinaryFit):
        return (
            f"{len(fit.machines)} machines, one for each pair of classes, vote on every place; "
            f"{counted(wrong, 'point')} of {count:,} {'is' if wrong == 1 else 'are'} misclassified."
        )
    has_width = "sigma" in fit.kernel.parameters()
    if math.isinf(fit.margin):
        return (
            "No boundary of this kernel beats a constant: w = 0 and f is flat. Try another kernel."
        )
    if support >= 0.9 * count > 9 and len(fit.free) >= 0.5 * count and not wrong:
        share = "Every" if support == count else "Nearly every"
        cause = "σ is so small" if has_width else "the kernel is so flexible"
        return f"{share} point is a support vector: {cause} that the model memorises."
    if np.unique(fit.values > 0).size == 1:
        return "Every point gets the same class: errors cost less than a boundary would. Raise C."
    if len(fit.bounded) >= 0.8 * count:
        return "Most multipliers are at their bound C: most points lie inside the margin."
    if held_out is not None and 1 - wrong / count - held_out > 0.08:
        return (
            "It does much better on its own points than on unseen ones: the boundary follows noise."
        )
    if not len(fit.bounded):
        return (
            f"No point is inside the margin. {counted(support, 'support vector')} on it hold the "
            f"boundary; the other {count - support:,} could be removed."
        )
    return (
        f"{support:,} of {count:,} points shape the boundary. {len(fit.bounded):,} of them pay for "
        f"slack at C = {number(fit.C)}, and {wrong:,} of those {'is' if wrong == 1 else 'are'} "
        "misclassified."
    )
