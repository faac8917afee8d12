"""Whether features should be standardised."""

import numpy as np

from ...arrays import Floats
from ...machines.scaling import spread_of

# Features whose spreads differ by more than this would be a thin line at equal aspect.
UNEVEN_SPREADS = 4.0
_MANY_FEATURES = 9


def has_uneven_spreads(X: Floats) -> bool:
    spreads = spread_of(X)
    spreads = spreads[spreads > 0]
    return bool(len(spreads) and spreads.max() > UNEVEN_SPREADS * spreads.min())


def share_one_unit(X: Floats) -> bool:
    """Whether these are like pixels or counts, whose narrow features are just mostly blank.

    Standardising such a feature would turn its rare specks into the largest values of all.
    """
    spreads = spread_of(X)
    X, spreads = X[:, spreads > 0], spreads[spreads > 0]
    if len(spreads) < _MANY_FEATURES:
        return False
    narrow = X[:, UNEVEN_SPREADS * spreads < spreads.max()]
    are_blank = ((narrow == np.median(narrow, axis=0)).mean(axis=0) > 2 / 3).all()
    return bool(are_blank and np.mean(np.ptp(X, axis=0) >= 0.75 * np.ptp(X)) > 0.5)
