"""Tables of ways to give digits to slots, and testing the columns of patterns against them.

Tables are stored by plane: a plane has one byte a row for one slot, so a column is tested on
`LANES` rows by a few vector operations. A table is a range of rows; all share the same planes.
"""

from math import factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.column_codes import END, FIRST_FLAG, NO_LETTER, Columns
from sendmore.cryptarithm.search.word_table import Bytes
from sendmore.kernels.compiling import step
from sendmore.kernels.lanes import (
    LANES,
    Lanes,
    byte_of_each,
    count_bits,
    equal,
    fill,
    list_bits,
    load,
    lowest_bit,
    signed,
    store,
    zero_lanes,
)

SEVERAL = 2

# The plane after the slots is all zero. The next says what the columns so far need from the rest:
# nothing, or a carry, which is stored as its worth in the next column, the base.
_OWED = NO_LETTER + 1
_NEVER = 100  # owed by the rows that pad a table to whole vectors; no column can pay it
_PACKED_SLOTS = 8
_FACTORIALS = np.array([factorial(digits) for digits in range(NO_LETTER + 1)])


class Rows(NamedTuple):
    """The memory of all the tables. A row with 9, 5 and 6 first is packed as 0x...659."""

    planes: Bytes
    packed: NDArray[np.uint32]  # each row's first slots again, which makes it quick to copy
    base: int


class Table(NamedTuple):
    """A range of rows."""

    start: int
    end: int
    depth: int  # columns by which it has been sifted


def all_orderings(base: int, room: int) -> tuple[Rows, Table]:
    """The table that no column has sifted, with room for `room` more rows after it."""
    count = factorial(base)
    # An odd number of vectors, or the planes would all compete for the same cache sets.
    stride = ((count + room) // LANES + 64 | 1) * LANES
    memory = np.zeros((_OWED + 1) * stride + LANES, np.uint8)
    planes = memory[-memory.ctypes.data % LANES :][: (_OWED + 1) * stride]
    by_slot = planes.reshape(-1, stride)
    for size in range(2, base + 1):
        # Orderings of `size` digits: put the new digit last, then swap it into each other slot.
        known = factorial(size - 1)
        by_slot[size - 1, :known] = size - 1
        for slot in range(size - 1):
            block = by_slot[:size, (slot + 1) * known : (slot + 2) * known]
            block[:] = by_slot[:size, :known]
            block[size - 1], block[slot] = by_slot[slot, :known], size - 1
    by_slot[_OWED, count : count + LANES] = _NEVER
    packed = np.zeros((stride, _PACKED_SLOTS // 2), np.uint8)
    for slot in range(0, _PACKED_SLOTS, 2):
        packed[:count, slot // 2] = by_slot[slot, :count] | by_slot[slot + 1, :count] << 4
    end = -(-count // LANES) * LANES
    return Rows(planes, packed.view("<u4").ravel(), base), Table(0, end, 0)


@step
def _plane(rows: Rows, slot: int, row: int) -> Lanes:
    return load(rows.planes, slot * len(rows.packed) + row)


@step
def _digits_in(rows: Rows, column: int, row: int) -> tuple[Lanes, Lanes, Lanes]:
    x, y, z = column & 15, column >> 4 & 15, column >> 8 & 15
    return _plane(rows, x, row), _plane(rows, y, row), _plane(rows, z, row)


@step
def _add_columns(
    rows: Rows, row: int, columns: Columns, member: np.uint64, start: int, end: int
) -> tuple[Lanes, Lanes]:
    """Tests columns on the rows from `row` on. Returns what each then owes, and its faults.

    What a column lacks is the carry that it needs, so any bit but the lowest is a fault.
    """
    owed, faults = _plane(rows, _OWED, row), fill(0)
    for depth in range(start, end):
        column = signed(columns[np.uint64(depth), member])
        x, y, z = _digits_in(rows, column, row)
        lacking = owed + z - x - y
        faults = faults | lacking
        if column >> FIRST_FLAG:
            faults = faults | equal(x, fill(0)) & fill(-(column >> FIRST_FLAG & 1))
            faults = faults | equal(y, fill(0)) & fill(-(column >> FIRST_FLAG + 1 & 1))
            faults = faults | equal(z, fill(0)) & fill(-(column >> FIRST_FLAG + 2 & 1))
        owed = equal(lacking, fill(1)) & fill(rows.base)
    return owed, faults & fill(~1)


@step
def narrow(
    rows: Rows, table: Table, columns: Columns, member: int, depth: int, start: int
) -> Table:
    """The table sifted up to `depth`, written from row `start`; or itself, if most rows stay.

    Tables at least halve, so a table's descendants fit in as many rows as it has.
    """
    end, limit = start, start + (table.end - table.start) // 2
    for row in range(table.start, table.end, LANES):
        _, faults = _add_columns(rows, row, columns, np.uint64(member), table.depth, depth)
        end = list_bits(rows.packed, end, row, zero_lanes(faults))
        if end > limit:
            return table
    narrowed = Table(start, start + (end - start + LANES - 1) // LANES * LANES, depth)
    _copy_listed_rows(rows, start, end)
    _unpack(rows, narrowed, signed(columns[depth - 1, member]))
    for padding in range(end, narrowed.end):
        rows.planes[np.uint64(_OWED * len(rows.packed) + padding)] = _NEVER
    return narrowed


@step
def _copy_listed_rows(rows: Rows, start: int, end: int) -> None:
    planes, packed, stride = rows.planes, rows.packed, len(rows.packed)
    for target in range(start, end):
        source = packed[np.uint64(target)]
        packed[np.uint64(target)] = packed[source]
        for slot in range(_PACKED_SLOTS, NO_LETTER):
            planes[np.uint64(slot * stride + target)] = planes[np.uint64(slot * stride + source)]


@step
def _unpack(rows: Rows, table: Table, last_column: int) -> None:
    """Fills in the other planes. What a row owes follows from its last column alone."""
    planes, stride = rows.planes, len(rows.packed)
    for row in range(table.start, table.end, LANES):
        for slot in range(0, _PACKED_SLOTS, 2):
            pair = byte_of_each(rows.packed, row, slot // 2)
            store(planes, slot * stride + row, pair & fill(15))
            store(planes, (slot + 1) * stride + row, pair >> fill(4))
        x, y, z = _digits_in(rows, last_column, row)
        owes = equal(z - x - y, fill(1)) | equal(z - x - y, fill(1 - rows.base))
        store(planes, _OWED * stride + row, owes & fill(rows.base))


@step
def solve(rows: Rows, table: Table, columns: Columns, member: np.uint64) -> tuple[int, int]:
    """How many solutions a pattern has, and the solution if it has one."""
    width = table.depth
    while not columns[np.uint64(width), member] & END:
        width += 1
    # A solution fills a row for each order of the digits that it does not use.
    copies = _FACTORIALS[np.uint64(rows.base - (columns[np.uint64(width), member] - END))]
    count = found = 0
    for row in range(table.start, table.end, LANES):
        owed, faults = _add_columns(rows, row, columns, member, table.depth, width)
        alive = zero_lanes(faults | owed)
        found = row + lowest_bit(alive) if alive else found
        count += count_bits(alive)
        if count > copies:
            return SEVERAL, 0
    if count == 0:
        return 0, 0
    solution = signed(rows.packed[found])
    for slot in range(_PACKED_SLOTS, NO_LETTER):
        solution |= signed(rows.planes[slot * len(rows.packed) + found]) << 4 * slot
    return 1, int(solution)
