"""The search for products."""

from collections.abc import Iterator

from sendmore.cryptarithm.search import screening
from sendmore.cryptarithm.search.found import Found
from sendmore.cryptarithm.search.multiplication.column_solver import solve_products
from sendmore.cryptarithm.search.operand_search import OperandSearch
from sendmore.cryptarithm.search.screening import Screen
from sendmore.cryptarithm.search.shards import Shard
from sendmore.cryptarithm.search.solution_lists import list_solutions
from sendmore.cryptarithm.search.word_table import Ints


class ProductSearch(OperandSearch):
    """Sifts products of two factors where there are many, and solves the others one at a time."""

    def _sort_pairs(self, pairs: Ints) -> Ints:
        return pairs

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
        yield from list_solutions(
            solve_products, self._words, self._alphabetical(terms), self._rules
        )
