"""How alike any two of a list's words are at most, for skipping those that cannot score enough."""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.related.links import Reals
from sendmore.meaning.related.preparing import STEPS
from sendmore.meaning.text.arrays import Numbers

LEVELS = 100  # to a likeness of 1
_LEAST_LEVEL = -42  # lower ones are raised to it, so that three can be added up in a byte
_FLOAT_ERROR = 0.01  # levels
_MOST_BYTES = 256 << 20
_ROWS_AT_ONCE, _ROWS_IN_CACHE = 256, 24

Rows = NDArray[np.int32]  # of word numbers


class LikenessTable:
    """Rows of likenesses, rounded up to whole `LEVELS`. They are made when first needed.

    A likeness is a cosine, capped at `most`, less the mean of the two words' crowding.
    """

    def __init__(self, vectors: NDArray[np.int8], crowding: Reals, most: float) -> None:
        self._vectors = vectors.astype(np.float32) / STEPS
        self._halves, self._most = crowding / 2, most
        #: For each word, a likeness that it has with none.
        self.most_likeness = most - self._halves - self._halves.min() + 1 / LEVELS
        #: The most words whose rows can be asked for at once.
        self.room = min(len(vectors), _MOST_BYTES // len(vectors))
        self.rows = np.empty((self.room, len(vectors)), np.int8)
        self._places, self._used = np.full(len(vectors), -1), 0

    def places(self, words: Rows) -> Numbers:
        """Where in `rows` these words are, until the next call. At most `room` may differ."""
        if (self._places[words] < 0).any():
            wanted = np.unique(words)
            if self._used + (self._places[wanted] < 0).sum() > self.room:
                self._places[:], self._used = -1, 0
            missing = wanted[self._places[wanted] < 0]
            for start in range(0, len(missing), _ROWS_AT_ONCE):
                self._add(missing[start : start + _ROWS_AT_ONCE])
        return self._places[words]

    def _add(self, words: Rows) -> None:
        likeness = np.minimum(self._vectors[words] @ self._vectors.T, np.float32(self._most))
        likeness -= self._halves + self._halves[words, None]
        likeness[np.arange(len(words)), words] = -1  # no puzzle has a word twice
        places = np.arange(self._used, self._used + len(words))
        self.rows[places] = np.ceil(likeness * LEVELS + _FLOAT_ERROR).clip(_LEAST_LEVEL, 127)
        self._places[words], self._used = places, self._used + len(words)


class Ceiling:
    """The most that a puzzle's odds can be, given some of its words.

    Odds are `weight` times the mean likeness of its pairs, plus the mean of its words' `means`,
    plus the least of their `leasts`.
    """

    def __init__(
        self, table: LikenessTable, weight: float, means: Reals, leasts: Reals | None = None
    ) -> None:
        self._table, self._weight = table, weight
        self._means = means.astype(np.float32)
        self._leasts = np.zeros_like(self._means) if leasts is None else leasts

    def may_reach(self, wanted: float, rows: Rows, size: int) -> NDArray[np.bool_]:
        """Which rows, of some of a puzzle's `size` words, leave these odds within reach."""
        known, most = rows.shape[1], self._table.most_likeness
        a_pair, columns = self._weight / comb(size, 2), list(rows.T)
        means = sum(self._means[words] for words in columns) + (size - known) * self._means.max()
        of_words = means / size + np.minimum.reduce([self._leasts[words] for words in columns])
        needs = (wanted - of_words) / a_pair  # the likeness of all the pairs together
        to_come = (size - known) * np.add.reduce([most[words] for words in columns])
        to_come += comb(size - known, 2) * most.max()
        hopeful = np.flatnonzero(needs <= to_come + comb(known, 2) * most.max())
        reaches = np.zeros(len(rows), bool)
        for some in self._that_fit(rows, hopeful):
            needs[some] -= self._likeness_within(rows[some])
            left = some[needs[some] <= to_come[some]]
            is_one_short = known == size - 1
            reaches[left] = not is_one_short or needs[left] <= self._best_last(rows[left], size)
        return reaches

    def _that_fit(self, rows: Rows, some: Numbers) -> Iterator[Numbers]:
        """Cuts some rows into parts whose words the table has room for."""
        table = self._table
        fits = table.room == table.rows.shape[1] or len(some) < 2
        if fits or np.count_nonzero(np.bincount(rows[some].ravel())) <= table.room:
            yield some
        else:
            for half in np.array_split(some, 2):
                yield from self._that_fit(rows, half)

    def _likeness_within(self, rows: Rows) -> Reals:
        places, total = self._table.places(rows[:, :-1]), np.zeros(len(rows), np.int16)
        for one, other in combinations(range(rows.shape[1]), 2):
            total += self._table.rows[places[:, one], rows[:, other]]
        return np.asarray(total / LEVELS, np.float32)

    def _best_last(self, rows: Rows, size: int) -> Reals:
        """The most that any last word adds to each row, as likeness, less what its mean lacks."""
        lacks = (self._means.max() - self._means) / size * comb(size, 2) / self._weight
        fits_byte = size <= 3 and 2 * LEVELS * self._table.most_likeness.max() < 127
        gains = np.ceil(-lacks * LEVELS).clip(_LEAST_LEVEL).astype("i1" if fits_byte else "i2")
        places, best = self._table.places(rows), np.empty(len(rows), np.int16)
        for start in range(0, len(rows), _ROWS_IN_CACHE):
            some = slice(start, start + _ROWS_IN_CACHE)
            totals = gains + self._table.rows[places[some, 0]]
            for column in places[some, 1:].T:
                totals += self._table.rows[column]
            best[some] = totals.max(axis=1)
        return np.asarray(best / LEVELS, np.float32)
