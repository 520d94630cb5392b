"""Writes found puzzles in bulk, byte for byte as `Puzzle.to_json` and `as_text` would."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.found import Found
from sendmore.cryptarithm.search.output_pieces import Part, Pieces, pieces_for
from sendmore.cryptarithm.search.word_table import Bytes, Ints, Longs, WordTable
from sendmore.display.puzzle_text import DIGITS
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import LANES, fill, load, signed, store
from sendmore.kinds.kind import Kind
from sendmore.kinds.table import KINDS
from sendmore.puzzle import SCORE_DIGITS

_DIGITS = np.frombuffer(DIGITS.encode(), np.uint8)
_SPACE, _RULE = ord(" "), ord("=")
_ALL_LETTERS = -1
_POINT, _WHOLE_SCORE = ord("."), 10**SCORE_DIGITS


class _Wording(NamedTuple):
    """What a judge adds to each puzzle."""

    readings: Ints  # its terms, in the order to show them
    scores: Ints  # in parts of `_WHOLE_SCORE`; empty if there are none


class Formatter:
    """Writes the puzzles of one word table. `readings` and `scores` are as in a `Verdict`."""

    def __init__(self, word_table: WordTable, base: int, kind: Kind = KINDS["addition"]) -> None:
        self._pieces = cache(partial(pieces_for, word_table, base, kind))  # by number of words
        self._longest_word = max((len(word.encode()) for word in word_table.words), default=0)
        self._longest_list = 16 * (max(len(letter.encode()) for letter in word_table.alphabet) + 8)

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
        pieces = self._pieces(found.terms.shape[1])
        words = found.terms.shape[1] * (self._longest_word + int(pieces.shifts.max()) + 8)
        a_puzzle, a_solution = 240 + 3 * words + self._longest_list, words + self._longest_list
        room = len(found.terms) * a_puzzle + len(found.solutions) * a_solution + LANES
        out = np.empty(room, np.uint8)
        return out[: _write_all(pieces, found, _Wording(readings, scores), as_text, out)]


@kernel
def _write_all(pieces: Pieces, found: Found, wording: _Wording, as_text: bool, out: Bytes) -> int:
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
def _list_letters(pieces: Pieces, terms: Ints, letters: Longs, shifts: Longs) -> int:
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
def _put(pieces: Pieces, piece: int, out: Bytes, end: int) -> int:
    """Copies whole vectors; the next piece covers the excess."""
    start = pieces.starts[np.uint64(piece)]
    size = pieces.starts[np.uint64(piece + 1)] - start
    for offset in range(0, size, LANES):
        store(out, end + offset, load(pieces.text, start + offset))
    return int(end + size)


@step
def _put_words(pieces: Pieces, terms: Ints, joints: int, out: Bytes, end: int) -> int:
    for position in range(len(terms)):
        end = _put(pieces, joints + position, out, end)
        end = _put(pieces, pieces.first_word + terms[position], out, end)
    return end


@step
def _put_pairs(
    pieces: Pieces, style: int, letters: Longs, solution: int, mask: int, out: Bytes, end: int
) -> int:
    start = end
    for index in range(len(letters)):
        if mask >> 4 * index & 1:
            if end > start:
                end = _put(pieces, Part.COMMA.value, out, end)
            end = _put(pieces, style + 16 * letters[index] + (solution >> 4 * index & 15), out, end)
    return end


@step
def _put_record(
    pieces: Pieces,
    found: Found,
    reading: Ints,
    row: int,
    first: int,
    letters: Longs,
    out: Bytes,
    end: int,
) -> int:
    terms, listed, more = found.terms[row], found.listed[row], found.more[row]
    end = _put(pieces, Part.ID.value, out, end)
    end = _put_words(pieces, terms, pieces.id_joints, out, end)
    end = _put_words(pieces, reading, pieces.record_joints, out, end)
    opening = Part.NOT_UNIQUE.value if more or listed > 1 else Part.UNIQUE.value
    for index in range(first, first + listed):
        end = _put(pieces, Part.NEXT_SOLUTION.value if index > first else opening, out, end)
        solution = signed(found.solutions[index])
        end = _put_pairs(pieces, pieces.first_entry, letters, solution, _ALL_LETTERS, out, end)
    end = _put(pieces, Part.MORE.value if more else Part.NO_MORE.value, out, end)
    if found.clues[row]:
        solution, clues = signed(found.solutions[first]), signed(found.clues[row])
        end = _put_pairs(pieces, pieces.first_entry, letters, solution, clues, out, end)
    return end


@step
def _put_ending(pieces: Pieces, scores: Ints, row: int, out: Bytes, end: int) -> int:
    """Writes the rest of a record, with the score as Python would: 0.25, 0.0, 1.0."""
    if not len(scores):
        return _put(pieces, Part.UNSCORED_END.value, out, end)
    end = _put(pieces, Part.SCORE.value, out, end)
    out[end], out[end + 1] = _DIGITS[scores[row] // _WHOLE_SCORE], _POINT
    rest, end = scores[row] % _WHOLE_SCORE, end + 2
    while True:
        out[end] = _DIGITS[rest * 10 // _WHOLE_SCORE]
        rest, end = rest * 10 % _WHOLE_SCORE, end + 1
        if not rest:
            return _put(pieces, Part.END.value, out, end)


@step
def _put_text(
    pieces: Pieces,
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
        end = _put(pieces, Part.GIVEN.value, out, end)
        end = _put_pairs(pieces, pieces.first_given, letters, solution, clues, out, end)
    for index in range(first, first + found.listed[row]):
        end = _put(
            pieces, Part.SEMICOLON.value if index > first else Part.SOLUTIONS.value, out, end
        )
        end = _put_numbers(pieces, terms, signed(found.solutions[index]), shifts, out, end)
    if found.more[row]:
        end = _put(pieces, Part.AND_MORE.value, out, end)
    return _put(pieces, Part.TEXT_END.value, out, end)


@step
def _put_columns(pieces: Pieces, terms: Ints, out: Bytes, end: int) -> int:
    width = 0
    for position in range(len(terms)):
        width = max(width, pieces.lengths[terms[position]] + pieces.shifts[position])
    for position in range(len(terms)):
        if position:
            end = _put(pieces, Part.NEWLINE.value, out, end)
        if pieces.is_ruled[position]:
            end = _repeat(_RULE, width + 2, out, _repeat(_SPACE, 2, out, end))
            end = _put(pieces, Part.NEWLINE.value, out, end)
        end = _put(pieces, pieces.margins + position, out, end)
        taken = pieces.lengths[terms[position]] + pieces.shifts[position]
        end = _repeat(_SPACE, width - taken, out, end)
        end = _put(pieces, pieces.first_word + terms[position], out, end)
    return end


@step
def _repeat(byte: int, count: int, out: Bytes, end: int) -> int:
    store(out, end, fill(byte))
    return end + count


@step
def _put_numbers(
    pieces: Pieces, terms: Ints, solution: int, shifts: Longs, out: Bytes, end: int
) -> int:
    for position in range(len(terms)):
        end = _put(pieces, pieces.equation_joints + position, out, end)
        word = np.uint64(terms[position])
        for place in range(pieces.lengths[word] - 1, -1, -1):
            shift = shifts[np.uint64(pieces.letters[word, np.uint64(place)])]
            out[np.uint64(end)] = _DIGITS[solution >> shift & 15]
            end += 1
    return end
