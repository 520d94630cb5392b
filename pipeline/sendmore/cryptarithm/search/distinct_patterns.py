"""Numbers the patterns of two-addend sums, so that one that comes again is solved only once.

Of 1,000 common words' sums, seven in ten repeat a pattern, and mostly a recent one. So a small memo
of short patterns finds nearly all repeats. One that it has forgotten just gets a second number.
"""

from typing import Any

import numpy as np

from sendmore.cryptarithm.search import column_codes
from sendmore.cryptarithm.search.column_codes import END, Columns, Marked
from sendmore.cryptarithm.search.word_table import Ints, Longs
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import LANES, signed

_SUMS_AT_ONCE = 1 << 14  # few enough to stay in the processor's cache
_MEMO_WIDTH = 6  # the most columns of a pattern in the memo
_MEMO_BITS = 14
_NOWHERE = 1 << _MEMO_BITS  # the entry for longer patterns, which is never believed
_MIXER = np.uint64(0x9E3779B97F4A7C15)

_ENTRY = [("head", np.uint64), ("tail", np.uint32), ("number", np.int32)]
_Memo = Any  # an array of those: a pattern's first four columns, its next two, and its number


def number_patterns(words: Marked, terms: Ints, patterns: Columns, numbers: Longs) -> int:
    """Lists the sums' patterns, writes the number of each sum's, and returns how many there are."""
    columns = np.empty((max(len(patterns), _MEMO_WIDTH + 1), _SUMS_AT_ONCE + LANES), np.uint16)
    memo = np.zeros(_NOWHERE + 1, _ENTRY)
    memo["head"] = END  # which starts no pattern
    count = 0
    for first in range(0, len(terms), _SUMS_AT_ONCE):
        some = terms[first : first + _SUMS_AT_ONCE]
        widest = column_codes.encode(words, some, columns, np.empty(0, np.uint64))
        own_numbers = numbers[first : first + len(some)]
        count = _append_new(columns, memo, own_numbers, patterns[: widest + 1], count)
    return count


@kernel
def _append_new(
    columns: Columns, memo: _Memo, numbers: Longs, patterns: Columns, count: int
) -> int:
    """Numbers the patterns in `columns`, adds the new ones to the `count` known, and counts all."""
    size = len(numbers)
    heads, tails = np.empty(size, np.uint64), np.empty(size, np.uint32)
    places = np.empty(size, np.uint32)
    for sum_ in range(size):  # a loop of its own, so that it is done on vectors
        heads[sum_], tails[sum_], places[sum_] = _key(columns, sum_)
    new, added = np.empty(size, np.uint32), 0
    for sum_ in range(size):
        head, tail, entry = heads[sum_], tails[sum_], memo[places[sum_]]
        is_new = (places[sum_] == _NOWHERE) | (entry.head != head) | (entry.tail != tail)
        numbers[sum_] = entry.number + is_new * (count + added - entry.number)
        entry.head, entry.tail, entry.number = head, tail, numbers[sum_]
        new[np.uint64(added)] = sum_
        added += is_new
    for depth in range(len(patterns)):
        for index in range(added):
            patterns[depth, np.uint64(count + index)] = columns[depth, new[index]]
    return count + added


@step
def _key(columns: Columns, sum_: int) -> tuple[np.uint64, np.uint64, int]:
    """A pattern's head, its tail, and its place in the memo."""
    head = tail = np.uint64(0)
    has_ended = False
    for depth in range(_MEMO_WIDTH):
        column = np.uint64(columns[depth, sum_] * (not has_ended))  # the rest is left over
        if depth < 4:
            head |= column << np.uint64(16 * depth)
        else:
            tail |= column << np.uint64(16 * (depth - 4))
        has_ended |= columns[depth, sum_] >= END
    has_ended |= columns[_MEMO_WIDTH, sum_] >= END
    place = signed((head ^ tail * _MIXER) * _MIXER >> np.uint64(64 - _MEMO_BITS))
    return head, tail, place if has_ended else _NOWHERE
