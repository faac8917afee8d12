"""Seeded data sets, and the value that holds any data set."""

from .dataset import Dataset
from .generators import (
    band,
    blobs,
    checkerboard,
    circles,
    imbalanced,
    moons,
    noisy_xor,
    outlier,
    overlapping_blobs,
    spirals,
    xor,
)

__all__ = [
    "Dataset",
    "band",
    "blobs",
    "checkerboard",
    "circles",
    "imbalanced",
    "moons",
    "noisy_xor",
    "outlier",
    "overlapping_blobs",
    "spirals",
    "xor",
]
