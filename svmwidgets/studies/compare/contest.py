"""How the models did, and one sentence about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...advice import Advice, Remedy
from ...arrays import Labels, Mask
from ...kernels import Linear
from ...notation import counted, listed, percent, sym
from ...scene import Readout
from ..base import Cloud
from ..drawing import words
from ..luck import LUCK, sign_test, wins_and_losses
from ..models.trial import Trial
from .lineup import slug


@dataclass(frozen=True, eq=False)
class Entry:
    """One model's trial, with its accuracies; None where there is none."""

    trial: Trial
    training_accuracy: float | None
    right: Mask | None = field(default=None, repr=False)  # for each held-out point

    @property
    def held_out_accuracy(self) -> float | None:
        return None if self.right is None else float(self.right.mean())

    @property
    def kept(self) -> int | None:
        return self.trial.predictor.kept if self.trial.predictor else None


@dataclass(frozen=True, eq=False, repr=False)
class Contest:
    """`entries` has each model's scores by name, and `errors` says why any of them has none."""

    cloud: Cloud
    entries: Mapping[str, Entry]

    @property
    def predictions(self) -> dict[str, Labels]:
        """The label that each model gives to each of the points."""
        answers = {name: entry.trial.own for name, entry in self.entries.items()}
        return {name: self.cloud.space.classes[own.codes] for name, own in answers.items() if own}

    @property
    def errors(self) -> dict[str, str]:
        return {name: e.trial.trouble for name, e in self.entries.items() if e.trial.trouble}

    @cached_property
    def disagreement(self) -> Mask:
        """The points to which the models do not all give one class."""
        codes = [entry.trial.own.codes for entry in self.entries.values() if entry.trial.own]
        return np.ptp(codes, axis=0) > 0 if codes else np.zeros(len(self.cloud), bool)

    def __repr__(self) -> str:
        return f"<Contest: {listed([*self.entries])}>"


def entry_readout(name: str, entry: Entry, unseen_name: str) -> Readout:
    """The held-out score leads. A model that came fitted may have none."""
    prefix, own, held_out = slug(name), entry.training_accuracy, entry.held_out_accuracy
    numbers = {"training_accuracy": own, "held_out_accuracy": held_out, "kept": entry.kept}
    label, text = f"{name}, {unseen_name}", "–" if held_out is None else percent(held_out)
    if entry.trial.is_fixed and held_out is None and own is not None:
        label, text = f"{name}, on these points", percent(own)
    elif own is not None:
        text += f" ({percent(own)} {'on the data' if entry.trial.is_fixed else 'training'})"
    known = {f"{prefix}_{key}": np.nan if x is None else x for key, x in numbers.items()}
    return Readout(label, lambda *_: text, **known)


def kept_text(entry: Entry) -> str:
    """The linear machine can add its support vectors up into w, and then needs none of them."""
    if entry.kept is None:
        return ""
    fit = entry.trial.fit
    is_linear = isinstance(fit.kernel, Linear) if fit else hasattr(entry.trial.estimator, "coef_")
    is_linear = is_linear and bool(
        entry.trial.predictor and entry.trial.predictor.measure.is_signed
    )
    return f"keeps {counted(entry.kept, 'point')}" + f", or just {sym.w}" * is_linear


def about_point(contest: Contest, row: int) -> str:
    cloud, sides = contest.cloud, dict[int, list[str]]()
    for name, entry in contest.entries.items():
        if entry.trial.own:
            sides.setdefault(int(entry.trial.own.codes[row]), []).append(name)
    names, truth = cloud.space.class_names, int(cloud.codes[row])
    if list(sides) == [truth]:
        return f"Point {row + 1} is of the class {names[truth]}, and every model says so."
    said = "; ".join(
        f"{listed(own)} {'says' if len(own) == 1 else 'say'} {names[code]}"
        for code, own in sides.items()
    )
    return f"Point {row + 1} is of the class {names[truth]}. {said}."


def what_is_happening(contest: Contest, is_picking: bool) -> str:
    count = len(contest.cloud)
    if is_picking:
        split = int(contest.disagreement.sum())
        if not split:
            return f"The models give the same class to every one of the {counted(count, 'point')}."
        share = words.share_of(split, count, "point", "is", "are")
        cause = f"{share} ringed, where the models disagree."
        return Advice(cause, Remedy("click one to see what each says", "tool"))
    scored = {name: e.right for name, e in contest.entries.items() if e.right is not None}
    if len(scored) > 1:
        return _verdict(
            contest, scored, "the test set" if contest.cloud.test else "held-out points"
        )
    if any(entry.trial.is_fixed for entry in contest.entries.values()):
        return "A model that came fitted may have seen these points. Only a test set can score it."
    return "There are too few points to hold any out."


def _verdict(contest: Contest, scored: Mapping[str, Mask], where: str) -> str:
    """Among those that only luck may part from the best, what differs is what they must keep."""
    best = max(scored.values(), key=np.count_nonzero)
    near = [
        name for name, right in scored.items() if sign_test(*wins_and_losses(best, right)) > LUCK
    ]
    if len(near) == 1:
        return f"{near[0]} does best on {where}, by more than luck would explain (sign test)."
    among = "the models" if len(near) == len(scored) else listed(near)
    verdict = f"On {where}, luck could explain the gaps between {among}."
    kept = {name: count for name in near if (count := contest.entries[name].kept) is not None}
    if len({*kept.values()}) < 2:
        return verdict
    least, most = min(kept, key=kept.__getitem__), max(kept, key=kept.__getitem__)
    return (
        f"{verdict} But {least} keeps {counted(kept[least], 'point')}, and {most} {kept[most]:,}."
    )
