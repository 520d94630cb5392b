"""Solves many two-factor products at once, sharing the work on the endings they have in common.

The last digits of a product follow from those of its factors. So for a group of products with one
key, digits are tried just once on the factors' endings, and each try is put in a bucket by the
pattern that it gives the product's ending. A product can only be solved by the rows of its own
bucket: about 360 orders of the ten digits, for endings of four places. `buckets` tests those.

Deep endings have small buckets, but many digits to try. A group that is too small to repay them
waits for a shallower key, which it shares with more.
"""

from math import factorial, perm
from typing import NamedTuple

import numpy as np

from sendmore.cryptarithm.search.multiplication.buckets import (
    MEMBER,
    MOST_SPARES,
    Members,
    Planes,
    solve_bucket,
)
from sendmore.cryptarithm.search.multiplication.endings import (
    DEEPEST,
    NO_BUCKET,
    Arithmetic,
    keys_of,
    list_digits,
    pattern_of,
    slots_in,
)
from sendmore.cryptarithm.search.word_table import Bits, Bytes, Ints, Longs, Spellings
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import LANES

UNSOLVED = 3  # as a count of solutions

ROWS_A_TRY = 150  # testing this many rows of a bucket costs as much as one try of the digits
_SHALLOWEST = 2
_LONGEST_WORD = 15  # its slots fit in 64 bits
_LONGEST_FACTORS = 18  # and so does their product


class _Batch(NamedTuple):
    """An entry for each product."""

    terms: Ints
    keys: Longs
    firsts: Bytes  # which factor comes first in the key
    counts: Bytes  # the result: 0, 1, 2 for several, or `UNSOLVED`
    solutions: Bits  # the result, where the count is 1


class _Group(NamedTuple):
    """The products of one key, and the rows of digits that they could have."""

    bucket_of: Ints  # by the slots of a product's ending
    endings: Ints  # by bucket
    member_ends: Ints  # by bucket, in `members`
    row_ends: Ints  # by bucket, in `rows`
    buckets: Ints  # of the members, and later of the rows, as they came
    unsorted_members: Members
    members: Members
    unsorted_rows: Longs
    rows: Longs
    slot_of: Bytes  # scratch for `pattern_of`
    levels: Longs  # scratch for `list_digits`


class Sieve:
    """Counts solutions a batch at a time, in bases up to 10. It keeps its memory between calls."""

    def __init__(self, words: Spellings, base: int, leading_zeros: bool, capacity: int) -> None:
        self._words, self._sums = words, Arithmetic.of(base)
        self._planes = Planes.of(leading_zeros)
        tries = perm(base, min(base, 2 * DEEPEST)) + 1
        self._group = _Group._make(
            [
                np.full(16**DEEPEST, NO_BUCKET, np.int32),
                *np.empty((3, base**DEEPEST + 1), np.int32),
                np.empty(max(tries, capacity), np.int32),
                *np.empty((2, capacity), MEMBER),
                *np.empty((2, tries), np.int64),
                np.empty(-(-words.alphabet_size // LANES) * LANES, np.uint8),
                np.empty((4, 16), np.int64),
            ]
        )

    def solve(self, terms: Ints) -> tuple[Bytes, Bits]:
        """Each row's count of solutions, and its solution if it has one, packed as in a `Found`.

        No row may have too many letters. Factors may be in either order.
        """
        keys, firsts = keys_of(self._words, terms)
        counts, solutions = np.full(len(terms), UNSOLVED, np.uint8), np.empty(len(terms), np.uint64)
        batch, waiting = _Batch(terms, keys, firsts, counts, solutions), keys.argsort(kind="stable")
        for depth in range(DEEPEST, _SHALLOWEST - 1, -1):
            fewest = self._fewest_members(depth)
            left = _sift(
                self._words, self._sums, batch, waiting, depth, fewest, self._group, self._planes
            )
            waiting = waiting[:left]
        return counts, solutions

    def _fewest_members(self, depth: int) -> Longs:
        """By the number of slots in a key: how large a group repays trying their digits."""
        base = self._sums.base
        rows_saved = factorial(base) / base**depth * (base - 1)
        worth = ROWS_A_TRY / rows_saved if depth > _SHALLOWEST else 0
        return np.array([int(perm(base, slots) * worth) for slots in range(2 * DEEPEST + 1)])


@kernel
def _sift(
    words: Spellings,
    sums: Arithmetic,
    batch: _Batch,
    waiting: Longs,
    depth: int,
    fewest: Longs,
    group: _Group,
    planes: Planes,
) -> int:
    """Solves the large groups in `waiting`, moves the others to its front, and counts those."""
    shift, left, start = 8 * (DEEPEST - depth), 0, 0
    while start < len(waiting):
        key, end = batch.keys[waiting[start]], start + 1
        while end < len(waiting) and batch.keys[np.uint64(waiting[end])] >> shift == key >> shift:
            end += 1
        if end - start >= fewest[slots_in(key, depth)]:
            buckets = _sort_members(words, sums.base, batch, waiting[start:end], depth, group)
            _sort_rows(key, depth, sums, buckets, group)
            for bucket in range(buckets):
                rows = group.rows[group.row_ends[bucket] : group.row_ends[bucket + 1]]
                members = group.members[group.member_ends[bucket] : group.member_ends[bucket + 1]]
                solve_bucket(sums, depth, rows, members, planes)
                group.bucket_of[group.endings[bucket]] = NO_BUCKET
            _note_results(words, batch, group.members, group.member_ends[buckets])
        for row in waiting[start:end]:
            waiting[np.uint64(left)] = row
            left += int(batch.counts[np.uint64(row)] == UNSOLVED)
        start = end
    return left


@step
def _sort_members(
    words: Spellings, base: int, batch: _Batch, rows: Longs, depth: int, group: _Group
) -> int:
    """Puts the products that can be sifted into buckets, and returns the number of buckets."""
    unsorted, ends = group.unsorted_members, group.member_ends
    count = buckets = 0
    for row in rows:
        at, swap = np.uint64(row), np.uint64(batch.firsts[np.uint64(row)])
        first, second = batch.terms[at, swap], batch.terms[at, swap ^ np.uint64(1)]
        product = batch.terms[at, 2]
        one, other = words.lengths[np.uint64(first)], words.lengths[np.uint64(second)]
        length = words.lengths[np.uint64(product)]
        if (
            length < depth
            or max(one, other, length) > _LONGEST_WORD
            or one + other > _LONGEST_FACTORS
        ):
            continue
        pattern = pattern_of(words, first, second, product, depth, group.slot_of)
        if base - pattern.ending_slots > MOST_SPARES:
            continue
        ending = np.uint64(pattern.product & (1 << 4 * depth) - 1)
        if group.bucket_of[ending] == NO_BUCKET:
            group.bucket_of[ending], group.endings[buckets], ends[buckets + 1] = buckets, ending, 0
            buckets += 1
        bucket = group.buckets[np.uint64(count)] = group.bucket_of[ending]
        ends[np.uint64(bucket + 1)] += 1
        member = unsorted[np.uint64(count)]
        member.row, member.first, member.second = row, pattern.first, pattern.second
        member.product, member.ending_slots = pattern.product, pattern.ending_slots
        member.first_length, member.second_length, member.product_length = one, other, length
        member.slots, member.solutions = pattern.slots, 0
        count += 1
    _scatter(unsorted, group.buckets[:count], ends[: buckets + 1], group.members)
    return buckets


@step
def _sort_rows(key: int, depth: int, sums: Arithmetic, buckets: int, group: _Group) -> None:
    unsorted, ends = group.unsorted_rows, group.row_ends[: buckets + 1]
    count = list_digits(key, depth, sums, group.bucket_of, group.levels, group.buckets, unsorted)
    ends[:] = 0
    for bucket in group.buckets[:count]:
        ends[np.uint64(bucket + 1)] += 1
    _scatter(unsorted, group.buckets[:count], ends, group.rows)


@step
def _scatter(items: Members | Longs, buckets: Ints, ends: Ints, out: Members | Longs) -> None:
    """A counting sort. `ends[1:]` comes with the buckets' sizes, and leaves with their ends."""
    start = ends[0] = 0
    for bucket in range(1, len(ends)):
        ends[bucket], start = start, start + ends[bucket]
    for index in range(len(buckets)):
        after = np.uint64(buckets[index] + 1)
        out[np.uint64(ends[after])] = items[index]
        ends[after] += 1


@step
def _note_results(words: Spellings, batch: _Batch, members: Members, count: int) -> None:
    for index in range(count):
        member = members[index]
        row = np.uint64(member.row)
        batch.counts[row] = min(member.solutions, 2)
        if member.solutions != 1:
            continue
        one = (member.first, np.int64(member.first_length))
        other = (member.second, np.int64(member.second_length))
        is_swapped = words.ranks[batch.terms[row, 0]] > words.ranks[batch.terms[row, 1]]
        if is_swapped != bool(batch.firsts[row]):
            one, other = other, one
        solution = seen = shift = 0
        for slots, length in (one, other, (member.product, np.int64(member.product_length))):
            for place in range(length - 1, -1, -1):
                slot = slots >> 4 * place & 15
                is_new = ~seen >> slot & 1
                solution |= (member.digits >> 4 * slot & 15) * is_new << shift
                seen, shift = seen | 1 << slot, shift + 4 * is_new
        batch.solutions[row] = solution
