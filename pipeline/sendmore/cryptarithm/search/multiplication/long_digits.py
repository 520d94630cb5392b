"""The first half of the search for long multiplications: gives the multiplicand its digits.

They are tried from the units leftwards. For every digit that the multiplier might have, a set
holds the words that could still be that partial product. When too few sets have words, the digits
so far are given up. Those that reach the end go on to `long_layouts`.
"""

from typing import NamedTuple

import numpy as np

from sendmore.cryptarithm.search.multiplication.long_layouts import (
    Layouts,
    complete_layouts,
    index_by_letters,
)
from sendmore.cryptarithm.search.multiplication.long_options import (
    DIGITS,
    Goal,
    compare_options,
    list_options,
)
from sendmore.cryptarithm.search.multiplication.word_sets import (
    WordSets,
    contains,
    has_any,
    include,
    part_of,
)
from sendmore.cryptarithm.search.shards import ANY_WORD
from sendmore.cryptarithm.search.word_table import BLANK, Ints, Longs, Spellings
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import LANES, count_bits, lowest_bit, store
from sendmore.words.letters import MAX_WORD_LENGTH

# The multiplicand's letters have slots, from its units. Each place has these sets of partial rows:
_SPELLS = 0  # + slot: those with that slot's letter there
_OTHER = 16  # + n: those with a letter there that is not in the first n slots
_OR_ENDED = 33  # + one of those: with the words that do not reach the place, as have all below
_AVOIDS = 66  # + slot: those without that slot's letter there
_SAME = 82  # + place: those with the same letter there as at that earlier place
_DIFFERS = _SAME + MAX_WORD_LENGTH  # + place: those with another
_SETS_A_PLACE = _DIFFERS + MAX_WORD_LENGTH

_NO_SLOT = -1


class _Columns(NamedTuple):
    """An entry for each column, from the units."""

    slot: Longs  # of the multiplicand's letter, or `_NO_SLOT` past its end
    slots: Longs  # how many the columns before it fill
    untried: Longs  # a bit a digit
    used: Longs  # a bit for each digit that the columns before it take
    alive: Longs  # a bit for each digit of the multiplier whose set has words before it
    carries: Longs  # [column, multiplier's digit]: the carry into it


def find_layouts(words: Spellings, goal: Goal, partials: Ints, layouts: Layouts) -> int:
    """Lists in `layouts.out` the rows of words that may have a solution, some more than once.

    Returns how many there are, even if that is more than there is room for.
    """
    width = int(max(words.lengths[goal.multiplicand] + 1, words.lengths[partials[-1]]))
    spelled = WordSets.empty(partials, width * _SETS_A_PLACE)
    living = WordSets.empty(partials, (width + 1) * DIGITS)
    living.bits[: DIGITS * living.size] = 0xFF
    layouts.options.partial_digits[:] = 0
    return _try_digits(words, goal, spelled, living, layouts, width)


@kernel
def _try_digits(
    words: Spellings, goal: Goal, spelled: WordSets, living: WordSets, layouts: Layouts, width: int
) -> int:
    """Searches the `width` columns that a partial product can have.

    `living` has a set for each column and digit of the multiplier: the words left before it.
    """
    by_column, carries = (
        np.zeros((5, width + 1), np.int64),
        np.zeros((width + 1, DIGITS), np.int64),
    )
    columns = _Columns(
        by_column[0], by_column[1], by_column[2], by_column[3], by_column[4], carries
    )
    letters, slot_of = np.empty(DIGITS + 1, np.int64), np.empty(DIGITS, np.int64)
    _number_letters(words, goal.multiplicand, width, letters, columns)
    _index_partials(words, letters[: columns.slots[width]], width, spelled)
    index_by_letters(words, layouts.multipliers)
    index_by_letters(words, layouts.totals)
    return _walk(words, goal, spelled, living, layouts, columns, slot_of, width)


@step
def _number_letters(
    words: Spellings, multiplicand: int, width: int, letters: Longs, columns: _Columns
) -> None:
    """Gives each letter a slot, and lists the letters by slot."""
    for column in range(width):
        slots, slot = columns.slots[column], _NO_SLOT
        if column < words.lengths[multiplicand]:
            letters[slots], slot = words.letters[multiplicand, column], 0
            while letters[slot] != letters[slots]:
                slot += 1
        columns.slot[column], columns.slots[column + 1] = slot, max(slots, slot + 1)


@step
def _index_partials(words: Spellings, letters: Longs, width: int, spelled: WordSets) -> None:
    for member, word in enumerate(spelled.words):
        for place in range(width):
            first, letter = place * _SETS_A_PLACE, words.letters[word, place]
            has_ended, is_other = letter == BLANK, True
            for slot in range(len(letters) + 1):
                if is_other:
                    _include_if_reaching(spelled, first + _OTHER + slot, member, has_ended)
                if slot == len(letters):
                    break
                if has_ended or letters[slot] == letter:
                    _include_if_reaching(spelled, first + _SPELLS + slot, member, has_ended)
                if letters[slot] == letter:
                    is_other = False
                else:
                    include(spelled, first + _AVOIDS + slot, member)
            for earlier in range(place):
                if has_ended or words.letters[word, earlier] == letter:
                    include(spelled, first + _SAME + earlier, member)
                if has_ended or words.letters[word, earlier] != letter:
                    include(spelled, first + _DIFFERS + earlier, member)


@step
def _include_if_reaching(spelled: WordSets, number: int, member: int, has_ended: bool) -> None:
    """Puts a word in a set's `_OR_ENDED` twin, and in the set itself unless it has ended."""
    include(spelled, number + _OR_ENDED, member)
    if not has_ended:
        include(spelled, number, member)


@step
def _walk(
    words: Spellings,
    goal: Goal,
    spelled: WordSets,
    living: WordSets,
    layouts: Layouts,
    columns: _Columns,
    slot_of: Longs,
    width: int,
) -> int:
    """Depth first, without recursion. `slot_of` is by digit, and holds for the digits in use."""
    every_digit, length = (1 << goal.base) - 1, words.lengths[goal.multiplicand]
    columns.alive[0], columns.untried[0] = goal.possible_digits, every_digit
    column = found = 0
    while column >= 0:
        if not columns.untried[column]:
            column -= 1
            continue
        digit = layouts.multiplicand_digits[column] = lowest_bit(np.uint64(columns.untried[column]))
        columns.untried[column] &= columns.untried[column] - 1
        if not digit and 0 < column == length - 1 and not goal.leading_zeros:
            continue
        used = columns.used[column]
        if columns.slot[column] != _NO_SLOT:
            used, slot_of[digit] = used | 1 << digit, columns.slot[column]
        alive = _narrow(goal, spelled, living, layouts, columns, slot_of, column, digit, used)
        if not alive or not _has_needed(goal, living, column + 1, alive):
            continue
        if column + 1 == width:
            count = list_options(words, goal, living, width * DIGITS, alive, layouts.options)
            if count:
                compare_options(words, goal, layouts.options, count)
                found = complete_layouts(words, goal, count, layouts, found)
            continue
        column += 1
        columns.used[column], columns.alive[column] = used, alive
        columns.untried[column] = every_digit & ~used if column < length else 1
        for earlier in range(column if column < length else 0):
            if columns.slot[earlier] == columns.slot[column]:
                columns.untried[column] = 1 << layouts.multiplicand_digits[earlier]
    return found


@step
def _has_needed(goal: Goal, living: WordSets, column: int, alive: int) -> bool:
    if goal.needed == ANY_WORD:
        return True
    for times in range(goal.base):
        if alive >> times & 1 and contains(living, column * DIGITS + times, goal.needed):
            return True
    return False


@step
def _narrow(
    goal: Goal,
    spelled: WordSets,
    living: WordSets,
    layouts: Layouts,
    columns: _Columns,
    slot_of: Longs,
    column: int,
    digit: int,
    used: int,
) -> int:
    """Takes each set through a column. Returns a bit for each with words, or 0 if too few."""
    here, first = np.uint64(column), column * _SETS_A_PLACE
    slot, slots = columns.slot[here], columns.slots[np.uint64(column + 1)]
    alive = waiting = columns.alive[here]
    is_new = slots > columns.slots[here]
    while waiting:
        times = lowest_bit(np.uint64(waiting))
        waiting &= waiting - 1
        total = digit * times + columns.carries[here, np.uint64(times)]
        carry = columns.carries[np.uint64(column + 1), np.uint64(times)] = (
            total * goal.inverse >> 16
        )
        digits = layouts.options.partial_digits[np.uint64(times)]
        own = digits[here] = total - carry * goal.base
        fitting = _SPELLS + slot_of[np.uint64(own)] if used >> own & 1 else _OTHER + slots
        fitting += 0 if own else _OR_ENDED
        has_words = False
        for start in range(0, living.size, LANES):
            left = part_of(living, column * DIGITS + times, start)
            left = left & part_of(spelled, first + fitting, start)
            for earlier in range(column):  # letters are the same exactly where digits are
                theirs = digits[np.uint64(earlier)]
                pairing = _SAME if theirs == own else _DIFFERS
                left = left & part_of(spelled, first + pairing + earlier, start)
                if is_new:
                    spelling = _SPELLS + _OR_ENDED if theirs == digit else _AVOIDS
                    left = left & part_of(spelled, earlier * _SETS_A_PLACE + spelling + slot, start)
            store(living.bits, ((column + 1) * DIGITS + times) * living.size + start, left)
            has_words |= has_any(left)
        alive &= ~(int(not has_words) << times)
    return int(alive) if count_bits(np.uint64(alive)) >= goal.fewest_digits else 0
