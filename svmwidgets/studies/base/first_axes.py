"""Which columns of a table a panel opens on."""

from itertools import combinations

import numpy as np

from ...arrays import Floats, Indices, encode_labels
from ...datasets.dataset import Dataset, stratified_sample
from ...machines.scaling import spread_of

_SAMPLE = 240
_SHORTLIST = 8  # every pair of these is tried
_NEIGHBOURS = 5
_FEW_VALUES = 6  # a column of fewer draws stripes, in which points hide each other
_PRICE_OF_STRIPES = 0.1
_CLEARLY_BETTER = 0.02  # pairs that are this close count as equal, and the file's order decides


def varying(data: Dataset) -> list[str]:
    """The features that are not constant, or failing that all of them."""
    names = [name for name, s in zip(data.feature_names, spread_of(data.X), strict=True) if s]
    return names or list(data.feature_names)


def separating_pair(data: Dataset, including: str | None = None) -> list[str]:
    """The two features on which neighbours most often share their class."""
    codes = encode_labels(data.y)[1]
    rows = stratified_sample(codes, _SAMPLE)
    X, codes, spreads = data.X[rows], codes[rows], spread_of(data.X[rows])
    given = [at for at, name in enumerate(data.feature_names) if name == including]
    if len(rows) < 4 or np.count_nonzero(spreads) < 2:
        return []
    X = (X - np.median(X, axis=0)) / np.where(spreads > 0, spreads, 1)
    # A class that surrounds another differs in its distance from the middle, not in its mean.
    alone = np.maximum(_explained(X, codes), _explained(np.abs(X), codes))
    best = np.argsort(-np.where(spreads > 0, alone, -1), kind="stable")[:_SHORTLIST]
    columns = sorted({*best[spreads[best] > 0].tolist(), *given})
    pairs = [pair for pair in combinations(columns, 2) if set(given) <= set(pair)]
    gaps = {at: (X[:, None, at] - X[None, :, at]) ** 2 for at in columns}
    stripes = {at: len(np.unique(X[:, at])) < _FEW_VALUES for at in columns}
    scores = np.array(
        [
            _agreement(gaps[a] + gaps[b], codes) - _PRICE_OF_STRIPES * (stripes[a] + stripes[b])
            for a, b in pairs
        ]
    )
    chosen = pairs[int(np.argmax(scores >= scores.max() - _CLEARLY_BETTER))]
    return [data.feature_names[at] for at in chosen]


def _explained(X: Floats, codes: Indices) -> Floats:
    """For each column, the share of its variance that lies between the classes."""
    centred = X - X.mean(axis=0)
    members = codes == np.unique(codes)[:, None]
    between = ((members @ centred) ** 2 / members.sum(axis=1)[:, None]).sum(axis=0)
    shares: Floats = between / np.maximum((centred**2).sum(axis=0), 1e-300)
    return shares


def _agreement(distances: Floats, codes: Indices) -> float:
    """The share of near neighbours that are of a point's own class, each class counting alike."""
    np.fill_diagonal(distances, np.inf)
    place = min(_NEIGHBOURS, len(codes) // 3) - 1
    near = distances <= np.partition(distances, place, axis=1)[:, place, None]  # ties included
    shares = (near & (codes[:, None] == codes)).sum(axis=1) / near.sum(axis=1)
    return float(np.average(shares, weights=1 / np.bincount(codes)[codes]))
