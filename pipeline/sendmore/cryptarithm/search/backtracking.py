"""Solves one sum at a time, for any base and number of addends.

Letters are tried heaviest first, each only with the digits from which the rest of the equation
could still reach zero. A node is a choice of digits for the first few letters. The tree of nodes is
walked in order, but a run of neighbours at a time: one by one, most of the time would go on
mispredicted branches.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.solution_lists import Task
from sendmore.cryptarithm.search.weights import (
    MOST_LETTERS,
    POWERS,
    STAGE_WIDTH,
    STAGES,
    Equation,
    Floats,
    empty_equation,
    set_up,
)
from sendmore.cryptarithm.search.word_table import Bits, Ints, Longs, Spellings
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import list_bits

_ROUNDING = 1e-4  # errs towards trying a digit; the end of a stage is checked exactly
_DEAD = -1  # as a node's used digits: all of them

# Runs start short, since a sum with many solutions soon shows it.
_SHORTEST_RUN, _LONGEST_RUN = 16, 512
_AT_ONCE = 16  # nodes in a vector; a loop over whole vectors has no slow remainder


class _Tree(NamedTuple):
    """A row for each level. The nodes of level n have given digits to n letters."""

    totals: Floats  # [level, node]: its digits times their weights
    used: Ints  # [level, node]: a bit a digit
    choices: NDArray[np.uint32]  # [level, n]: 16 * node + a digit for the next letter, ascending
    listed: Longs  # how many choices there are
    first: Longs  # the run of choices that the next level's nodes were made from
    last: Longs
    digits: Longs  # of one node
    reach: NDArray[np.uint16]  # [node] of one level: a bit for each digit worth trying next
    reach_by_fours: Bits  # the same memory


def solve_each(
    words: Spellings, terms: Ints, task: Task, counts: Ints, out: Bits
) -> tuple[int, int]:
    """A `Solver` of rows of addends and then their sum."""
    levels, reach = MOST_LETTERS + 1, np.empty(_LONGEST_RUN + 4, np.uint16)
    listed, first, last, digits = np.empty((4, levels), np.int64)
    room = _LONGEST_RUN + _AT_ONCE
    totals, used = np.zeros((levels, room)), np.zeros((levels, room), np.int32)
    choices = np.empty((levels, 16 * room), np.uint32)
    tree = _Tree(totals, used, choices, listed, first, last, digits, reach, reach.view(np.uint64))
    return _solve_each(words, terms, task, empty_equation(words.alphabet_size), tree, counts, out)


@kernel
def _solve_each(
    words: Spellings,
    terms: Ints,
    task: Task,
    equation: Equation,
    tree: _Tree,
    counts: Ints,
    out: Bits,
) -> tuple[int, int]:
    size, carry = 0, terms.shape[1] - 2
    for row in range(len(terms)):
        if size + task.limit > len(out):
            return row, size
        letters = set_up(words, terms[row], task, equation)
        counts[row] = _search(equation, tree, letters, task, carry, out[size:]) if letters else 0
        size += counts[row]
    return len(terms), size


@step
def _search(
    equation: Equation, tree: _Tree, letters: int, task: Task, carry: int, out: Bits
) -> int:
    """Lists solutions in `out`, up to the task's limit, and returns how many."""
    level = count = 0
    nodes, run = 1, _SHORTEST_RUN
    while True:
        if level < letters:
            _list_choices(equation, tree, level, nodes)
        else:
            for node in range(nodes):
                if tree.used[level, node] != _DEAD:
                    out[count] = _solution(equation, tree, letters, node)
                    count += 1
                    if count == task.limit:
                        return count
        while level == letters or tree.last[level] == tree.listed[level]:
            if not level:
                return count
            level -= 1
            run = min(2 * run, _LONGEST_RUN)
        nodes = _make_nodes(equation, tree, level, run)
        level += 1
        if equation.stage[level] != equation.stage[level - 1]:
            for node in range(nodes):
                _end_stage(equation, tree, level, node, task.base, carry)


@step
def _list_choices(equation: Equation, tree: _Tree, level: int, nodes: int) -> None:
    """Lists the digits that each node could give to its next letter."""
    totals, used, allowed = tree.totals[level], tree.used[level], equation.allowed[level]
    lowest = equation.lowest[level] + (1 - _ROUNDING)
    highest = equation.highest[level] + (1 + _ROUNDING)
    inverse = 1 / equation.weight[level]
    if equation.stage[level] == STAGES:
        lowest, highest, inverse = 0, 16, 0
    for node in range((nodes + _AT_ONCE - 1) & -_AT_ONCE):
        worth = totals[node] * inverse
        first = np.int32(min(max(np.float32(lowest - worth), np.float32(0)), np.float32(16)))
        end = np.int32(min(max(np.float32(highest - worth), np.float32(0)), np.float32(16)))
        tree.reach[node] = allowed & ~used[node] & -1 << (first & 31) & ~(-1 << (end & 31))
    for node in range(nodes, nodes + 3):
        tree.reach[np.uint64(node)] = 0
    listed = 0
    for four in range((nodes + 3) // 4):
        listed = list_bits(tree.choices[level], listed, 64 * four, tree.reach_by_fours[four])
    tree.listed[level], tree.last[level] = listed, 0


@step
def _make_nodes(equation: Equation, tree: _Tree, level: int, run: int) -> int:
    """Makes the next level from the next run of choices, and returns its number of nodes."""
    first = tree.first[level] = tree.last[level]
    last = tree.last[level] = min(first + run, tree.listed[level])
    totals, used, choices = tree.totals[level], tree.used[level], tree.choices[level, first:]
    new_totals, new_used = tree.totals[level + 1], tree.used[level + 1]
    weight = equation.weight[level]
    for node in range(last - first):
        parent, digit = np.uint64(choices[node] >> 4), choices[node] & 15
        new_totals[node] = totals[parent] + weight * digit
        new_used[node] = used[parent] | 1 << digit
    return int(last - first)


@step
def _read_digits(tree: _Tree, level: int, node: int) -> None:
    for earlier in range(level - 1, -1, -1):
        node, tree.digits[earlier] = divmod(tree.choices[earlier, tree.first[earlier] + node], 16)


@step
def _end_stage(
    equation: Equation, tree: _Tree, level: int, node: int, base: int, carry: int
) -> None:
    """Moves a node's total on to its next letter's stage, or ends it if a stage does not add up."""
    total = tree.totals[level, node]
    for stage in range(equation.stage[level - 1], equation.stage[level]):
        if not -(carry if stage < STAGES - 1 else 0) <= total <= 0:
            tree.used[level, node] = _DEAD
            return
        if stage < STAGES - 1:
            total *= POWERS[base, STAGE_WIDTH]
            _read_digits(tree, level, node)
            for index in range(level):
                total += equation.weights[stage + 1, equation.order[index]] * tree.digits[index]
    tree.totals[level, node] = total


@step
def _solution(equation: Equation, tree: _Tree, letters: int, node: int) -> int:
    _read_digits(tree, letters, node)
    solution = 0
    for index in range(letters):
        solution |= tree.digits[index] << 4 * equation.order[index]
    return solution
