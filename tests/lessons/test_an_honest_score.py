"""The numbers that lesson 11 claims, with scikit-learn as the second opinion."""

import re
from functools import partial

import nbformat
import numpy as np
import pytest
from driving import scene, widget
from lesson_panels import NOTEBOOKS, lesson_names, message, readouts, run_lesson, stops
from scipy.spatial.distance import pdist
from scipy.stats import binom
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmwidgets as sw

LESSON = "11-an-honest-score"
CELLS = nbformat.read(NOTEBOOKS / f"{LESSON}.ipynb", 4).cells
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")


@pytest.fixture(scope="module")
def lesson():
    return run_lesson(LESSON)


@pytest.fixture
def names(lesson):
    return lesson[1]


@pytest.fixture
def opened(lesson):
    def panel(place):
        widget(lesson[0][place], "reset").click()
        return lesson[0][place]

    return panel


def says(*phrases):
    assert [phrase for phrase in phrases if phrase not in PROSE] == []


def peer(sigma=10, C=10, standardise=True, **settings):
    machine = SVC(C=C, gamma=1 / (2 * sigma**2), tol=1e-6, **settings)
    return make_pipeline(StandardScaler(), machine) if standardise else machine


def mistaken(names, model):
    """The true classes of the rows that the model gets wrong, in the lesson's folds."""
    X, y, folds = names["X"], names["y"], PredefinedSplit(names["search"].folds)
    return y[cross_val_predict(model, X, y, cv=folds) != y].tolist()


def counts(truth, scores, threshold):
    return confusion_matrix(truth == "malignant", scores > threshold).tolist()


def with_error(right, n):
    share = right / n
    return f"{share:.1%} ± {100 * (share * (1 - share) / n) ** 0.5:.1f}"


def test_only_the_last_panel_meets_the_test_set(opened):
    code = [cell.source for cell in CELLS if cell.cell_type == "code"]
    everything = r"\b(X_test|y_test|tumours|diagnosis)\b"
    assert [at for at, cell in enumerate(code) if re.search(everything, cell)] == [1, len(code) - 1]
    assert [opened(at).test is None for at in range(3)] == [True, True, False]
    assert [len(opened(at).data.X) for at in range(3)] == [426] * 3


def test_the_data(names):
    X, y, tumours = names["X"], names["y"], names["tumours"]
    for maker in ("William H. Wolberg", "W. Nick Street", "Olvi L. Mangasarian", "1995", "UCI"):
        assert maker in tumours.DESCR
        says(maker)
    spreads = X.std(axis=0)
    largest = spreads.argsort()[::-1][:2]
    says(
        "{} breast tumours has {} features".format(*tumours.data.shape),
        f"all {len(y)} training rows, and scores the {len(names['y_test'])} rows",
        f"gets {np.mean(y == 'benign'):.1%} of the training rows",
        f"from {spreads.min():.3f} to {spreads.max():.0f}.",
        f"typically {round(np.median(pdist(X)), -1):.0f} apart",
        f"and {np.median(pdist(X / spreads)):.1f} apart",
        "*{}* and *{}*".format(*tumours.feature_names[largest]),
        f"make up {(spreads[largest] ** 2).sum() / (spreads**2).sum():.0%}",
    )


def test_what_the_cells_print(names, capsys):
    lesson_names(LESSON)
    raw = len(mistaken(names, peer(500, 1000, standardise=False)))
    scaled = len(mistaken(names, peer()))
    weighted = {w: mistaken(names, peer(class_weight={"malignant": w})) for w in (1, 3, 10)}
    missed = [wrong.count("malignant") for wrong in weighted.values()]
    alarms = [wrong.count("benign") for wrong in weighted.values()]
    assert capsys.readouterr().out.splitlines() == [
        "426 training rows, 159 malignant; 143 locked away",
        f"raw: 96.2%, {raw} mistakes, at {{'sigma': 500.0, 'C': 1000.0}}",
        f"standardised: 98.8%, {scaled} mistakes, at {{'sigma': 10.0, 'C': 10.0}}",
        *map("weight {}: misses {}, false alarms {}".format, weighted, missed, alarms),
    ]
    assert (round(raw / scaled), min(missed)) == (3, missed[0])
    says(
        f"96.2% ({raw} mistakes), against 98.8% ({scaled} mistakes)",
        f"from {alarms[0]} to {alarms[-1]}, and the misses never fall below {min(missed)}.",
    )


def test_a_wider_grid_does_not_save_the_raw_features(names):
    grid = {"sigma": [*names["widths"]["raw"], 5000], "C": [1e4, 1e5, 1e6]}
    assert 0.96 < sw.grid_search(names["X"], names["y"], sw.Gaussian(), grid).best_accuracy < 0.97
    says("$C = 10^6$ still leaves it below 97%")


def test_the_map(names, opened):
    panel, support = opened(0), partial(support_vectors, names)
    score = panel.result.score
    assert message(panel).startswith("Overfitting")
    assert score.accuracy == pytest.approx(1 - len(mistaken(names, peer(2, 1))) / 426, abs=1e-3)
    assert panel.measures["support_vectors"] == support(peer(2, 1))
    says(
        f"{score.training_accuracy:.1%} of its training rows right and {score.accuracy:.1%} of "
        f"those held out, with {support(peer(2, 1))} support vectors",
        f"the largest of {panel.result.search.accuracy.size} noisy scores",
    )
    widget(panel, "best").click()
    assert names["chosen"].items() <= panel.settings.items()
    assert panel.measures["support_vectors"] == support(peer())
    says(f"scores {readouts(panel)['cross-validated']} with only {support(peer())}.")
    panel.update(sigma=20, C=100)
    assert len(mistaken(names, peer(20, 100))) == len(mistaken(names, peer())) + 1
    says(f"$C = 100$ scores {panel.result.score.accuracy:.1%}")


def support_vectors(names, model):
    return model.fit(names["X"], names["y"])[-1].n_support_.sum()


def test_the_threshold_is_chosen_on_training_rows(names, opened):
    panel, X, y = opened(1), names["X"], names["y"]
    held = panel.result.rows
    scores = peer().fit(X[~held], y[~held]).decision_function(X[held])
    for threshold, missed, alarms in [(0, 2, 0), (-0.25, 0, 0), (-0.5, 0, 1), (-1, 0, 4)]:
        assert threshold in stops(panel, "threshold")
        panel.update(threshold=threshold)
        expected = [[66 - alarms, alarms], [missed, 40 - missed]]
        assert panel.result.matrix.tolist() == counts(y[held], scores, threshold) == expected
    says(
        f"for the other {held.sum()},",
        "two of the 40 malignant tumours are missed",
        "At −0.25 all 40 are found, with no false alarm",
        "1 false alarm at −0.5, and there are 4 at −1",
    )


def test_the_one_score(names, opened):
    panel, truth = opened(2), names["y_test"]
    scores = peer().fit(names["X"], names["y"]).decision_function(names["X_test"])
    (passed, alarms), (missed, found) = matrix = counts(truth, scores, -0.5)
    assert panel.result.matrix.tolist() == matrix
    assert list(scene(panel).plots) == ["surface", "matrix", "scores"]
    malignant = missed + found
    assert round(1 / binom.cdf(missed, malignant, 0.1)) == 11
    says(
        f"On {len(truth)} tumours",
        f"accuracy was {with_error(passed + found, len(truth))} (one standard error)",
        f"{missed} of {malignant} malignant tumours missed",
        f"{alarms} false alarms among {passed + alarms} benign",
        f"the {readouts(panel)['always benign']} of always",
        f"The recall, {with_error(found, malignant)}, rests on only {malignant}",
        "just 90% would do this well about one time in eleven",
    )
    assert -0.75 in stops(panel, "threshold")
    panel.update(threshold=-0.75)
    assert panel.result.matrix.tolist() == counts(truth, scores, -0.75) == [[83, 7], [0, 53]]
    assert passed + found == 83 + 53
    says("It finds all 53, with 7 false alarms and the same accuracy")
