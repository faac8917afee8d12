"""Lesson 11's tasks and the numbers that it claims, with scikit-learn as the second opinion."""

import ast
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from io import StringIO

import nbformat
import numpy as np
import pytest
from answering import choosing, press, setting, solve, solve_lesson, typing
from driving import scene
from lesson_panels import NOTEBOOKS, lesson_names, message, readouts, stops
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
def names():
    """With what the cells print, as `printed`."""
    with redirect_stdout(StringIO()) as printed:
        return lesson_names(LESSON) | {"printed": printed.getvalue()}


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


def test_only_the_last_panel_meets_the_test_set():
    code = [ast.walk(ast.parse(cell.source)) for cell in CELLS if cell.cell_type == "code"]
    used = [{node.id for node in nodes if isinstance(node, ast.Name)} for nodes in code]
    everything = {"X_test", "y_test", "tumours", "diagnosis"}
    assert [at for at, cell in enumerate(used) if cell & everything] == [1, len(code) - 1]


def test_the_data(names):
    X, y, tumours = names["X"], names["y"], names["tumours"]
    for maker in ("William H. Wolberg", "W. Nick Street", "Olvi L. Mangasarian", "1995", "UCI"):
        assert maker in tumours.DESCR
        says(maker)
    spreads = X.std(axis=0)
    largest = spreads.argsort()[::-1][:2]
    assert tumours.feature_names[largest].tolist() == ["worst area", "mean area"]
    assert round((spreads[largest] ** 2).sum() / (spreads**2).sum(), 2) == 0.99
    says(
        "{} breast tumours has {} features".format(*tumours.data.shape),
        f"all {len(y)} training rows, and scores the {len(names['y_test'])} rows",
        f"gets {np.mean(y == 'benign'):.1%} of the training rows",
        f"from {spreads.min():.3f} to {spreads.max():.0f}.",
        f"typically {round(np.median(pdist(X)), -1):.0f} apart",
        f"and {np.median(pdist(X / spreads)):.1f} apart",
    )


def test_what_the_cells_print(names):
    raw = len(mistaken(names, peer(500, 1000, standardise=False)))
    scaled = len(mistaken(names, peer()))
    weighted = {w: mistaken(names, peer(class_weight={"malignant": w})) for w in (1, 3, 10)}
    missed = [wrong.count("malignant") for wrong in weighted.values()]
    alarms = [wrong.count("benign") for wrong in weighted.values()]
    assert names["printed"].splitlines() == [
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


def support_vectors(names, model):
    return model.fit(names["X"], names["y"])[-1].n_support_.sum()


def widen_the_first_guess(names, panel):
    assert (len(panel.data.X), panel.test) == (426, None)
    assert message(panel).startswith("Overfitting: it gets 99.6%")
    wrong = len(mistaken(names, peer(2, 1)))
    assert panel.result.score.accuracy == pytest.approx(1 - wrong / 426, abs=1e-3)
    setting(sigma=5)(panel)


def judge_the_winner(names, panel):
    press(panel, "best")
    assert names["chosen"].items() <= panel.settings.items()
    assert panel.result.search.accuracy.size == 25
    assert len(mistaken(names, peer(20, 100))) == len(mistaken(names, peer())) + 1
    choosing("from the test rows")(panel)


def lower_the_threshold(names, panel):
    assert (len(panel.data.X), panel.test) == (426, None)
    X, y, held = names["X"], names["y"], panel.result.rows
    scores = peer().fit(X[~held], y[~held]).decision_function(X[held])
    for threshold, missed, alarms in [(0, 2, 0), (-1, 0, 4), (-0.25, 0, 0), (-0.5, 0, 1)]:
        assert threshold in stops(panel, "threshold")
        assert panel.tasks[0].done == (threshold == -0.5)
        setting(threshold=threshold)(panel)
        expected = [[66 - alarms, alarms], [missed, 40 - missed]]
        assert panel.result.matrix.tolist() == counts(y[held], scores, threshold) == expected
    says(
        f"for the other {held.sum()},",
        "At −0.25 all 40 are found, with no false alarm",
        "take −0.5, at the price of 1 false alarm",
    )


def test_every_task(names):
    truth = names["y_test"]
    scores = peer().fit(names["X"], names["y"]).decision_function(names["X_test"])
    (passed, alarms), (missed, found) = matrix = counts(truth, scores, -0.5)
    malignant = missed + found

    def report_the_accuracy(panel):
        assert (len(panel.data.X), panel.result.matrix.tolist()) == (426, matrix)
        assert list(scene(panel).plots) == ["surface", "matrix"]
        says(f"the {readouts(panel)['always benign']} of always")
        typing("1.8%")(panel)

    def refuse_a_second_look(panel):
        assert panel.result.matrix.tolist() == counts(truth, scores, -0.75) == [[83, 7], [0, 53]]
        assert passed + found == 83 + 53
        choosing("would have chosen")(panel)

    explanations = solve_lesson(
        LESSON,
        [
            choosing("One width"),
            choosing("shape the model"),
            partial(widen_the_first_guess, names),
            partial(judge_the_winner, names),
        ],
        [partial(lower_the_threshold, names), typing("80%")],
        [report_the_accuracy, typing("2.6%"), refuse_a_second_look],
    )
    first, wider = (support_vectors(names, peer(sigma, 1)) for sigma in (2, 5))
    expected = [
        ["**worst area** and **mean area**, make up 99%"],
        [],
        [f"with {first} support vectors", f"there are {wider},", "97.9%"],
        ["scores 98.6%", "But 98.8%"],
        ["At −0.5", f"precision of {40 / 41:.1%}"],
        ["40 tumours are found, with 50"],
        [
            f"On {len(truth)} tumours",
            f"accuracy was {with_error(passed + found, len(truth))} (one standard error)",
            f"{missed} of {malignant} malignant tumours missed",
            f"{alarms} false alarms among {passed + alarms} benign",
        ],
        [f"The recall, {with_error(found, malignant)}, rests on only {malignant}", "in eleven"],
        ["all 53, with 7 false alarms"],
    ]
    assert round(1 / binom.cdf(missed, malignant, 0.1)) == 11
    for text, phrases in zip(explanations, expected, strict=True):
        assert all(phrase in text for phrase in phrases), text


def test_the_precision_for_every_seed(names):
    task = names["threshold_tasks"][-1]
    variants = [replace(task, given={"extra": extra}) for extra in task.given["extra"]]
    panel = sw.EvaluationPanel((names["X"], names["y"]), **names["chosen"], tasks=variants)
    solve(panel, [typing(f"40/{44 + extra}") for extra in task.given["extra"]])
