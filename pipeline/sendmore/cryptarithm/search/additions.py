"""Checks shards: screens their combinations and solves those that pass."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sendmore.cryptarithm.search import screening
from sendmore.cryptarithm.search.digit_tables import SEVERAL
from sendmore.cryptarithm.search.found import Found
from sendmore.cryptarithm.search.plan import GROUP_SIZE, can_sift
from sendmore.cryptarithm.search.screening import Screen
from sendmore.cryptarithm.search.shards import (
    Listed,
    PairSlice,
    Placed,
    Shard,
    Tile,
)
from sendmore.cryptarithm.search.sifting import Sifter
from sendmore.cryptarithm.search.solution_lists import list_solutions
from sendmore.cryptarithm.search.word_table import Ints, Spellings, WordTable
from sendmore.rules import Rules

_Extend = Callable[[Spellings, Screen, Ints, Ints], tuple[int, int]]

_PAIR_SUMS_AT_ONCE = 3 * GROUP_SIZE**2 // 2
_ROWS_AT_ONCE = 1 << 16
_FEWEST_TO_SIFT = 20_000  # fewer are solved one by one sooner than the first tables are made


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
        self._frames = [Placed.of(frame, word_table.numbers) for frame in rules.frames]
        self._buffers: dict[tuple[_Extend, int], Ints] = {}
        self._sorted_tile: tuple[Tile, Ints] | None = None

    def check(self, shard: Shard) -> Checked:
        """Finds the shard's puzzles."""
        words, repeat = len(self._word_table), self._rules.repeat_words
        if isinstance(shard, Listed):
            addends, combinations = shard.terms.shape[1] - 1, len(shard.terms)
            batches = iter([self._screen_listed(shard.terms)])
        elif isinstance(shard, PairSlice):
            pairs, addends = shard.cut(self._sorted_pairs(shard.tile)), 2
            combinations = len(pairs) * Placed().results(words, addends, repeat)
            batches = self._candidates(pairs, addends, Placed())
        else:
            prefixes, addends = shard.prefixes(words, repeat), shard.addends
            prefixes = prefixes[~np.isin(prefixes, shard.placed.taken(repeat)).any(axis=1)]
            combinations = shard.combinations_after(prefixes, words, repeat)
            batches = self._candidates(prefixes, addends, shard.placed)
        candidates, parts = 0, list[Found]()
        for terms in batches:
            candidates += len(terms)
            parts += self._solve(terms, is_sorted=isinstance(shard, PairSlice))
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

    def _candidates(self, chosen: Ints, addends: int, placed: Placed) -> Iterator[Ints]:
        """Batches of the combinations that start with these free addends and pass the screen."""
        screen = self._screen(addends, placed)
        if chosen.shape[1] + len(placed.operands) < addends:
            for longer in self._extend(screening.add_addends, chosen, screen):
                yield from self._candidates(longer, addends, placed)
            return
        if placed.operands:
            chosen = placed.among(chosen, self._rules.repeat_words)
        for terms in self._extend(screening.add_sums, chosen, screen):
            if placed.not_result:
                terms = terms[~np.isin(terms[:, -1], placed.not_result)]
            yield terms if self._word_table.has_exact_masks else self._keep_letter_counts(terms)

    def _screen(self, addends: int, placed: Placed) -> Screen:
        rules, word_table = self._rules, self._word_table
        return Screen(
            fewest_letters=rules.base if rules.all_digits and word_table.has_exact_masks else 0,
            most_letters=rules.base,
            carry_digits=rules.carry_digits(addends),
            sum=placed.result,
            fixed_letters=word_table.letters_in([*placed.operands, placed.result]),
            repeat_words=rules.repeat_words,
            leading_zeros=rules.leading_zeros,
            rejects_several=rules.rejects_several,
        )

    def _extend(self, extend: _Extend, chosen: Ints, screen: Screen) -> Iterator[Ints]:
        """The rows, each made a word longer in every way. A batch lasts until the next."""
        width = chosen.shape[1] + 1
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
        keep &= np.any([placed.fits(terms) for placed in self._frames], axis=0)
        return self._keep_letter_counts(terms[keep])

    def _keep_letter_counts(self, terms: Ints) -> Ints:
        counts, base = np.empty(len(terms), np.int32), self._rules.base
        screening.count_letters(self._words, terms, counts)
        return terms[counts == base if self._rules.all_digits else counts <= base]

    def _solve(self, terms: Ints, is_sorted: bool) -> Iterator[Found]:
        rules = self._rules
        is_many = is_sorted or len(terms) >= _FEWEST_TO_SIFT
        if is_many and can_sift(self._word_table, rules, terms.shape[1] - 1):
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
