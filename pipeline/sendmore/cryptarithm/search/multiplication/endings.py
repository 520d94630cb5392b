"""Reduces two-factor products to their patterns, and lists the digits that an ending can have.

An ending is the last few places of a word. Letters get slots 0, 1, 2... as they first appear: in
the factors' endings, a column at a time from the units; then in the product's ending; then in the
rest. With endings of two places, SAVE × TAX = DOLLARS has E, X, V, A, S, R, T, L, O, D in its
slots. A word's slots are four bits each, the units lowest, so SAVE is 0x4320 and TAX is 0x631.

A key is the slots of the factors' endings alone, the units first, so a shallower key is the start
of a deeper one. Four places of SAVE and TAX, in that order, are 0x0123_345F: F is a blank.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.word_table import Ints, Longs, Spellings
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import LANES, fill, lowest_bit, signed, store

DEEPEST = 4  # places in a key
NO_SLOT = 15
NO_BUCKET = -1


class Pattern(NamedTuple):
    """A product's three words as slots."""

    first: int
    second: int
    product: int
    ending_slots: int  # how many the three endings have
    slots: int


class Arithmetic(NamedTuple):
    """Tables for one base."""

    base: int
    powers: Longs
    digits: NDArray[np.uint16]  # [n]: the digits of n, four bits each, for `DEEPEST` places
    spares: Longs  # [a bit for each digit in use]: the other digits, four bits each

    @classmethod
    def of(cls, base: int) -> "Arithmetic":
        """Works them out."""
        powers, numbers = base ** np.arange(19), np.arange(base**DEEPEST)[:, None]
        digits = (numbers // powers[:DEEPEST] % base << 4 * np.arange(DEEPEST)).sum(axis=1)
        is_spare = ~np.arange(1 << base)[:, None] >> np.arange(base) & 1
        spares = (np.arange(base) * is_spare << 4 * (is_spare.cumsum(axis=1) - is_spare)).sum(
            axis=1
        )
        return cls(base, powers, digits.astype(np.uint16), spares)


def sort_pairs(words: Spellings, pairs: Ints) -> Ints:
    """Brings together pairs of factors that end alike, so that a slice shares its tables."""
    keys, _ = keys_of(words, pairs)
    row_bits = len(pairs).bit_length()
    return pairs.take(np.sort(keys << row_bits | np.arange(len(pairs))) & (1 << row_bits) - 1, 0)


@kernel
def keys_of(words: Spellings, terms: Ints) -> tuple[Longs, NDArray[np.uint8]]:
    """The lesser key of each row's first two words, and which of them comes first in it."""
    keys, firsts = np.empty(len(terms), np.int64), np.empty(len(terms), np.uint8)
    slot_of = np.full(words.alphabet_size, NO_SLOT, np.uint8)
    one = other = key = first = -1
    for row in range(len(terms)):
        if terms[row, 0] != one or terms[row, 1] != other:
            one, other = terms[row, 0], terms[row, 1]
            key, swapped = _key(words, one, other, slot_of), _key(words, other, one, slot_of)
            key, first = min(key, swapped), int(swapped < key)
        keys[row], firsts[row] = key, first
    return keys, firsts


@step
def _key(words: Spellings, first: int, second: int, slot_of: NDArray[np.uint8]) -> int:
    key = slots = 0
    for place in range(DEEPEST):
        for word in (first, second):
            slot = NO_SLOT
            if place < words.lengths[np.uint64(word)]:
                slot, slots = _slot(words, word, place, slot_of, slots)
            key = key << 4 | slot
    for word in (first, second):
        _forget(words, word, slot_of)
    return key


@step
def _slot(
    words: Spellings, word: int, place: int, slot_of: NDArray[np.uint8], slots: int
) -> tuple[int, int]:
    """A letter's slot, which is the next one if it has none, and the number of slots after that."""
    letter = np.uint64(words.letters[np.uint64(word), np.uint64(place)])
    slot = slot_of[letter] = min(signed(slot_of[letter]), slots)
    return slot, slots + int(slot == slots)


@step
def _forget(words: Spellings, word: int, slot_of: NDArray[np.uint8]) -> None:
    for place in range(words.lengths[np.uint64(word)]):
        slot_of[np.uint64(words.letters[np.uint64(word), np.uint64(place)])] = NO_SLOT


@step
def pattern_of(
    words: Spellings, first: int, second: int, product: int, depth: int, slot_of: NDArray[np.uint8]
) -> Pattern:
    """The pattern for endings of `depth` places. `slot_of` is scratch, in whole vectors."""
    for start in range(0, len(slot_of), LANES):
        store(slot_of, start, fill(NO_SLOT))
    ones = others = results = slots = 0
    for place in range(depth):
        if place < words.lengths[np.uint64(first)]:
            slot, slots = _slot(words, first, place, slot_of, slots)
            ones |= slot << 4 * place
        if place < words.lengths[np.uint64(second)]:
            slot, slots = _slot(words, second, place, slot_of, slots)
            others |= slot << 4 * place
    for place in range(depth):
        slot, slots = _slot(words, product, place, slot_of, slots)
        results |= slot << 4 * place
    ending_slots = slots
    ones, slots = _add_rest(words, first, depth, slot_of, ones, slots)
    others, slots = _add_rest(words, second, depth, slot_of, others, slots)
    results, slots = _add_rest(words, product, depth, slot_of, results, slots)
    return Pattern(ones, others, results, ending_slots, slots)


@step
def _add_rest(
    words: Spellings, word: int, depth: int, slot_of: NDArray[np.uint8], packed: int, slots: int
) -> tuple[int, int]:
    for place in range(depth, words.lengths[np.uint64(word)]):
        slot, slots = _slot(words, word, place, slot_of, slots)
        packed |= slot << 4 * place
    return packed, slots


@step
def slots_in(key: int, depth: int) -> int:
    """How many slots the first `depth` places of a key have."""
    slots = 0
    for position in range(2 * DEEPEST - 2 * depth, 2 * DEEPEST):
        slots = max(slots, (key >> 4 * position) + 1 & 15)
    return slots


class _Level(NamedTuple):
    """An entry for each slot of a key, as digits are given to the slots in order."""

    first_worth: Longs  # what the slot's digit counts for in the first factor's ending
    second_worth: Longs
    untried: Longs  # a bit a digit
    digit: Longs


@step
def list_digits(
    key: int,
    depth: int,
    sums: Arithmetic,
    bucket_of: Ints,
    scratch: Longs,
    buckets: Ints,
    out: Longs,
) -> int:
    """Tries all digits on the factors' endings, and lists those whose product's ending is wanted.

    `bucket_of` is by the slots of that ending. A row of `out` has every digit once, four bits a
    slot: the endings' and then the spare ones. Returns the number of rows.
    """
    levels, slots = _Level(scratch[0], scratch[1], scratch[2], scratch[3]), slots_in(key, depth)
    levels.first_worth[:] = levels.second_worth[:] = 0
    for place in range(depth):
        column = key >> 8 * (DEEPEST - 1 - place)
        levels.first_worth[column >> 4 & 15] += sums.powers[place]
        levels.second_worth[column & 15] += sums.powers[place]
    every_digit, modulus = (1 << sums.base) - 1, np.uint32(sums.powers[depth])
    first = second = used = row = count = level = 0
    slot_of, untried = -1, every_digit  # four bits a digit, all `NO_SLOT`
    while True:
        while not untried:
            if not level:
                return count
            level -= 1
            untried, digit = levels.untried[np.uint64(level)], levels.digit[np.uint64(level)]
            first -= digit * levels.first_worth[np.uint64(level)]
            second -= digit * levels.second_worth[np.uint64(level)]
            used, row = used ^ 1 << digit, row ^ digit << 4 * level
            slot_of |= NO_SLOT << 4 * digit
        digit = lowest_bit(np.uint64(untried))
        untried &= untried - 1
        one = first + digit * levels.first_worth[np.uint64(level)]
        other = second + digit * levels.second_worth[np.uint64(level)]
        longer, known = row | digit << 4 * level, slot_of ^ (NO_SLOT ^ level) << 4 * digit
        if level + 1 < slots:
            levels.untried[np.uint64(level)], levels.digit[np.uint64(level)] = untried, digit
            first, second, row, slot_of, used = one, other, longer, known, used | 1 << digit
            level, untried = level + 1, every_digit & ~used
            continue
        digits = signed(sums.digits[np.uint32(one * other) % modulus])
        ending, taken, filled = 0, used | 1 << digit, slots
        for place in range(depth):
            digit = digits >> 4 * place & 15
            slot = min(known >> 4 * digit & 15, filled)
            known &= ~((NO_SLOT ^ slot) << 4 * digit)
            ending, longer = ending | slot << 4 * place, longer | digit << 4 * slot
            taken, filled = taken | 1 << digit, filled + int(slot == filled)
        bucket = buckets[np.uint64(count)] = bucket_of[np.uint64(ending)]
        out[np.uint64(count)] = longer | sums.spares[np.uint64(taken)] << 4 * filled
        count += int(bucket != NO_BUCKET)
