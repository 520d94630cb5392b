"""The search for additions."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from sendmore.cryptarithm.search import screening
from sendmore.cryptarithm.search.backtracking import solve_each
from sendmore.cryptarithm.search.digit_tables import SEVERAL
from sendmore.cryptarithm.search.found import Found
from sendmore.cryptarithm.search.operand_plan import can_sift
from sendmore.cryptarithm.search.operand_search import OperandSearch
from sendmore.cryptarithm.search.screening import Screen
from sendmore.cryptarithm.search.shards import PairSlice, Shard
from sendmore.cryptarithm.search.sifting import Sifter, sort_pairs
from sendmore.cryptarithm.search.solution_lists import list_solutions
from sendmore.cryptarithm.search.word_table import Ints

# Fewer sums than these are solved one by one sooner than the sifter's first tables are made.
FEWEST_TO_SIFT = 20_000  # in one batch
FEWEST_WORDS_TO_SIFT = 200  # in a list that is searched whole


class AdditionSearch(OperandSearch):
    """Sifts sums of two addends where there are many, and solves the others one at a time."""

    @cached_property
    def _sifter(self) -> Sifter:
        rules = self._rules
        return Sifter(self._words, rules.base, rules.leading_zeros, self._capacity(3))

    def _sort_pairs(self, pairs: Ints) -> Ints:
        return sort_pairs(self._words, pairs, self._rules.leading_zeros)

    def _with_results(self, operands: Ints, screen: Screen) -> Iterator[Ints]:
        return self._extend(screening.add_sums, operands, screen)

    def _solve(self, terms: Ints, shard: Shard) -> Iterator[Found]:
        rules, word_table = self._rules, self._word_table
        is_long_list = isinstance(shard, PairSlice) and len(word_table) >= FEWEST_WORDS_TO_SIFT
        is_many = is_long_list or len(terms) >= FEWEST_TO_SIFT
        if is_many and can_sift(word_table, rules, terms.shape[1] - 1):
            counts = self._sifter.count(terms)
            unique = np.flatnonzero(counts == 1)
            solutions = self._sifter.solutions(terms, unique)
            yield Found.unique(self._alphabetical(terms[unique]), solutions)
            if rules.rejects_several:
                return
            terms = terms[counts == SEVERAL]
        yield from list_solutions(solve_each, self._words, self._alphabetical(terms), rules)
