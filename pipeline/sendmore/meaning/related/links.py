"""Weighted links from each of many things to a few others, as flat arrays."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.text.arrays import Numbers, ranges

Reals = NDArray[np.float32]


class Links(NamedTuple):
    """Thing `n` leads to `numbers[starts[n] : starts[n + 1]]`, each with its weight."""

    starts: Numbers
    numbers: NDArray[np.integer]
    weights: Reals

    @classmethod
    def of(cls, origins: Numbers, numbers: Numbers, weights: Reals, count: int) -> "Links":
        """From a list of the links, in any order. `count` is the number of things."""
        order = np.lexsort([numbers, origins])
        starts = np.searchsorted(origins[order], np.arange(count + 1))
        return cls(starts, numbers[order].astype(np.int32), weights[order])

    @classmethod
    def stored(cls, arrays: Mapping[str, NDArray[Any]], name: str) -> "Links":
        """From a file's arrays: each thing's number of links, and their numbers and weights."""
        starts = np.append(0, arrays[f"{name}_sizes"].cumsum(dtype=np.int64))
        return cls(starts, arrays[f"{name}_numbers"], arrays[f"{name}_weights"] / np.float32(255))

    @property
    def origins(self) -> Numbers:
        """Where each link starts."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    def places(self, things: Iterable[int]) -> Numbers:
        """The indexes of the links from these things."""
        chosen = np.fromiter(things, np.int64)
        return ranges(self.starts[chosen], self.starts[chosen + 1] - self.starts[chosen])[0]

    def reach(self, things: Iterable[int], steps: int = 1) -> set[int]:
        """These things, and all that lie within some steps of them."""
        found = waiting = set(things)
        for _ in range(steps):
            waiting = set(self.numbers[self.places(waiting)].tolist()) - found
            found = found | waiting
        return found

    def totals(self, things: Iterable[int], count: int) -> Reals:
        """For each of `count` targets, the weights of the links to it from these things."""
        places = self.places(things)
        return np.bincount(self.numbers[places], self.weights[places], count).astype(np.float32)
