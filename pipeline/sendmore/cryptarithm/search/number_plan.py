"""Plans the search for doubly-true sums. Only those whose values add up count as combinations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.plan import FEWEST_SHARDS, Plan, Section
from sendmore.cryptarithm.search.shards import ANY_WORD, Placed, Shard
from sendmore.cryptarithm.search.word_table import Longs, WordTable
from sendmore.rules import Rules

NO_VALUE = -1

_SUMS_A_SHARD = 25


@dataclass(frozen=True)
class SumGroup(Shard):
    """The ways to make each of some number words from one number of addends."""

    addends: int
    sums: tuple[int, ...]
    fixed_addends: tuple[int, ...]
    combinations: int


def values_of(word_table: WordTable, rules: Rules) -> Longs:
    """Each word's value, or `NO_VALUE` if it is no number or has more letters than digits."""
    values = rules.own_words or {}
    fits = np.bitwise_count(word_table.spellings.masks[:-1]) <= rules.base
    return np.where(fits, [values.get(word, NO_VALUE) for word in word_table.words], NO_VALUE)


def plan_number_sums(word_table: WordTable, rules: Rules) -> Plan:
    """A section for each frame and number of addends."""
    values = values_of(word_table, rules).astype(np.int64)
    frames = [Placed.of(frame, word_table.numbers) for frame in rules.frames]
    return Plan([own for placed in frames for own in _sections(values, rules, placed)])


def _sections(values: Longs, rules: Rules, placed: Placed) -> Iterator[Section]:
    fixed, repeat = list(placed.operands), rules.repeat_words
    if not len(values) or NO_VALUE in values[fixed]:
        return
    is_free = values != NO_VALUE
    is_free[placed.taken(repeat)] = False
    ways = _ways_to_make(values[is_free], rules.addend_counts[-1], int(values.max()), repeat)
    sums = np.arange(len(values)) if placed.result == ANY_WORD else np.array([placed.result])
    sums = np.setdiff1d(sums, [*placed.not_result, *([] if repeat else fixed)]).astype(np.int64)
    rests = values[sums] - values[fixed].sum()
    sums, rests = sums[rests >= 0], rests[rests >= 0]
    for addends in rules.addend_counts:
        if addends < len(fixed):
            continue
        counts = ways[addends - len(fixed), rests]
        if not repeat and addends == 2 and not values[fixed].any() and 0 in values:
            counts -= is_free[sums] & (values[sums] > 0)  # ZERO + TEN = TEN repeats a word
        listed = [
            (int(word), int(count)) for word, count in zip(sums, counts, strict=True) if count
        ]
        if listed:
            shards = max(len(listed) // _SUMS_A_SHARD, min(FEWEST_SHARDS, len(listed) // 8), 1)
            shard = partial(_sum_group, addends, listed, placed.operands, shards)
            yield Section(shards, sum(count for _, count in listed), shard)


def _sum_group(
    addends: int, sums: Sequence[tuple[int, int]], fixed: tuple[int, ...], shards: int, number: int
) -> Shard:
    words, counts = zip(*sums[number::shards], strict=True)
    return SumGroup(addends, words, fixed, sum(counts))


def _ways_to_make(values: Longs, most: int, largest: int, repeat: bool) -> NDArray[np.float64]:
    """[n, total]: how many choices of n of the values have that total. Rounded past 2 ** 53."""
    ways = np.zeros((most + 1, max(largest, 0) + 1))
    ways[0, 0] = 1
    for value in values.tolist():
        for count in range(1, most + 1) if repeat else range(most, 0, -1):
            ways[count, value:] += ways[count - 1, : ways.shape[1] - value]
    return ways
