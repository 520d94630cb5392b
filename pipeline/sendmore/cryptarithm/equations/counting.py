"""Counts and lists the solutions of a reading, by whichever search suits it."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING

from sendmore.cryptarithm.equations.exact import value_of
from sendmore.cryptarithm.equations.linear import LinearSearch, weigh
from sendmore.cryptarithm.equations.readings import Reading, reading_of
from sendmore.cryptarithm.equations.syntax import normalize, words_in
from sendmore.errors import BadInput

if TYPE_CHECKING:
    from sendmore.cryptarithm.equations.modular import ModularSearch

Solution = dict[str, int]


class Solutions:
    """The solutions of a reading that agree with some clues, with the letters in its order."""

    def __init__(self, reading: Reading, clues: Mapping[str, int], leading_zeros: bool) -> None:
        self.reading, self.leading_zeros = reading, leading_zeros
        self.clues = _checked({**reading.clues, **clues}, reading)
        equations, base = reading.equations, reading.base
        words = (word.symbols for equation in equations for word in words_in(equation))
        leading = set() if leading_zeros else {word[0] for word in words if len(word) > 1}
        self._choices = {}
        for letter in reading.letters:
            digits = range(1 if letter in leading else 0, base)
            self._choices[letter] = [d for d in digits if self.clues.get(letter, d) == d]
        self._search: LinearSearch | ModularSearch | None = None
        if len(reading.letters) > base:
            return
        if not reading.rising and (weights := weigh(equations, base)) is not None:
            self._search = LinearSearch(weights, self._choices, base)
        else:
            from sendmore.cryptarithm.equations import modular  # loads numpy

            self._search = modular.ModularSearch(equations, self._choices, base)

    @property
    def share_of_limit(self) -> float:
        """How much of the work that one search may do has been done."""
        return self._search.share_of_limit if self._search else 0

    def __iter__(self) -> Iterator[Solution]:
        reading = self.reading
        for way in self._search.solutions() if self._search else ():
            values = [value_of(word, way, reading.base) for word in reading.rising or ()]
            if not values or values[0] < values[1]:
                yield {letter: way[letter] for letter in reading.letters}

    def count(self, most_listed: int) -> tuple[int, list[Solution]]:
        """How many solutions there are, and the first few."""
        solutions = iter(self)
        listed = list(islice(solutions, most_listed))
        if isinstance(self._search, LinearSearch):
            return self._search.count(), listed
        return len(listed) + sum(1 for _ in solutions), listed

    def exist(self) -> bool:
        """Whether there is any."""
        return next(iter(self), None) is not None

    def given(self, clues: Mapping[str, int]) -> "Solutions":
        """Those that also agree with these clues."""
        return Solutions(self.reading, {**self.clues, **clues}, self.leading_zeros)


def solutions_of(text: str, base: int, clues: Mapping[str, int], leading_zeros: bool) -> Solutions:
    """The solutions of a text, as it is best read."""
    if not 2 <= base <= 36:
        raise BadInput(f"the base should be 2 to 36, not {base}")
    reading = reading_of(text, base, lambda some: Solutions(some, {}, leading_zeros).exist())
    return Solutions(reading, clues, leading_zeros)


def _checked(clues: Mapping[str, int], reading: Reading) -> dict[str, int]:
    given = {normalize(letter): digit for letter, digit in clues.items()}
    for letter, digit in given.items():
        if letter not in reading.letters or not 0 <= digit < reading.base:
            raise BadInput(
                f"the clue {letter} = {digit} should give one of the letters a digit of base "
                f"{reading.base}"
            )
    return given
