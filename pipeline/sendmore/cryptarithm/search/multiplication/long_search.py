"""The search for long multiplications, a multiplicand at a time.

Words are first dropped by their lengths and letters. Digits are then tried for what is left, which
gives the few layouts that may have a solution, and each of those is solved.
"""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.found import Checked, Found
from sendmore.cryptarithm.search.multiplication.column_solver import solve_long_multiplications
from sendmore.cryptarithm.search.multiplication.long_digits import find_layouts
from sendmore.cryptarithm.search.multiplication.long_layouts import Layouts
from sendmore.cryptarithm.search.multiplication.long_options import Goal, Options
from sendmore.cryptarithm.search.multiplication.long_plan import (
    Choices,
    MultiplicandStride,
    has_distinct_digits,
)
from sendmore.cryptarithm.search.screening import with_fitting_letters
from sendmore.cryptarithm.search.shards import ANY_WORD, Shard
from sendmore.cryptarithm.search.solution_lists import list_solutions
from sendmore.cryptarithm.search.word_table import Bits, Ints, WordTable
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import count_bits
from sendmore.rules import Rules

# A multiplicand that has more than these is searched again, with room.
_USUAL_LAYOUTS = 4096
_USUAL_OPTIONS = 500


class _Rows(NamedTuple):
    """The words that may go with a multiplicand, shortest first."""

    multipliers: Ints
    partials: Ints
    totals: Ints


class LongSearch:
    """A `Searcher` of `MultiplicandStride`s."""

    def __init__(self, word_table: WordTable, rules: Rules) -> None:
        self._word_table, self._rules = word_table, rules
        self._words = word_table.writable_spellings()
        self._fixed = [word_table.numbers[word] for word in rules.fixed_words]
        self._options = Options.sized(self._words, _USUAL_OPTIONS)

    def check(self, shard: Shard) -> Checked:
        """Finds the shard's puzzles."""
        assert isinstance(shard, MultiplicandStride)
        choices = Choices.of(self._word_table, self._rules, shard.partials)
        multiplicands = choices.multiplicands[shard.first :: shard.stride].tolist()
        layouts = [np.empty((0, shard.partials + 3), np.int32)]
        by_length = cache(partial(self._by_length, choices=choices))
        for multiplicand in multiplicands:
            fitting = self._by_letters(multiplicand, by_length(self._words.lengths[multiplicand]))
            for rows, needed in self._cases(multiplicand, fitting):
                if not self._has_room(multiplicand, rows, needed):
                    continue
                rows = self._usable(multiplicand, rows, shard.partials)
                if self._has_room(multiplicand, rows, needed):
                    layouts.append(self._layouts(multiplicand, rows, needed, choices.partials))
        terms = self._screen(np.unique(np.concatenate(layouts), axis=0))
        parts = list_solutions(solve_long_multiplications, self._words, terms, self._rules)
        found = Found.join(list(parts), shard.partials + 2)
        return Checked(choices.combinations(len(multiplicands)), len(terms), found)

    def _cases(self, multiplicand: int, rows: _Rows) -> Iterator[tuple[_Rows, int]]:
        """Gives one fixed word each place that it could take, which leaves far less to search.

        With the rows comes a word that must be a partial product, or `ANY_WORD`.
        """
        only = [multiplicand, *(own[0] for own in (rows.multipliers, rows.totals) if len(own) == 1)]
        word = next((word for word in self._fixed if word not in only), ANY_WORD)
        yield rows, word
        if word != ANY_WORD:
            yield rows._replace(multipliers=rows.multipliers[rows.multipliers == word]), ANY_WORD
            yield rows._replace(totals=rows.totals[rows.totals == word]), ANY_WORD

    def _layouts(self, multiplicand: int, rows: _Rows, needed: int, placed: Ints) -> Ints:
        """The rows of words that may have a solution, some more than once."""
        rules, width = self._rules, len(placed) + 3
        goal = Goal(
            multiplicand,
            placed,
            ANY_WORD if needed == ANY_WORD else int(rows.partials.searchsorted(needed)),
            rules.base,
            inverse=-(-(1 << 16) // rules.base),
            possible_digits=(1 << rules.base) - 1 & ~self._impossible_digits(rows),
            fewest_digits=width - 3 if has_distinct_digits(rules) else 1,
            repeat_words=rules.repeat_words,
            leading_zeros=rules.leading_zeros,
            has_exact_masks=self._word_table.has_exact_masks,
        )
        room = _USUAL_LAYOUTS
        while True:
            out = np.empty((room, width), np.int32)
            layouts = Layouts.sized(self._words, rows.multipliers, rows.totals, self._options, out)
            count = find_layouts(self._words, goal, rows.partials, layouts)
            if self._options.most[0] > len(self._options.agreeing):
                self._options = Options.sized(self._words, 2 * int(self._options.most[0]))
            elif count <= room:
                return out[:count].copy()
            room = max(room, count)

    def _impossible_digits(self, rows: _Rows) -> int:
        """A bit each. In the multiplier, 1 repeats the multiplicand, and 0 needs a short word."""
        if not has_distinct_digits(self._rules):
            return 0
        return 0b10 if self._words.lengths[rows.partials[0]] == 1 else 0b11

    def _by_length(self, length: int, choices: Choices) -> _Rows:
        """The words whose lengths suit a multiplicand of this length."""
        lengths, everything = self._words.lengths, np.arange(len(self._word_table), dtype=np.int32)
        if self._rules.leading_zeros:
            return _Rows(choices.multipliers, everything, choices.totals)
        growth = lengths[everything] - length
        is_partial = (growth == 0) | (growth == 1) | (lengths[everything] == 1)  # it could be zero
        lost = length + len(choices.partials) - lengths[choices.totals]
        is_total = (lost == 0) | (lost == 1) | (lengths[choices.totals] == 1) & (length == 1)
        return _Rows(choices.multipliers, everything[is_partial], choices.totals[is_total])

    def _by_letters(self, multiplicand: int, rows: _Rows) -> _Rows:
        rules, words = self._rules, self._words
        letters = self._word_table.letters_in([multiplicand, *self._fixed])
        fits = np.bitwise_count(words.masks[:-1] | letters) <= rules.base
        fits[multiplicand] &= rules.repeat_words
        return _Rows(*(own[fits[own]] for own in rows))

    def _usable(self, multiplicand: int, rows: _Rows, count: int) -> _Rows:
        """Drops the words that leave too few letters for `count` partial products and the rest."""
        rules, words = self._rules, self._words
        letters = self._word_table.letters_in([multiplicand, *self._fixed])
        fewest = 1 if rules.repeat_words else count
        partials, totals = np.zeros((2, len(words.lengths)), bool)
        _mark_usable(words.masks, rows, letters, rules.base, fewest, partials, totals)
        return _Rows(
            rows.multipliers, *(np.flatnonzero(own).astype(np.int32) for own in (partials, totals))
        )

    def _has_room(self, multiplicand: int, rows: _Rows, needed: int) -> bool:
        """Whether each row has a word, and each fixed word a row."""
        if not all(map(len, rows)) or (needed != ANY_WORD and needed not in rows.partials):
            return False
        return all(word == multiplicand or any(word in own for own in rows) for word in self._fixed)

    def _screen(self, terms: Ints) -> Ints:
        keep = np.ones(len(terms), bool)
        for word in self._fixed:
            keep &= (terms == word).any(axis=1)
        if not self._rules.repeat_words:
            keep &= np.diff(np.sort(terms)).all(axis=1)
        return with_fitting_letters(self._words, terms[keep], self._rules)


@kernel
def _mark_usable(
    masks: Bits,
    rows: _Rows,
    letters: np.uint64,
    base: int,
    fewest_partials: int,
    is_partial: NDArray[np.bool_],
    is_total: NDArray[np.bool_],
) -> None:
    """Marks each partial product and total that, together, leave letters for the other rows."""
    fitting = np.empty(len(rows.partials), np.int32)
    for total in rows.totals:
        with_total, count = letters | masks[total], 0
        for word in rows.partials:
            fitting[np.uint64(count)] = word
            count += int(count_bits(with_total | masks[np.uint64(word)]) <= base)
        for word in fitting[: count if count >= fewest_partials else 0]:
            if is_partial[word] and is_total[total]:
                continue
            with_both = with_total | masks[word]
            if _enough_fit(
                masks, fitting[:count], with_both, base, fewest_partials
            ) and _enough_fit(masks, rows.multipliers, with_both, base, 1):
                is_partial[word] = is_total[total] = True


@step
def _enough_fit(masks: Bits, words: Ints, letters: np.uint64, base: int, enough: int) -> bool:
    for word in words:
        enough -= int(count_bits(letters | masks[np.uint64(word)]) <= base)
        if not enough:
            return True
    return False
