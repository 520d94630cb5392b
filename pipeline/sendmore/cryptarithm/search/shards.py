"""The three shapes of a shard. Each is a few numbers or an array, and cheap to send."""

from bisect import bisect_right
from dataclasses import dataclass
from math import comb

import numpy as np

from sendmore.cryptarithm.search.word_table import Ints
from sendmore.rules import Rules


@dataclass(frozen=True)
class Tile:
    """The pairs with a word from each of two groups. A group is every `groups`th word."""

    groups: int
    first: int
    second: int

    def pairs(self, words: int, repeat_words: bool) -> Ints:
        ones = np.arange(self.first, words, self.groups, dtype=np.int32)[:, None]
        others = np.arange(self.second, words, self.groups, dtype=np.int32)
        pairs = np.stack([np.minimum(ones, others), np.maximum(ones, others)], axis=-1)
        if self.first != self.second:
            return pairs.reshape(-1, 2)
        return pairs[ones <= others if repeat_words else ones < others]


@dataclass(frozen=True)
class PairSlice:
    """One of `slices` equal parts of a tile's pairs, once sorted by pattern, with every sum."""

    tile: Tile
    slice: int
    slices: int

    def cut(self, pairs: Ints) -> Ints:
        start, end = (len(pairs) * edge // self.slices for edge in (self.slice, self.slice + 1))
        return pairs[start:end]


@dataclass(frozen=True)
class PrefixStride:
    """Every `stride`th choice of the first `depth` addends, with all that can follow them.

    Neighbouring choices are alike, so a stride is a fair sample where a range would not be.
    """

    addends: int
    depth: int
    first: int
    stride: int

    def prefixes(self, words: int, repeat_words: bool) -> Ints:
        ranks = range(self.first, choices(words, self.depth, repeat_words), self.stride)
        rows = [_unrank(rank, words, self.depth, repeat_words) for rank in ranks]
        return np.array(rows, np.int32).reshape(-1, self.depth)


@dataclass(frozen=True)
class Listed:
    """Combinations given outright, as a corpus gives them: ascending addends, then the sum."""

    terms: Ints


Shard = PairSlice | PrefixStride | Listed


def choices(words: int, count: int, repeat_words: bool) -> int:
    """The ways to choose addends, whose order does not matter."""
    return comb(words + count - 1 if repeat_words and count else words, count)


def sums_for(words: int, addends: int, rules: Rules) -> int:
    """How many words are tried as the sum of each choice of addends."""
    if rules.sum is not None:
        return 1
    return words if rules.repeat_words else max(words - addends, 0)


def _unrank(rank: int, words: int, count: int, repeat_words: bool) -> list[int]:
    """The combinatorial number system: a rank is a sum of binomials, one for each word."""
    chosen = []
    for size in range(count, 0, -1):
        top = bisect_right(range(words + size), rank, key=lambda n, k=size: comb(n, k)) - 1  # type: ignore[misc]
        rank -= comb(top, size)
        chosen.append(top - (size - 1 if repeat_words else 0))
    return chosen[::-1]
