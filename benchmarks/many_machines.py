"""Jobs that are made of many small machines, each as a multiple of scikit-learn's time.

Run it with OPENBLAS_NUM_THREADS=1.
"""

import itertools
from functools import partial

import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC
from turns import race

import svmwidgets as sw
from svmwidgets.kernels import Kernel

DIGITS = load_digits(return_X_y=True)


def cold_fits() -> None:
    for name, gamma in (("scale", 1 / (64 * DIGITS[0].var())), ("0.001", 0.001)):
        ours = partial(sw.fit_svc, *DIGITS, sw.Gaussian.from_gamma(gamma), 10)
        peer = partial(SVC(C=10, gamma=gamma).fit, *DIGITS)
        race(f"Digits, ten classes, C = 10, gamma = {name}", ours, peer, 9)


def moves_of_c(name: str, X: np.ndarray, kernel: Kernel, C: float) -> None:
    penalties, fit = itertools.cycle(C * np.array([1.2, 1.44, 1.2, 1])), None

    def move() -> np.ndarray:
        nonlocal fit
        fit = sw.fit_svc(X, DIGITS[1], kernel, next(penalties), start=fit)
        return fit.training_labels

    move()
    race(f"A move of C near {C}, and labels: {name}", move, partial(SVC(C=10).fit, *DIGITS), 9)


def searches() -> None:
    X, y = sw.datasets.moons(500, noise=0.3)
    for least, most in ((0.05, 5), (0.1, 10)):
        sigmas, penalties = np.geomspace(least, most, 8), np.geomspace(0.1, 1000, 8)
        ours = partial(sw.grid_search, X, y, sw.Gaussian(), {"sigma": sigmas, "C": penalties})
        peer = GridSearchCV(SVC(), {"gamma": 0.5 / sigmas**2, "C": penalties}, refit=False)
        race(f"Search, 8 σ from {least} × 8 C, 500 moons", ours, partial(peer.fit, X, y), 3)


if __name__ == "__main__":
    cold_fits()
    for C in (1, 10):
        moves_of_c("all features", DIGITS[0], sw.Gaussian.from_gamma(0.001), C)
        moves_of_c("two features", DIGITS[0][:, [21, 42]], sw.Gaussian(3), C)
    searches()
