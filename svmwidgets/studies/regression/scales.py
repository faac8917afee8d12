"""The sizes that suit a series: its plot's limits, and where σ, C, ε and ridge should start."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...datasets import Dataset
from ...datasets.signals import OUTLIER_SIZE, SIGNALS
from ...kernels import Kernel, Pairs, Theorem
from ...notation import significant
from ...scene import Range
from ...scene.axes import padded

_MUSIC = {"sigma": 0.004, "C": 1.0, "epsilon": 0.003, "ridge": 0.01}
_STARTS = {
    "low_tones": _MUSIC,
    "high_tones": _MUSIC,
    "ripple": {"sigma": 2.0, "C": 1.0, "epsilon": 0.1, "ridge": 0.1},
    "ramp": {"sigma": 2.0, "C": 1.0, "epsilon": 0.05, "ridge": 0.1},
}
_PROBES = 200


@dataclass(frozen=True)
class Scales:
    """They come from the points before any edit, so nothing shifts under a drag."""

    x: Range  # of the data
    y: Range  # of the plot
    spread: float  # of y
    close_up: tuple[Range, Range]  # of x and of y
    sigma: float
    C: float
    epsilon: float
    ridge: float

    @property
    def centre(self) -> float:
        return self.x[0] / 2 + self.x[1] / 2

    @property
    def half_span(self) -> float:
        return self.x[1] / 2 - self.x[0] / 2

    @classmethod
    def of_signal(cls, name: str, data: Dataset) -> "Scales":
        signal = SIGNALS[name]
        clean = signal.clean(across := np.linspace(signal.first, signal.last, 200))
        room = OUTLIER_SIZE * signal.peak + 0.5 * signal.rms
        low, high = float(clean.min()), float(clean.max())
        while data.y.min() < low - room or data.y.max() > high + room:
            room *= 1.5
        limits = low - room, high + room
        ends, starts = (signal.first, signal.last), _STARTS[name]
        close_up = _close_up(across, clean, ends, starts["sigma"], starts["epsilon"])
        return cls(ends, limits, signal.rms, close_up, **starts)

    @classmethod
    def of_data(cls, data: Dataset) -> "Scales":
        x, y = data.X[:, 0], data.y
        if np.abs(x).max(initial=0) > 1e100 or np.abs(y).max(initial=0) > 1e100:
            raise ValueError("Some values are beyond ±10¹⁰⁰. Give the data in larger units.")
        ends = (float(x.min()), float(x.max())) if len(x) and np.ptp(x) > 1e-100 else padded(x[:1])
        offsets = y - np.median(y) if len(y) else np.zeros(1)
        spread = 1.25 * float(np.abs(offsets).mean())  # for normal values, the standard deviation
        spread = spread if spread > 1e-100 else 1.0
        width, noise = _smoothness((x - ends[0]) / (ends[1] - ends[0]), offsets / spread)
        sigma = significant(width * (ends[1] - ends[0]), 1)
        epsilon = significant(0.3 * noise * spread, 1)
        # Ridge is the usual ratio of noise to signal variance. With this C the two machines pull
        # equally on a point that is 1½ standard deviations off.
        return cls(
            ends,
            padded(y, 0.18),
            spread,
            _close_up(x, y, ends, sigma, epsilon),
            sigma=sigma,
            C=significant(1.5 * spread / noise, 1),
            epsilon=epsilon,
            ridge=significant(noise**2, 1),
        )


def _close_up(
    x: Floats, y: Floats, ends: Range, sigma: float, epsilon: float
) -> tuple[Range, Range]:
    """A bump's width around the middle point, and the heights of most of the points there."""
    if not len(x):
        return ends, padded(y)
    middle, half = np.sort(x)[len(x) // 2], min(sigma, (ends[1] - ends[0]) / 12)
    low, high = np.quantile(y[np.abs(x - middle) <= half], [0.1, 0.9])
    return padded([middle - half, middle + half], 0), padded(
        [low - 6 * epsilon, high + 6 * epsilon]
    )


def _smoothness(x: Floats, y: Floats) -> tuple[float, float]:
    """A Gaussian's width and the noise level, for x from 0 to 1 and y of spread 1.

    They come from the widest moving average that predicts left-out points nearly as well as any.
    """
    places = np.unique(x)
    if len(places) < 8:
        return 0.3, 0.1
    probes = np.random.default_rng(0).permutation(len(x))[:_PROBES]
    squares = np.subtract.outer(x[probes], x) ** 2
    squares[squares == 0] = np.inf  # a repeat of the same x would vouch for the narrowest width
    squares -= squares.min(axis=1, keepdims=True)
    narrowest = float(np.clip(0.4 * np.median(np.diff(places)), 1e-5, 0.07))
    widths, errors = np.geomspace(narrowest, 0.08, 16), []
    for width in widths:
        weights = np.exp(-np.minimum(squares / (2 * width**2), 100))
        errors.append(1.25 * float(np.abs(weights @ y / weights.sum(axis=1) - y[probes]).mean()))
    good = np.array(errors) <= np.hypot(1.03 * min(errors), 0.04)
    # A kernel machine resolves about as much detail as an average a third as wide.
    return 3 * float(widths[good].max()), float(np.clip(min(errors), 0.1, 1))


@dataclass(frozen=True)
class OnScaledX(Kernel):
    """`kernel` applied to (x − centre) / unit, so that a fit still takes x in its own units."""

    kernel: Kernel
    centre: float
    unit: float

    def evaluate(self, pairs: Pairs) -> Floats:
        centre, unit = pairs.constant(self.centre), pairs.constant(self.unit)
        X, Z = (pairs.X - centre) / unit, (pairs.Z - centre) / unit
        return self.kernel.evaluate(Pairs(X, Z, pairs.matched))

    def formula(self) -> str:
        return self.kernel.formula()

    @property
    def theorem(self) -> Theorem:
        return self.kernel.theorem

    @property
    def polynomial_degree(self) -> int | None:
        return self.kernel.polynomial_degree

    @property
    def cost(self) -> float:
        return self.kernel.cost

    def for_fitting(self, X: Floats) -> Kernel:
        return replace(self, kernel=self.kernel.for_fitting((X - self.centre) / self.unit))

    def _why_not_finite(self, pairs: Pairs) -> str:
        return self.kernel._why_not_finite(pairs)
