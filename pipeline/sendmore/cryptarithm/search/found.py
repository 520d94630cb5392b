"""Puzzles in bulk, as arrays."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.word_table import Bits, Ints, Longs
from sendmore.puzzle import Puzzle, from_fields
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
        shifts = np.arange(0, 4 * rules.base, 4, dtype=np.uint64)
        table = (self.solutions[:, None] >> shifts & np.uint64(15)).astype(np.uint8)
        digits = iter(table.view(f"V{rules.base}").ravel().tolist())  # as bytes, a solution each
        *operands, results = (map(words.__getitem__, own) for own in self.terms.T.tolist())
        others = (own.tolist() for own in (self.listed, self.more, self.clues))
        base, kind = rules.base, rules.kind.recorded_as
        for addends, total, listed, more, clues in zip(
            zip(*operands, strict=True), results, *others, strict=True
        ):
            letters = dict.fromkeys(letters_of("".join(addends) + total))
            ways = [dict(zip(letters, next(digits), strict=False))]
            while len(ways) < listed:
                ways.append(dict(zip(letters, next(digits), strict=False)))
            yield from_fields(
                {
                    "addends": addends,
                    "sum": total,
                    "base": base,
                    "unique": listed == 1 and not more,
                    "solutions": ways,
                    "more_solutions": more,
                    "clues": _given(ways[0], clues) if clues else {},
                    "score": None,
                    "evidence": None,
                    "kind": kind,
                }
            )


def _given(solution: dict[str, int], clues: int) -> dict[str, int]:
    return {x: digit for n, (x, digit) in enumerate(solution.items()) if clues >> 4 * n & 1}


class Checked(NamedTuple):
    """What came of a shard."""

    combinations: int
    candidates: int  # those that passed the screen
    found: Found
