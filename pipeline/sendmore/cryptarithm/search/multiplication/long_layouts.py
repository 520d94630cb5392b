"""The second half of the search for long multiplications: chooses the rows that agree.

Options are chosen from the units leftwards, for as long as they agree with each other and some
words are left for the multiplier and the total.

Those words go by their letters' low four bits, which errs towards agreeing. A solver decides.
"""

from typing import NamedTuple

import numpy as np

from sendmore.cryptarithm.search.multiplication.long_options import Goal, Options
from sendmore.cryptarithm.search.multiplication.word_sets import (
    WordSets,
    has_any,
    include,
    list_members,
    part_of,
)
from sendmore.cryptarithm.search.shards import ANY_WORD
from sendmore.cryptarithm.search.word_table import BLANK, Bits, Ints, Longs, Spellings
from sendmore.kernels.compiling import step
from sendmore.kernels.lanes import LANES, count_bits, fill, lowest_bit, signed, store

# Each place has these sets of multipliers, and of totals. The first sixteen go by a letter's bits.
_ANY_LETTER = 16
_OR_ENDED = 17  # + one of the others: with the words that do not reach the place, for a zero
_SETS_A_PLACE = 2 * _OR_ENDED
_FITTING = 0  # before them all: the set of the words that fit just now

_NO_OPTION = -1


class _Key(NamedTuple):
    """Some digits' letters. With 0 = O and 2 = T, `digits` is 0xF0F."""

    codes: int  # four bits a digit: the low bits of its letter's number
    digits: int  # four set bits for each digit that has a letter
    letters: int  # a mask, as in `Spellings`


class _Levels(NamedTuple):
    """An entry for each place of the multiplier."""

    chosen: Longs  # its option just now
    carry: Longs  # into that column of the total
    codes: Longs  # these three: the `_Key` of the choices before it
    digits: Longs
    letters: Longs
    possible: Bits  # the set of the options that agree with the choices before it
    untried: Bits  # those of them that are left in the chunk of `chosen`


class Layouts(NamedTuple):
    """The memory for one multiplicand's search. Digits are by place, from the units."""

    multipliers: WordSets
    totals: WordSets
    multiplicand_digits: Longs
    multiplier_digits: Longs
    total_digits: Longs
    options: Options
    levels: _Levels
    totals_left: Ints  # scratch
    out: Ints  # a row of words for each layout

    @classmethod
    def sized(
        cls, words: Spellings, multipliers: Ints, totals: Ints, options: Options, out: Ints
    ) -> "Layouts":
        """Makes room for a search of these words."""
        levels = out.shape[1] - 3
        places = words.letters.shape[1] + levels
        sets = np.empty((levels + 1, options.agreeing.shape[1]), np.uint64)
        return cls._make(
            [
                WordSets.empty(multipliers, 1 + levels * _SETS_A_PLACE),
                WordSets.empty(totals, 1 + places * _SETS_A_PLACE),
                *np.zeros((3, places), np.int64),
                options,
                _Levels._make([*np.zeros((5, levels + 1), np.int64), sets, sets[:, 0].copy()]),
                np.empty(len(totals), np.int32),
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
def complete_layouts(words: Spellings, goal: Goal, count: int, layouts: Layouts, found: int) -> int:
    """Adds every layout that the `count` options make to those found, and returns their number."""
    options, levels, last = layouts.options, layouts.levels, len(goal.placed) - 1
    chunks = count + 63 >> 6
    for chunk in range(chunks):
        levels.possible[0, chunk] = ~np.uint64(0) >> np.uint64(max(64 * chunk + 64 - count, 0))
    _start_level(levels, 0, _key_of(words, goal.multiplicand, layouts.multiplicand_digits))
    level = 0
    while level >= 0:
        at, option = np.uint64(level), _next_option(levels, level, chunks)
        if option == _NO_OPTION:
            level -= 1
            continue
        if _keep_agreeing(options, levels, level, chunks) < goal.fewest_digits - level - 1:
            continue
        word, times = options.word[np.uint64(option)], options.times[np.uint64(option)]
        if goal.placed[at] != ANY_WORD and goal.placed[at] != word:
            continue
        key = _Key(levels.codes[at], levels.digits[at], levels.letters[at])
        key = _joined(key, _key_of(words, word, options.partial_digits[np.uint64(times)]))
        layouts.multiplier_digits[at] = times
        if not _has_words(layouts.multipliers, layouts.multiplier_digits, level + 1, key):
            continue
        places = len(layouts.total_digits) if level == last else level + 1
        _add_up(goal, layouts, level, places)
        if not _has_words(layouts.totals, layouts.total_digits, places, key):
            continue
        if level == last:
            found = _finish(words, goal, layouts, key, found)
        else:
            level += 1
            _start_level(levels, level, key)
    return found


@step
def _start_level(levels: _Levels, level: int, key: _Key) -> None:
    at = np.uint64(level)
    levels.codes[at], levels.digits[at], levels.letters[at] = key
    levels.chosen[at], levels.untried[at] = 0, levels.possible[at, 0]


@step
def _next_option(levels: _Levels, level: int, chunks: int) -> int:
    at = np.uint64(level)
    chunk, untried = levels.chosen[at] >> 6, levels.untried[at]
    while not untried:
        chunk += 1
        if chunk == chunks:
            return _NO_OPTION
        untried = levels.possible[at, np.uint64(chunk)]
    levels.chosen[at] = 64 * chunk + lowest_bit(untried)
    levels.untried[at] = untried & untried - np.uint64(1)
    return int(levels.chosen[at])


@step
def _keep_agreeing(options: Options, levels: _Levels, level: int, chunks: int) -> int:
    """Makes the next level's set of options, and returns its size."""
    at, chosen, count = np.uint64(level), np.uint64(levels.chosen[np.uint64(level)]), 0
    for chunk in range(chunks):
        left = levels.possible[at, chunk] & options.agreeing[chosen, chunk]
        levels.possible[np.uint64(level + 1), chunk] = left
        count += count_bits(left)
    return count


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
            total += layouts.options.partial_digits[times, np.uint64(column - row)]
        carry = total * goal.inverse >> 16
        layouts.total_digits[np.uint64(column)] = total - carry * goal.base
    layouts.levels.carry[np.uint64(level + 1)] = carry


@step
def _finish(words: Spellings, goal: Goal, layouts: Layouts, key: _Key, found: int) -> int:
    """Writes a layout for each multiplier and total that agree with the chosen options."""
    totals = list_members(layouts.totals, _FITTING, layouts.totals_left)
    members = layouts.options.members
    for multiplier in members[: list_members(layouts.multipliers, _FITTING, members)]:
        its_key = _key_of(words, multiplier, layouts.multiplier_digits)
        if not _agree(goal, key, its_key):
            continue
        for total in layouts.totals_left[:totals]:
            if _agree(goal, _joined(key, its_key), _key_of(words, total, layouts.total_digits)):
                row = layouts.out[min(found, len(layouts.out) - 1)]
                row[0], row[1], row[-1] = goal.multiplicand, multiplier, total
                for level in range(len(goal.placed)):
                    row[2 + level] = layouts.options.word[layouts.levels.chosen[level]]
                found += 1
    return found
