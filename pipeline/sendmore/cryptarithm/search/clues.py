"""Chooses the fewest given digits that leave a puzzle one solution."""

from functools import cache
from itertools import combinations

import numpy as np

from sendmore.cryptarithm.search.word_table import Bits

_CELLS_AT_ONCE = 1 << 20


def fewest_clues(solutions: Bits, letters: int, most: int) -> tuple[np.uint64, np.uint64] | None:
    """A mask over the given letters' digits and the solution that they single out, if any do."""
    for count in range(1, min(most, letters) + 1):
        masks = _masks(letters, count)
        at_once = max(_CELLS_AT_ONCE // len(solutions), 1)
        for start in range(0, len(masks), at_once):
            givens = np.sort(masks[start : start + at_once, None] & solutions, axis=1)
            differs = np.ones((len(givens), len(solutions) + 1), bool)
            differs[:, 1:-1] = givens[:, 1:] != givens[:, :-1]
            alone = differs[:, :-1] & differs[:, 1:]
            row, column = divmod(int(alone.argmax()), len(solutions))
            if alone[row, column]:
                mask = masks[start + row]
                return mask, solutions[solutions & mask == givens[row, column]][0]
    return None


@cache
def _masks(letters: int, count: int) -> Bits:
    choices = combinations(range(letters), count)
    return np.array([sum(15 << 4 * letter for letter in given) for given in choices], np.uint64)
