"""Which sums count as puzzles."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Rules:
    """The `puzzles` settings, already validated."""

    unique: bool = True
    max_listed: int = 10
    min_addends: int = 2
    max_addends: int = 2
    base: int = 10
    repeat_words: bool = False
    leading_zeros: bool = False
    all_digits: bool = False
    sum: str | None = None
    max_clues: int = 0

    @property
    def addend_counts(self) -> range:
        return range(self.min_addends, self.max_addends + 1)

    @property
    def rejects_several(self) -> bool:
        """Whether a sum with two solutions is of no further interest."""
        return self.unique and not self.max_clues

    def carry_digits(self, addends: int) -> int:
        """How much longer than its longest addend a sum can be."""
        return next(digits for digits in range(addends) if self.base**digits >= addends)

    def lengths_fit(self, lengths: NDArray[np.int32]) -> NDArray[np.bool_]:
        """For each row of word lengths, whether the last could be that of the others' sum."""
        growth = lengths[:, -1] - lengths[:, :-1].max(axis=1)
        fits: NDArray[np.bool_] = (growth >= 0) & (
            growth <= self.carry_digits(lengths.shape[1] - 1)
        )
        return fits | self.leading_zeros
