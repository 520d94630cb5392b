"""Turns a sum into a linear equation: the letters' digits, each times a weight, add up to zero.

Long words would overflow the weights, so columns are taken in stages from the left, each as many
as a float holds exactly. A stage ends owing at most a carry, which the next stage has to make up.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.solution_lists import Task
from sendmore.cryptarithm.search.word_table import Ints, Longs, Spellings
from sendmore.kernels.compiling import step

Floats = NDArray[np.float64]

MOST_LETTERS = 16
STAGES = 3
STAGE_WIDTH = 10  # 16 ** 10, times digits, addends and letters, stays below 2 ** 53
POWERS = np.arange(17.0)[:, None] ** np.arange(STAGE_WIDTH + 1)


class Equation(NamedTuple):
    """Arrays of a letter each: `letters` and `weights` as written, the others heaviest first."""

    numbers: Longs  # by letter of the alphabet: its place in `letters`, if it is there
    letters: Longs
    weights: Floats  # [stage, letter]; the last stage, all zero, is for letters that cancel out
    order: Longs
    stage: Longs  # the first in which the letter counts
    weight: Floats  # in that stage
    allowed: Longs  # a bit a digit
    # The letter's digit lies between these two, less the earlier letters' total over its weight.
    lowest: Floats
    highest: Floats


def empty_equation(alphabet_size: int) -> Equation:
    """Room for any sum."""
    letters, order, stage, allowed = np.zeros((4, MOST_LETTERS + 1), np.int64)
    weight, lowest, highest = np.zeros((3, MOST_LETTERS + 1))
    numbers, weights = np.zeros(alphabet_size, np.int64), np.zeros((STAGES + 1, MOST_LETTERS + 1))
    return Equation(numbers, letters, weights, order, stage, weight, allowed, lowest, highest)


@step
def set_up(words: Spellings, terms: Ints, task: Task, equation: Equation) -> int:
    """Writes a row's equation. Returns its number of letters, or 0 if it cannot be a puzzle."""
    letters, leading = _weigh(words, terms, task, equation)
    if letters > task.base or (task.just_unique and _can_trade(equation, letters, leading)):
        return 0
    _order(equation, letters, leading, task.base)
    _bound(equation, letters, task.base, len(terms) - 2)
    return letters


@step
def _weigh(words: Spellings, terms: Ints, task: Task, equation: Equation) -> tuple[int, int]:
    """Returns the number of letters, and a bit for each that may not be zero."""
    for stage in range(STAGES):
        for number in range(MOST_LETTERS):
            equation.weights[stage, number] = 0
    letters = leading = 0
    for position in range(len(terms)):
        word = np.uint64(terms[position])
        length, sign = words.lengths[word], -1 if position == len(terms) - 1 else 1
        for place in range(length - 1, -1, -1):
            letter = np.uint64(words.letters[word, np.uint64(place)])
            number = equation.numbers[letter]
            is_new = (number >= letters) | (equation.letters[np.uint64(number)] != letter)
            number = equation.numbers[letter] = letters if is_new else number
            equation.letters[np.uint64(number)] = letter
            letters += is_new
            if letters > task.base:
                return letters, 0
            from_right, column = divmod(np.uint64(place), np.uint64(STAGE_WIDTH))
            worth = sign * POWERS[np.uint64(task.base), column]
            equation.weights[np.uint64(STAGES - 1) - from_right, np.uint64(number)] += worth
        if length > 1 and not task.leading_zeros:
            leading |= 1 << equation.numbers[words.letters[word, length - 1]]
    return letters, leading


@step
def _can_trade(equation: Equation, letters: int, leading: int) -> bool:
    """Whether two letters are alike in all that matters, so that solutions come in pairs."""
    for one in range(letters):
        for other in range(one):
            alike = leading >> one & 1 == leading >> other & 1
            for stage in range(STAGES):
                alike &= equation.weights[stage, one] == equation.weights[stage, other]
            if alike:
                return True
    return False


@step
def _order(equation: Equation, letters: int, leading: int, base: int) -> None:
    """Insertion sort by stage, then by the size of the weight."""
    order, stages, weights = equation.order, equation.stage, equation.weight
    for letter in range(letters):
        stage = 0
        while stage < STAGES and equation.weights[stage, letter] == 0:
            stage += 1
        weight, index = equation.weights[stage, letter], letter
        while index and (
            stage < stages[index - 1]
            or (stage == stages[index - 1] and abs(weight) > abs(weights[index - 1]))
        ):
            order[index], stages[index] = order[index - 1], stages[index - 1]
            weights[index] = weights[index - 1]
            index -= 1
        order[index], stages[index], weights[index] = letter, stage, weight
    stages[letters] = STAGES
    for index in range(letters):
        equation.allowed[index] = (1 << base) - 1 - (leading >> order[index] & 1)


@step
def _bound(equation: Equation, letters: int, base: int, carry: int) -> None:
    """Works out the least and the most that the later letters of a stage, and a carry, can add.

    The extremes give the largest digits to the heaviest letters of one sign, and the smallest to
    those of the other.
    """
    for index in range(letters):
        stage = equation.stage[index]
        least, most = 0.0, float(carry if stage < STAGES - 1 else 0)
        positive = negative = 0
        for later in range(index + 1, letters):
            weight = equation.weight[later] if equation.stage[later] == stage else 0.0
            gain, loss = max(weight, 0.0), min(weight, 0.0)
            most += gain * (base - 1 - positive) + loss * negative
            least += gain * positive + loss * (base - 1 - negative)
            positive += int(weight > 0)
            negative += int(weight < 0)
        least, most = -least / equation.weight[index], -most / equation.weight[index]
        equation.lowest[index], equation.highest[index] = min(least, most), max(least, most)
