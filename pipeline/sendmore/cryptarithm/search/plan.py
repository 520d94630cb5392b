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
    ANY_WORD,
    Listed,
    PairSlice,
    Placed,
    PrefixStride,
    Shard,
    Tile,
    choices,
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
    """All the shards of a search, numbered from 0."""

    sections: Sequence[Section]

    @property
    def shards(self) -> int:
        return sum(section.shards for section in self.sections)

    @property
    def combinations(self) -> int:
        return sum(section.combinations for section in self.sections)

    @property
    def signature(self) -> str:
        """A digest that changes if the shards are cut or numbered differently."""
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
    """Whether sums can be sifted. That starts from every order of the digits: too many past 10."""
    return addends == 2 and rules.base <= 10 and len(word_table.alphabet) <= LARGEST_SIFTED_ALPHABET


def plan_everything(word_table: WordTable, rules: Rules) -> Plan:
    """Every combination of the words that has the fixed ones."""
    frames = [Placed.of(frame, word_table.numbers) for frame in rules.frames]
    return Plan([own for placed in frames for own in _sections(word_table, rules, placed)])


def _sections(word_table: WordTable, rules: Rules, placed: Placed) -> Iterator[Section]:
    words = len(word_table)
    for addends, screened, candidates in _estimate_work(word_table, rules, placed):
        combinations = placed.combinations(words, addends, rules.repeat_words)
        if not combinations:
            continue
        sifted = can_sift(word_table, rules, addends)
        shards = max(
            ceil(candidates / _candidates_a_shard(rules, sifted) + screened / _SCREENED_A_SHARD),
            min(_FEWEST_SHARDS, combinations // _FEWEST_COMBINATIONS + 1),
        )
        if sifted and placed == Placed():
            yield _pair_slices(words, shards, combinations)
        else:
            yield _prefix_strides(words, rules, addends, placed, shards, combinations)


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
    words: int, rules: Rules, addends: int, placed: Placed, shards: int, combinations: int
) -> Section:
    free = addends - len(placed.operands)
    depth = min(free, 1)
    while depth < free and choices(words, depth, rules.repeat_words) < shards * _PREFIXES_A_SHARD:
        depth += 1
    shards = min(shards, choices(words, depth, rules.repeat_words))
    shard = partial(PrefixStride, addends, depth, stride=shards, placed=placed)
    return Section(shards, combinations, shard)


def _estimate_work(
    word_table: WordTable, rules: Rules, placed: Placed
) -> Iterator[tuple[int, float, float]]:
    """For each number of addends, about how many combinations meet the screen and pass it.

    It follows an even sample of the possible choices of addends as they grow a word at a time.
    """
    spellings, fixed = word_table.spellings, list(placed.operands)
    every = ceil(len(word_table) / _SAMPLED_WORDS) or 1
    masks, lengths = spellings.masks[:-1:every], spellings.lengths[:-1:every]
    sums = slice(0, -1, every) if placed.result == ANY_WORD else [placed.result]
    sum_masks, sum_lengths = spellings.masks[sums], spellings.lengths[sums]
    letters = np.array([word_table.letters_in([*fixed, placed.result])])
    last, longest = np.array([-1]), np.array([spellings.lengths[fixed].max(initial=0)])
    possible, screened = 1.0, 0.0
    for addends in range(len(fixed), rules.addend_counts.stop):
        if addends > len(fixed):
            fits = np.bitwise_count(letters[:, None] | masks) <= rules.base
            fits &= np.arange(len(masks)) > last[:, None] - rules.repeat_words
            screened += possible * len(word_table)
            possible *= int(fits.sum()) * every / max(len(letters), 1)
            parents, last = (axis[_spread(len(axis))] for axis in fits.nonzero())
            letters = letters[parents] | masks[last]
            longest = np.maximum(longest[parents], lengths[last])
        if addends in rules.addend_counts:
            growth = sum_lengths - longest[:, None]
            passes = (growth >= 0) & (growth <= rules.carry_digits(addends)) | rules.leading_zeros
            passes &= np.bitwise_count(letters[:, None] | sum_masks) <= rules.base
            tried = possible * placed.results(len(word_table), addends, rules.repeat_words)
            yield addends, screened + tried, tried * int(passes.sum()) / max(passes.size, 1)


def _spread(count: int) -> Ints:
    if count <= _PARTICLES:
        return np.arange(count, dtype=np.int32)
    return (np.arange(_PARTICLES) * _GOLDEN_RATIO % 1 * count).astype(np.int32)
