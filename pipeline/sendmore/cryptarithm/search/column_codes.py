"""Encodes two-addend sums so that only their pattern of letters is left.

A pattern lists the columns from the left. Letters get slots 0, 1, 2... as they first appear, so
SEND + MORE = MONEY and MORE + LEND = MONEY have one pattern, and sums that begin alike have
patterns that begin alike. A column is 16 bits: three slots of four bits (the two addends, then
the sum), and a flag for each that says it may not be zero. An end mark follows the last column.

So SEND + MORE = MONEY starts with 0x40AA: no addend (slot A twice, from the low end), then M in
slot 0, flagged. S + M = O follows as 0x3210: the smaller slot first, and both addends flagged.

Sums are encoded `LANES` at a time, on a sheet that has a vector for each of a sum's positions.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.word_table import BLANK, Bits, Bytes, Ints, Spellings
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import (
    LANES,
    Lanes,
    byte_of_each,
    choose,
    equal,
    fill,
    four_bytes,
    less,
    load,
    store,
    zero_lanes,
)
from sendmore.words.letters import MAX_WORD_LENGTH

Columns = NDArray[np.uint16]  # [depth, sum]

NO_LETTER = 10  # the slot of a column that a word does not reach
FIRST_FLAG = 12
END = 1 << 15  # with the number of letters in the low bits

_NOT_ZERO = 0x80  # the top bit of a letter's byte
_LETTER = 0x7F
_SHEET = 3 * (MAX_WORD_LENGTH + 4) * LANES


class Marked(NamedTuple):
    """Words as bytes, each leading letter marked if it may not be zero."""

    text: Bytes  # the words, with more blanks around each than the longest has letters
    ends: Ints  # where each word ends in the text
    lengths: Ints
    ranks: Ints


class _Room(NamedTuple):
    """For `LANES` sums."""

    sheet: Bytes  # a vector for each position: three to a column
    slots: Bytes  # the same positions' slots
    widths: Bytes  # [lane]
    starts: Ints  # [term, lane]: where the sum's first column is in the text
    fours: NDArray[np.uint32]  # [lane]: four letters of one term


def mark(words: Spellings, leading_zeros: bool) -> Marked:
    """The words as `encode` reads them."""
    letters = words.letters.astype(np.uint8)
    if not leading_zeros:
        long_enough = np.flatnonzero(words.lengths > 1)
        letters[long_enough, words.lengths[long_enough] - 1] |= _NOT_ZERO
    count, width = letters.shape
    rows = np.hstack([letters[:, ::-1], np.full((count, width + 4), BLANK, np.uint8)])
    ends = np.arange(count, dtype=np.int32) * rows.shape[1] + width
    return Marked(rows.ravel(), ends, words.lengths, words.ranks)


@kernel
def encode(words: Marked, terms: Ints, columns: Columns, solutions: Bits) -> int:
    """Writes the patterns of `terms` into `columns`, which has room for whole vectors.

    `solutions` is empty, or has each sum's digits by slot. Those are repacked into the order in
    which the sum first uses the letters, when written with its addends in alphabetical order.
    Returns the width of the widest sum.
    """
    sheet, slots = np.empty(_SHEET, np.uint8), np.empty(_SHEET, np.uint8)
    starts = np.empty((3, LANES), np.int32)
    room = _Room(sheet, slots, np.empty(LANES, np.uint8), starts, np.empty(LANES, np.uint32))
    halves = np.empty(2 * LANES, np.uint8)
    digit_of = np.empty(_LETTER + 1, np.int64)
    widest = 0
    for first in range(0, len(terms), LANES):
        count = min(LANES, len(terms) - first)
        width = _lay_out(words, terms, first, count, room)
        widest = max(widest, width)
        _put_copies_last(sheet, width, load(room.widths, 0))
        _order_addends(sheet, width)
        letter_counts = _number_letters(sheet, width, slots)
        for depth in range(width + 1):
            _pack_column(sheet, slots, depth, letter_counts, halves)
            for lane in range(LANES):
                columns[depth, np.uint64(first + lane)] = halves[lane] | halves[LANES + lane] << 8
        for lane in range(count if len(solutions) else 0):
            by_slot = np.int64(solutions[first + lane])
            for cell in range(lane, 3 * width * LANES, LANES):
                digit_of[sheet[cell] & _LETTER] = by_slot >> 4 * slots[cell] & 15
            solutions[first + lane] = _digits_as_written(words, terms, first + lane, digit_of)
    return widest


@step
def _lay_out(words: Marked, terms: Ints, first: int, count: int, room: _Room) -> int:
    """Copies sums to the sheet, aligned left, and returns the width of the widest."""
    widest = 0
    for lane in range(LANES):
        row = np.uint64(first + min(lane, count - 1))
        x, y, z = np.uint64(terms[row, 0]), np.uint64(terms[row, 1]), np.uint64(terms[row, 2])
        width = room.widths[lane] = max(words.lengths[x], words.lengths[y], words.lengths[z])
        widest = max(widest, width)
        room.starts[0, lane] = words.ends[x] - width
        room.starts[1, lane] = words.ends[y] - width
        room.starts[2, lane] = words.ends[z] - width
    for term in range(3):
        for depth in range(0, widest, 4):
            for lane in range(LANES):
                room.fours[lane] = four_bytes(words.text, room.starts[term, lane] + depth)
            for byte in range(4):
                position = 3 * (depth + byte) + term
                store(room.sheet, position * LANES, byte_of_each(room.fours, byte))
        store(room.sheet, (3 * widest + term) * LANES, fill(BLANK))
    return widest


@step
def _put_copies_last(sheet: Bytes, widest: int, widths: Lanes) -> None:
    """Leading columns that just copy a letter into the sum rule out next to nothing.

    They neither take nor give a carry, so they are as true after the last column.
    """
    for moved in range(1, widest):
        x, y, z = load(sheet, 0), load(sheet, LANES), load(sheet, 2 * LANES)
        is_copy = equal(x | y, z) & (equal(x, fill(BLANK)) | equal(y, fill(BLANK)))
        is_copy = is_copy & less(fill(moved), widths)
        if not ~zero_lanes(is_copy):
            return
        for term in range(3):
            leading = load(sheet, term * LANES)
            for depth in range(widest):
                cell = (3 * depth + term) * LANES
                is_last = equal(widths, fill(depth + 1))
                following = choose(is_last, leading, load(sheet, cell + 3 * LANES))
                store(sheet, cell, choose(is_copy, following, load(sheet, cell)))


@step
def _letters_at(sheet: Bytes, position: int) -> Lanes:
    return load(sheet, position * LANES) & fill(_LETTER)


@step
def _order_addends(sheet: Bytes, width: int) -> None:
    """Addition commutes, so in each column the letter that comes back sooner goes first."""
    for column in range(0, 3 * width, 3):
        x, y = _letters_at(sheet, column), _letters_at(sheet, column + 1)
        swap = fill(0)
        for position in range(3 * width - 1, column + 1, -1):
            later = _letters_at(sheet, position)
            swap = choose(equal(later, x), fill(0), swap | equal(later, y))
        swap = choose(equal(x, fill(BLANK)), fill(0), swap | equal(y, fill(BLANK)))
        x, y = load(sheet, column * LANES), load(sheet, (column + 1) * LANES)
        store(sheet, column * LANES, choose(swap, y, x))
        store(sheet, (column + 1) * LANES, choose(swap, x, y))


@step
def _number_letters(sheet: Bytes, width: int, slots: Bytes) -> Lanes:
    """Gives each position its letter's slot, and returns the numbers of letters."""
    letter_counts = fill(0)
    for position in range(3 * width + 3):
        letters = _letters_at(sheet, position)
        slot = choose(equal(letters, fill(BLANK)), fill(NO_LETTER), fill(-1))
        for earlier in range(position):
            is_same = equal(letters, _letters_at(sheet, earlier))
            slot = choose(is_same, load(slots, earlier * LANES), slot)
        is_new = equal(slot, fill(-1))
        store(slots, position * LANES, choose(is_new, letter_counts, slot))
        letter_counts = letter_counts - is_new
    return letter_counts


@step
def _pack_column(sheet: Bytes, slots: Bytes, depth: int, letter_counts: Lanes, out: Bytes) -> None:
    """Writes the low bytes of a column's codes, then the high bytes."""
    x, y, z = 3 * depth * LANES, (3 * depth + 1) * LANES, (3 * depth + 2) * LANES
    swap = less(load(slots, y), load(slots, x))
    low = choose(swap, load(slots, y), load(slots, x))
    low = low + choose(swap, load(slots, x), load(slots, y)) * fill(16)
    high = load(slots, z)
    high = high | choose(choose(swap, load(sheet, y), load(sheet, x)), fill(16), fill(0))
    high = high | choose(choose(swap, load(sheet, x), load(sheet, y)), fill(32), fill(0))
    high = high | choose(load(sheet, z), fill(64), fill(0))
    has_ended = equal(load(sheet, x) | load(sheet, y) | load(sheet, z), fill(BLANK))
    store(out, 0, choose(has_ended, letter_counts, low))
    store(out, LANES, choose(has_ended, fill(END >> 8), high))


@step
def _digits_as_written(words: Marked, terms: Ints, row: int, digit_of: NDArray[np.int64]) -> int:
    used = shift = solution = 0
    swap = int(words.ranks[terms[row, 0]] > words.ranks[terms[row, 1]])
    for position in (swap, 1 - swap, 2):
        word = terms[row, position]
        for place in range(words.ends[word] - words.lengths[word], words.ends[word]):
            digit = digit_of[words.text[np.uint64(place)] & _LETTER]
            is_new = ~used >> digit & 1
            solution |= digit * is_new << shift
            used |= 1 << digit
            shift += 4 * is_new
    return solution
