"""The solver against scikit-learn's SVC, as ratios of times taken in turns in one run.

    python benchmarks/solver.py [warm] [cold] [hard] [matrices] [surface] [large]

A ratio below 1 means that svmwidgets is faster. It runs at its default tolerance of 1e-6, and
scikit-learn at its own of 1e-3. Set OPENBLAS_NUM_THREADS=1 to compare with one BLAS thread.
"""

import statistics
import subprocess
import sys
import time
from functools import partial

import numpy as np
from sklearn.datasets import load_digits, make_blobs, make_circles, make_classification, make_moons
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC
from turns import race

import svmwidgets as sw
from svmwidgets.arrays import Floats, Labels
from svmwidgets.machines import ClassifierFit, classify
from svmwidgets.solver import Limits

Data = tuple[Floats, Labels]
Settings = list[tuple[float, float]]


def noisy_moons(n: int) -> Data:
    return make_moons(n, noise=0.3, random_state=0)


def our_fits(data: Data, settings: Settings, at: Floats | None = None) -> None:
    fit = None
    for sigma, C in settings:
        fit = sw.fit_svc(*data, sw.Gaussian(sigma), C, start=fit)
        assert fit.converged
        if at is not None:
            fit.predict(at)


def peer_fits(data: Data, settings: Settings, at: Floats | None = None) -> None:
    for sigma, C in settings:
        machine = SVC(C=C, gamma=0.5 / sigma**2).fit(*data)
        if at is not None:
            machine.decision_function(at)


def race_fits(
    name: str, data: Data, settings: Settings, turns: int, at: Floats | None = None
) -> float:
    jobs = (partial(fits, data, settings, at) for fits in (our_fits, peer_fits))
    return race(name, next(jobs), next(jobs), turns)


def warm() -> None:
    data = noisy_moons(1000)
    race_fits("C from 0.1 to 10,000", data, [(0.5, C) for C in np.geomspace(0.1, 1e4, 30)], 5)
    race_fits("σ from 2 to 0.1", data, [(sigma, 10) for sigma in np.geomspace(2, 0.1, 30)], 5)


def cold() -> None:
    ratios = []
    for n in (200, 500, 1000):
        sets = {
            "moons": (noisy_moons(n), 0.5),
            "circles": (make_circles(n, noise=0.15, factor=0.5, random_state=0), 0.5),
            "20 features": (make_classification(n, 20, random_state=0), 10**0.5),
        }
        for name, (data, sigma) in sets.items():
            for C in (1, 100, 10_000):
                ratios.append(race_fits(f"cold {name}, {n}, C = {C}", data, [(sigma, C)], 7))
    mean, median = statistics.geometric_mean(ratios), statistics.median(ratios)
    print(f"cold fits: geometric mean {mean:.2f}, median {median:.2f}, worst {max(ratios):.2f}")


def hard() -> None:
    """Thousands of free multipliers: the whole wait, and how late a paused fit comes back."""
    data, fit = noisy_moons(3000), None
    for sigma in (0.1, 0.05, 0.02):
        race_fits(f"3,000 points, σ = {sigma}", data, [(sigma, 10)], 3)
        fit, overruns = in_slices(data, sigma, fit)
        usual, worst = statistics.median(overruns) * 1e3, max(overruns) * 1e3
        print(f"  in {len(overruns)} slices of 20 ms, late by {usual:.1f} ms, at worst {worst:.1f}")


def in_slices(
    data: Data, sigma: float, fit: ClassifierFit | None
) -> tuple[ClassifierFit, list[float]]:
    overruns = []
    while True:
        limits = Limits(deadline=time.monotonic() + 0.02)
        fit = classify(*data, sw.Gaussian(sigma), 10, limits, None, fit)
        overruns.append(time.monotonic() - limits.deadline)
        if not fit.is_paused:
            return fit, overruns


def matrices() -> None:
    sets = {
        "digits": load_digits().data,
        "ten blobs": make_blobs(2000, 784, centers=10, cluster_std=2, random_state=0)[0],
    }
    for name, X in sets.items():
        kernel, Z = sw.Gaussian.from_data(X), X.copy()
        peer = partial(rbf_kernel, X, Z, kernel.gamma)
        race(f"kernel matrix, {name}, {len(X):,} × {X.shape[1]}", partial(kernel, X, Z), peer, 5)


def surface() -> None:
    line = np.linspace(-2, 3, 150)
    grid = np.column_stack([np.tile(line, 150), np.repeat(line, 150)])
    settings = [(sigma, 10.0) for sigma in np.geomspace(0.7, 0.35, 8)]

    def ours(data: Data) -> None:
        fit = None
        for sigma, C in settings:
            fit = sw.fit_svc(*data, sw.Gaussian(sigma), C, start=fit)
            fit.dual.function.on_grid(line, line)

    for n in (200, 1000):
        data = noisy_moons(n)
        peer = partial(peer_fits, data, settings, grid)
        race(f"refit and surface, {n}", partial(ours, data), peer, 3)


def large() -> None:
    data = noisy_moons(20_000)
    race_fits("20,000 points, fit and predict", data, [(0.5, 1)], 3, at=data[0])
    subprocess.run([sys.executable, __file__, "memory"], check=True)


def memory() -> None:
    """In a process of its own, so that the peak is this fit's. Linux only."""
    from pathlib import Path

    data = noisy_moons(20_000)
    our_fits(data, [(0.5, 1)], at=data[0])
    status = Path("/proc/self/status").read_text().splitlines()
    print("peak memory:", *[line.partition(":")[2].strip() for line in status if "VmHWM" in line])


if __name__ == "__main__":
    for part in sys.argv[1:] or ["warm", "cold", "hard", "matrices", "surface", "large"]:
        {job.__name__: job for job in (warm, cold, hard, matrices, surface, large, memory)}[part]()
