"""Solves many two-addend sums at once, sharing the work on the columns they have in common.

The first table has every way to give the digits to the slots. Sifting a table by a column keeps
the rows in which that column adds up, about a tenth. Patterns are split into groups column by
column, and a group sifts its parent's table once for all its members. When a group or its table
is small, each member is tested against the table directly.
"""

from typing import Any, NamedTuple

import numpy as np

from sendmore.cryptarithm.search import column_codes
from sendmore.cryptarithm.search.column_codes import END, Columns
from sendmore.cryptarithm.search.digit_tables import (
    Tables,
    first_table,
    full_size,
    grow,
    narrow,
    slots_used,
    solve,
)
from sendmore.cryptarithm.search.distinct_patterns import number_patterns
from sendmore.cryptarithm.search.word_table import Bits, Bytes, Ints, Longs, Spellings
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import LANES, prefetch

# A new table costs about as much as testing this many patterns against the old one.
_SMALLEST_GROUP = 4
_SMALLEST_TABLE = 8 * LANES  # rows; up to here, testing a pattern is as quick as grouping it
_LARGE_TABLE = 256 * LANES  # rows; from here, even one pattern gains by a table of its own

_CODES = 1 << 16

_LOOK_AHEAD = 12
_SORTED_COLUMNS = 5


_GROUP = [(name, np.int64) for name in ("first", "last", "depth", "table")]
_Groups = Any  # an array of those, whose fields kernels read as attributes


class _Batch(NamedTuple):
    """The patterns being sifted, and the room to do it in."""

    columns: Columns
    counts: Bytes  # the result: 0, 1 or SEVERAL
    solutions: Bits  # the result, by slot, where the count is 1
    members: Ints  # pattern numbers; a group is a range of these
    groups: _Groups  # those that wait: the range, how many columns they share, and their table
    # For splitting a group by its next column:
    next_columns: Ints  # of each member
    unsplit: Ints  # the members as they were
    parts: Ints  # the column of each part, and then where it ends


def sort_pairs(words: Spellings, pairs: Ints, leading_zeros: bool) -> Ints:
    """Brings together pairs that begin alike, so that a slice of them shares its tables."""
    no_word = np.full((len(pairs), 1), len(words.lengths) - 1, np.int32)
    columns = np.empty((words.letters.shape[1], len(pairs) + LANES), np.uint16)
    beginnings = columns[:_SORTED_COLUMNS, : len(pairs)]
    beginnings[:] = END
    marked = column_codes.mark(words, leading_zeros)
    column_codes.encode(marked, np.hstack([pairs, no_word]), columns, np.empty(0, np.uint64))
    keys = np.zeros(len(pairs), np.int64)
    for column in beginnings:
        keys = keys << 8 | np.where(column & END, 0xFF, column & 0xFF)
    row_bits = len(pairs).bit_length()
    keys = np.sort(keys << row_bits | np.arange(len(pairs)))
    return pairs.take(keys & (1 << row_bits) - 1, axis=0)


class Sifter:
    """Counts solutions a batch at a time.

    It keeps its memory between calls, since fresh pages would cost a fifth of the time.
    """

    def __init__(self, words: Spellings, base: int, leading_zeros: bool, capacity: int) -> None:
        self._words = column_codes.mark(words, leading_zeros)
        self._tables = first_table(base)
        room = capacity + LANES
        self._numbers = np.empty(room, np.int64)  # of each sum's pattern
        self._batch = _Batch(
            columns=np.empty((words.letters.shape[1], room), np.uint16),
            counts=np.empty(room, np.uint8),
            solutions=np.empty(room, np.uint64),
            members=np.empty(room, np.int32),
            groups=np.empty(room, _GROUP),
            next_columns=np.empty(room, np.int32),
            unsplit=np.empty(room, np.int32),
            parts=np.empty(room, np.int32),
        )

    def count(self, terms: Ints) -> Bytes:
        """How many solutions each sum has: 0, 1 or SEVERAL. None may have too many letters."""
        numbers = self._numbers[: len(terms)]
        size = number_patterns(self._words, terms, self._batch.columns, numbers)
        _sift(self._tables, self._batch, size)
        return self._batch.counts.take(numbers)

    def solutions(self, terms: Ints, chosen: Longs) -> Bits:
        """The solutions of some of the sums just counted, which had one each."""
        solutions = self._batch.solutions[self._numbers[chosen]]
        column_codes.encode(self._words, terms.take(chosen, axis=0), self._batch.columns, solutions)
        return solutions


@kernel
def _sift(tables: Tables, batch: _Batch, size: int) -> None:
    """Walks the tree of groups, depth first, so the tables in use form a stack."""
    columns, members = batch.columns, batch.members
    for member in range(size):
        members[member], batch.counts[member] = member, 0
    tally = np.zeros(_CODES, np.int32)
    pending = _push(batch.groups, 0, 0, size, 0, 0)
    while pending:
        pending -= 1
        group = batch.groups[pending]
        first, last, depth, table = group.first, group.last, group.depth, group.table
        are_equal = depth > 0 and columns[depth - 1, members[first]] & END != 0
        is_worth_it = last - first >= _SMALLEST_GROUP or full_size(tables, table) > _LARGE_TABLE
        is_shared = is_worth_it and not are_equal
        if is_shared and depth > table:
            grow(tables, table, slots_used(columns, members[first], depth))
            table = narrow(tables, table, columns, members[first], depth)
        if is_shared and full_size(tables, table) > _SMALLEST_TABLE:
            for part in range(_split(batch, first, last, depth, tally)):
                last = batch.parts[part]
                pending = _push(batch.groups, pending, first, last, depth + 1, table)
                first = last
        elif full_size(tables, table):
            if not are_equal:  # or the table was grown for their last column
                grow(tables, table, tables.base)
            _solve_each(tables, batch, table, first, last, are_equal)


@step
def _push(groups: _Groups, pending: int, first: int, last: int, depth: int, table: int) -> int:
    group = groups[pending]
    group.first, group.last, group.depth, group.table = first, last, depth, table
    return pending + 1


@step
def _split(batch: _Batch, first: int, last: int, depth: int, tally: Ints) -> int:
    """Counting sort of a group by its next column. Leaves the parts' ends in `batch.parts`."""
    members = batch.members
    parts = 0
    for index in range(last - first):
        member = members[np.uint64(first + index)]
        column = batch.columns[np.uint64(depth), np.uint64(member)]
        batch.next_columns[index], batch.unsplit[index] = column, member
        if tally[column] == 0:
            batch.parts[parts] = column
            parts += 1
        tally[column] += 1
    end = first
    for part in range(parts):
        key = batch.parts[part]
        tally[key], end = end, end + tally[key]
    for index in range(last - first):
        bucket = np.uint64(batch.next_columns[index])
        target = tally[bucket]
        members[np.uint64(target)], tally[bucket] = batch.unsplit[index], target + 1
    for part in range(parts):
        key = batch.parts[part]
        batch.parts[part], tally[key] = tally[key], 0
    return parts


@step
def _solve_each(
    tables: Tables, batch: _Batch, table: int, first: int, last: int, are_equal: bool
) -> None:
    """Goes backwards, as the groups do, so that looking ahead reaches into the next group."""
    columns = batch.columns
    count = solution = 0
    for index in range(last - 1, first - 1, -1):
        coming = batch.members[np.uint64(max(index - _LOOK_AHEAD, 0))]
        address = np.int64(columns.ctypes.data) + columns.itemsize * coming
        for depth in range(table, table + 3):
            prefetch(address + depth * columns.strides[0])
        member = np.uint64(batch.members[np.uint64(index)])
        if index == last - 1 or not are_equal:
            count, solution = solve(tables, table, columns, member)
        batch.counts[member] = count
        if count == 1:
            batch.solutions[member] = solution
