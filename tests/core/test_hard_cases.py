"""Small inputs of the kinds that break SVM tools, with answers from derivations and mpmath."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import svmwidgets as sw
from svmwidgets.kernels import BUILT_IN

CASES = json.loads((Path(__file__).parent / "hard_cases.json").read_text(encoding="utf-8"))


def kernel_of(case):
    return BUILT_IN[case["kernel"]["name"]](**case["kernel"]["params"])


def fitted(name):
    case = CASES[name]
    return sw.fit_svc(case["X"], case["y"], kernel_of(case), float(case["C"])), case["expect"]


@pytest.mark.parametrize("name", ["poly-unscaled", "hard-margin-xor"])
def test_multipliers_bias_and_values(name):
    fit, expect = fitted(name)
    assert fit.converged
    assert_allclose(fit.multipliers, expect["alpha"], atol=1e-9)
    assert_allclose(
        [fit.objective, fit.bias], [expect["dual_objective"], expect["intercept"]], 1e-9
    )
    assert_allclose(fit.decision_function(CASES[name]["X"]), expect["f"], atol=1e-9)
    assert fit.predict(CASES[name]["X"]).tolist() == expect["predict"]


def test_hard_margin_without_a_separator():
    with pytest.raises(sw.NotSeparableError, match=r"not separable.*finite C"):
        fitted("hard-margin-infeasible")


def test_bias_is_the_midpoint_when_no_multiplier_is_free():
    fit, expect = fitted("no-free-sv")
    assert len(fit.free) == 0
    assert_allclose([fit.bias, fit.objective], [expect["intercept_midpoint"], 0.03395])
    assert_allclose(fit.w, expect["w"])


def test_a_tube_that_holds_every_point():
    case = CASES["svr-tube-too-wide"]
    with pytest.warns(UserWarning, match="half the range.*flat"):
        fit = sw.fit_svr(case["X"], case["y"], kernel_of(case), case["C"], case["epsilon"])
    assert (len(fit.support), fit.objective) == (0, 0)
    assert_allclose([fit.bias, *fit.predict([7.0])], case["expect"]["intercept_midpoint"])


def test_constant_features():
    case = CASES["constant-features"]
    with pytest.warns(UserWarning, match="constant"):
        kernel = sw.Gaussian.from_data(case["X"])
    fit = sw.fit_svc(case["X"], case["y"], kernel, case["C"])
    assert kernel.sigma == 1
    assert_allclose([fit.objective, fit.bias], [6, -1])
    assert_allclose(fit.decision_function(case["X"]), case["expect"]["f"])


def test_an_inverted_sigmoid_is_explained():
    with pytest.warns(UserWarning, match="not positive semidefinite.*margin is undefined"):
        fit, expect = fitted("sigmoid-inverted")
    assert_allclose(fit.multipliers, expect["alpha"])
    assert_allclose(fit.objective, expect["dual_objective"])
    assert_allclose(fit.w_norm_squared, expect["w_norm_squared"])
    assert_allclose(fit.bias, np.mean(expect["intercept_interval"]))
    assert math.isnan(fit.margin)


@pytest.mark.parametrize("name", ["sigmoid-not-psd", "roundoff-negatives"])
def test_spectra(name):
    case = CASES[name]
    report = sw.check_mercer(kernel_of(case), case["X"])
    assert report.psd is case["expect"]["psd"]
    assert_allclose(report.eigenvalues, case["expect"]["eigenvalues"], atol=1e-12)
    assert report.rank == case["expect"].get("n_above_noise_floor", 4)


def test_time_stamps():
    case = CASES["timestamps-gram"]
    assert_allclose(kernel_of(case)(case["X"]), case["expect"]["K"], rtol=1e-12)
    lowest = sw.check_mercer(kernel_of(case), case["X"]).eigenvalues[-1]
    assert_allclose(lowest, case["expect"]["min_eigenvalue"], rtol=1e-9)


def test_text_labels():
    fit, expect = fitted("labels-string")
    assert fit.classes.tolist() == expect["classes"]
    assert fit.predict(CASES["labels-string"]["X"]).tolist() == expect["predict"]
    assert_allclose([fit.objective, fit.bias, *fit.w], [0.5, 1, -1, 0], atol=1e-12)


def test_ridge_with_and_without_bias():
    case = CASES["krr-no-intercept"]
    problem, expect = (case["X"], case["y"], kernel_of(case), case["ridge"]), case["expect"]
    fit = sw.fit_ridge(*problem)
    assert_allclose([fit.bias, *fit.coef], [expect["intercept"], *expect["coef"]], rtol=1e-11)
    assert_allclose(fit.predict(case["X_test"]), expect["predict"], rtol=1e-11)
    unbiased = sw.fit_ridge(*problem, bias=False).predict(case["X_test"])
    assert_allclose(unbiased, expect["predict_without_bias"], atol=1e-10)


def test_overflow_is_named():
    with pytest.raises(ValueError, match=r"overflow.*Scale.*lower degree"):
        fitted("poly-overflow-float64")


def test_a_tie_of_votes_goes_to_the_summed_scores():
    fit, expect = fitted("three-class-tie")
    at = CASES["three-class-tie"]["X_test"]
    pairwise = [machine.decision_function(at)[0] for machine in fit.machines.values()]
    assert_allclose(pairwise, list(expect["pairwise_f"].values()), atol=1e-12)
    assert fit.predict(at).tolist() == ["b"]
    assert fit.decision_function(at).argmax() == 1
