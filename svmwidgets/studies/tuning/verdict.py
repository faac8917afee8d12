"""What the panel found, and one sentence about it."""

from dataclasses import dataclass

from ...advice import Advice, Remedy, on_plot
from ...machines import ClassifierFit
from ...machines.plan import GridSearch
from ...notation import counted, number, percent
from ...scene import Readout
from ..luck import LUCK, sign_test, wins_and_losses
from .grid import Map, Score

SEARCH = Remedy("press Search", "search")


@dataclass(frozen=True, eq=False)
class Tuning:
    """The model on show and the pinned one, each fitted to all the points and cross-validated.

    `search` is None unless the map is whole, and a score is None if it would take too long.
    """

    fit: ClassifierFit
    score: Score | None
    map: Map
    pinned_fit: ClassifierFit | None
    pinned_score: Score | None

    @property
    def search(self) -> GridSearch | None:
        return self.map.search


def score_readout(label: str, prefix: str, score: Score | None) -> Readout:
    numbers = {
        f"{prefix}cross_validated_accuracy": score and score.accuracy,
        f"{prefix}standard_error": score and score.standard_error,
    }
    return Readout(label, lambda share, error: f"{percent(share)} ± {100 * error:.1f}", **numbers)


def what_is_happening(result: Tuning) -> str:
    search, score = result.search, result.score
    if search is None and result.map.so_far:
        left = counted(int(result.map.pending.sum()), "cell")
        return Advice(f"This search is slow, and it has paused with {left} to go.", SEARCH)
    if search is None:
        return Advice("The map for these settings is not computed yet.", SEARCH)
    if score and result.pinned_score:
        return _against_pinned(score, result.pinned_score)
    if score is None:
        remedies = Remedy("click a cell of the map", on_plot("map")), Remedy("press Best", "best")
        return Advice("This model has no score of its own.", *remedies)
    best, error = search.best_accuracy, float(search.standard_error[search.best_index])
    if score.accuracy > best + 1e-12:
        return "This model scores higher than the best cell of the map, perhaps by luck."
    if score.accuracy >= best - error - 1e-12:
        peers = int((search.accuracy >= best - error - 1e-12).sum())
        if peers > 1:
            said = (
                f"This model is within one standard error of the best, like {peers:,} of the "
                f"{search.accuracy.size:,} cells."
            )
        elif score.accuracy >= best - 1e-12:
            said = "This model has the best score. No rival cell is within one standard error."
        else:
            said = "This model is within one standard error of the best cell, and no other cell is."
        return Advice(said, Remedy("click a cell to see its model", on_plot("map")))
    training, held_out = percent(score.training_accuracy), percent(score.accuracy)
    if score.training_accuracy > max(best, score.accuracy + max(0.02, 2 * score.standard_error)):
        return (
            f"Overfitting: it gets {training} of its training points right, but only {held_out} "
            "of those held out."
        )
    if score.training_accuracy < best - error:
        return (
            f"Underfitting: it gets only {training} of its own training points right, where the "
            f"best cell gets {percent(best)} of those held out."
        )
    return f"It gets {held_out} of the held-out points right, and the best cell {percent(best)}."


def _against_pinned(score: Score, pinned: Score) -> str:
    wins, losses = wins_and_losses(score.correct, pinned.correct)
    if not wins + losses:
        return "This model and the pinned one get exactly the same held-out points right."
    chance = sign_test(wins, losses)
    verdict = "could well be luck" if chance > LUCK else "is unlikely to be luck"
    return (
        f"Against the pinned model, this one wins {counted(wins, 'held-out point')} and loses "
        f"{losses:,}, which {verdict} (sign test, p = {number(chance, 2)})."
    )
