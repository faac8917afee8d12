"""Independent solutions to test against."""

import clarabel
import numpy as np
from scipy import sparse


def maximise_dual(gram, linear, lower, upper):
    """max pᵀβ − ½βᵀKβ with Σβ = 0 in a box, by Clarabel's interior-point method."""
    size = len(linear)
    sides, limits = np.vstack([np.eye(size), -np.eye(size)]), np.concatenate([upper, -lower])
    finite = np.isfinite(limits)
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    solution = clarabel.DefaultSolver(
        sparse.csc_matrix(np.triu(gram)),
        -linear,
        sparse.csc_matrix(np.vstack([np.ones(size), sides[finite]])),
        np.concatenate([[0.0], limits[finite]]),
        [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(int(finite.sum()))],
        settings,
    ).solve()
    return -solution.obj_val, np.array(solution.x)


def classifier_dual(gram, targets, bounds):
    lower, upper = np.where(targets > 0, 0, -bounds), np.where(targets > 0, bounds, 0)
    return maximise_dual(gram, targets.astype(float), lower, upper)
