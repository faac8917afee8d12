"""Machines that share their work give what each would give alone."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import svmwidgets as sw

RANDOM = np.random.default_rng(0)
CODES = RANDOM.integers(4, size=120)
BLOBS = RANDOM.normal(size=(120, 3)) + 1.5 * RANDOM.normal(size=(4, 3))[CODES]
CORNERS = np.array([[-1.0, -1, 0], [-1, 1, 0], [1, -1, 0], [1, 1, 0]])
DATA = {
    "blobs": (BLOBS, CODES),
    "twins": (BLOBS.round(), CODES),
    "symmetric, with f = 0 on the grid": (CORNERS, np.arange(4)),
}
KERNELS = [sw.Gaussian(0.7), sw.Gaussian(500), sw.Laplacian(2), sw.Linear(), sw.Polynomial(2)]


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
@pytest.mark.parametrize("name", DATA)
def test_a_committee_gives_each_machines_own_values_and_zeros(name, kernel):
    fit = sw.fit_svc(*DATA[name], kernel, 3)
    functions = [machine.dual.function for machine in fit.machines.values()]
    points = np.vstack([fit.X, np.mgrid[-2:3, -2:3, 0:1].reshape(3, -1).T, [[40, 0, 0]]])
    grid = np.linspace(-2, 2, 9), np.linspace(-3, 3, 7), np.array([0.1, 0.2, 0.3]), (1, 0)
    for together, alone in (
        (fit.committee(points), [function(points) for function in functions]),
        (fit.committee.on_grid(*grid), [function.on_grid(*grid) for function in functions]),
    ):
        assert_allclose(together, alone, rtol=1e-9, atol=1e-11)
        assert_array_equal(np.sign(together), np.sign(alone))
    for machine in (fit, *fit.machines.values()):
        assert_array_equal(machine.training_labels, machine.predict(machine.X))
    assert_array_equal(fit.support, np.flatnonzero(fit.coef.any(axis=0)))


def test_a_prediction_computes_each_kernel_value_once(monkeypatch):
    fit, sizes, evaluate = sw.fit_svc(BLOBS, CODES, sw.Gaussian(), 3), [], sw.Gaussian.evaluate

    def counted(kernel, pairs):
        sizes.append(np.prod(pairs.shape))
        return evaluate(kernel, pairs)

    monkeypatch.setattr(sw.Gaussian, "evaluate", counted)
    fit.predict(BLOBS[:50] + 0.1)
    assert sum(sizes) == 50 * len(fit.support)
