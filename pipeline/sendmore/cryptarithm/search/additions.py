"""Checks shards: screens their combinations and solves those that pass."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sendmore.cryptarithm.search import screening
from sendmore.cryptarithm.search.digit_tables import SEVERAL
from sendmore.cryptarithm.search.found import Found
from sendmore.cryptarithm.search.plan import GROUP_SIZE, can_sift
from sendmore.cryptarithm.search.screening import ANY_SUM, Screen
from sendmore.cryptarithm.search.shards import (
    Listed,
    PairSlice,
    PrefixStride,
    Shard,
    Tile,
    choices,
    sums_for,
)
from sendmore.cryptarithm.search.sifting import Sifter
from sendmore.cryptarithm.search.solution_lists import list_solutions
from sendmore.cryptarithm.search.word_table import Ints, Spellings, WordTable
from sendmore.rules import Rules

_Extend = Callable[[Spellings, Screen, Ints, Ints], tuple[int, int]]

_PAIR_SUMS_AT_ONCE = 3 * GROUP_SIZE**2 // 2
_ROWS_AT_ONCE = 1 << 16
_FEWEST_TO_SIFT = 1000


class Checked(NamedTuple):
    """What came of a shard."""

    combinations: int
    candidates: int  # those that passed the screen
    found: Found


class AdditionSearch:
    """One thread's tools for one word list and set of rules."""

    def __init__(self, word_table: WordTable, rules: Rules) -> None:
        self._word_table, self._rules = word_table, rules
        # Copies, since arrays that came read-only over Ray would make numba compile again.
        *arrays, alphabet_size = word_table.spellings
        self._words = Spellings._make([*map(np.array, arrays), alphabet_size])
        self._sum = ANY_SUM if rules.sum is None else word_table.numbers[rules.sum]
        self._buffers: dict[tuple[_Extend, int], Ints] = {}
        self._sorted_tile: tuple[Tile, Ints] | None = None

    def check(self, shard: Shard) -> Checked:
        if isinstance(shard, Listed):
            addends, combinations = shard.terms.shape[1] - 1, len(shard.terms)
            batches = iter([self._screen_listed(shard.terms)])
        elif isinstance(shard, PairSlice):
            pairs = shard.cut(self._sorted_pairs(shard.tile))
            addends, combinations = 2, len(pairs) * sums_for(len(self._word_table), 2, self._rules)
            batches = self._candidates(pairs, addends)
        else:
            prefixes = self._prefixes(shard)
            addends, combinations = shard.addends, self._combinations_after(prefixes, shard.addends)
            batches = self._candidates(prefixes, addends)
        candidates, parts = 0, list[Found]()
        for terms in batches:
            candidates += len(terms)
            parts += self._solve(terms, may_sift=not isinstance(shard, Listed))
        return Checked(combinations, candidates, Found.join(parts, addends))

    @cached_property
    def _sifter(self) -> Sifter:
        rules = self._rules
        return Sifter(self._words, rules.base, rules.leading_zeros, self._capacity(3))

    def _capacity(self, width: int) -> int:
        return max(_PAIR_SUMS_AT_ONCE if width == 3 else _ROWS_AT_ONCE, len(self._word_table))

    def _sorted_pairs(self, tile: Tile) -> Ints:
        if self._sorted_tile is None or self._sorted_tile[0] != tile:
            pairs = tile.pairs(len(self._word_table), self._rules.repeat_words)
            self._sorted_tile = tile, self._sifter.sort_pairs(pairs)
        return self._sorted_tile[1]

    def _prefixes(self, shard: PrefixStride) -> Ints:
        prefixes = shard.prefixes(len(self._word_table), self._rules.repeat_words)
        return (
            prefixes if self._rules.repeat_words else prefixes[(prefixes != self._sum).all(axis=1)]
        )

    def _combinations_after(self, prefixes: Ints, addends: int) -> int:
        words, repeat = len(self._word_table), self._rules.repeat_words
        lasts = prefixes[:, -1]
        later_words = words - lasts if repeat else words - 1 - lasts - (lasts < self._sum)
        ways = sum(
            choices(later, addends - prefixes.shape[1], repeat) for later in later_words.tolist()
        )
        return ways * sums_for(words, addends, self._rules)

    def _candidates(self, chosen: Ints, addends: int) -> Iterator[Ints]:
        """Batches of the combinations that start with these rows and pass the screen."""
        if chosen.shape[1] < addends:
            for longer in self._extend(screening.add_addends, chosen, addends):
                yield from self._candidates(longer, addends)
            return
        for terms in self._extend(screening.add_sums, chosen, addends):
            yield terms if self._word_table.has_exact_masks else self._keep_letter_counts(terms)

    def _extend(self, extend: _Extend, chosen: Ints, addends: int) -> Iterator[Ints]:
        """Each batch is valid until the next is asked for."""
        rules, width = self._rules, chosen.shape[1] + 1
        screen = Screen(
            fewest_letters=rules.base
            if rules.all_digits and self._word_table.has_exact_masks
            else 0,
            most_letters=rules.base,
            carry_digits=rules.carry_digits(addends),
            sum=self._sum,
            repeat_words=rules.repeat_words,
            leading_zeros=rules.leading_zeros,
            rejects_several=rules.rejects_several,
        )
        if (extend, width) not in self._buffers:
            self._buffers[extend, width] = np.empty((self._capacity(width), width), np.int32)
        out = self._buffers[extend, width]
        while len(chosen):
            read, written = extend(self._words, screen, chosen, out)
            yield out[:written]
            chosen = chosen[read:]

    def _screen_listed(self, terms: Ints) -> Ints:
        keep = self._rules.lengths_fit(self._words.lengths[terms])
        if not self._rules.repeat_words:
            keep &= np.diff(np.sort(terms)).all(axis=1)
        if self._sum != ANY_SUM:
            keep &= terms[:, -1] == self._sum
        return self._keep_letter_counts(terms[keep])

    def _keep_letter_counts(self, terms: Ints) -> Ints:
        counts, base = np.empty(len(terms), np.int32), self._rules.base
        screening.count_letters(self._words, terms, counts)
        return terms[counts == base if self._rules.all_digits else counts <= base]

    def _solve(self, terms: Ints, may_sift: bool) -> Iterator[Found]:
        rules = self._rules
        is_many = len(terms) >= _FEWEST_TO_SIFT or self._sorted_tile is not None
        if may_sift and is_many and can_sift(self._word_table, rules, terms.shape[1] - 1):
            counts = self._sifter.count(terms)
            unique = np.flatnonzero(counts == 1)
            solutions = self._sifter.solutions(terms, unique)
            yield Found.unique(self._alphabetical(terms[unique]), solutions)
            if rules.rejects_several:
                return
            terms = terms[counts == SEVERAL]
        yield from list_solutions(self._words, self._alphabetical(terms), rules)

    def _alphabetical(self, terms: Ints) -> Ints:
        addends = terms[:, :-1]
        order = self._words.ranks[addends].argsort(axis=1)
        return np.hstack([np.take_along_axis(addends, order, axis=1), terms[:, -1:]])
