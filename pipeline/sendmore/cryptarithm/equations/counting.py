"""Counts and lists the solutions of any equations, by whichever search suits them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from sendmore.cryptarithm.equations.linear import LinearSearch, weigh
from sendmore.cryptarithm.equations.syntax import Equation, letters_in, words_in

Solution = dict[str, int]


class Solutions:
    """The solutions of some equations, with their letters in order of first use."""

    def __init__(
        self,
        equations: Sequence[Equation],
        base: int,
        clues: Mapping[str, int],
        leading_zeros: bool,
    ) -> None:
        self._equations, self._base = equations, base
        self.letters = letters_in(*equations)
        words = (word.symbols for equation in equations for word in words_in(equation))
        leading = set() if leading_zeros else {word[0] for word in words if len(word) > 1}
        self._choices = {
            x: [
                digit
                for digit in range(1 if x in leading else 0, base)
                if clues.get(x, digit) == digit
            ]
            for x in self.letters
        }
        weights = weigh(equations, base) if len(self.letters) <= base else None
        self._linear = None if weights is None else LinearSearch(weights, self._choices, base)

    def __iter__(self) -> Iterator[Solution]:
        """Each solution in turn."""
        if len(self.letters) > self._base:
            return
        if self._linear:
            ways = self._linear.solutions()
        else:
            from sendmore.cryptarithm.equations.modular import ModularSearch  # loads numpy

            ways = ModularSearch(self._equations, self._choices, self._base).solutions()
        for way in ways:
            yield {letter: way[letter] for letter in self.letters}

    def count(self, most_listed: int) -> tuple[int, list[Solution]]:
        """How many solutions there are, and the first few."""
        solutions = iter(self)
        listed = list(islice(solutions, most_listed))
        if self._linear:
            return self._linear.count(), listed
        return len(listed) + sum(1 for _ in solutions), listed
