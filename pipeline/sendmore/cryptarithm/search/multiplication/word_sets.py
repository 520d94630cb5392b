"""Sets of words as bits, which kernels intersect 512 words at a time."""

from typing import NamedTuple

import numpy as np

from sendmore.cryptarithm.search.word_table import Bytes, Ints
from sendmore.kernels.compiling import step
from sendmore.kernels.lanes import LANES, Lanes, load, lowest_bit, zero_lanes

_NO_BITS = np.uint64(2**LANES - 1)


class WordSets(NamedTuple):
    """Numbered subsets of one list of words. Bit n of a set stands for `words[n]`."""

    words: Ints
    bits: Bytes  # the sets, end to end
    size: int  # of a set, in bytes: whole vectors

    @classmethod
    def empty(cls, words: Ints, sets: int) -> "WordSets":
        """So many sets, with no word in any."""
        size = -(-len(words) // (8 * LANES)) * LANES
        return cls(words, np.zeros(sets * size, np.uint8), size)


@step
def include(sets: WordSets, number: int, member: int) -> None:
    """Puts `words[member]` in a set."""
    sets.bits[number * sets.size + (member >> 3)] |= 1 << (member & 7)


@step
def contains(sets: WordSets, number: int, member: int) -> bool:
    """Whether `words[member]` is in a set."""
    return bool(sets.bits[number * sets.size + (member >> 3)] >> (member & 7) & 1)


@step
def part_of(sets: WordSets, number: int, start: int) -> Lanes:
    """The vector of a set that begins at the byte `start`."""
    return load(sets.bits, number * sets.size + start)


@step
def has_any(part: Lanes) -> bool:
    """Whether it holds a word."""
    return bool(zero_lanes(part) != _NO_BITS)


@step
def list_members(sets: WordSets, number: int, out: Ints) -> int:
    """Lists a set's words, and returns how many there are."""
    count = 0
    for start in range(0, sets.size, LANES):
        filled = ~zero_lanes(part_of(sets, number, start))
        while filled:
            byte = start + lowest_bit(filled)
            bits = np.uint64(sets.bits[np.uint64(number * sets.size + byte)])
            filled &= filled - np.uint64(1)
            while bits:
                out[np.uint64(count)] = sets.words[np.uint64(8 * byte + lowest_bit(bits))]
                bits &= bits - np.uint64(1)
                count += 1
    return count
