"""Seeded, synthetic signals of one feature, with white noise and outliers, for regression.

`noise` is the noise's standard deviation as a share of the clean signal's root mean square, so
0.178 is a signal-to-noise ratio of 15 dB. `outliers` is the share of the samples that are also
thrown up or down by 0.8 × the clean signal's peak. With both at 0 the signal is clean.

For one seed and `n`, more noise moves the samples smoothly and more outliers keeps the old ones.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..parameters import Parameter
from .dataset import Dataset
from .generators import SEED

NOISE = Parameter(
    "noise", "as a share of the signal's RMS; 0.178 is 15 dB", 0, 0.6, minimum=0, maximum=100
)
OUTLIERS = Parameter("outliers", "share of the samples thrown off", 0, 0.4, minimum=0, maximum=1)
OUTLIER_SIZE = 0.8
_SIZE = Parameter("n", "number of samples", 10, 500, "integer", minimum=2, maximum=10_000_000)


@dataclass(frozen=True)
class Signal:
    """A known function, sampled at even steps from `first` to `last`."""

    clean: Callable[[Floats], Floats]
    first: float
    last: float
    x_name: str = "x"
    y_name: str = "y"

    @cached_property
    def _dense(self) -> Floats:
        return self.clean(np.linspace(self.first, self.last, 2001))

    @property
    def rms(self) -> float:
        return float(np.sqrt(np.mean(self._dense**2)))

    @property
    def peak(self) -> float:
        return float(np.abs(self._dense).max())

    def sample(self, n: int, noise: float, outliers: float, seed: int) -> Dataset:
        n, seed = int(_SIZE.check("n", n)), int(SEED.check("seed", seed))
        x, random = np.linspace(self.first, self.last, n), np.random.default_rng([seed, 1])
        y = self.clean(x) + NOISE.check("noise", noise) * self.rms * random.standard_normal(n)
        hit = random.permutation(n)[: round(OUTLIERS.check("outliers", outliers) * n)]
        y[hit] += OUTLIER_SIZE * self.peak * random.choice([-1, 1], n)[hit]
        return Dataset(x, y, (self.x_name,), self.y_name)


def _chord(amplitudes: dict[float, float]) -> Signal:
    """45 ms of sine waves, given as frequency in hertz → amplitude."""

    def clean(time: Floats) -> Floats:
        waves = np.sin(2 * np.pi * np.outer(time, list(amplitudes)))
        return np.asarray(waves @ list(amplitudes.values()))

    return Signal(clean, 0, 0.045, "time (s)", "amplitude")


SIGNALS = {
    "low_tones": _chord({55: 0.05, 82.4: 0.03, 110: 0.02}),
    "high_tones": _chord({110: 0.05, 165: 0.03}),
    "ripple": Signal(lambda x: np.sinc(x / np.pi), -10, 10),
    "ramp": Signal(lambda x: 0.5 * x, -2, 2),
}


def low_tones(n: int = 100, noise: float = 0.178, outliers: float = 0.1, seed: int = 0) -> Dataset:
    """45 ms of a synthesised chord of 55, 82.4 and 110 Hz."""
    return SIGNALS["low_tones"].sample(n, noise, outliers, seed)


def high_tones(n: int = 100, noise: float = 0.178, outliers: float = 0.1, seed: int = 0) -> Dataset:
    """45 ms of a synthesised chord of 110 and 165 Hz."""
    return SIGNALS["high_tones"].sample(n, noise, outliers, seed)


def ripple(n: int = 100, noise: float = 0.178, outliers: float = 0.1, seed: int = 0) -> Dataset:
    """sin(x) / x from −10 to 10."""
    return SIGNALS["ripple"].sample(n, noise, outliers, seed)


def ramp(n: int = 100, noise: float = 0.178, outliers: float = 0.1, seed: int = 0) -> Dataset:
    """The straight line x / 2 from −2 to 2."""
    return SIGNALS["ramp"].sample(n, noise, outliers, seed)
