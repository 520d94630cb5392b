"""The array operations that reading text and counting share."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Numbers = NDArray[np.int64]


def group_starts(sorted_keys: Keys) -> Numbers:
    """Where each run of equal keys begins."""
    is_first = np.ones(len(sorted_keys), bool)
    is_first[1:] = sorted_keys[1:] != sorted_keys[:-1]
    return np.flatnonzero(is_first)


def ranges(starts: Numbers, lengths: Numbers) -> tuple[Numbers, Numbers]:
    """The numbers of these ranges end to end, and where each range begins among them."""
    offsets = lengths.cumsum() - lengths
    return np.arange(lengths.sum()) + np.repeat(starts - offsets, lengths), offsets


def code_points(text: str) -> NDArray[np.uint32]:
    """The number of each character."""
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def kinds_of(points: NDArray[np.uint32], kind: Callable[[str], int]) -> NDArray[np.uint8]:
    """Asks `kind` once about each different character."""
    table = np.zeros(points.max(initial=0) + 1, np.uint8)
    for point in np.flatnonzero(np.bincount(points)).tolist():
        table[point] = kind(chr(point))
    return table[points]
