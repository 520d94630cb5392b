"""Puzzles in bulk, as arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.word_table import Bits, Ints


class Found(NamedTuple):
    """A solution has four bits a letter, in the order in which the terms first use the letters."""

    terms: Ints  # a row a puzzle: word numbers of the addends in alphabetical order, then the sum
    listed: Ints  # how many of `solutions` are this puzzle's
    more: NDArray[np.bool_]  # whether it has others too
    clues: Bits  # a mask over the digits that are given
    solutions: Bits

    @classmethod
    def unique(cls, terms: Ints, solutions: Bits, clues: Bits | None = None) -> "Found":
        count = len(terms)
        clues = np.zeros(count, np.uint64) if clues is None else clues
        return cls(terms, np.ones(count, np.int32), np.zeros(count, bool), clues, solutions)

    @classmethod
    def join(cls, parts: Sequence["Found"], addends: int) -> "Found":
        nothing = cls.unique(np.empty((0, addends + 1), np.int32), np.empty(0, np.uint64))
        return cls(*map(np.concatenate, zip(nothing, *parts, strict=True)))
