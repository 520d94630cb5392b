"""The rules of an addition: an equation for each column, and for two columns together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, islice

from sendmore.cryptarithm.deduction import sums
from sendmore.cryptarithm.deduction.masks import Masks, between
from sendmore.cryptarithm.deduction.rules import Rule, Spelled
from sendmore.cryptarithm.equations.syntax import is_digit

_MOST_COMBINATIONS = 4000  # more are too many to think through; then only bounds are used
_MOST_WITH_PATIENCE = 250_000


class Relation(Rule):
    """Variables times factors add up to zero with a constant: one column, or two combined."""

    def __init__(
        self, places: tuple[int, ...], factors: Mapping[int, int], constant: int, letter_count: int
    ) -> None:
        self.factors = {variable: factor for variable, factor in sorted(factors.items()) if factor}
        super().__init__(list(self.factors))
        self.places, self.is_advanced = places, len(places) > 1
        letters = sum(variable < letter_count for variable in self.variables)
        self.sum = sums.Sum(tuple(self.factors.values()), (1 << letters) - 1, constant)

    def supports(self, masks: Masks) -> Masks | None:
        """The values that fit the equation, with different digits for different letters."""
        return sums.supports(self.sum, masks, _MOST_COMBINATIONS)

    def consequences(self, masks: Masks, apart: int) -> Masks | None:
        """As `supports`, with a higher limit on combinations."""
        return sums.supports(self.sum._replace(apart=apart), masks, _MOST_WITH_PATIENCE)

    def ways(self, masks: Masks, apart: int, most: int) -> list[tuple[int, ...]] | None:
        """Every choice of values that fits, if there are at most `most`."""
        if not all(masks) or sums.combinations_of(masks) > _MOST_WITH_PATIENCE:
            return None
        found = list(islice(sums.ways(self.sum._replace(apart=apart), masks), most + 1))
        return found if len(found) <= most else None


class Combination(Relation):
    """One column's equation plus `sign` times another's."""

    def __init__(self, one: Relation, other: Relation, sign: int, letter_count: int) -> None:
        factors = Counter(one.factors)
        factors.update({variable: sign * factor for variable, factor in other.factors.items()})
        constant = one.sum.constant + sign * other.sum.constant
        super().__init__(one.places + other.places, factors, constant, letter_count)
        self.parts, self.sign = (one, other), sign


class Columns:
    """Rows that add up to the last of them. An empty symbol is a blank, as right of a shifted row.

    The variables are the letters, then the carry into each column and out of the last.
    """

    def __init__(self, rows: Sequence[Spelled], letters: Sequence[str], base: int) -> None:
        self.rows, self._base = rows, base
        self._numbers = {letter: number for number, letter in enumerate(letters)}
        self.width = max(map(len, rows))
        self.singly = [self._relate(place) for place in reversed(range(self.width))]

    def column(self, place: int) -> tuple[list[str], str]:
        """The symbols that are added in a column, and the one under the line."""
        return column_of(self.rows, place)

    def carry(self, place: int) -> int:
        """The variable for the carry into a column."""
        return len(self._numbers) + place

    def in_pairs(self) -> list[Combination]:
        """The sum or the difference of two columns, wherever that cancels a letter."""
        count = len(self._numbers)
        return [
            Combination(one, other, sign, count)
            for one, other in combinations(self.singly, 2)
            for sign in (-1, 1)
            if any(
                variable < count and one.factors.get(variable) == -sign * factor
                for variable, factor in other.factors.items()
            )
        ]

    def possible_carries(self) -> list[int]:
        """What each carry can be before anything is known."""
        most = [0]
        for place in range(self.width - 1):
            most.append((most[-1] + len(self.column(place)[0]) * (self._base - 1)) // self._base)
        return [between(0, carry) for carry in [*most, 0]]

    def carries_in(self, solution: Mapping[str, int]) -> list[int]:
        """What each carry is in a solution."""
        carries = [0]
        for added, _ in map(self.column, range(self.width)):
            total = carries[-1] + sum(int(s) if is_digit(s) else solution[s] for s in added)
            carries.append(total // self._base)
        return carries

    def _relate(self, place: int) -> Relation:
        added, total = self.column(place)
        factors, constant = Counter({self.carry(place): 1, self.carry(place + 1): -self._base}), 0
        for symbol, sign in [*((symbol, 1) for symbol in added), (total or "0", -1)]:
            if is_digit(symbol):
                constant += sign * int(symbol)
            else:
                factors[self._numbers[symbol]] += sign
        return Relation((place,), factors, constant, len(self._numbers))


def column_of(rows: Sequence[Spelled], place: int) -> tuple[list[str], str]:
    """The symbols above the line in a column, and the one below it, which may be empty."""
    *added, total = (row[-1 - place] if place < len(row) else "" for row in rows)
    return [symbol for symbol in added if symbol], total
