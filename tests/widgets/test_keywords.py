"""A panel's keywords can be found, and scikit-learn's words work."""

import inspect
import math
import pydoc

import jedi
import numpy as np
import pandas as pd
import pytest
from driving import PANELS, picture, scene
from sklearn.datasets import load_iris
from sklearn.svm import SVC, SVR

import svmwidgets as sw
from svmwidgets.scene import Readout

INTERNAL = {"own", "own_kernel", "last_formula", "set_aside", "edits", "shelved_edits", "edited"}
X, Y = sw.datasets.moons(40)


def defaults(name):
    parameters = inspect.signature(getattr(sw, name)).parameters.values()
    return {one.name: one.default for one in parameters if one.kind is not one.VAR_KEYWORD}


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_the_signature_has_every_control_and_its_true_default(name):
    kind, given = getattr(sw, name), defaults(name)
    panel = kind()
    assert panel.settings.keys() <= given.keys()
    assert not INTERNAL & given.keys()
    assert picture(kind(**given)) == picture(panel)


@pytest.mark.filterwarnings(r"ignore:Widget\.\w+ is deprecated")  # help reads every attribute
@pytest.mark.parametrize("name", PANELS)
def test_help_gives_each_keyword_a_meaning(name):
    lines = [line.strip(" |") for line in pydoc.plaintext.document(getattr(sw, name)).splitlines()]
    for keyword, default in defaults(name).items():
        assert len(lines[lines.index(f"{keyword} : default {default!r}") + 1]) > 3, keyword


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_an_editor_completes_the_keywords_without_running_anything(name):
    script = jedi.Script(
        f"import svmwidgets as sw\nsw.{name}(", environment=jedi.InterpreterEnvironment()
    )
    (signature,) = script.get_signatures()
    assert {one.name for one in signature.params} - {"kernel_parameters"} == defaults(name).keys()
    assert "which controls show" in signature.docstring()


@pytest.mark.parametrize("name", PANELS)
def test_an_error_lists_only_public_names(name):
    with pytest.raises(TypeError, match="Choose from") as caught:
        getattr(sw, name)(nonsense=1)
    only_at_the_start = {"controls", "ranges", "plots", "layout", "tasks", "task_seed"}
    listed = set(str(caught.value).split("Choose from: ")[1].rstrip(".").split(", "))
    assert listed == defaults(name).keys() - only_at_the_start


def test_a_parameter_of_another_kernel_names_the_kernels_that_have_it():
    with pytest.raises(TypeError, match=r"polynomial, geometric and dirichlet.*kernel="):
        sw.ClassifierPanel(degree=2)


@pytest.mark.parametrize(
    "words",
    [
        {"kernel": "rbf", "gamma": 8},
        {"gamma": "scale"},
        {"gamma": "auto"},
        {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 0},
        {"kernel": "poly", "degree": 3, "gamma": 0.3, "coef0": 2},
        {"kernel": "sigmoid", "gamma": 0.01, "coef0": -1},
    ],
    ids=str,
)
def test_scikit_learns_words_give_scikit_learns_model(words):
    uneven = X * [1, 6]  # which the panel would standardise, were gamma not in its units
    ours, theirs = sw.ClassifierPanel(uneven, Y, C=2, **words), SVC(C=2, tol=1e-8, **words)
    wanted = theirs.fit(uneven, Y).decision_function(uneven)
    np.testing.assert_allclose(ours.model.decision_function(uneven), wanted, atol=2e-3)
    assert picture(sw.from_json(ours.to_json())) == picture(ours)


@pytest.mark.parametrize(("kernel", "gamma"), [("rbf", 0.2), ("poly", 0.02), ("Poly", 0.02)])
def test_scikit_learns_words_in_regression(kernel, gamma):
    x, y = sw.datasets.ripple(40)
    words = {"gamma": gamma, "C": 1, "epsilon": 0.1}
    wanted = SVR(kernel=kernel.lower(), coef0=1, tol=1e-8, **words).fit(x, y).predict(x)
    np.testing.assert_allclose(
        sw.RegressionPanel(x, y, kernel=kernel, **words).model.predict(x), wanted, atol=1e-4
    )


def test_scikit_learns_words_on_many_features():
    flowers, kinds = load_iris(return_X_y=True)
    model = sw.ClassifierPanel(flowers, kinds, gamma="scale", C=1).model
    assert model.predict(flowers).tolist() == SVC().fit(flowers, kinds).predict(flowers).tolist()


def test_a_polynomials_gamma_and_coef0_change_one_at_a_time():
    panel = sw.ClassifierPanel(X, Y, kernel="poly", degree=2, gamma=0.5, coef0=3)
    for change, (gamma, coef0, degree) in [
        ({"gamma": 2}, (2, 3, 2)),
        ({"coef0": 1, "degree": 3}, (2, 1, 3)),
        ({"degree": 4}, (2, 1, 4)),
        ({"gamma": 1}, (1, 1, 4)),
    ]:
        panel.update(**change)
        np.testing.assert_allclose(panel.result.kernel(X), (gamma * X @ X.T + coef0) ** degree)
        assert [panel.parameters[name].value for name in ("gamma", "coef0")] == [gamma, coef0]


@pytest.mark.parametrize("gamma", ["scale", 1e-4])
def test_a_polynomials_coef0_is_one_whatever_the_datas_units(gamma):
    wide, words = X * 100, {"kernel": "poly", "gamma": gamma, "C": 1}
    wanted = SVC(coef0=1, tol=1e-8, **words).fit(wide, Y).decision_function(wide)
    panel, names = sw.ClassifierPanel(wide, Y, **words), {}
    np.testing.assert_allclose(panel.model.decision_function(wide), wanted, atol=1e-3)
    exec(panel.code(), names)
    np.testing.assert_allclose(names["model"].decision_function(wide), wanted, atol=1e-3)
    assert picture(names["panel"]) == picture(panel)


def test_gamma_keeps_a_constant_that_is_given_or_on_show():
    for panel in (
        sw.ClassifierPanel(X, Y, kernel="poly", c=3, gamma=0.5),
        sw.ClassifierPanel(X, Y, kernel=sw.Polynomial(3, 3), gamma=0.5),
    ):
        assert panel.result.kernel == sw.ScaledPolynomial(3, 0.5, 3)
    panel = sw.ClassifierPanel(X, Y, kernel="poly", c=3)
    panel.update(gamma=0.5)
    assert panel.result.kernel == sw.ScaledPolynomial(3, 0.5, 3)


@pytest.mark.parametrize("kernel", [{"kernel": "poly"}, {"formula": "exp(-gamma * sqdist)"}])
def test_a_page_can_vary_a_kernels_own_gamma(kernel, tmp_path):
    panel = sw.ClassifierPanel(size=10, gamma=0.5, plots=["surface"], **kernel)
    one, two = (panel.save_html(tmp_path / f"{len(v)}.html", {"gamma": v}) for v in ([1], [1, 2]))
    assert one.stat().st_size < two.stat().st_size


def test_y_may_name_a_column_and_a_formula_may_have_its_own_gamma():
    frame = pd.DataFrame({"kind": np.where(Y > 0, "a", "b"), "u": X[:, 0], "v": X[:, 1], "z": Y})
    assert sw.ClassifierPanel(frame, "kind").data.target_name == "kind"
    assert sw.ClassifierPanel(formula="exp(-gamma * sqdist)", gamma=3).settings["gamma"] == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"gamma": 1, "sigma": 1}, "one setting"),
        ({"gamma": 0}, "positive"),
        ({"gamma": "wide"}, "gamma"),
        ({"kernel": "linear", "gamma": 1}, "Linear kernel has no gamma"),
        ({"coef0": 1}, "Gaussian kernel has no coef0"),
        ({"c": 1}, "Did you mean 'C'"),
        ({"X": X, "y": Y}, "X first, with no name"),
        ({"y": Y}, "y needs the X"),
        ({"data": X}, r"needs its targets.*pair \(X, y\)"),
        ({"data": X, "y": Y[:5]}, "lengths must match"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_misused_words_are_refused(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        sw.ClassifierPanel(**arguments)


def test_a_gamma_that_overflows_is_explained():
    assert "overflow" in sw.ClassifierPanel(kernel="poly", degree=900, gamma=100).error


def test_a_function_that_takes_no_kernels_name_says_what_it_takes():
    with pytest.raises(TypeError, match=r"sw.Gaussian.*not 'rbf'. Only panels and estimators"):
        sw.fit_svc(X, Y, "rbf")


@pytest.mark.parametrize("name", PANELS)
def test_every_readout_has_measures_that_are_plain_numbers(name):
    panel = getattr(sw, name)()
    readouts = scene(panel).caption.readouts
    assert all(isinstance(readout, Readout) and readout.measures for readout in readouts)
    assert len(panel.measures) == sum(len(readout.measures) for readout in readouts)
    assert all(key.isidentifier() and type(x) in (int, float) for key, x in panel.measures.items())
    assert not panel.measures.keys() & defaults(name).keys() - {"step"}


def test_measures_agree_with_scikit_learn_and_with_the_screen():
    panel = sw.ClassifierPanel(size=40, gamma=2, C=5)
    theirs, (unseen, truth) = SVC(gamma=2, C=5).fit(X, Y), sw.datasets.moons(500, seed=1000)
    assert panel.measures["support_vectors"] == len(theirs.support_)
    assert panel.measures["held_out_accuracy"] == theirs.score(unseen, truth)
    shown = dict(scene(panel).caption.readouts)["held-out accuracy"]
    assert float(shown.rstrip("%")) == pytest.approx(100 * theirs.score(unseen, truth))


def test_an_unknown_measure_is_nan_and_a_failure_has_none():
    panel = sw.ClassifierPanel("xor", kernel="linear")
    assert math.isnan(panel.measures["held_out_accuracy"])
    assert panel.measures == sw.ClassifierPanel("xor", kernel="linear").measures
    panel.update(hard_margin=True)
    assert panel.measures == {}
