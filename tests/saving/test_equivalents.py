"""The scikit-learn code of a panel, on data far from the origin."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

import svmwidgets as sw

X, Y = sw.datasets.moons(60)


def run(panel):
    names = {}
    exec(panel.code(), names)
    return names["model"].decision_function(names["X"])


@pytest.mark.parametrize("offset", [300, 1.7e9, [0, -1e7]])
@pytest.mark.parametrize(
    ("kernel", "theirs"), [(sw.Linear(), {"kernel": "linear"}), (sw.Gaussian(0.5), {"gamma": 2})]
)
def test_an_offset_does_not_change_the_model(kernel, theirs, offset):
    panel = sw.ClassifierPanel((X + np.array(offset), Y), kernel=kernel, C=2, standardise=False)
    expected = SVC(C=2, tol=1e-6, **theirs).fit(X, Y).decision_function(X)
    assert_allclose(run(panel), expected, atol=1e-3)
    assert_allclose(panel.result.values, expected, atol=1e-3)


def test_a_kernel_that_centring_would_change_says_that_it_may_differ():
    near, far = (sw.ClassifierPanel((X + at, Y), kernel=sw.Polynomial(2)) for at in (0, 100))
    assert "may differ" in far.code()
    assert "may differ" not in near.code()
    assert "centre" not in near.code()
