"""The marks of every guess against every answer, and which guesses hard mode allows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.errors import BadInput
from sendmore.kernels.compiling import kernel, lean_kernel, step
from sendmore.kernels.lanes import LANES, Lanes, choose, equal, fill, less, load, store

MAX_CELLS = 1_500_000_000
MAX_LETTERS = 255
MAX_ANSWERS = 1 << 16

_PLACES_A_BYTE = 5  # three marks a place, and 3 ** 5 is under 256
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class Table(NamedTuple):
    """What is worked out beforehand about every guess and answer.

    Words are numbers here. The answers are the first guesses. A set of guesses is bits.
    """

    marks: NDArray[
        np.uint8
    ]  # a row an answer; for long words, a second table of high bytes follows
    row: int  # guesses in a row, with padding
    high: int  # where the high bytes start, or 0
    letters: NDArray[np.uint8]  # by place and guess
    placed: NDArray[np.uint64]  # by place and letter: the guesses that have it there
    holding: NDArray[np.uint64]  # by n and letter: the guesses that have it more than n times


def make_table(guesses: Sequence[str], answers: int) -> Table:
    length = len(guesses[0])
    row = (-(-len(guesses) // LANES) | 1) * LANES  # odd, so that rows do not clash in the cache
    planes = -(-length // _PLACES_A_BYTE)
    points = np.frombuffer("".join(guesses).encode("utf-32-le"), np.uint32)
    alphabet, numbers = np.unique(points, return_inverse=True)
    if planes * answers * row > MAX_CELLS or len(alphabet) > MAX_LETTERS or answers > MAX_ANSWERS:
        raise BadInput(
            f"{answers:,} answers and {len(guesses):,} guesses in {len(alphabet)} letters are past "
            f"the limits ({MAX_CELLS / 1e9} GB of marks, {MAX_LETTERS} letters); use shorter lists"
        )
    letters = np.full((length, row), MAX_LETTERS, np.uint8)
    letters[:, : len(guesses)] = numbers.reshape(-1, length).T
    marks = np.empty((planes, answers, row), np.uint8)
    _mark_all(letters.reshape(-1), length, marks.reshape(-1), answers, row)
    if planes > 2:
        _renumber(marks)
    has = letters[:, None, :] == np.arange(len(alphabet), dtype=np.uint8)[:, None]
    holding = has.sum(axis=0, dtype=np.uint8) > np.arange(length, dtype=np.uint8)[:, None, None]
    high = answers * row * (planes > 1)
    return Table(marks.reshape(-1), row, high, letters, as_bits(has), as_bits(holding))


def as_bits(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    return np.packbits(flags, axis=-1, bitorder="little").view(np.uint64)


@step
def mark_of(table: Table, answer: int, guess: int) -> np.uint64:
    """A number that is the same for two answers exactly if the guess's marks are."""
    cell = np.uint64(answer * table.row + guess)
    marks = np.uint64(table.marks[cell])
    if table.high:
        marks |= np.uint64(table.marks[cell + np.uint64(table.high)]) << np.uint64(8)
    return marks


@lean_kernel
def keep_allowed(table: Table, guess: int, answer: int, before: Any, after: Any) -> None:
    """Narrows the guesses that hard mode allows.

    Hard mode: greens stay in place, and letters are used as often as they were revealed.
    """
    letters = table.letters
    for block in range(len(before)):
        after[block] = before[block]
    for place in range(len(letters)):
        letter, guessed, present = letters[place, guess], 0, 0
        for other in range(len(letters)):
            guessed += other <= place and letters[other, guess] == letter
            present += letters[other, answer] == letter
        if guessed <= present:
            _intersect(after, table.holding[guessed - 1, letter])
        if letters[place, answer] == letter:
            _intersect(after, table.placed[place, letter])


@step
def _intersect(bits: Any, others: Any) -> None:
    for block in range(len(bits)):
        bits[block] &= others[block]


@kernel
def _mark_all(letters: Any, length: int, marks: Any, answers: int, row: int) -> None:
    for first in range(0, length, _PLACES_A_BYTE):
        for answer in range(answers):
            for start in range(0, row, LANES):
                byte = fill(0)
                for place in range(first, min(first + _PLACES_A_BYTE, length)):
                    byte = (
                        byte + byte + byte + _mark_place(letters, length, row, answer, start, place)
                    )
                store(marks, (first // _PLACES_A_BYTE * answers + answer) * row + start, byte)


@step
def _mark_place(letters: Any, length: int, row: int, answer: int, start: int, place: int) -> Lanes:
    """2 for green, 1 for yellow and 0 for grey, for the guesses from `start` on."""
    given, spare = load(letters, place * row + start), fill(0)
    for other in range(length):
        guessed, wanted = load(letters, other * row + start), fill(letters[other * row + answer])
        used = equal(guessed, given) if other < place else fill(0)
        spare = choose(equal(guessed, wanted), spare, spare - equal(wanted, given) + used)
    is_green = equal(given, fill(letters[place * row + answer]))
    return choose(is_green, fill(2), less(fill(0), spare) & fill(1))


@kernel
def _renumber(marks: Any) -> None:
    """Fits each guess's marks into two bytes, by naming them after the first answer to get them."""
    planes, answers, row = marks.shape
    size = 4 * answers
    seen, owner, first = np.zeros(size, np.uint64), np.full(size, -1), np.zeros(size, np.int64)
    for guess in range(row):
        for answer in range(answers):
            whole = np.uint64(0)
            for plane in range(planes):
                whole = whole << np.uint64(8) | np.uint64(marks[plane, answer, guess])
            slot = np.int64((whole * _SCRAMBLE >> np.uint64(32)) * np.uint64(size) >> np.uint64(32))
            while owner[slot] == guess and seen[slot] != whole:
                slot = slot + 1 if slot + 1 < size else np.int64(0)
            if owner[slot] != guess:
                owner[slot], seen[slot], first[slot] = guess, whole, answer
            marks[0, answer, guess], marks[1, answer, guess] = first[slot] & 255, first[slot] >> 8
