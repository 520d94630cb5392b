"""Lower bounds on the total of guesses, for every guess at once.

Of the answers that get the same marks, at most one is found with the next guess. So n answers
need at least 2n - 1 guesses in all, one more for each that repeats the marks of another, and one
more if the guess is none of them. That excess over 2n - 1 is a guess's level.
"""

from typing import Any

import numpy as np

from sendmore.games.wordle.table import Table, mark_of
from sendmore.kernels.compiling import step
from sendmore.kernels.lanes import (
    LANES,
    Lanes,
    count_bits,
    equal,
    fill,
    load,
    lowest_bit,
    store,
    zero_lanes,
)

LEVELS = 256
_MOST_IN_PAIRS = 200
ONE = np.uint64(1)


@step
def repeats_of(table: Table, members: Any, guess: int, stamps: Any) -> int:
    """How many members get the same marks as an earlier one.

    `stamps` has a place for every mark, and then the number of the last count.
    """
    stamps[-1] += 1
    stamp, repeats = stamps[-1], 0
    for answer in members:
        marks = mark_of(table, answer, guess)
        repeats += stamps[marks] == stamp
        stamps[marks] = stamp
    return repeats


@step
def rate_guesses(
    table: Table, members: Any, allowed: Any, levels: Any, stamps: Any, spare: Any
) -> tuple[int, int]:
    """Fills `levels`. Returns what is to be added to them all, and the work done."""
    size, guesses = len(members), 0
    for bits in allowed:
        guesses += count_bits(bits)
    # Comparing two rows of lanes takes about as long as counting one mark.
    in_pairs, one_by_one = len(allowed) * size * size // 2, guesses * size
    if size <= _MOST_IN_PAIRS and in_pairs < one_by_one:
        _rate_in_pairs(table, members, levels)
        return 0, in_pairs
    return _rate_one_by_one(table, members, allowed, levels, stamps, spare), one_by_one


@step
def on_level(levels: Any, allowed: Any, block: int, level: int) -> Any:
    """The guesses of a block, as bits."""
    return zero_lanes(load(levels, block * LANES) - fill(level)) & allowed[block]


@step
def lowest_level(levels: Any, allowed: Any) -> int:
    for level in range(LEVELS):
        for block in range(len(allowed)):
            if on_level(levels, allowed, block, level):
                return level
    return LEVELS


@step
def _rate_in_pairs(table: Table, members: Any, levels: Any) -> None:
    for start in range(0, table.row, LANES):
        level = fill(1)
        for later in range(1, len(members)):
            level = level - _repeats(table, members, later, start)
        store(levels, start, level)
    for answer in members:
        levels[answer] -= 1


@step
def _repeats(table: Table, members: Any, later: int, start: int) -> Lanes:
    """All ones for the guesses that give this member the marks of an earlier one."""
    marks, own, repeats = table.marks, members[later] * table.row + start, fill(0)
    low, high = load(marks, own), load(marks, own + table.high)
    for earlier in members[:later]:
        cell = earlier * table.row + start
        same = equal(low, load(marks, cell))
        if table.high:
            same = same & equal(high, load(marks, cell + table.high))
        repeats = repeats | same
    return repeats


@step
def _rate_one_by_one(
    table: Table, members: Any, allowed: Any, levels: Any, stamps: Any, spare: Any
) -> int:
    for answer in members:
        spare[answer] = -1  # all others are zero or more
    least = len(members)
    for block in range(len(allowed)):
        bits = allowed[block]
        while bits:
            guess = block * LANES + lowest_bit(bits)
            bits &= bits - ONE
            spare[guess] = (spare[guess] >= 0) + repeats_of(table, members, guess, stamps)
            least = min(least, spare[guess])
    for guess in range(table.row):
        levels[guess] = min(spare[guess] - least, LEVELS - 1)
    return least
