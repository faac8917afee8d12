"""Kernels typed as formulas or written as functions."""

import math
import pickle
import random

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

import svmwidgets as sw

X, Y = sw.datasets.moons(30)
Z = sw.datasets.circles(7).X


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (sw.Formula("exp(-dist**2 / (2 * s**2))", s=0.7), sw.Gaussian(0.7)(X, Z)),
        (sw.Formula(" exp(−sqdist / (2·σ²))\n", σ=0.7), sw.Gaussian(0.7)(X, Z)),
        (sw.Formula("(dot + c)^3"), sw.Polynomial()(X, Z)),
        (sw.Formula("-dist^2"), -cdist(X, Z, "sqeuclidean")),
        (sw.Formula("2^3^2 * l1"), 512 * cdist(X, Z, "cityblock")),
        (sw.Formula("dot / (xnorm * ynorm)"), 1 - cdist(X, Z, "cosine")),
        (sw.Formula("max(0, 1 - dist) + 1e-1"), np.maximum(0, 1 - cdist(X, Z)) + 0.1),
        (sw.Formula("cos(pi)"), -np.ones((30, 7))),
    ],
)
def test_formulas_mean_what_they_say(formula, expected):
    assert_allclose(formula(X, Z), expected, atol=1e-12)
    assert pickle.loads(pickle.dumps(formula)) == formula


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("exp(-dist", "character 4.*bracket"),
        ("dot +", "missing"),
        ("2dot", r"character 2.*\* is missing"),
        ("dot^2 + expp(dot)", "character 9.*Did you mean 'exp'"),
        ("σ^2 + exp", "character 7.*is a function"),
        ("max(dot)", "two values"),
        ("x * y", "vector"),
        ("dot.real", "only numbers"),
        ("dot[0]", "character 4.*not allowed"),
        ("open('file')", "not allowed"),
        ("dot if dot else dot", "only numbers"),
        ("True", "only numbers"),
        ("__class__", "cannot be the name"),
        ("-" * 100 + "dot", "nested"),
        ("(" * 250 + "dot", "character"),
        ("dot+" * 100, "limit is 300"),
        ("a+b+c+d+e+f+g+h+i", "more than 8"),
    ],
)
def test_errors_point_at_the_place(text, message):
    with pytest.raises(ValueError, match=message):
        sw.Formula(text)


@pytest.mark.parametrize("text", ["1 / dist", "sqrt(dot)", "9^9^9^9^9", "1e999"])
def test_values_that_are_not_finite_are_explained(text):
    with pytest.raises(ValueError, match="not finite"):
        sw.fit_svc(X, Y, sw.Formula(text))


def test_random_text_gives_a_kernel_or_a_value_error(recwarn):
    pieces = "dot dist s é 2 .5 1e3 0x 1_0 + - * / ^ ** ( ) ( ) , . exp( max( lambda in ² \0 ' ℓ"
    rng, accepted = random.Random(0), 0
    for _ in range(6000):
        text = rng.choice(["", " "]).join(rng.choices(pieces.split(), k=rng.randint(1, 6)))
        try:
            values = sw.Formula(text)(X[:3], Z)
        except ValueError:
            continue
        accepted += 1
        assert values.shape == (3, 7)
        assert np.isfinite(values).all()
    assert accepted > 200
    assert not recwarn


def test_random_expressions_agree_with_plain_arithmetic():
    rng = random.Random(1)

    def expression(depth):
        if not depth:
            return rng.choice([("dot", 11.0), ("sqdist", 8.0), ("s", 0.3), ("2", 2.0)])
        (a, first), (b, second) = expression(depth - 1), expression(rng.randrange(depth))
        return rng.choice(
            [
                (f"({a} + {b})", first + second),
                (f"({a} - {b})", first - second),
                (f"{a} * {b}", first * second),
                (f"(-({a})^2)", -(first**2)),
                (f"tanh({a})", math.tanh(first)),
            ]
        )

    for _ in range(300):
        text, value = expression(3)
        assert sw.Formula(text + " + 0*s", s=0.3)([[1, 2]], [[3, 4]]) == pytest.approx(value)


def on_matrices(X, Z, s=1.0):
    return np.exp(-cdist(X, Z, "sqeuclidean") / (2 * s**2))


def on_points(x, z, s=1.0):
    return math.exp(-sum((x - z) ** 2) / (2 * s**2))


@pytest.mark.parametrize("function", [on_matrices, on_points])
@pytest.mark.parametrize("features", [1, 2, 3])
def test_a_function_of_matrices_or_of_points_fits_like_the_built_in(function, features):
    points = np.column_stack([X, X[:, 0] ** 2])[:, :features]
    kernel = sw.Custom(function).with_values(s=0.5)
    expected = sw.fit_svc(points, Y, sw.Gaussian(0.5)).values
    assert_allclose(sw.fit_svc(points, Y, kernel).decision_function(points), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("kernel", "message"),
    [
        (sw.Custom(lambda x, y: x[0] - y[0]), "not symmetric"),
        (sw.Formula("xnorm"), "not symmetric"),
        (sw.Custom(lambda x, y: math.nan), "not finite"),
        (sw.Custom(lambda x, y: x * y), "must return a number"),
        (sw.Custom(lambda x, y: x[:, 9]), "out of bounds"),
        (sw.Custom(lambda x, y: None), "not real numbers"),
        (sw.Formula("dot") + sw.Polynomial(1000), "overflow"),
    ],
)
def test_a_faulty_kernel_gets_a_plain_explanation(kernel, message):
    with pytest.raises(ValueError, match=message):
        sw.fit_svc(X, Y, kernel)
    assert message.split()[-1] in sw.ClassifierPanel((X, Y), kernel=kernel).error


def test_a_function_that_reads_a_changed_variable_is_not_served_from_memory():
    width = [1.0]

    def function(X, Z):
        return on_matrices(X, Z, width[0])

    kernel = sw.Custom(function)
    first, panel = sw.fit_svc(X, Y, kernel), sw.ClassifierPanel((X, Y), kernel=kernel, C=1)
    width[0] = 0.2
    panel.update(kernel=sw.Custom(function))
    expected = pytest.approx(sw.fit_svc(X, Y, sw.Gaussian(0.2)).objective)
    assert sw.fit_svc(X, Y, kernel, start=first).objective == expected
    assert panel.result.objective == expected


def test_single_precision_is_not_mistaken_for_a_violation():
    assert sw.check_mercer(sw.Custom(lambda X, Z: (X @ Z.T).astype("float32")), X).psd
