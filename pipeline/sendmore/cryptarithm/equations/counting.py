"""Counts and lists the solutions of a reading, by whichever search suits it."""

from collections.abc import Iterator, Mapping
from itertools import islice

from sendmore.cryptarithm.equations.exact import value_of
from sendmore.cryptarithm.equations.linear import LinearSearch, weigh
from sendmore.cryptarithm.equations.readings import Reading, reading_of
from sendmore.cryptarithm.equations.syntax import normalize, words_in
from sendmore.errors import BadInput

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
        self._has_room = len(reading.letters) <= base
        weights = weigh(equations, base) if self._has_room and not reading.rising else None
        self._linear = None if weights is None else LinearSearch(weights, self._choices, base)

    def __iter__(self) -> Iterator[Solution]:
        reading = self.reading
        if not self._has_room:
            return
        if self._linear:
            ways = self._linear.solutions()
        else:
            from sendmore.cryptarithm.equations.modular import ModularSearch  # loads numpy

            ways = ModularSearch(reading.equations, self._choices, reading.base).solutions()
        for way in ways:
            values = [value_of(word, way, reading.base) for word in reading.rising or ()]
            if not values or values[0] < values[1]:
                yield {letter: way[letter] for letter in reading.letters}

    def count(self, most_listed: int) -> tuple[int, list[Solution]]:
        """How many solutions there are, and the first few."""
        solutions = iter(self)
        listed = list(islice(solutions, most_listed))
        if self._linear:
            return self._linear.count(), listed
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
