"""The readouts, and one sentence about them."""

from collections.abc import Callable

from ...advice import Advice, Remedy, on_plot
from ...notation import counted, number, percent
from ...scene import Readout
from .surface import Judgement


def readouts(result: Judgement) -> list[Readout]:
    curves, names = result.curves, result.rule.predictor.space.class_names
    accuracy = {"accuracy": result.accuracy}
    if result.unseen or not result.trial.is_fixed:
        accuracy["held_out_accuracy"] = result.accuracy
    average = curves.average_precision if result.positives else None
    return [
        Readout("accuracy", lambda share, *_: percent(share), **accuracy),
        Readout(
            f"always {names[result.matrix.sum(axis=1).argmax()]}", percent, baseline=result.baseline
        ),
        Readout("precision", _share_of(result.called), precision=result.precision),
        Readout("recall", _share_of(result.positives), recall=result.recall),
        Readout("F₁", 3, f1=result.f1),
        Readout("AUC", 3, auc=curves.auc if curves.exist else None),
        Readout("average precision", 3, average_precision=average),
    ]


def what_is_happening(result: Judgement, cell: tuple[int, int] | None, is_weighted: bool) -> str:
    names = result.rule.predictor.space.class_names
    if cell and max(cell) < len(names):
        (row, column), count = cell, int(result.matrix[cell])
        fate = "rightly given it" if row == column else f"given {names[column]}"
        verb = "is" if count == 1 else "are"
        return f"Marked: {counted(count, 'point')} of the class {names[row]} that {verb} {fate}."
    name, threshold = names[result.positive], result.rule.threshold
    if not result.positives:
        return f"None of the judged points is of the class {name}, so there is no recall."
    found = f"{result.hits:,} of the {counted(result.positives, 'point')} of the class {name}"
    if result.recall < 0.6 and result.accuracy >= 0.8:
        remedies = [Remedy("drag the threshold lower", on_plot("scores"))]
        remedies += [Remedy("balance the weights", "class_weight")] * (not is_weighted)
        cause = f"{percent(result.accuracy)} accuracy misleads: the model finds only {found}."
        return Advice(cause, *remedies)
    rule = "By its own decisions" if threshold is None else f"Above {number(threshold, 3)}"
    alarms = counted(result.called - result.hits, "false alarm")
    return f"{rule} the model finds {found}, with {alarms}."


def _share_of(whole: int) -> Callable[[float], str]:
    return lambda share: f"{percent(share)} (of {whole:,})" if whole else "– (of none)"
