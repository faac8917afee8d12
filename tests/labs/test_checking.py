"""Right solutions pass in any style, the references are right, and every fault has its words."""

import functools
import io
import subprocess
import sys

import labs.solutions as s
import numpy as np
import pytest
from oracles import classifier_dual
from scipy.optimize import minimize_scalar
from scipy.spatial.distance import cdist
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

import svmwidgets as sw
from svmwidgets import labs
from svmwidgets.labs.checking import BUILT_IN

X, Y = sw.datasets.moons(30)
K = rbf_kernel(X, gamma=2)


def message(lab, function):
    with pytest.raises(AssertionError) as caught:
        labs.check(lab, function)
    return str(caught.value)


def expanded_gram(X, Z, sigma):
    return np.exp(-((X**2).sum(1)[:, None] + (Z**2).sum(1) - 2 * X @ Z.T) / 2 / sigma**2)


def outer_features(X, c):
    lifted = np.column_stack([X, np.full(len(X), np.sqrt(c))])
    return np.array([np.outer(x, x).ravel() for x in lifted])


def ridge_by_sklearn(K, y, ridge):
    values, vectors = np.linalg.eigh(K)
    features = vectors * np.sqrt(values.clip(0))
    model = Ridge(alpha=ridge).fit(features, y)
    return (y - model.predict(features)) / ridge, model.intercept_


STYLES = [
    *s.RIGHT.items(),
    ("gaussian_gram", expanded_gram),
    ("gaussian_gram", lambda A, B, width: np.exp(-cdist(A, B, "sqeuclidean") / 2 / width**2)),
    ("gaussian_gram", lambda X, Z, sigma: rbf_kernel(X, Z, gamma=0.5 / sigma**2)),
    ("gaussian_gram", lambda *case: np.array(s.gaussian_gram(*case), np.float32)),
    ("gaussian_gram", functools.partial(expanded_gram)),
    ("feature_map", outer_features),
    ("feature_map", lambda X, c: -np.array(s.feature_map(X, c))[:, ::-1]),
    ("feature_map", lambda X, c: tuple(map(tuple, s.feature_map(X, c)))),
    ("dual_objective", lambda lam, t, K: lam.sum() - (lam * t)[None] @ K @ (lam * t)[:, None] / 2),
    ("decision_function", lambda *case: tuple(s.decision_function(*case))),
    ("kernel_ridge", ridge_by_sklearn),
    ("smo_step", lambda *case: np.array(s.smo_step(*case))),
]


@pytest.mark.parametrize(("lab", "function"), STYLES)
def test_a_right_solution_is_confirmed(lab, function, capsys):
    assert labs.check(lab, function) is None
    assert capsys.readouterr().out.startswith(f"{lab} is right")


@pytest.mark.parametrize(("C", "has_free"), [(0.01, False), (3.0, True)])
def test_the_references_agree_with_libsvm_and_clarabel(C, has_free):
    svc, lam = SVC(C=C, gamma=2, tol=1e-10).fit(X, Y), np.zeros(len(X))
    lam[svc.support_] = np.abs(svc.dual_coef_[0])
    assert ((lam > 0) & (lam < C)).any() == has_free

    def ours(name, *case):
        return BUILT_IN[name].solution(*case)

    w0 = ours("bias", lam, Y, K, C)
    assert w0 == pytest.approx(svc.intercept_[0], abs=1e-5)
    f = ours("decision_function", lam, Y, ours("gaussian_gram", X + 0.1, X, 0.5), w0)
    assert f == pytest.approx(svc.decision_function(X + 0.1), abs=1e-5)
    best, _ = classifier_dual(K, Y, np.full(len(X), C))
    assert ours("dual_objective", lam, Y, K) == pytest.approx(best, rel=1e-6)
    assert ours("kkt_violations", lam, Y, svc.decision_function(X), C).max() < 1e-5
    features = ours("feature_map", X, C)
    assert features @ features.T == pytest.approx(polynomial_kernel(X, None, 2, 1, C))


def test_the_pair_step_is_the_highest_feasible_point_on_its_line():
    kinds = set()
    for i, j, lam, t, gram, E, C in BUILT_IN["smo_step"]._sorted_cases:
        way = np.zeros(len(t))
        way[[i, j]] = t[i], -t[j]
        ends = np.sort([-lam[[i, j]] * way[[i, j]], (C - lam[[i, j]]) * way[[i, j]]], axis=0)
        low, high = ends[0].max(), ends[1].min()
        best = minimize_scalar(
            lambda d: -s.dual_objective(lam + d * way, t, gram),  # noqa: B023
            bounds=(low, high),
            options={"xatol": 1e-7},
        ).x
        step = BUILT_IN["smo_step"].solution(i, j, lam, t, gram, E, C)
        assert step == pytest.approx((lam + best * way)[[i, j]], abs=1e-5)
        if high > low:
            at_end = min(best - low, high - best) < 1e-5
            kinds.add((t[i] == t[j], np.sign(step[1] - lam[j]), at_end))
    # Both kinds of pair, up and down, clipped and not.
    assert len({kind for kind in kinds if kind[1]}) == 8


def passing(X, Z, sigma):
    """To do."""


def dots(X, Z, sigma): ...


def gap(X, Z, sigma):
    return ...


@pytest.mark.parametrize("lab", BUILT_IN)
def test_a_starter_fails_the_check_but_does_not_stop_a_notebook(lab, capsys):
    exec(labs.starter(lab), names := {})
    assert "not written yet" in message(lab, names[lab])
    assert labs.show(lab, names[lab]) is None
    out, err = capsys.readouterr()
    assert "Fill it in" in out
    assert not err


@pytest.mark.parametrize("function", [passing, dots, gap, ...])
def test_other_ways_of_being_unfinished(function):
    assert "not written yet" in message("gaussian_gram", function)


def no_return(X, Z, sigma):
    expanded_gram(X, Z, sigma)


def raising(X, Z, sigma):
    return X[5] + 1


def scaling_in_place(X, Z, sigma):
    X /= sigma
    return expanded_gram(X, Z / sigma, 1)


FAULTS = [
    (no_return, "returned None"),
    (raising, r"raised IndexError: index 5 .* \(in raising, line \d+: return X\[5\] \+ 1\)"),
    (lambda X, Z, sigma: sys.exit(), "raised SystemExit"),
    (scaling_in_place, "changed its argument X"),
    (lambda X, Z: 0, r"gaussian_gram\(X, Z, sigma\), and yours takes \(X, Z\)"),
    (lambda *case: expanded_gram(*case).ravel(), r"shape \(1,\), where .* \(1, 1\) is needed"),
    (lambda X, Z, sigma: (X - Z) / (X - Z), "returned NaN"),
    (lambda *case: "1", "returned a str"),
    (lambda *case: [[1], [1, 2]], "returned a list"),
    (lambda *case: expanded_gram(*case) + 0j, "complex"),
    (lambda *case: expanded_gram(*case) + 3e-6, r"1\.000003"),
    (np.ones((1, 1)), "must be a function"),
]


@pytest.mark.parametrize(("function", "words"), FAULTS)
def test_a_fault_is_raised_by_check_and_printed_by_show(function, words, capsys):
    with pytest.raises(AssertionError, match=words) as caught:
        labs.check("gaussian_gram", function)
    assert labs.show("gaussian_gram", function) is None
    assert capsys.readouterr() == (f"{caught.value}\n", "")


def test_the_failing_input_is_the_smallest_that_shows_the_fault():
    def first_feature_only(X, Z, sigma):
        return expanded_gram(X[:, :1], Z[:, :1], sigma)

    text = message("gaussian_gram", first_feature_only)
    assert "X = np.array([[0.0, 0.0]])\n    Z = np.array([[1.0, 1.0]])\n    sigma = 1.0" in text
    assert "It returned:      np.array([[0.606531]])" in text
    assert "The right answer: np.array([[0.367879]])" in text


def test_factors_of_the_gram_matrix_are_no_feature_map():
    def factors(X, c):
        values, vectors = np.linalg.eigh((X @ X.T + c) ** 2)
        return np.pad(vectors * np.sqrt(values.clip(0)), ((0, 0), (0, 9 - len(X))))

    assert "Its dot products" in message("feature_map", factors)
    transposed = message("feature_map", lambda X, c: np.transpose(s.feature_map(X, c)))
    assert "one row for each point" in transposed


def test_a_students_prints_warnings_and_control_codes_stay_out(capsys):
    def noisy(X, Z, sigma):
        print("here")
        print("there", file=sys.stderr)
        np.log(-np.ones(1))
        raise ValueError("\x1b[31m<b>red</b>")

    labs.show("gaussian_gram", noisy)
    out, err = capsys.readouterr()
    assert "here" not in out + err
    assert "\x1b" not in out
    assert "<b>red</b>" in out


def test_a_console_without_greek_still_gets_the_message(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert labs.show("gaussian_gram", lambda X, Z, sigma: expanded_gram(X, Z, sigma**0.5)) is None


def test_an_unknown_lab_gets_a_suggestion():
    for call in (labs.check, labs.show):
        with pytest.raises(ValueError, match="Did you mean 'gaussian_gram'"):
            call("gausian_gram", expanded_gram)
    with pytest.raises(TypeError, match="The lab comes first"):
        labs.check(expanded_gram, "gaussian_gram")


def hinge_lab(**changes):
    parts = {
        "statement": 'The """hinge""" loss, \\max(0, 1 − t·f).',
        "solution": lambda t, f: np.maximum(0, 1 - t * f),
        "cases": ((np.ones(n), np.arange(n) + f) for n in (3, 1) for f in (-1.0, 2.0, 3.0)),
        "slips": {"it is not clipped at 0": lambda t, f: 1 - t * f},
    }
    return labs.Lab("hinge", **parts | changes)


def test_a_lecturers_own_lab():
    lab = hinge_lab(panel=lambda function: function(1, 0))
    assert labs.show(lab, lambda t, f: (1 - t * f + abs(1 - t * f)) / 2) == 1
    text = message(lab, lambda t, f: 1 - f * t)
    assert "Likely slip: it is not clipped at 0." in text
    assert "f = np.array([2.0])" in text
    exec(labs.starter(lab), names := {})
    assert names["hinge"].__doc__.strip() == lab.statement


def test_show_raises_for_the_lecturers_faults_and_not_the_students(capsys):
    def for_arrays_only(t, f):
        return (1 - t * f).clip(0)

    assert labs.show(hinge_lab(panel=lambda function: function(1, 0)), for_arrays_only) is None
    assert "raised AttributeError" in capsys.readouterr().out
    with pytest.raises(ZeroDivisionError):
        labs.show(hinge_lab(panel=lambda function: 1 / 0), for_arrays_only)
    with pytest.raises(ValueError, match="The solution of the lab hinge raised"):
        labs.show(hinge_lab(solution=lambda t, f: t[9]), for_arrays_only)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"cases": []}, "no cases"),
        ({"cases": [np.ones(2)]}, "must be a tuple"),
        ({"slips": ["wrong"]}, "slips must be a dict"),
        ({"solution": 3}, "solution must be a function"),
    ],
)
def test_a_badly_made_lab_is_refused(change, words):
    with pytest.raises((TypeError, ValueError), match=words):
        hinge_lab(**change)


@pytest.mark.slow
def test_a_check_loads_no_widgets():
    script = (
        "import sys; from svmwidgets import labs\n"
        "labs.check('decision_function', lambda lam, t, K, w0: K @ (lam * t) + w0)\n"
        "assert not {'ipywidgets', 'matplotlib'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
