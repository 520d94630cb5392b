"""Lists the options for a long multiplication's rows, and which of them agree.

The multiplicand has its digits. An option is a digit of the multiplier with a word for its partial
product, which gives digits to some more letters. Two options agree if no letter then has two
digits, and no digit two letters.
"""

from typing import NamedTuple

import numpy as np

from sendmore.cryptarithm.search.multiplication.word_sets import WordSets, list_members
from sendmore.cryptarithm.search.word_table import Bits, Ints, Longs, Spellings
from sendmore.kernels.compiling import step
from sendmore.kernels.lanes import lowest_bit

DIGITS = 16  # at most


class Goal(NamedTuple):
    """The multiplicand, and the rules."""

    multiplicand: int
    placed: Ints  # for each partial product: its word, or `ANY_WORD`
    needed: int  # the place in their list of a word that must be one of them, or `ANY_WORD`
    base: int
    inverse: int  # 2 ** 16 / base, rounded up, to divide by
    possible_digits: int  # a bit for each that the multiplier may have
    fewest_digits: int  # different ones, in the multiplier
    repeat_words: bool
    leading_zeros: bool
    has_exact_masks: bool


class Options(NamedTuple):
    """The options just now. A set of them is a row of 64-bit chunks, with a bit an option."""

    partial_digits: Longs  # [multiplier's digit, place]
    word: Ints  # [option]
    times: Longs  # [option]: the multiplier's digit
    agreeing: Bits  # [option]: a set
    with_digit: Bits  # [digit]: the set of those that have it; empty between uses, as are the next
    with_letter: Bits  # [letter]
    with_both: Bits  # [letter * DIGITS + digit]: those that give the letter that digit
    members: Ints  # scratch
    most: Longs  # one entry: the most that there have been, even if there was no room

    @classmethod
    def sized(cls, words: Spellings, room: int) -> "Options":
        """Makes room for so many."""
        chunks, letters = room // 64 + 1, words.alphabet_size
        return cls(
            np.zeros((DIGITS, 2 * words.letters.shape[1]), np.int64),
            np.empty(room + 1, np.int32),
            np.empty(room + 1, np.int64),
            np.empty((room, chunks), np.uint64),
            np.zeros((DIGITS, chunks), np.uint64),
            np.zeros((letters, chunks), np.uint64),
            np.zeros((letters * DIGITS, chunks), np.uint64),
            np.empty(len(words.lengths), np.int32),
            np.zeros(1, np.int64),
        )


@step
def list_options(
    words: Spellings, goal: Goal, partials: WordSets, first: int, alive: int, options: Options
) -> int:
    """Lists and counts them. A digit in `alive` has the words of the set `first + digit`."""
    count, room = 0, len(options.agreeing)
    while alive:
        times = lowest_bit(np.uint64(alive))
        alive &= alive - 1
        for word in options.members[: list_members(partials, first + times, options.members)]:
            at, length = np.uint64(min(count, room)), words.lengths[np.uint64(word)]
            options.word[at], options.times[at] = word, times
            lead = options.partial_digits[np.uint64(times), np.uint64(length - 1)]
            count += int(goal.leading_zeros | (length == 1) | (lead != 0))
    options.most[0] = max(options.most[0], count)
    return count if count <= room else 0


@step
def compare_options(words: Spellings, goal: Goal, options: Options, count: int) -> None:
    """Fills in `agreeing`."""
    for option in range(count):
        chunk, bit = np.uint64(option >> 6), np.uint64(1) << np.uint64(option & 63)
        for place in range(words.lengths[np.uint64(options.word[option])]):
            digit, letter, both = _cell(words, options, option, place)
            options.with_digit[digit, chunk] |= bit
            options.with_letter[letter, chunk] |= bit
            options.with_both[both, chunk] |= bit
    for option in range(count):
        for part in range(count + 63 >> 6):
            clashing = np.uint64(0)
            for place in range(words.lengths[np.uint64(options.word[option])]):
                digit, letter, both = _cell(words, options, option, place)
                either = options.with_digit[digit, part] | options.with_letter[letter, part]
                clashing |= either & ~options.with_both[both, part]
            options.agreeing[option, part] = ~clashing
        if not goal.repeat_words:
            options.agreeing[option, option >> 6] &= ~(np.uint64(1) << np.uint64(option & 63))
    for option in range(count):
        chunk = np.uint64(option >> 6)
        for place in range(words.lengths[np.uint64(options.word[option])]):
            digit, letter, both = _cell(words, options, option, place)
            options.with_digit[digit, chunk] = options.with_letter[letter, chunk] = 0
            options.with_both[both, chunk] = 0


@step
def _cell(
    words: Spellings, options: Options, option: int, place: int
) -> tuple[np.uint64, np.uint64, np.uint64]:
    """An option's digit and letter in one place, and their row of `with_both`."""
    at = np.uint64(option)
    digit = options.partial_digits[np.uint64(options.times[at]), np.uint64(place)]
    letter = words.letters[np.uint64(options.word[at]), np.uint64(place)]
    return np.uint64(digit), np.uint64(letter), np.uint64(letter * DIGITS + digit)
