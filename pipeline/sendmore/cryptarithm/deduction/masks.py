"""Sets of small numbers as the bits of an integer: 0b1010 is {1, 3}."""

from collections.abc import Iterable
from functools import lru_cache

Masks = tuple[int, ...]  # the values open to each of some variables


@lru_cache(maxsize=1 << 12)
def values_of(mask: int) -> tuple[int, ...]:
    """The members of a set, in rising order."""
    return tuple(value for value in range(mask.bit_length()) if mask >> value & 1)


def mask_of(values: Iterable[int]) -> int:
    """The set of these values."""
    return sum(1 << value for value in set(values))


def between(low: int, high: int) -> int:
    """The set from `low` to `high`, both included."""
    return (2 << high) - (1 << low)


def lowest(mask: int) -> int:
    """The least member of a set."""
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    """The greatest member of a set."""
    return mask.bit_length() - 1


def is_single(mask: int) -> bool:
    """Whether a set has exactly one member."""
    return mask.bit_count() == 1
