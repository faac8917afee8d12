"""For which k and k₀ is the sigmoid's Gram matrix PSD on one sample?"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ...arrays import EPS, Floats, Indices
from ...kernels import Sigmoid
from ...notation import significant, sym
from ...scene import Image, Layer, Link, Plot, Points
from ...scene.axes import linear_axis, log_axis
from ...scene.keys import area_key
from ...scene.shapes import category_scale, cell_edges, xy
from ...solver.curvature import centred

MAP_ROWS = 100
INDEFINITE, CONDITIONAL, PSD = range(3)
_NAMES = ("indefinite", "conditionally PSD", "PSD")
_COLOURS = ("alert", "accent", "contrast")
_OPACITY = 0.4
_POWERS = np.linspace(-3, 1, 21)
_THRESHOLDS = np.linspace(-4, 4, 17)
_SCREENING_ROWS = 10


@dataclass(frozen=True, eq=False)
class SigmoidGrid:
    """The map's cells. `powers` are the columns' log₁₀ k."""

    powers: Floats
    thresholds: Floats

    @classmethod
    def for_length(cls, length: float) -> Self:
        return cls(_POWERS - 2 * math.log10(length), _THRESHOLDS)

    @property
    def gains(self) -> Floats:
        return np.array([significant(10**power, 2) for power in self.powers.tolist()])

    def kernel_at(self, x: float, y: float) -> Sigmoid:
        """The kernel that was tested for the cell nearest to a place on the plot."""
        column, row = np.abs(self.powers - x).argmin(), np.abs(self.thresholds - y).argmin()
        return Sigmoid(self.gains[column], self.thresholds[row])

    def verdicts(self, X: Floats) -> Indices:
        """INDEFINITE, CONDITIONAL or PSD for each (threshold, gain), by `check_mercer`'s rule."""
        k, k0 = (values.ravel() for values in np.meshgrid(self.gains, self.thresholds))
        count, verdicts = len(X), np.full(len(k), INDEFINITE)
        # A witness on a few points is one for them all, and most cells have such a witness.
        # As |K| ≤ 1, the whole sample's rounding band is at most P²·eps.
        few = _grams(X[np.random.default_rng(0).permutation(count)[:_SCREENING_ROWS]], k, k0)
        open_cells = np.flatnonzero(_spectra(centred(few))[:, 0] >= -2 * count**2 * EPS)
        grams = _grams(X, k[open_cells], k0[open_cells])
        spectra = _spectra(grams)
        bands = count * EPS * np.abs(spectra).max(axis=1)
        verdicts[open_cells[_spectra(centred(grams))[:, 0] >= -bands]] = CONDITIONAL
        verdicts[open_cells[spectra[:, 0] >= -bands]] = PSD
        return verdicts.reshape(len(self.thresholds), -1)

    def plot(self, verdicts: Indices, kernel: Sigmoid, note: str) -> Plot:
        across, up = cell_edges(self.powers), cell_edges(self.thresholds)
        counts = np.bincount(verdicts.ravel(), minlength=3).tolist()
        handle = Link(np.zeros(1, np.intp), "query", draggable=True, numbered=False)
        place = xy(math.log10(kernel.k), kernel.k0)
        places = xy(*np.meshgrid(self.powers, self.thresholds))
        layers: list[Layer] = [
            Image(verdicts.astype(float), across, up, category_scale(_COLOURS, _OPACITY)),
            *(
                area_key(places[verdicts == verdict], _COLOURS[verdict], _OPACITY, _NAMES[verdict])
                for verdict in (PSD, CONDITIONAL, INDEFINITE)
            ),
            Points(place, "ink", size=5, outline="paper", label="on show", link=handle),
        ]
        tally = ", ".join(f"{count} {name}" for count, name in zip(counts, _NAMES, strict=True))
        x, y = log_axis(*across, f"gain {sym.k}"), linear_axis(*up, f"threshold {sym.k0}")
        summary = f"The verdict for {verdicts.size} pairs of {sym.k} and {sym.k0}: {tally}."
        title = f"Map{note}" if note else f"Verdict for each ({sym.k}, {sym.k0})"
        return Plot(title, x, y, layers, summary, 0.95, "press")


def _grams(X: Floats, k: Floats, k0: Floats) -> Floats:
    """The Gram matrices, stacked along the last axis so that `centred` takes them all at once."""
    with np.errstate(over="ignore"):
        return np.tanh((X @ X.T)[:, :, None] * k - k0)


def _spectra(stack: Floats) -> Floats:
    """Each matrix's rising eigenvalues."""
    return np.asarray(np.linalg.eigvalsh(stack.transpose(2, 0, 1)), dtype=float)
