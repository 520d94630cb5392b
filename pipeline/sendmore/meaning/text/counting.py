"""Counts by key, gathered from many parts of a text in bounded memory."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.text.arrays import Keys, group_starts

Part = TypeVar("Part")

_MOST_KEYS = 8_000_000
_FEWEST_TO_MERGE = 2_000_000


class Counts(NamedTuple):
    """A table of counts by key. Calling it looks keys up."""

    keys: Keys  # ascending
    values: NDArray[np.uint32]  # a row a key

    @classmethod
    def of(cls, keys: Keys, values: NDArray[np.generic]) -> "Counts":
        """Adds up the rows of `values` that have the same key."""
        order = np.argsort(keys, kind="stable")  # quick where the keys are sorted runs
        keys = keys.take(order)
        firsts = group_starts(keys)
        totals = np.zeros(
            (len(keys) + 1, values.shape[1]), np.uint32
        )  # may wrap around, harmlessly
        np.cumsum(values.take(order, axis=0), axis=0, dtype=np.uint32, out=totals[1:])
        sums = np.diff(totals.take(np.append(firsts, len(keys)), axis=0), axis=0)
        return cls(keys.take(firsts), sums)

    @classmethod
    def merge(cls, parts: Sequence["Counts"]) -> "Counts":
        """Adds up tables. Past a limit, the rarest keys, which weigh least, are forgotten."""
        keys, values = cls.of(*map(np.concatenate, zip(*parts, strict=True)))
        if len(keys) <= _MOST_KEYS:
            return cls(keys, values)
        is_kept = values[:, 0] > np.partition(values[:, 0], -_MOST_KEYS)[-_MOST_KEYS]
        return cls(keys[is_kept], values[is_kept])

    def __call__(self, keys: Keys) -> NDArray[np.float64]:
        """The rows of these keys, and zeros for those never seen."""
        if not len(self.keys):
            return np.zeros((*keys.shape, self.values.shape[1]))
        rows = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.asarray(self.values[rows] * (self.keys[rows] == keys)[..., None], np.float64)


class Merger(Generic[Part]):
    """Merges parts only once they rival what is already merged, so each is merged a few times."""

    def __init__(
        self, merge: Callable[[Sequence[Part]], Part], size: Callable[[Part], int]
    ) -> None:
        self._merge, self._size = merge, size
        self._parts: list[Part] = []

    def add(self, part: Part) -> None:
        """Takes one more part."""
        self._parts.append(part)
        merged, *waiting = map(self._size, self._parts)
        if sum(waiting) > max(merged // 2, _FEWEST_TO_MERGE):
            self.merged()

    def merged(self) -> Part:
        """All the parts so far, as one."""
        self._parts = [self._merge(self._parts)]
        return self._parts[0]
