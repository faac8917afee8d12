"""Whatever a user passes as data, as a Dataset."""

from typing import Any

from .dataset import Dataset


def as_dataset(data: Any, numeric_target: bool = False) -> Dataset:
    if isinstance(data, Dataset):
        return data
    return Dataset(*data)
