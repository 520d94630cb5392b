"""What a kind of cryptarithm has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Lengths = NDArray[np.int32]  # a row of word lengths for each combination, in reading order
    Fits = NDArray[np.bool_]

Item = TypeVar("Item")


class Row(NamedTuple):
    """One line of a puzzle as it is written on paper."""

    sign: str  # to the left of it: +, -, × or nothing
    word: str
    shift: int = 0  # empty columns to the right of it
    is_ruled: bool = False  # whether a line is drawn above it


class Kind(ABC):
    """A way to make an equation of words. Words are always given in reading order."""

    #: As `puzzles.kind` has it.
    name: ClassVar[str]
    #: As a record has it.
    recorded_as: ClassVar[str]
    #: What stands between the words before the `=`.
    sign: ClassVar[str]
    #: The words that can change places and leave it the same puzzle. An id has them sorted.
    interchangeable: ClassVar[slice] = slice(0, -1)
    #: The word that the others come to, which `puzzles.sum` fixes.
    result: ClassVar[int] = -1
    #: Whether its words can be read as a phrase, and so looked for in a text.
    is_phrase: ClassVar[bool] = True
    #: Settings whose defaults differ for this kind, by key.
    defaults: ClassVar[Mapping[str, object]] = {}
    #: What makes its `Plan`, and what makes its `Searcher`, from a `WordTable` and `Rules`. They
    #: are named as `module:name`, so that nothing is loaded until it is searched for.
    planner: ClassVar[str]
    searcher: ClassVar[str]

    def equation(self, words: Sequence[str]) -> str:
        """The puzzle on one line, as in `SEND + MORE = MONEY`."""
        return f"{f' {self.sign} '.join(words[:-1])} = {words[-1]}"

    def sorted_words(self, words: Sequence[str]) -> tuple[str, ...]:
        """The words in the order of the id."""
        ordered = list(words)
        ordered[self.interchangeable] = sorted(ordered[self.interchangeable])
        return tuple(ordered)

    def id_of(self, words: Sequence[str]) -> str:
        """The same for every order that is the same puzzle, as in `MORE+SEND=MONEY`."""
        return self.equation(self.sorted_words(words)).replace(" ", "").replace("×", "*")

    def rows(self, words: Sequence[str]) -> list[Row]:
        """The puzzle as it is written on paper, from the top."""
        first, *others, last = words
        return [Row("", first), *(Row(self.sign, w) for w in others), Row("", last, is_ruled=True)]

    def operands(self, words: Sequence[Item]) -> list[Item]:
        """All the words but the `result`."""
        others = list(words)
        del others[self.result]
        return others

    def result_last(self, words: int) -> list[int]:
        """The places of so many words, with the `result`'s moved to the end."""
        return [*self.operands(range(words)), range(words)[self.result]]

    def own_words(self, language: str, up_to: int | None) -> Mapping[str, int] | None:
        """The only words that it can be made of, with their values; or None if any will do."""
        return None

    @abstractmethod
    def lengths_fit(self, lengths: "Lengths", base: int) -> "Fits":
        """Whether words of these lengths could make it true, if none starts with zero."""
