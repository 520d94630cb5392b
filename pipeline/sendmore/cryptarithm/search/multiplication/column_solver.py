"""Solves one product or long multiplication at a time, in any base, from the units leftwards.

Either is some multiplications of one row of cells by another. A cell holds a digit: a letter's,
zero, or one of an unwritten product, such as PI × R in PI × R × R = AREA. Each puzzle is first
turned into a list of moves, which try a letter's digits or work out a column. No number is ever
formed, so long words cannot overflow.
"""

from typing import NamedTuple

import numpy as np

from sendmore.cryptarithm.search.solution_lists import Task
from sendmore.cryptarithm.search.word_table import Bits, Ints, Longs, Spellings
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import lowest_bit

_ZERO = 16  # the cells before it are the letters', in order of first use
_NO_MOVE = -1

# What a move does with its cell.
_TRY = 0  # gives it each free digit in turn
_TAKE = 1  # gives it a column's digit, which must be free
_MATCH = 2  # requires a column's digit to be its own
_NOTE = 3  # stores a column's digit in it


class _Rows(NamedTuple):
    """The words, and then the unwritten numbers. Multiplication n is left[n] × right[n]."""

    cells: Longs  # [row, place], with `_ZERO` past a row's length
    lengths: Longs
    left: Longs
    right: Longs
    product: Longs


class _Moves(NamedTuple):
    """An entry a move."""

    action: Longs
    cell: Longs
    multiplication: Longs
    column: Longs
    retreat: Longs  # the latest `_TRY` before it
    untried: Longs  # for a `_TRY`: a bit for each digit left
    used: Longs  # for a `_TRY`: a bit for each digit taken before it


class _Work(NamedTuple):
    letters: Longs  # [cell]
    digits: Longs  # [cell]
    allowed: Longs  # [cell]: a bit a digit
    carries: Longs  # [multiplication, column]: the carry into it


def solve_products(
    words: Spellings, terms: Ints, task: Task, counts: Ints, out: Bits
) -> tuple[int, int]:
    """A `Solver` of rows of factors and then their product."""
    return _solve_each(words, terms, task, counts, out, False)


def solve_long_multiplications(
    words: Spellings, terms: Ints, task: Task, counts: Ints, out: Bits
) -> tuple[int, int]:
    """A `Solver` of rows of two factors, a partial product a digit of the second, and the total."""
    return _solve_each(words, terms, task, counts, out, True)


@kernel
def _solve_each(
    words: Spellings, terms: Ints, task: Task, counts: Ints, out: Bits, is_long: bool
) -> tuple[int, int]:
    count = terms.shape[1]
    widest = count * words.letters.shape[1]
    by_row, by_move = (
        np.empty((4, 2 * count), np.int64),
        np.empty((7, count * widest + 16), np.int64),
    )
    rows = _Rows(
        np.empty((2 * count, widest), np.int64), by_row[0], by_row[1], by_row[2], by_row[3]
    )
    moves = _Moves(
        by_move[0], by_move[1], by_move[2], by_move[3], by_move[4], by_move[5], by_move[6]
    )
    by_cell = np.zeros((3, _ZERO + 1 + count * widest), np.int64)
    work = _Work(by_cell[0], by_cell[1], by_cell[2], np.zeros((count, widest + 1), np.int64))
    size = 0
    for row in range(len(terms)):
        if size + task.limit > len(out):
            return row, size
        counts[row] = 0
        letters = _lay_out_words(words, terms[row], task, rows, work)
        if letters <= task.base:
            multiplications = _lay_out_long(rows, count) if is_long else _lay_out_chain(rows, count)
            last = _list_moves(rows, multiplications, moves)
            counts[row] = _search(rows, moves, last, letters, task, work, out[size:])
            size += counts[row]
    return len(terms), size


@step
def _lay_out_words(words: Spellings, terms: Ints, task: Task, rows: _Rows, work: _Work) -> int:
    """Makes a row of each word, and returns the number of letters, or one too many."""
    letters = 0
    rows.cells[:, :] = _ZERO
    for row, word in enumerate(terms):
        length = rows.lengths[row] = words.lengths[word]
        for place in range(length - 1, -1, -1):
            work.letters[letters], cell = words.letters[word, place], 0
            while work.letters[cell] != work.letters[letters]:
                cell += 1
            if cell == letters:
                letters += 1
                if letters > task.base:
                    return letters
                work.allowed[cell] = (1 << task.base) - 1
            rows.cells[row, place] = cell
        if length > 1 and not task.leading_zeros:
            work.allowed[rows.cells[row, length - 1]] &= ~1
    return letters


@step
def _lay_out_chain(rows: _Rows, words: int) -> int:
    """Multiplies by one factor after another. Returns the number of multiplications."""
    so_far, free_cell = 0, _ZERO + 1
    for factor in range(1, words - 1):
        product = words - 1
        if factor < words - 2:
            product = words + factor
            rows.lengths[product] = rows.lengths[so_far] + rows.lengths[factor]
            for place in range(rows.lengths[product]):
                rows.cells[product, place] = free_cell
                free_cell += 1
        rows.left[factor - 1], rows.right[factor - 1] = so_far, factor
        rows.product[factor - 1] = so_far = product
    return words - 2


@step
def _lay_out_long(rows: _Rows, words: int) -> int:
    """Multiplies by each digit, and then by them all. Returns the number of multiplications."""
    partials = words - 3
    for place in range(partials):
        digit = words + place
        rows.cells[digit, 0], rows.lengths[digit] = rows.cells[1, place], 1
        rows.left[place], rows.right[place], rows.product[place] = 0, digit, 2 + place
    rows.left[partials], rows.right[partials], rows.product[partials] = 0, 1, words - 1
    return partials + 1


@step
def _width(rows: _Rows, multiplication: int) -> int:
    """Enough columns for the product's word, and for any carry to run out."""
    factors = rows.lengths[rows.left[multiplication]] + rows.lengths[rows.right[multiplication]]
    return int(max(factors, rows.lengths[rows.product[multiplication]]))


@step
def _list_moves(rows: _Rows, multiplications: int, moves: _Moves) -> int:
    """Lists the moves, a column of every multiplication at a time, and returns how many."""
    widest = 0
    for multiplication in range(multiplications):
        widest = max(widest, _width(rows, multiplication))
    count, known, retreat = 0, 1 << _ZERO, _NO_MOVE
    for column in range(widest):
        for multiplication in range(multiplications):
            if column >= _width(rows, multiplication):
                continue
            for factor in (rows.left[multiplication], rows.right[multiplication]):
                cell = rows.cells[factor, column]
                if cell < _ZERO and not known >> cell & 1:
                    moves.action[count], moves.cell[count] = _TRY, cell
                    moves.retreat[count], retreat = retreat, count
                    count, known = count + 1, known | 1 << cell
            cell = rows.cells[rows.product[multiplication], column]
            moves.action[count] = _NOTE
            if cell <= _ZERO:
                moves.action[count] = _MATCH if known >> cell & 1 else _TAKE
                known |= 1 << cell
            moves.cell[count], moves.retreat[count] = cell, retreat
            moves.multiplication[count], moves.column[count] = multiplication, column
            count += 1
    return count


@step
def _work_out(rows: _Rows, work: _Work, multiplication: int, column: int, base: int) -> int:
    """A column's digit. Its carry is noted for the next."""
    left, right = np.uint64(rows.left[multiplication]), np.uint64(rows.right[multiplication])
    total = work.carries[np.uint64(multiplication), np.uint64(column)]
    for place in range(
        max(column + 1 - rows.lengths[right], 0), min(column + 1, rows.lengths[left])
    ):
        one = work.digits[np.uint64(rows.cells[left, np.uint64(place)])]
        total += one * work.digits[np.uint64(rows.cells[right, np.uint64(column - place)])]
    carry = np.uint32(total) // np.uint32(base)
    work.carries[np.uint64(multiplication), np.uint64(column + 1)] = carry
    return int(total - np.int64(carry) * base)


@step
def _search(
    rows: _Rows, moves: _Moves, last: int, letters: int, task: Task, work: _Work, out: Bits
) -> int:
    """Makes the moves in order, and goes back to the latest `_TRY` whenever one fails."""
    count = used = move = 0
    while True:
        at = np.uint64(move)
        if move == last:
            out[count] = _solution(work, letters)
            count, move = count + 1, moves.retreat[last - 1]
            if count == task.limit:
                return count
        elif moves.action[at] == _TRY:
            moves.used[at], moves.untried[at] = used, work.allowed[moves.cell[at]] & ~used
        else:
            cell, action = np.uint64(moves.cell[at]), moves.action[at]
            digit = _work_out(rows, work, moves.multiplication[at], moves.column[at], task.base)
            if action == _MATCH:
                holds = work.digits[cell] == digit
            else:
                holds = action == _NOTE or (work.allowed[cell] & ~used) >> digit & 1 == 1
                work.digits[cell], used = digit, used | int(action == _TAKE) << digit
            if holds:
                move += 1
                continue
            move = moves.retreat[at]
        while not moves.untried[np.uint64(move)]:
            move = moves.retreat[np.uint64(move)]
            if move == _NO_MOVE:
                return count
        at = np.uint64(move)
        digit = work.digits[np.uint64(moves.cell[at])] = lowest_bit(np.uint64(moves.untried[at]))
        moves.untried[at] &= moves.untried[at] - 1
        used, move = moves.used[at] | 1 << digit, move + 1


@step
def _solution(work: _Work, letters: int) -> int:
    solution = 0
    for cell in range(letters):
        solution |= work.digits[cell] << 4 * cell
    return solution
