"""The search for products."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from sendmore.cryptarithm.search import screening
from sendmore.cryptarithm.search.found import Found
from sendmore.cryptarithm.search.multiplication.column_solver import solve_products
from sendmore.cryptarithm.search.multiplication.endings import sort_pairs
from sendmore.cryptarithm.search.multiplication.sieve import UNSOLVED, Sieve
from sendmore.cryptarithm.search.operand_plan import can_sift
from sendmore.cryptarithm.search.operand_search import OperandSearch
from sendmore.cryptarithm.search.screening import Screen
from sendmore.cryptarithm.search.shards import Shard
from sendmore.cryptarithm.search.solution_lists import list_solutions
from sendmore.cryptarithm.search.word_table import Ints


class ProductSearch(OperandSearch):
    """Sifts products of two factors where it can, and solves the others one at a time."""

    @cached_property
    def _sieve(self) -> Sieve:
        rules = self._rules
        return Sieve(self._words, rules.base, rules.leading_zeros, self._capacity(3))

    def _sort_pairs(self, pairs: Ints) -> Ints:
        return sort_pairs(self._words, pairs)

    def _with_one_more(self, chosen: Ints, screen: Screen) -> Iterator[Ints]:
        lengths = self._words.lengths
        if lengths[0] == 1 and screen.repeat_words:  # a factor of zero makes any product short
            screen = screen._replace(leading_zeros=True)
        for longer in super()._with_one_more(chosen, screen):
            if not screen.leading_zeros:
                longer = longer[(lengths[longer] - 1).sum(axis=1) < lengths.max()]
            yield longer

    def _with_results(self, operands: Ints, screen: Screen) -> Iterator[Ints]:
        return self._extend(screening.add_products, operands, screen)

    def _solve(self, terms: Ints, shard: Shard) -> Iterator[Found]:
        rules = self._rules
        if can_sift(self._word_table, rules, terms.shape[1] - 1):
            counts, solutions = self._sieve.solve(terms)
            unique = np.flatnonzero(counts == 1)
            yield Found.unique(self._alphabetical(terms[unique]), solutions[unique])
            terms = terms[counts == UNSOLVED if rules.rejects_several else counts > 1]
        if len(terms):  # or its solver would be compiled for nothing
            yield from list_solutions(solve_products, self._words, self._alphabetical(terms), rules)
