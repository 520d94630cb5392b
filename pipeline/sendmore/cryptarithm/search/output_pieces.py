"""The numbered pieces of text that bulk output is put together from."""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.search.word_table import Bytes, Ints, Longs, WordTable
from sendmore.display.puzzle_text import base_note
from sendmore.kernels.lanes import LANES
from sendmore.kinds.kind import Kind

_BLANK = "@"  # stands for each word, when a kind is asked what goes between them


class Part(IntEnum):
    """The numbers of the pieces that every kind has."""

    ID = 0
    UNIQUE, NOT_UNIQUE, NEXT_SOLUTION, MORE, NO_MORE = auto(), auto(), auto(), auto(), auto()
    SCORE, END, UNSCORED_END, COMMA = auto(), auto(), auto(), auto()
    GIVEN, SOLUTIONS, SEMICOLON, AND_MORE = auto(), auto(), auto(), auto()
    TEXT_END, NEWLINE = auto(), auto()


class Pieces(NamedTuple):
    """The pieces for puzzles of one kind and number of words, and where each sort of them starts.

    The sorts from `id_joints` to `margins` have a piece for each word: what comes before it.
    """

    text: Bytes
    starts: Longs  # of each piece in `text`
    id_joints: int  # nothing, `+` or `=`
    record_joints: int  # such as `", "addends": ["`
    equation_joints: int  # nothing, ` + ` or ` = `
    margins: int  # `  + `
    first_word: int
    first_entry: int  # `"E": 5`, sixteen a letter
    first_given: int  # `E = 5`, sixteen a letter
    shifts: Longs  # of each word's row
    is_ruled: NDArray[np.bool_]
    letters: Ints
    lengths: Ints


def pieces_for(word_table: WordTable, base: int, kind: Kind, words: int) -> Pieces:
    """The pieces for puzzles of so many words. The kind's own methods say how they are laid out."""
    blanks = [_BLANK] * words
    rows = kind.rows(blanks)
    pairs = [(letter, digit) for letter in word_table.alphabet for digit in range(16)]
    sorts = [
        _parts(base, kind),
        kind.id_of(blanks).split(_BLANK)[:-1],
        _record_joints(kind, words),
        kind.equation(blanks).split(_BLANK)[:-1],
        [f"  {row.sign:1} " for row in rows],
        word_table.words,
        [f'"{letter}": {digit}' for letter, digit in pairs],
        [f"{letter} = {digit}" for letter, digit in pairs],
    ]
    encoded = [piece.encode() for sort in sorts for piece in sort]
    return Pieces._make(
        [
            np.frombuffer(bytearray(b"".join(encoded) + bytes(LANES)), np.uint8),
            np.cumsum([0, *map(len, encoded)]),
            *np.cumsum([len(sort) for sort in sorts[:-1]]).tolist(),
            np.array([row.shift for row in rows]),
            np.array([row.is_ruled for row in rows]),
            np.array(word_table.spellings.letters),
            np.array(word_table.spellings.lengths),
        ]
    )


def _record_joints(kind: Kind, words: int) -> list[str]:
    if kind.recorded_as == "addition":
        return ['", "addends": ["', *['", "'] * (words - 2), '"], "sum": "']
    return [f'", "kind": "{kind.recorded_as}", "words": ["', *['", "'] * (words - 1)]


def _parts(base: int, kind: Kind) -> list[str]:
    after_words = '"' if kind.recorded_as == "addition" else '"]'
    parts = {
        Part.ID: '{"id": "',
        Part.UNIQUE: f'{after_words}, "base": {base}, "unique": true, "solutions": [{{',
        Part.NOT_UNIQUE: f'{after_words}, "base": {base}, "unique": false, "solutions": [{{',
        Part.NEXT_SOLUTION: "}, {",
        Part.MORE: '}], "more_solutions": true, "clues": {',
        Part.NO_MORE: '}], "more_solutions": false, "clues": {',
        Part.SCORE: '}, "score": ',
        Part.END: ', "evidence": null}\n',
        Part.UNSCORED_END: '}, "score": null, "evidence": null}\n',
        Part.COMMA: ", ",
        Part.NEWLINE: "\n",
        Part.GIVEN: "\nGiven: ",
        Part.SOLUTIONS: "\nSolutions: ",
        Part.SEMICOLON: "; ",
        Part.AND_MORE: "; and more",
        Part.TEXT_END: base_note(base) + "\n\n",
    }
    return [parts[part] for part in sorted(Part)]
