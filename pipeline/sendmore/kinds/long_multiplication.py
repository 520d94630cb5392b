"""MAD × SET = WAS + HAT + EAR = TREES."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sendmore.kinds.kind import Kind, Row

if TYPE_CHECKING:
    from sendmore.kinds.kind import Fits, Lengths


class LongMultiplication(Kind):
    """Two factors, a partial product for each digit of the second from its units, and the total."""

    name = recorded_as = "long_multiplication"
    sign = "×"
    interchangeable = slice(0, 0)
    is_phrase = False
    planner = "sendmore.cryptarithm.search.multiplication.long_plan:plan_long_multiplications"
    searcher = "sendmore.cryptarithm.search.multiplication.long_search:LongSearch"

    def equation(self, words: Sequence[str]) -> str:
        """As in `MAD × SET = WAS + HAT + EAR = TREES`."""
        first, second, *partials, total = words
        return f"{first} × {second} = {' + '.join(partials)} = {total}"

    def rows(self, words: Sequence[str]) -> list[Row]:
        """Each partial product stands one place to the left of the one above."""
        first, second, *partials, total = words
        middle = [Row("+" if n else "", word, n, not n) for n, word in enumerate(partials)]
        return [Row("", first), Row("×", second), *middle, Row("", total, is_ruled=True)]

    def lengths_fit(self, lengths: "Lengths", base: int) -> "Fits":
        """Whether there is a row for each digit, and the rows and the total suit the factors."""
        growth = lengths[:, 2:-1] - lengths[:, :1]
        lost = lengths[:, 0] + lengths[:, 1] - lengths[:, -1]
        is_zero = (lengths[:, 0] == 1) & (lengths[:, -1] == 1)
        fits: Fits = (lengths[:, 1] == growth.shape[1]) & ((lost >= 0) & (lost <= 1) | is_zero)
        could_be_zero = lengths[:, 2:-1] == 1
        fits &= ((growth >= 0) & (growth <= 1) | could_be_zero).all(axis=1)
        return fits
