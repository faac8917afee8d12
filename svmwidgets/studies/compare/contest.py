"""How the models did, and one sentence about it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...advice import Advice, Remedy
from ...arrays import Labels, Mask
from ...kernels import Linear
from ...notation import counted, listed, percent, sym
from ...scene import Readout
from ..base import Cloud
from ..drawing import words
from ..models.trial import Trial
from .lineup import slug


@dataclass(frozen=True, eq=False)
class Entry:
    """One model's trial, with its accuracies; None where there is none."""

    trial: Trial
    training_accuracy: float | None
    held_out_accuracy: float | None

    @property
    def kept(self) -> int | None:
        return self.trial.predictor and self.trial.predictor.kept  # type: ignore[return-value]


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
        text += f" ({percent(own)} {'on the rest' if entry.trial.is_fixed else 'training'})"
    known = {f"{prefix}_{key}": np.nan if x is None else x for key, x in numbers.items()}
    return Readout(label, lambda *_: text, **known)


def kept_text(entry: Entry) -> str:
    """The linear machine can add its support vectors up into w, and then needs none of them."""
    if entry.kept is None:
        return ""
    fit = entry.trial.fit
    is_linear = isinstance(fit.kernel, Linear) if fit else hasattr(entry.trial.estimator, "coef_")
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


def what_is_happening(contest: Contest, is_picking: bool, held_out: int) -> str:
    """`held_out` counts the points behind the held-out scores."""
    count = len(contest.cloud)
    if is_picking:
        split = int(contest.disagreement.sum())
        if not split:
            return f"The models give the same class to every one of the {counted(count, 'point')}."
        share = words.share_of(split, count, "point", "is", "are")
        cause = f"{share} ringed, where the models disagree."
        return Advice(cause, Remedy("click one to see what each says", "tool"))
    scored = {n: e for n, e in contest.entries.items() if e.held_out_accuracy is not None}
    if len(scored) < 2:
        return (
            "A model that came fitted may have seen these points, so only a test set can score it "
            "fairly."
            if any(entry.trial.is_fixed for entry in contest.entries.values())
            else "There are too few points to hold any out."
        )
    return _verdict(scored, held_out)


def _verdict(scored: Mapping[str, Entry], held_out: int) -> str:
    """Within a standard error of the best, what differs is how much each must remember."""
    scores = {name: entry.held_out_accuracy or 0.0 for name, entry in scored.items()}
    top = max(scores.values())
    error = math.sqrt(top * (1 - top) / held_out)
    near = [name for name, score in scores.items() if score >= top - error]
    if len(near) == 1:
        return f"{near[0]} does best on unseen points, by more than one standard error."
    verdict = f"{'All' if len(near) == len(scores) else listed(near)} score alike on unseen points"
    kept = {name: count for name in near if (count := scored[name].kept) is not None}
    if len({*kept.values()}) < 2:
        return f"{verdict}, to within one standard error."
    least, most = min(kept, key=kept.__getitem__), max(kept, key=kept.__getitem__)
    return (
        f"{verdict}, but {least} keeps {counted(kept[least], 'point')} and {most} keeps "
        f"{kept[most]:,}."
    )
