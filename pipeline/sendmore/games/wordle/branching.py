"""Branch and bound for the fewest guesses that find each of a set of answers, in all.

Guesses are tried from the lowest floor up. A guess splits the answers into parts, and the parts
are looked at three times, each dearer than the last: what is remembered of them, their floors,
and a search of each. Most guesses are past the bound before the third.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.games.wordle.floors import (
    LEVELS,
    ONE,
    lowest_level,
    on_level,
    rate_guesses,
    repeats_of,
)
from sendmore.games.wordle.table import MAX_ANSWERS, Table, keep_allowed, mark_of
from sendmore.kernels.compiling import kernel, lean_kernel, step
from sendmore.kernels.lanes import LANES, lowest_bit, signed

NEVER = 1 << 30  # the total when there are too few turns
RECALL, FLOOR, SEARCH = 0, 1, 2
ANY_GUESS = -1

_CHECK, _TOTAL, _GUESS = range(3)  # the columns of the memo
_MOST_TRIED_AS_GUESSES = 24
_WORK_A_PART = 30
_MIX = np.uint64(0x9E3779B97F4A7C15)
_SHIFT = np.uint64(29)


class Workspace(NamedTuple):
    """The search's working memory. Most arrays have a row for each number of turns left."""

    is_hard: bool
    width: int  # the most guesses tried at one point
    work_left: NDArray[np.int64]  # one number; once it is below zero, results mean nothing
    keys: NDArray[np.uint64]  # two random numbers an answer
    memo: NDArray[np.int64]  # a row a position; with no guess, its total is only a lower bound
    allowed: NDArray[np.uint64]
    levels: NDArray[np.uint8]
    members: NDArray[np.int64]  # part by part
    ends: NDArray[np.int64]  # of the parts
    totals: NDArray[np.int64]  # of the parts, or lower bounds
    stamps: NDArray[np.int64]
    parts: NDArray[np.int64]  # by mark
    spare: NDArray[np.int64]


def make_workspace(table: Table, answers: int, turns: int, is_hard: bool) -> Workspace:
    memo_rows = 1 << min(answers.bit_length() + 10, 21)
    return Workspace(
        is_hard=is_hard,
        width=0,
        work_left=np.zeros(1, np.int64),
        keys=np.random.default_rng(0).integers(1 << 64, size=(answers, 2), dtype=np.uint64),
        memo=np.zeros((memo_rows, 3), np.int64),
        allowed=np.zeros((turns + 1, table.row // LANES), np.uint64),
        levels=np.zeros((turns + 1, table.row), np.uint8),
        members=np.zeros((turns + 1, answers), np.int64),
        ends=np.zeros((turns + 1, answers + 1), np.int64),
        totals=np.zeros((turns + 1, answers), np.int64),
        stamps=np.zeros(MAX_ANSWERS + 1, np.int64),
        parts=np.zeros(MAX_ANSWERS, np.int64),
        spare=np.zeros(table.row, np.int64),
    )


@lean_kernel
def fewest(
    table: Table, space: Workspace, members: Any, turns: int, bound: int, effort: int, only: int
) -> tuple[int, int]:
    """The least total and its guess if that is under `bound`, or else a lower bound and no guess.

    `only` is the one guess to try, or ANY_GUESS. Hard mode reads `space.allowed[turns]`.
    """
    size, none = len(members), signed(ANY_GUESS)
    if turns < min(size, 2):
        return signed(NEVER), none
    if size <= 2 and only < 0:
        return 2 * size - 1, signed(members[0])
    allowed, levels = space.allowed[turns if space.is_hard else 0], space.levels[turns]
    memo, check = _look_up(space, members, allowed, turns, only)
    floor = memo[_TOTAL] if memo[_CHECK] == check else 2 * size - 1
    if memo[_CHECK] == check and (memo[_GUESS] >= 0 or effort < SEARCH):
        return floor, memo[_GUESS]
    if floor >= bound or effort == RECALL:
        return floor, none
    if size <= _MOST_TRIED_AS_GUESSES and only < 0 and floor <= 2 * size:
        floor, guess = _try_members(table, space, members, turns)
        if guess >= 0:
            return _remember(memo, check, floor, guess)
        if floor >= bound:
            return floor, none

    base = 2 * size - 1
    if only < 0:
        offset, work = rate_guesses(table, members, allowed, levels, space.stamps, space.spare)
        base += offset
        space.work_left[0] -= work + len(allowed)
    first_level = lowest_level(levels, allowed) if only < 0 else 0
    floor = max(floor, base + first_level)
    if floor >= bound or effort == FLOOR:
        return _remember(memo, check, floor, none)

    best, best_guess, tried = min(bound, size * turns + 1), none, 0
    ends, totals = space.ends[turns], space.totals[turns]
    place = first_level * table.row
    while tried < (space.width if only < 0 else 1):
        place = _next_place(levels, allowed, place, best - base) if only < 0 else only
        if place < 0 or floor >= best:
            break
        guess = place % table.row
        place, tried = place + 1, tried + 1
        parts, total = _split(table, space, members, guess, turns)
        for look in range(RECALL, SEARCH + 1):
            for part in range(parts):
                some = space.members[turns, ends[part] : ends[part + 1]]
                if total >= best or space.work_left[0] < 0:
                    break
                if len(some) < 2 or totals[part] < 0:
                    continue
                if space.is_hard and len(some) > 2:
                    keep_allowed(table, guess, some[0], allowed, space.allowed[turns - 1])
                total -= totals[part]
                found, reply = fewest(table, space, some, turns - 1, best - total, look, none)
                total += max(found, totals[part])
                totals[part] = -1 if reply >= 0 else max(found, totals[part])  # settled, or not yet
        if space.work_left[0] < 0:
            return signed(NEVER), none
        if total < best:
            best, best_guess = total, guess
    return _remember(memo, check, best if best <= size * turns else signed(NEVER), best_guess)


@step
def _look_up(
    space: Workspace, members: Any, allowed: Any, turns: int, only: int
) -> tuple[Any, int]:
    """The memo's row for this position, and the number that shows it to be this position's."""
    slot = check = np.uint64((space.width << 10 | turns) << 24 | only + 1) * _MIX
    for answer in members:
        slot += space.keys[answer, 0]
        check += space.keys[answer, 1]
    if space.is_hard:
        for bits in allowed:
            check = (check ^ bits) * _MIX
            check ^= check >> _SHIFT
        slot += check
    space.work_left[0] -= _WORK_A_PART + space.is_hard * len(allowed)
    return space.memo[signed(slot >> _SHIFT) & len(space.memo) - 1], signed(check | ONE)


@step
def _remember(memo: Any, check: int, total: int, guess: int) -> tuple[int, int]:
    memo[_CHECK], memo[_TOTAL], memo[_GUESS] = check, total, guess
    return total, guess


@step
def _try_members(table: Table, space: Workspace, members: Any, turns: int) -> tuple[int, int]:
    """Tries the answers themselves as guesses.

    No other guess beats an answer that tells all the rest apart, or all but two.
    """
    best = signed(ANY_GUESS)
    for guess in members:
        repeats = repeats_of(table, members, guess, space.stamps)
        if repeats == 0:
            return 2 * len(members) - 1, guess
        if repeats == 1 and turns > 2 and best < 0:
            best = guess
    return 2 * len(members), best


@step
def _next_place(levels: Any, allowed: Any, place: int, too_high: int) -> int:
    """The place of the next guess to try.

    A place is a level times the length of a row, plus a guess. -1 is the end.
    """
    level, guess = divmod(place, len(levels))
    while level < min(too_high, LEVELS):
        for block in range(guess // LANES, len(allowed)):
            passed = np.uint64(max(guess - block * LANES, 0))
            bits = on_level(levels, allowed, block, level) & ~((ONE << passed) - ONE)
            if bits:
                return signed(level * len(levels) + block * LANES + lowest_bit(bits))
        level, guess = level + 1, 0
    return -1


@step
def _split(table: Table, space: Workspace, members: Any, guess: int, turns: int) -> tuple[int, int]:
    """Sorts the answers but the guess itself into parts. Returns their number and their floor."""
    stamps, ends, totals = space.stamps, space.ends[turns], space.totals[turns]
    stamps[-1] += 1
    parts = 0
    for answer in members:
        marks = mark_of(table, answer, guess)
        if answer != guess:
            if stamps[marks] != stamps[-1]:
                stamps[marks], space.parts[marks], totals[parts] = stamps[-1], parts, 0
                parts += 1
            totals[space.parts[marks]] += 1
    floor, start = len(members), 0
    for part in range(parts):
        ends[part + 1] = start  # moves to the part's end as it fills
        start += totals[part]
        totals[part] = 2 * totals[part] - 1
        floor += totals[part]
    for answer in members:
        if answer != guess:
            part = space.parts[mark_of(table, answer, guess)]
            space.members[turns, ends[part + 1]] = answer
            ends[part + 1] += 1
    space.work_left[0] -= 4 * len(members)
    is_idle = parts == 1 and start == len(members)
    return parts, NEVER if is_idle else floor


@kernel
def rate_openings(table: Table, space: Workspace, guesses: int) -> NDArray[np.int64]:
    """The level of each guess as the first."""
    answers, levels = np.arange(len(space.keys)), np.empty(guesses, np.int64)
    for guess in range(guesses):
        levels[guess] = repeats_of(table, answers, guess, space.stamps) + (guess >= len(answers))
    return levels
