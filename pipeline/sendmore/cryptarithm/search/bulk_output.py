"""Writes found puzzles in bulk, byte for byte as `Puzzle.to_json` and `as_text` would.

Output is put together from numbered pieces: the fixed parts, numbers, words and letters.
"""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.found import Found
from sendmore.cryptarithm.search.word_table import Bytes, Ints, Longs, WordTable
from sendmore.display.puzzle_text import DIGITS, base_note
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import LANES, fill, load, signed, store
from sendmore.puzzle import SCORE_DIGITS


class _Part(IntEnum):
    ID = 0
    ADDENDS, NEXT_ADDEND, SUM, UNIQUE, NOT_UNIQUE = auto(), auto(), auto(), auto(), auto()
    NEXT_SOLUTION, MORE, NO_MORE, END = auto(), auto(), auto(), auto()
    SCORE, UNSCORED_END = auto(), auto()
    ID_PLUS, ID_EQUALS, COMMA = auto(), auto(), auto()
    NEXT_LINE, GIVEN, SOLUTIONS, PLUS, EQUALS = auto(), auto(), auto(), auto(), auto()
    SEMICOLON, AND_MORE, TEXT_END, NEWLINE = auto(), auto(), auto(), auto()


def _fixed_pieces(base: int) -> list[str]:
    pieces = {
        _Part.ID: '{"id": "',
        _Part.ID_PLUS: "+",
        _Part.ID_EQUALS: "=",
        _Part.ADDENDS: '", "addends": ["',
        _Part.NEXT_ADDEND: '", "',
        _Part.SUM: '"], "sum": "',
        _Part.UNIQUE: f'", "base": {base}, "unique": true, "solutions": [{{',
        _Part.NOT_UNIQUE: f'", "base": {base}, "unique": false, "solutions": [{{',
        _Part.NEXT_SOLUTION: "}, {",
        _Part.MORE: '}], "more_solutions": true, "clues": {',
        _Part.NO_MORE: '}], "more_solutions": false, "clues": {',
        _Part.SCORE: '}, "score": ',
        _Part.END: ', "evidence": null}\n',
        _Part.UNSCORED_END: '}, "score": null, "evidence": null}\n',
        _Part.COMMA: ", ",
        _Part.NEXT_LINE: "\n  + ",
        _Part.NEWLINE: "\n",
        _Part.GIVEN: "\nGiven: ",
        _Part.SOLUTIONS: "\nSolutions: ",
        _Part.PLUS: " + ",
        _Part.EQUALS: " = ",
        _Part.SEMICOLON: "; ",
        _Part.AND_MORE: "; and more",
        _Part.TEXT_END: base_note(base) + "\n\n",
    }
    return [pieces[part] for part in sorted(_Part)]


_DIGITS = np.frombuffer(DIGITS.encode(), np.uint8)
_SPACE, _RULE = ord(" "), ord("=")
_ALL_LETTERS = -1
_POINT, _WHOLE_SCORE = ord("."), 10**SCORE_DIGITS


class _Pieces(NamedTuple):
    text: Bytes
    starts: Longs
    first_word: int
    first_entry: int  # `"E": 5`, sixteen a letter
    first_given: int  # `E = 5`, sixteen a letter
    letters: Ints
    lengths: Ints


class _Wording(NamedTuple):
    """What a judge adds to each puzzle."""

    readings: Ints  # its terms, in the order to show them
    scores: Ints  # in parts of `_WHOLE_SCORE`; empty if there are none


class Formatter:
    """Writes the puzzles of one word table. `readings` and `scores` are as in a `Verdict`."""

    def __init__(self, word_table: WordTable, base: int) -> None:
        fixed = _fixed_pieces(base)
        pairs = [(letter, digit) for letter in word_table.alphabet for digit in range(16)]
        entries = [f'"{letter}": {digit}' for letter, digit in pairs]
        givens = [f"{letter} = {digit}" for letter, digit in pairs]
        encoded = [piece.encode() for piece in [*fixed, *word_table.words, *entries, *givens]]
        first_entry = len(fixed) + len(word_table)
        self._pieces = _Pieces(
            np.frombuffer(bytearray(b"".join(encoded) + bytes(LANES)), np.uint8),
            np.cumsum([0, *map(len, encoded)]),
            len(fixed),
            first_entry,
            first_entry + len(entries),
            np.array(word_table.spellings.letters),
            np.array(word_table.spellings.lengths),
        )
        self._longest_word = max((len(word.encode()) for word in word_table.words), default=0)
        self._longest_list = 16 * (max(map(len, encoded[first_entry:])) + 2)

    def jsonl(
        self, found: Found, readings: Ints | None = None, scores: NDArray[np.float64] | None = None
    ) -> Bytes:
        """The puzzles' records."""
        parts = np.rint(np.empty(0) if scores is None else scores * _WHOLE_SCORE).astype(np.int32)
        return self._write(found, readings, parts, as_text=False)

    def text(self, found: Found, readings: Ints | None = None) -> Bytes:
        """The puzzles in the text format."""
        return self._write(found, readings, np.empty(0, np.int32), as_text=True)

    def _write(self, found: Found, readings: Ints | None, scores: Ints, as_text: bool) -> Bytes:
        readings = found.terms if readings is None else np.ascontiguousarray(readings, np.int32)
        words = found.terms.shape[1] * (self._longest_word + 8)
        a_puzzle, a_solution = 200 + 3 * words + self._longest_list, words + self._longest_list
        room = len(found.terms) * a_puzzle + len(found.solutions) * a_solution + LANES
        out = np.empty(room, np.uint8)
        return out[: _write_all(self._pieces, found, _Wording(readings, scores), as_text, out)]


@kernel
def _write_all(pieces: _Pieces, found: Found, wording: _Wording, as_text: bool, out: Bytes) -> int:
    letters = np.empty(17, np.int64)
    shifts = np.full(pieces.first_given - pieces.first_entry, -1, np.int64)
    end = first = len(found.terms) * 0  # a plain 0 would compile every step twice
    for row in range(len(found.terms)):
        count = _list_letters(pieces, found.terms[row], letters, shifts)
        reading = wording.readings[row]
        if as_text:
            end = _put_text(pieces, found, reading, row, first, letters[:count], shifts, out, end)
        else:
            end = _put_record(pieces, found, reading, row, first, letters[:count], out, end)
            end = _put_ending(pieces, wording.scores, row, out, end)
        for letter in range(count):
            shifts[letters[letter]] = -1
        first += found.listed[row]
    return end


@step
def _list_letters(pieces: _Pieces, terms: Ints, letters: Longs, shifts: Longs) -> int:
    """Lists the letters in order of first use, and notes where a solution has each digit."""
    count = 0
    for position in range(len(terms)):
        word = np.uint64(terms[position])
        for place in range(pieces.lengths[word] - 1, -1, -1):
            letter = np.uint64(pieces.letters[word, np.uint64(place)])
            shift = shifts[letter]
            letters[np.uint64(count)] = letter
            shifts[letter] = 4 * count if shift < 0 else shift
            count += int(shift < 0)
    return count


@step
def _put(pieces: _Pieces, piece: int, out: Bytes, end: int) -> int:
    """Copies whole vectors; the next piece covers the excess."""
    start = pieces.starts[np.uint64(piece)]
    size = pieces.starts[np.uint64(piece + 1)] - start
    for offset in range(0, size, LANES):
        store(out, end + offset, load(pieces.text, start + offset))
    return int(end + size)


@step
def _put_words(pieces: _Pieces, terms: Ints, plus: int, equals: int, out: Bytes, end: int) -> int:
    for position in range(len(terms)):
        if position:
            end = _put(pieces, equals if position == len(terms) - 1 else plus, out, end)
        end = _put(pieces, pieces.first_word + terms[position], out, end)
    return end


@step
def _put_pairs(
    pieces: _Pieces, style: int, letters: Longs, solution: int, mask: int, out: Bytes, end: int
) -> int:
    start = end
    for index in range(len(letters)):
        if mask >> 4 * index & 1:
            if end > start:
                end = _put(pieces, _Part.COMMA.value, out, end)
            end = _put(pieces, style + 16 * letters[index] + (solution >> 4 * index & 15), out, end)
    return end


@step
def _put_record(
    pieces: _Pieces,
    found: Found,
    reading: Ints,
    row: int,
    first: int,
    letters: Longs,
    out: Bytes,
    end: int,
) -> int:
    terms, listed, more = found.terms[row], found.listed[row], found.more[row]
    end = _put(pieces, _Part.ID.value, out, end)
    end = _put_words(pieces, terms, _Part.ID_PLUS.value, _Part.ID_EQUALS.value, out, end)
    end = _put(pieces, _Part.ADDENDS.value, out, end)
    end = _put_words(pieces, reading, _Part.NEXT_ADDEND.value, _Part.SUM.value, out, end)
    opening = _Part.NOT_UNIQUE.value if more or listed > 1 else _Part.UNIQUE.value
    for index in range(first, first + listed):
        end = _put(pieces, _Part.NEXT_SOLUTION.value if index > first else opening, out, end)
        solution = signed(found.solutions[index])
        end = _put_pairs(pieces, pieces.first_entry, letters, solution, _ALL_LETTERS, out, end)
    end = _put(pieces, _Part.MORE.value if more else _Part.NO_MORE.value, out, end)
    if found.clues[row]:
        solution, clues = signed(found.solutions[first]), signed(found.clues[row])
        end = _put_pairs(pieces, pieces.first_entry, letters, solution, clues, out, end)
    return end


@step
def _put_ending(pieces: _Pieces, scores: Ints, row: int, out: Bytes, end: int) -> int:
    """Writes the rest of a record, with the score as Python would: 0.25, 0.0, 1.0."""
    if not len(scores):
        return _put(pieces, _Part.UNSCORED_END.value, out, end)
    end = _put(pieces, _Part.SCORE.value, out, end)
    out[end], out[end + 1] = _DIGITS[scores[row] // _WHOLE_SCORE], _POINT
    rest, end = scores[row] % _WHOLE_SCORE, end + 2
    while True:
        out[end] = _DIGITS[rest * 10 // _WHOLE_SCORE]
        rest, end = rest * 10 % _WHOLE_SCORE, end + 1
        if not rest:
            return _put(pieces, _Part.END.value, out, end)


@step
def _put_text(
    pieces: _Pieces,
    found: Found,
    terms: Ints,
    row: int,
    first: int,
    letters: Longs,
    shifts: Longs,
    out: Bytes,
    end: int,
) -> int:
    end = _put_columns(pieces, terms, out, end)
    if found.clues[row]:
        solution, clues = signed(found.solutions[first]), signed(found.clues[row])
        end = _put(pieces, _Part.GIVEN.value, out, end)
        end = _put_pairs(pieces, pieces.first_given, letters, solution, clues, out, end)
    for index in range(first, first + found.listed[row]):
        end = _put(
            pieces, _Part.SEMICOLON.value if index > first else _Part.SOLUTIONS.value, out, end
        )
        end = _put_numbers(pieces, terms, signed(found.solutions[index]), shifts, out, end)
    if found.more[row]:
        end = _put(pieces, _Part.AND_MORE.value, out, end)
    return _put(pieces, _Part.TEXT_END.value, out, end)


@step
def _put_columns(pieces: _Pieces, terms: Ints, out: Bytes, end: int) -> int:
    width = 0
    for position in range(len(terms)):
        width = max(width, pieces.lengths[terms[position]])
    for position in range(len(terms)):
        is_sum = position == len(terms) - 1
        if is_sum:
            end = _repeat(_SPACE, 2, out, _put(pieces, _Part.NEWLINE.value, out, end))
            end = _put(pieces, _Part.NEWLINE.value, out, _repeat(_RULE, width + 2, out, end))
        if position and not is_sum:
            end = _put(pieces, _Part.NEXT_LINE.value, out, end)
        else:
            end = _repeat(_SPACE, 4, out, end)
        end = _repeat(_SPACE, width - pieces.lengths[terms[position]], out, end)
        end = _put(pieces, pieces.first_word + terms[position], out, end)
    return end


@step
def _repeat(byte: int, count: int, out: Bytes, end: int) -> int:
    store(out, end, fill(byte))
    return end + count


@step
def _put_numbers(
    pieces: _Pieces, terms: Ints, solution: int, shifts: Longs, out: Bytes, end: int
) -> int:
    for position in range(len(terms)):
        if position:
            sign = _Part.EQUALS.value if position == len(terms) - 1 else _Part.PLUS.value
            end = _put(pieces, sign, out, end)
        word = np.uint64(terms[position])
        for place in range(pieces.lengths[word] - 1, -1, -1):
            shift = shifts[np.uint64(pieces.letters[word, np.uint64(place)])]
            out[np.uint64(end)] = _DIGITS[solution >> shift & 15]
            end += 1
    return end
