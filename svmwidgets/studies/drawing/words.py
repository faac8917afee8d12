"""Sentences and readouts about a classifier."""

import math

import numpy as np

from ...advice import Advice
from ...machines import BinaryFit, ClassifierFit
from ...machines.remedies import ANOTHER_KERNEL, RAISE_C
from ...notation import counted, number, percent, subscript, sym
from ...scene import Caption, Readout
from ..base import Cloud
from ..base.answers import unseen_answers
from ..base.gamma import width_is
from .surface import misclassified


def fit_caption(fit: ClassifierFit, formula: str, message: str, readouts: list[Readout]) -> Caption:
    """A caption in which a warning from the fit takes the place of the usual sentence."""
    if fit.cautions:
        return Caption(formula, str(fit.cautions[-1]), readouts, "warning")
    return Caption(formula, message, readouts)


def multiplier_name(row: int) -> str:
    return sym.λ + subscript(row + 1)


def support_readout(fit: ClassifierFit) -> Readout:
    text, counts = "{support_vectors:,}", {"support_vectors": len(fit.support)}
    if isinstance(fit, BinaryFit):
        text += " ({free:,} free, {bounded:,} bounded)"
        counts |= {"free": len(fit.free), "bounded": len(fit.bounded)}
    return Readout("support vectors", text, **counts)


def margin_readout(margin: float, label: str = "") -> Readout:
    return Readout(label or f"margin 1/‖{sym.w}‖", 3, margin=margin)


def accuracy_readout(cloud: Cloud, fit: ClassifierFit) -> Readout:
    right = 1 - misclassified(cloud, fit).mean()
    return Readout("training accuracy", percent, training_accuracy=right)


def unseen_readout(unseen: Cloud, fit: ClassifierFit, kind: str) -> Readout:
    answers, label = unseen_answers(fit, unseen), f"on {counted(len(unseen), f'{kind} point')}"
    return Readout(label, percent, held_out_accuracy=answers.accuracy(unseen) if answers else None)


def tested_readouts(cloud: Cloud, fit: ClassifierFit) -> list[Readout]:
    """One, if there is a test set."""
    return [] if cloud.test is None else [unseen_readout(cloud.test, fit, "test")]


def subject(count: int, noun: str, singular: str, plural: str) -> str:
    """A count with its verb: "no point is", "1 point is", "2 points are"."""
    return f"{counted(count, noun) if count else 'no ' + noun} {plural if count > 1 else singular}"


def share_of(part: int, whole: int, noun: str, singular: str, plural: str) -> str:
    """As in "1 of 20 points is"; "no point is" for none."""
    if not part:
        return subject(0, noun, singular, plural)
    return f"{part:,} of {counted(whole, noun)} {plural if part > 1 else singular}"


def misclassified_among(wrong: int, among: int) -> str:
    """To follow a clause about `among` points, which include the `wrong` ones."""
    if not wrong:
        return "no point is misclassified"
    if wrong == among:
        return {1: "it is", 2: "both are"}.get(among, "all of them are") + " misclassified"
    return f"{wrong:,} of those {'is' if wrong == 1 else 'are'} misclassified"


def what_is_happening(cloud: Cloud, fit: ClassifierFit, held_out: float | None) -> str:
    count, support = len(cloud), len(fit.support)
    wrong = int(misclassified(cloud, fit).sum())
    if not isinstance(fit, BinaryFit):
        vote = "vote on every place"
        if cloud.framing.projection == "decision":
            vote = f"vote. A point stands at its least {sym.t}·{sym.f} among them"
        return (
            f"{len(fit.machines)} machines, one for each pair of classes, {vote}; "
            f"{share_of(wrong, count, 'training point', 'is', 'are')} misclassified."
        )
    has_width = "sigma" in fit.kernel.parameters()
    if math.isinf(fit.margin):
        flat = f"No boundary of this kernel beats a constant: {sym.w} = 0 and {sym.f} is flat."
        return Advice(flat, ANOTHER_KERNEL)
    if support >= 0.9 * count > 9 and len(fit.free) >= 0.5 * count and not wrong:
        share = "Every" if support == count else "Nearly every"
        cause = width_is(fit.kernel, is_narrow=True) if has_width else "the kernel is so flexible"
        return f"{share} point is a support vector: {cause} that the model memorises."
    if np.unique(fit.values > 0).size == 1:
        same = "Every point gets the same class: errors cost less than a boundary would."
        return Advice(same, RAISE_C)
    if len(fit.bounded) >= 0.8 * count:
        return f"Most multipliers are at their bound {sym.C}: most points lie inside the margin."
    if held_out is not None and 1 - wrong / count - held_out > 0.08:
        return (
            "It does much better on its own points than on unseen ones: the boundary follows noise."
        )
    # A multiplier can reach C while its point is still exactly on the margin.
    paying = int(np.count_nonzero(fit.slacks))
    if not paying:
        spare = count - support
        rest = f"; the other {'point' if spare == 1 else f'{spare:,}'} could be removed"
        held = subject(support, "support vector", "on it holds", "on it hold")
        return f"No point is inside the margin. {held} the boundary{rest if spare else ''}."
    return (
        f"{share_of(support, count, 'point', 'shapes', 'shape')} the boundary. {paying:,} of them "
        f"{'pays' if paying == 1 else 'pay'} for slack at {sym.C} = {number(fit.C)}, and "
        f"{misclassified_among(wrong, paying)}."
    )
