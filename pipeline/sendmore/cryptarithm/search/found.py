"""Puzzles in bulk, as arrays."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.word_table import Bits, Ints, Longs
from sendmore.puzzle import Puzzle
from sendmore.rules import Rules
from sendmore.words.letters import letters_of


class Found(NamedTuple):
    """The puzzles that a search found, all of one number of words.

    A solution has four bits a letter, the lowest for the letter that the terms use first. So
    GO + TO = OUT, where G = 8, O = 1, T = 2 and U = 0, has the solution 0x0218.
    """

    terms: Ints  # a row a puzzle: its word numbers, in the order of its id
    listed: Ints  # how many of `solutions` are this puzzle's
    more: NDArray[np.bool_]  # whether it has others too
    clues: Bits  # a mask over the digits that are given: 0x00F0 gives O above
    solutions: Bits
    passed_over: int = 0  # how many others had too many solutions to choose clues from

    @classmethod
    def unique(cls, terms: Ints, solutions: Bits, clues: Bits | None = None) -> "Found":
        """Puzzles with one solution each."""
        count = len(terms)
        clues = np.zeros(count, np.uint64) if clues is None else clues
        return cls(terms, np.ones(count, np.int32), np.zeros(count, bool), clues, solutions)

    @classmethod
    def join(cls, parts: Sequence["Found"], addends: int) -> "Found":
        """The parts end to end. `addends` is the number of words before the last."""
        nothing = cls.unique(np.empty((0, addends + 1), np.int32), np.empty(0, np.uint64))
        *arrays, passed_over = zip(nothing, *parts, strict=True)
        terms, listed, more, clues, solutions = map(np.concatenate, arrays)
        return cls(terms, listed, more, clues, solutions, sum(passed_over))

    def take(self, rows: Longs) -> "Found":
        """Just these puzzles, in this order."""
        listed = self.listed[rows]
        starts = (self.listed.cumsum() - self.listed)[rows]
        places = np.arange(listed.sum()) + np.repeat(starts - (listed.cumsum() - listed), listed)
        return Found(
            self.terms[rows], listed, self.more[rows], self.clues[rows], self.solutions[places]
        )

    def puzzles(self, words: Sequence[str], rules: Rules) -> Iterator[Puzzle]:
        """The puzzles one by one, with no compiled code. `words` are by number."""
        packed = iter(self.solutions.tolist())
        for terms, listed, more, clues in zip(*(own.tolist() for own in self[:4]), strict=True):
            spelled = [words[number] for number in terms]
            letters = dict.fromkeys(letter for word in spelled for letter in letters_of(word))
            shifts = list(zip(letters, range(0, 64, 4), strict=False))
            ways = [{x: way >> shift & 15 for x, shift in shifts} for way in islice(packed, listed)]
            yield Puzzle(
                addends=tuple(spelled[:-1]),
                sum=spelled[-1],
                base=rules.base,
                unique=listed == 1 and not more,
                solutions=ways,
                more_solutions=more,
                clues={x: ways[0][x] for x, shift in shifts if clues >> shift & 1} if clues else {},
                kind=rules.kind.recorded_as,
            )


class Checked(NamedTuple):
    """What came of a shard."""

    combinations: int
    candidates: int  # those that passed the screen
    found: Found
