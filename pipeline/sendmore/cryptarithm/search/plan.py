"""Cuts a search into numbered shards: a pure function of the words and the rules.

A shard should take some tenths of a second and yield some megabytes. Most combinations fall to the
screen at no cost, so shards are sized by an estimate of how many will pass it.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, gcd, isqrt

import numpy as np

from sendmore.cryptarithm.search.shards import (
    Listed,
    PairSlice,
    PrefixStride,
    Shard,
    Tile,
    choices,
    sums_for,
)
from sendmore.cryptarithm.search.word_table import LARGEST_SIFTED_ALPHABET, Ints, WordTable
from sendmore.rules import Rules

# Raise this whenever the same shard comes to mean other combinations, as when a tile's pairs are
# put in another order. A run begun under another signature searches again and skips what it has.
_VERSION = 1

GROUP_SIZE = 1024  # a tile's pairs are held in memory
_SIFTED_A_SHARD = 3_000_000
_SOLVED_A_SHARD = 20_000
_SCREENED_A_SHARD = 500_000_000
_FEWEST_SHARDS = 24  # so that a small search still spreads
_FEWEST_COMBINATIONS = 2_000  # in a shard that is cut just for that
_PREFIXES_A_SHARD = 64

_SAMPLED_WORDS = 1024
_PARTICLES = 256
_GOLDEN_RATIO = 0.6180339887498949


@dataclass(frozen=True)
class Section:
    """The shards for one number of addends. The first few are a fair sample of them all."""

    shards: int
    combinations: int
    shard: Callable[[int], Shard]


@dataclass(frozen=True)
class Plan:
    sections: Sequence[Section]

    @property
    def shards(self) -> int:
        return sum(section.shards for section in self.sections)

    @property
    def combinations(self) -> int:
        return sum(section.combinations for section in self.sections)

    @property
    def signature(self) -> str:
        """Changes if the shards are cut or numbered differently."""
        digest = hashlib.sha256(f"{_VERSION} {self.shards} {self.combinations}".encode())
        for section in self.sections:
            for shard in map(section.shard, range(0, section.shards, section.shards // 100 + 1)):
                digest.update(
                    shard.terms.tobytes() if isinstance(shard, Listed) else repr(shard).encode()
                )
        return digest.hexdigest()[:16]

    def shard(self, number: int) -> Shard:
        for section in self.sections:
            if number < section.shards:
                return section.shard(number)
            number -= section.shards
        raise IndexError("no such shard")


def can_sift(word_table: WordTable, rules: Rules, addends: int) -> bool:
    """Sifting starts from every ordering of the digits, which is too many past base 10."""
    return addends == 2 and rules.base <= 10 and len(word_table.alphabet) <= LARGEST_SIFTED_ALPHABET


def addend_words(word_table: WordTable, rules: Rules) -> int:
    """How many words can be addends: a fixed sum cannot, unless words may repeat."""
    return len(word_table) - (rules.sum is not None and not rules.repeat_words)


def plan_everything(word_table: WordTable, rules: Rules) -> Plan:
    """Every combination of the words."""
    sections = []
    for addends, screened, candidates in _estimate_work(word_table, rules):
        combinations = choices(addend_words(word_table, rules), addends, rules.repeat_words)
        combinations *= sums_for(len(word_table), addends, rules)
        if not combinations:
            continue
        sifted = can_sift(word_table, rules, addends)
        shards = max(
            ceil(candidates / _candidates_a_shard(rules, sifted) + screened / _SCREENED_A_SHARD),
            min(_FEWEST_SHARDS, combinations // _FEWEST_COMBINATIONS + 1),
        )
        if sifted and rules.sum is None:
            sections.append(_pair_slices(len(word_table), shards, combinations))
        else:
            sections.append(_prefix_strides(len(word_table), rules, addends, shards, combinations))
    return Plan(sections)


def plan_listed(lists: Sequence[Ints], rules: Rules) -> Plan:
    """Just these combinations. Each array has those of one number of addends, each once."""
    size = _candidates_a_shard(rules, sifted=False) // 4
    return Plan(
        [
            Section(ceil(len(terms) / size), len(terms), partial(_listed, terms, size))
            for terms in lists
        ]
    )


def _listed(terms: Ints, size: int, number: int) -> Shard:
    return Listed(terms[number * size : (number + 1) * size])


def _candidates_a_shard(rules: Rules, sifted: bool) -> int:
    if not rules.unique:
        return max(_SOLVED_A_SHARD * 10 // max(rules.max_listed, 10), 20)
    if sifted and rules.rejects_several:
        return _SIFTED_A_SHARD
    return _SOLVED_A_SHARD // max(rules.base - 9, 1) ** 2


def _pair_slices(words: int, shards: int, combinations: int) -> Section:
    groups = ceil(words / GROUP_SIZE)
    tiles = groups * (groups + 1) // 2
    slices = ceil(shards / tiles)
    # Sorted pairs run from rich to barren. Leaping about in them keeps the pace even.
    leap = next(n for n in range(int(slices * _GOLDEN_RATIO), slices + 2) if gcd(n, slices) == 1)
    return Section(tiles * slices, combinations, partial(_pair_slice, groups, slices, leap))


def _pair_slice(groups: int, slices: int, leap: int, number: int) -> Shard:
    tile, position = divmod(number, slices)
    second = (isqrt(8 * tile + 1) - 1) // 2
    first = tile - second * (second + 1) // 2
    return PairSlice(Tile(groups, first, second), (slices // 4 + position * leap) % slices, slices)


def _prefix_strides(
    words: int, rules: Rules, addends: int, shards: int, combinations: int
) -> Section:
    depth = 1
    while (
        depth < addends and choices(words, depth, rules.repeat_words) < shards * _PREFIXES_A_SHARD
    ):
        depth += 1
    shards = min(shards, choices(words, depth, rules.repeat_words))
    return Section(shards, combinations, partial(PrefixStride, addends, depth, stride=shards))


def _estimate_work(word_table: WordTable, rules: Rules) -> Iterator[tuple[int, float, float]]:
    """For each number of addends, about how many combinations meet the screen and pass it.

    It follows an even sample of the possible choices of addends as they grow a word at a time.
    """
    spellings = word_table.spellings
    every = ceil(len(word_table) / _SAMPLED_WORDS) or 1
    masks, lengths = spellings.masks[:-1:every], spellings.lengths[:-1:every]
    sums = slice(0, -1, every) if rules.sum is None else [word_table.numbers[rules.sum]]
    sum_masks, sum_lengths = spellings.masks[sums], spellings.lengths[sums]
    letters = np.zeros(1, np.uint64) if rules.sum is None else sum_masks
    last, possible, screened = np.array([-1]), 1.0, 0.0
    for addends in range(1, rules.max_addends + 1):
        fits = np.bitwise_count(letters[:, None] | masks) <= rules.base
        fits &= np.arange(len(masks)) > last[:, None] - rules.repeat_words
        screened += possible * len(word_table)
        possible *= int(fits.sum()) * every / max(len(letters), 1)
        parents, last = (axis[_spread(len(axis))] for axis in fits.nonzero())
        letters = letters[parents] | masks[last]
        if addends >= rules.min_addends:
            both = np.broadcast_arrays(*[lengths[last, None]] * addends, sum_lengths)
            passes = rules.lengths_fit(np.stack(both, axis=-1).reshape(-1, addends + 1))
            passes &= np.bitwise_count(letters[:, None] | sum_masks).ravel() <= rules.base
            tried = possible * sums_for(len(word_table), addends, rules)
            yield addends, screened + tried, tried * int(passes.sum()) / max(len(passes), 1)


def _spread(count: int) -> Ints:
    if count <= _PARTICLES:
        return np.arange(count, dtype=np.int32)
    return (np.arange(_PARTICLES) * _GOLDEN_RATIO % 1 * count).astype(np.int32)
