"""Solves one sum at a time, for any base and number of addends.

A sum is a linear equation: the letters' digits, each times a weight, add up to zero. Letters are
tried heaviest first, each only with the digits from which the rest could still reach zero.

Long words would overflow the weights, so columns are taken in stages from the left, each as many
as a float holds exactly. A stage ends owing at most a carry, which the next stage has to make up.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.solution_lists import Task
from sendmore.cryptarithm.search.word_table import Bits, Ints, Longs, Spellings
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import lowest_bit

Floats = NDArray[np.float64]

_MOST_LETTERS = 16
_STAGE_WIDTH = 10  # 16 ** 10, times digits, addends and letters, stays below 2 ** 53
_STAGES = 3
_ROUNDING = 1e-6  # errs towards trying a digit; the end of a stage is checked exactly


class _Work(NamedTuple):
    """Arrays of a letter each: `letters` and `weights` as written, the others heaviest first."""

    letters: Longs
    weights: Floats  # [stage, letter]; the last stage, all zero, is for letters that cancel out
    order: Longs
    stage: Longs  # the first in which the letter counts
    weight: Floats  # in that stage
    inverse: Floats
    allowed: Longs  # a bit a digit
    untried: Longs
    digit: Longs
    total: Floats  # of the earlier letters
    least: Floats  # that the later letters of the stage, and a carry, can add
    most: Floats


@kernel
def solve_each(
    words: Spellings, terms: Ints, task: Task, counts: Ints, out: Bits
) -> tuple[int, int]:
    """A `Solver` of rows of addends and then their sum."""
    longs, floats = np.empty((6, _MOST_LETTERS + 1), np.int64), np.empty((5, _MOST_LETTERS + 1))
    weights = np.empty((_STAGES + 1, _MOST_LETTERS + 1))
    work = _Work(
        longs[0], weights, longs[1], longs[2], floats[0], floats[1],
        longs[3], longs[4], longs[5], floats[2], floats[3], floats[4],
    )  # fmt: skip
    size = 0
    for row in range(len(terms)):
        if size + task.limit > len(out):
            return row, size
        counts[row] = 0
        letters, leading = _weigh(words, terms[row], task, work)
        if letters > task.base or (task.just_unique and _can_trade(work, letters, leading)):
            continue
        carry = terms.shape[1] - 2
        _order(work, letters, leading, task.base)
        _bound(work, letters, task.base, carry)
        counts[row] = _search(work, letters, task, carry, out[size:])
        size += counts[row]
    return len(terms), size


@step
def _weigh(words: Spellings, terms: Ints, task: Task, work: _Work) -> tuple[int, int]:
    """Returns the number of letters, and a bit for each that may not be zero."""
    letters = leading = 0
    for position in range(len(terms)):
        word = terms[position]
        length = words.lengths[word]
        for place in range(length - 1, -1, -1):
            work.letters[letters] = words.letters[word, place]
            letter = 0
            while work.letters[letter] != work.letters[letters]:
                letter += 1
            if letter == letters:
                letters += 1
                if letters > task.base:
                    return letters, 0
                for stage in range(_STAGES + 1):
                    work.weights[stage, letter] = 0
            sign = -1 if position == len(terms) - 1 else 1
            worth = sign * _POWERS[task.base, place % _STAGE_WIDTH]
            work.weights[_STAGES - 1 - place // _STAGE_WIDTH, letter] += worth
            leading |= int(place == length - 1 and place > 0 and not task.leading_zeros) << letter
    return letters, leading


@step
def _can_trade(work: _Work, letters: int, leading: int) -> bool:
    """Whether two letters are alike in all that matters, so that solutions come in pairs."""
    for one in range(letters):
        for other in range(one):
            alike = leading >> one & 1 == leading >> other & 1
            for stage in range(_STAGES):
                alike &= work.weights[stage, one] == work.weights[stage, other]
            if alike:
                return True
    return False


@step
def _order(work: _Work, letters: int, leading: int, base: int) -> None:
    """Insertion sort by stage, then by the size of the weight."""
    for letter in range(letters):
        stage = 0
        while stage < _STAGES and work.weights[stage, letter] == 0:
            stage += 1
        weight, index = work.weights[stage, letter], letter
        while index and (
            stage < work.stage[index - 1]
            or (stage == work.stage[index - 1] and abs(weight) > abs(work.weight[index - 1]))
        ):
            work.order[index], work.stage[index] = work.order[index - 1], work.stage[index - 1]
            work.weight[index] = work.weight[index - 1]
            index -= 1
        work.order[index], work.stage[index], work.weight[index] = letter, stage, weight
    work.stage[letters] = _STAGES
    for index in range(letters):
        work.allowed[index] = (1 << base) - 1 - (leading >> work.order[index] & 1)
        work.inverse[index] = -1 / work.weight[index]


@step
def _bound(work: _Work, letters: int, base: int, carry: int) -> None:
    """The extremes give the largest digits to the heaviest letters of one sign, and the smallest
    to those of the other."""
    for index in range(letters):
        least, most = 0.0, float(carry if work.stage[index] < _STAGES - 1 else 0)
        positive = negative = 0
        for later in range(index + 1, letters):
            weight = work.weight[later] if work.stage[later] == work.stage[index] else 0.0
            most += weight * (base - 1 - positive if weight > 0 else negative)
            least += weight * (positive if weight > 0 else base - 1 - negative)
            positive += int(weight > 0)
            negative += int(weight < 0)
        # Seen from the letter, whose digit lies between (total + these) * inverse.
        work.least[index], work.most[index] = (
            (most, least) if work.weight[index] > 0 else (least, most)
        )


@step
def _digits_in_reach(work: _Work, index: np.uint64, total: float) -> int:
    if work.stage[index] == _STAGES:
        return int(work.allowed[index])
    lowest = (total + work.least[index]) * work.inverse[index]
    highest = (total + work.most[index]) * work.inverse[index]
    first = int(min(max(lowest + (1 - _ROUNDING), 0.0), 32.0))
    end = int(min(max(highest + (1 + _ROUNDING), 0.0), 32.0))
    return int(work.allowed[index] & -1 << first & (1 << end) - 1)


@step
def _next_stages(work: _Work, assigned: int, total: float, base: int, carry: int) -> float:
    """The total at the start of the next letter's stage, or NaN if a stage does not add up."""
    for stage in range(work.stage[assigned - 1], work.stage[assigned]):
        if not -(carry if stage < _STAGES - 1 else 0) <= total <= 0:
            return np.nan
        total *= _POWERS[base, _STAGE_WIDTH]
        for index in range(assigned):
            total += work.weights[stage + 1, work.order[index]] * work.digit[index]
    return total


@step
def _search(work: _Work, letters: int, task: Task, carry: int, out: Bits) -> int:
    """Depth first, without recursion. The innermost letter's state stays in local variables."""
    index, one = np.uint64(0), np.uint64(1)
    count = used = 0
    total = 0.0
    untried = _digits_in_reach(work, index, total)
    while True:
        while not untried:
            if not index:
                return count
            index -= one
            untried, total = work.untried[index], work.total[index]
            used ^= 1 << work.digit[index]
        digit = work.digit[index] = lowest_bit(np.uint64(untried))
        untried &= untried - 1
        reached = total + work.weight[index] * digit
        if work.stage[index + one] != work.stage[index]:
            reached = _next_stages(work, int(index) + 1, reached, task.base, carry)
            if np.isnan(reached):
                continue
        if index + one == letters:
            out[count] = _solution(work, letters)
            count += 1
            if count == task.limit:
                return count
            continue
        following = _digits_in_reach(work, index + one, reached) & ~(used | 1 << digit)
        if following:
            work.untried[index], work.total[index] = untried, total
            index, untried, total, used = index + one, following, reached, used | 1 << digit


@step
def _solution(work: _Work, letters: int) -> int:
    solution = 0
    for index in range(letters):
        solution |= work.digit[index] << 4 * work.order[index]
    return solution


_POWERS = np.arange(17.0)[:, None] ** np.arange(_STAGE_WIDTH + 1)
