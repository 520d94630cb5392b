"""The second half of the search for long multiplications: chooses the rows that agree.

The multiplicand has its digits. An option is a digit of the multiplier with a word for its partial
product. Options are chosen from the units leftwards, for as long as they agree with each other and
some words are left for the multiplier and the total.

Letters are compared by their low four bits, which errs towards agreeing. A solver decides.
"""

from typing import NamedTuple

import numpy as np

from sendmore.cryptarithm.search.multiplication.word_sets import (
    WordSets,
    has_any,
    include,
    list_members,
    part_of,
)
from sendmore.cryptarithm.search.shards import ANY_WORD
from sendmore.cryptarithm.search.word_table import BLANK, Ints, Longs, Spellings
from sendmore.kernels.compiling import step
from sendmore.kernels.lanes import LANES, count_bits, fill, lowest_bit, signed, store

# Each place has these sets of multipliers, and of totals. The first sixteen go by a letter's bits.
_ANY_LETTER = 16
_OR_ENDED = 17  # + one of the others: with the words that do not reach the place, for a zero
_SETS_A_PLACE = 2 * _OR_ENDED
_FITTING = 0  # before them all: the set of the words that fit just now


class Goal(NamedTuple):
    """The multiplicand, and the rules."""

    multiplicand: int
    placed: Ints  # for each partial product: its word, or `ANY_WORD`
    base: int
    inverse: int  # 2 ** 16 / base, rounded up, to divide by
    fewest_digits: int  # different ones, in the multiplier
    repeat_words: bool
    leading_zeros: bool
    has_exact_masks: bool


class _Key(NamedTuple):
    """Some digits' letters. With 0 = O and 2 = T, `digits` is 0xF0F."""

    codes: int  # four bits a digit: the low bits of its letter's number
    digits: int  # four set bits for each digit that has a letter
    letters: int  # a mask, as in `Spellings`


class _Options(NamedTuple):
    """A stack of lists of options: all of them, those that agree with the first choice, ..."""

    codes: Longs
    digits: Longs
    letters: Longs
    word: Longs
    times: Longs  # the multiplier's digit


class _Levels(NamedTuple):
    """An entry for each place of the multiplier."""

    start: Longs  # of its list of options; the next level's start is its end
    chosen: Longs  # its option just now
    carry: Longs  # into that column of the total
    codes: Longs  # these three: the `_Key` of the choices before it
    digits: Longs
    letters: Longs


class Layouts(NamedTuple):
    """The memory for one multiplicand's search. Digits are by place, from the units."""

    multipliers: WordSets
    totals: WordSets
    multiplicand_digits: Longs
    multiplier_digits: Longs
    total_digits: Longs
    partial_digits: Longs  # [multiplier's digit, place]
    options: _Options
    levels: _Levels
    members: Ints  # a set's words
    more_members: Ints
    out: Ints  # a row of words for each layout

    @classmethod
    def sized(
        cls, words: Spellings, multipliers: Ints, partials: Ints, totals: Ints, out: Ints
    ) -> "Layouts":
        """Makes room for a search of these words."""
        levels = out.shape[1] - 3
        places = words.letters.shape[1] + levels
        return cls._make(
            [
                WordSets.empty(multipliers, 1 + levels * _SETS_A_PLACE),
                WordSets.empty(totals, 1 + places * _SETS_A_PLACE),
                *np.zeros((3, places), np.int64),
                np.zeros((16, places), np.int64),
                _Options(*np.empty((5, 16 * len(partials) * (levels + 1)), np.int64)),
                _Levels(*np.zeros((6, levels + 2), np.int64)),
                *np.empty((2, len(words.lengths)), np.int32),
                out,
            ]
        )


@step
def index_by_letters(words: Spellings, sets: WordSets) -> None:
    """Fills the sets of multipliers or of totals."""
    for member, word in enumerate(sets.words):
        for place in range(len(sets.bits) // sets.size // _SETS_A_PLACE):
            first = 1 + place * _SETS_A_PLACE
            letter = words.letters[word, place] if place < words.lengths[word] else BLANK
            if letter == BLANK:
                for code in range(_OR_ENDED):
                    include(sets, first + _OR_ENDED + code, member)
            else:
                for code in (letter & 15, _ANY_LETTER):
                    include(sets, first + code, member)
                    include(sets, first + _OR_ENDED + code, member)


@step
def _key_of(words: Spellings, word: int, digits: Longs) -> _Key:
    """The key that makes a word stand for these digits."""
    codes = taken = 0
    for place in range(words.lengths[np.uint64(word)]):
        shift = 4 * digits[np.uint64(place)]
        codes |= (signed(words.letters[np.uint64(word), np.uint64(place)]) & 15) << shift
        taken |= 15 << shift
    return _Key(codes, taken, signed(words.masks[np.uint64(word)]))


@step
def _joined(one: _Key, other: _Key) -> _Key:
    return _Key(one.codes | other.codes, one.digits | other.digits, one.letters | other.letters)


@step
def _agree(goal: Goal, one: _Key, other: _Key) -> bool:
    """Whether no digit has two letters, and there are as many letters as digits."""
    both = _joined(one, other)
    is_even = 4 * count_bits(np.uint64(both.letters)) == count_bits(np.uint64(both.digits))
    clashes = (one.codes ^ other.codes) & one.digits & other.digits
    return bool((clashes == 0) & (is_even | (not goal.has_exact_masks)))


@step
def _key_at(keys: _Options | _Levels, index: int) -> _Key:
    at = np.uint64(index)
    return _Key(keys.codes[at], keys.digits[at], keys.letters[at])


@step
def _put_key(keys: _Options | _Levels, index: int, key: _Key) -> None:
    at = np.uint64(index)
    keys.codes[at], keys.digits[at], keys.letters[at] = key


@step
def _starts_well(words: Spellings, goal: Goal, word: int, digits: Longs) -> bool:
    length = words.lengths[np.uint64(word)]
    return bool(goal.leading_zeros or length == 1 or digits[np.uint64(length - 1)] != 0)


@step
def add_options(
    words: Spellings, goal: Goal, partials: WordSets, first: int, alive: int, layouts: Layouts
) -> int:
    """Lists and counts the options. A digit in `alive` has the set `first + digit`."""
    options, count = layouts.options, 0
    known = _key_of(words, goal.multiplicand, layouts.multiplicand_digits)
    _put_key(layouts.levels, 0, known)
    while alive:
        times = lowest_bit(np.uint64(alive))
        alive &= alive - 1
        digits = layouts.partial_digits[np.uint64(times)]
        for member in range(list_members(partials, first + times, layouts.members)):
            word = layouts.members[np.uint64(member)]
            _put_key(options, count, _joined(known, _key_of(words, word, digits)))
            options.word[np.uint64(count)], options.times[np.uint64(count)] = word, times
            count += int(_starts_well(words, goal, word, digits))
    return count


@step
def complete_layouts(words: Spellings, goal: Goal, count: int, layouts: Layouts, found: int) -> int:
    """Adds every layout that the `count` options make to those found, and returns their number."""
    options, levels, last = layouts.options, layouts.levels, len(goal.placed) - 1
    levels.start[1], levels.chosen[0], level = count, -1, 0
    while level >= 0:
        at = np.uint64(level)
        option = levels.chosen[at] = levels.chosen[at] + 1
        if option == levels.start[np.uint64(level + 1)]:
            level -= 1
            continue
        if goal.placed[at] != ANY_WORD and goal.placed[at] != options.word[np.uint64(option)]:
            continue
        key = _joined(_key_at(levels, level), _key_at(options, option))
        layouts.multiplier_digits[at] = options.times[np.uint64(option)]
        if not _has_words(layouts.multipliers, layouts.multiplier_digits, level + 1, key):
            continue
        places = len(layouts.total_digits) if level == last else level + 1
        _add_up(goal, layouts, level, places)
        if not _has_words(layouts.totals, layouts.total_digits, places, key):
            continue
        if level == last:
            found = _finish(words, goal, layouts, key, found)
        elif _keep_agreeing(goal, layouts, level, key) >= goal.fewest_digits - level - 1:
            level += 1
            levels.chosen[np.uint64(level)] = levels.start[np.uint64(level)] - 1
            _put_key(levels, level, key)
    return found


@step
def _has_words(sets: WordSets, digits: Longs, places: int, key: _Key) -> bool:
    """Whether any word could end with the digits of these places. They are left in `_FITTING`."""
    has_words = False
    for start in range(0, sets.size, LANES):
        left = fill(-1)
        for place in range(places):
            digit = digits[np.uint64(place)]
            code = key.codes >> 4 * digit & 15 if key.digits >> 4 * digit & 1 else _ANY_LETTER
            code += 0 if digit else _OR_ENDED
            left = left & part_of(sets, 1 + place * _SETS_A_PLACE + code, start)
        store(sets.bits, _FITTING * sets.size + start, left)
        has_words |= has_any(left)
    return has_words


@step
def _add_up(goal: Goal, layouts: Layouts, level: int, end: int) -> None:
    """Works out the total's columns from `level` to `end`, with the rows up to `level`."""
    carry = layouts.levels.carry[np.uint64(level)]
    for column in range(level, end):
        total = carry
        for row in range(level + 1):
            times = np.uint64(layouts.multiplier_digits[np.uint64(row)])
            total += layouts.partial_digits[times, np.uint64(column - row)]
        carry = total * goal.inverse >> 16
        layouts.total_digits[np.uint64(column)] = total - carry * goal.base
    layouts.levels.carry[np.uint64(level + 1)] = carry


@step
def _keep_agreeing(goal: Goal, layouts: Layouts, level: int, key: _Key) -> int:
    """Makes the next level's list of options, and returns its length."""
    options, levels = layouts.options, layouts.levels
    start = end = levels.start[np.uint64(level + 1)]
    taken = ANY_WORD if goal.repeat_words else options.word[np.uint64(levels.chosen[level])]
    for option in range(levels.start[np.uint64(level)], start):
        other = _key_at(options, option)
        if _agree(goal, key, other) and options.word[np.uint64(option)] != taken:
            _put_key(options, end, other)
            options.word[np.uint64(end)] = options.word[np.uint64(option)]
            options.times[np.uint64(end)] = options.times[np.uint64(option)]
            end += 1
    levels.start[np.uint64(level + 2)] = end
    return int(end - start)


@step
def _finish(words: Spellings, goal: Goal, layouts: Layouts, key: _Key, found: int) -> int:
    """Writes a layout for each multiplier and total that agree with the chosen options."""
    totals = list_members(layouts.totals, _FITTING, layouts.more_members)
    for member in range(list_members(layouts.multipliers, _FITTING, layouts.members)):
        multiplier = layouts.members[member]
        its_key = _key_of(words, multiplier, layouts.multiplier_digits)
        if not _agree(goal, key, its_key):
            continue
        for total in layouts.more_members[:totals]:
            if _agree(goal, _joined(key, its_key), _key_of(words, total, layouts.total_digits)):
                row = layouts.out[min(found, len(layouts.out) - 1)]
                row[0], row[1], row[-1] = goal.multiplicand, multiplier, total
                for level in range(len(goal.placed)):
                    row[2 + level] = layouts.options.word[layouts.levels.chosen[level]]
                found += 1
    return found
