import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets.machines.search import grid_search
from svmwidgets.solver import lockstep

X, y = sw.datasets.moons(83, 0.3)
GRID = {"sigma": [0.2, 1.0], "C": [100.0, 0.5, 5.0]}


def assert_matches(search, cell, model, X, y):
    split = PredefinedSplit(search.folds)
    theirs = cross_validate(model, X, y, cv=split, return_train_score=True)
    assert search.fold_accuracy[cell] == pytest.approx(theirs["test_score"])
    assert search.training_accuracy[cell] == pytest.approx(theirs["train_score"].mean())
    assert (search.correct[cell] == (cross_val_predict(model, X, y, cv=split) == y)).all()


def test_every_cell_matches_scikit_learn_on_the_same_folds():
    search = grid_search(X, y, sw.Gaussian(), GRID)
    for i, j in np.ndindex(2, 3):
        model = SVC(gamma=0.5 / GRID["sigma"][i] ** 2, C=GRID["C"][j], tol=1e-8)
        assert_matches(search, (i, j), model, X, y)
    assert search.best_accuracy == search.accuracy.max()
    assert search.best_kernel == sw.Gaussian(search.best["sigma"])


def test_axes_follow_the_grids_order():
    grid = {"c": [0.5, 2], "C": [0.1, 1, 10], "degree": [1, 2, 3, 4]}
    search = grid_search(X, y, sw.Polynomial(), grid, folds=3)
    assert search.fold_accuracy.shape == (2, 3, 4, 3)
    model = SVC(kernel="poly", gamma=1, coef0=2, C=0.1, degree=3, tol=1e-8)
    assert_matches(search, (1, 0, 2), model, X, y)


def test_three_classes_with_text_labels():
    points, codes = load_iris(return_X_y=True)
    labels = np.array(["c", "a", "b"])[codes]
    search = grid_search(points, labels, sw.Gaussian(), {"C": [3]})
    assert_matches(search, 0, SVC(gamma=0.5, C=3, tol=1e-8, break_ties=True), points, labels)


def test_standardising_never_sees_the_held_out_rows():
    points = np.column_stack([X * [1, 1000], np.full(len(X), 0.1)])
    points[0, 0] = 300  # would squash the first feature, if it leaked into its own fold
    search = grid_search(points, y, sw.Gaussian(0.5), {"C": [10]}, standardise=True)
    model = SVC(gamma=2, C=10, tol=1e-8)
    assert_matches(search, 0, make_pipeline(StandardScaler(), model), points, y)
    leaky = grid_search(StandardScaler().fit_transform(points), y, sw.Gaussian(0.5), {"C": [10]})
    assert (leaky.correct != search.correct).any()


def lopsided(classes):
    """Text labels, and folds whose training rows hold the classes in very different shares."""
    rng = np.random.default_rng(0)
    codes = np.repeat(np.arange(classes), [60, 24, 14, 12][:classes])
    points = rng.normal(size=(len(codes), 2)) + 1.2 * np.column_stack([codes % 2, codes // 2])
    folds = np.arange(len(codes)) % 3
    folds[60:76] = 0
    return points, np.array(["z", "a", "m", "b"])[codes], folds


@pytest.mark.parametrize("class_weight", ["balanced", {"a": 6, "z": 0.5}], ids=str)
@pytest.mark.parametrize("classes", [2, 4])
def test_class_weights_match_scikit_learn_on_the_same_folds(classes, class_weight):
    points, labels, folds = lopsided(classes)
    # A smaller C leaves pairs with no free multiplier, whose w₀ is not unique.
    grid = {"sigma": [0.5, 1, 2, 4], "C": [10, 2]}
    search = grid_search(
        points, labels, sw.Gaussian(), grid, folds=folds, class_weight=class_weight
    )
    assert search.fold_accuracy[:, 0].size >= lockstep.FEWEST_PROBLEMS
    for i, j in [(0, 0), (1, 1), (2, 0)]:
        model = SVC(gamma=0.5 / grid["sigma"][i] ** 2, C=grid["C"][j], tol=1e-8, break_ties=True)
        assert_matches(search, (i, j), model.set_params(class_weight=class_weight), points, labels)


def test_a_weighted_fit_is_kept_for_a_larger_c_only_once_no_bound_holds_it():
    points, labels, folds = lopsided(2)
    penalties, weights = [1, 300, 1e5, 1e6, math.inf], {"a": 0.001}
    with ThreadPoolExecutor(1) as pool:
        options = {"folds": folds, "class_weight": weights, "executor": pool}
        search = grid_search(points, labels, sw.Gaussian(0.3), {"C": penalties}, **options)
    for j, C in enumerate(penalties):
        model = SVC(gamma=0.5 / 0.3**2, C=min(C, 1e12), class_weight=weights, tol=1e-8)
        assert_matches(search, j, model, points, labels)


def test_folds_are_seeded_and_stratified():
    points, labels = sw.datasets.imbalanced(103)
    first, again, other = (
        grid_search(points, labels, sw.Linear(), {}, seed=seed).folds for seed in (0, 0, 1)
    )
    assert (first == again).all()
    assert (first != other).any()
    for rows in (labels < 0, labels > 0, labels != 0):
        assert np.ptp(np.bincount(first[rows], minlength=5)) <= 1


def test_folds_can_be_given():
    groups = np.array(["a", "b", "c"])[np.arange(len(X)) % 3]
    search = grid_search(X, y, sw.Linear(), {}, folds=groups)
    assert search.folds.tolist() == (np.arange(len(X)) % 3).tolist()


def test_a_tie_goes_to_the_smallest_c():
    assert grid_search(*sw.datasets.blobs(40), sw.Linear(), {"C": [100, 1, 10]}).best == {"C": 1}


def test_threads_give_the_same_result_and_report_progress():
    calls = []
    with ThreadPoolExecutor(2) as pool:
        search = grid_search(
            X, y, sw.Gaussian(), GRID, executor=pool, progress=lambda *call: calls.append(call)
        )
    assert (search.correct == grid_search(X, y, sw.Gaussian(), GRID).correct).all()
    assert calls == [(done, 10) for done in range(1, 11)]


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("distributed")
    # Without a dashboard the scheduler still serves a status page, so that is bound locally too.
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(
            n_workers=1, threads_per_worker=2, scheduler_kwargs={"dashboard": False}, **local
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        search = grid_search(X, y, sw.Gaussian(), GRID, executor=client.get_executor())
        with pytest.raises(TypeError, match="get_executor"):
            grid_search(X, y, sw.Gaussian(), GRID, executor=client)
    assert (search.correct == grid_search(X, y, sw.Gaussian(), GRID).correct).all()


def test_a_failed_cell_is_nan_and_is_reported():
    with pytest.warns(sw.ConvergenceWarning, match="1 of 2 cells.*No hard margin"):
        search = grid_search(X, y, sw.Linear(), {"C": [math.inf, 1]})
    assert np.isnan(search.accuracy).tolist() == [True, False]
    assert search.best == {"C": 1}


def test_running_out_of_time_leaves_the_larger_c_out():
    with pytest.warns(sw.ConvergenceWarning, match="out of time"):
        search = grid_search(X, y, sw.Gaussian(), {"C": [1, 10]}, time_limit=1e-12)
    assert not search.converged.any()
    assert np.isnan(search.accuracy[1])


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"grid": {"gamma": [1]}}, TypeError, "no parameter 'gamma'"),
        ({"grid": {"C": []}}, ValueError, "list of values"),
        ({"grid": {"C": 3}}, ValueError, "list of values"),
        ({"grid": {"sigma": [-1]}}, ValueError, "positive"),
        ({"grid": [1, 2]}, TypeError, "dict"),
        ({"class_weight": {0: 2}}, ValueError, "names 0, but the classes are"),
        ({"class_weight": {1: -2}}, ValueError, "positive"),
        ({"folds": 1}, ValueError, "at least 2"),
        ({"folds": 84}, ValueError, "fewer folds"),
        ({"folds": [0, 1]}, ValueError, "each of 83 rows"),
        ({"y": [0] + [1] * 82}, ValueError, "two points of each class"),
        ({"kernel": sw.Linear(), "grid": {"C": [math.inf]}}, ValueError, "No cell"),
    ],
)
def test_bad_arguments(change, error, words):
    with pytest.raises(error, match=words):
        grid_search(**{"X": X, "y": y, "kernel": sw.Gaussian(), "grid": GRID, **change})
