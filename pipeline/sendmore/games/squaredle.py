"""Squaredle: the words that can be traced through touching tiles, each tile used once."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product

from sendmore.errors import BadInput
from sendmore.games.interface import WORDS, Answer, Field, Game
from sendmore.games.squaredle_board import read_board
from sendmore.games.words import WordList, matching, small
from sendmore.words.dictionary import offensive_words, word_sizes
from sendmore.words.letters import MAX_WORD_LENGTH, capitalize

MAX_STEPS = 5_000_000

_COMMON_SIZE = 40
_MOST_PATHS_SHOWN = 10
_ANY_LETTER = ".?_*-"

Tile = tuple[int, int]


class _Board:
    """The tiles and their neighbours. A tile has one letter, or several, like QU."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self._faces = {
            (r, c): face
            for r, row in enumerate(rows)
            for c, face in enumerate(row)
            if face.isalpha()
        }
        self.stock = Counter("".join(self._faces.values()))
        # The tiles that follow a tile, or that start a word, by their first letter.
        self._next: dict[tuple[Tile | None, str], list[Tile]] = defaultdict(list)
        self._pairs: set[tuple[str, str]] = set()  # of letters that can follow each other
        for (r, c), face in self._faces.items():
            self._next[None, face[0]].append((r, c))
            self._pairs.update(pairwise(face))
            for other in product((r - 1, r, r + 1), (c - 1, c, c + 1)):
                if other in self._faces and other != (r, c):
                    self._next[other, face[0]].append((r, c))
                    self._pairs.add((self._faces[other][-1], face[0]))
        self._steps = 0

    def trace(self, word: str) -> list[Tile] | None:
        """A path that spells the word, if there is one."""
        may_fit = self._pairs.issuperset(pairwise(word)) and Counter(word) <= self.stock
        return self._extend([], word) if may_fit else None

    def _extend(self, path: list[Tile], rest: str) -> list[Tile] | None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise BadInput(f"tracing the words takes over {MAX_STEPS:,} steps; use a smaller board")
        if not rest:
            return path
        for tile in self._next.get((path[-1] if path else None, rest[0]), ()):
            face = self._faces[tile]
            is_free = tile not in path and rest.startswith(face)
            if is_free and (whole := self._extend([*path, tile], rest[len(face) :])):
                return whole
        return None


def _shape(pattern: str) -> str:
    symbols = capitalize("".join(pattern.replace("…", "...").split()))
    if not 0 < len(symbols) <= MAX_WORD_LENGTH or not all(
        x.isalpha() or x in _ANY_LETTER for x in symbols
    ):
        raise BadInput(f"the pattern should be letters, and . for any letter, not {pattern[:40]!r}")
    return "".join(symbol if symbol.isalpha() else "." for symbol in symbols)


def _is_common(word: str) -> bool:
    return (
        word_sizes().get(word, _COMMON_SIZE + 1) <= _COMMON_SIZE and word not in offensive_words()
    )


def solve(
    rows: list[str], pattern: str | None, min_length: int, only_counts: bool, words: WordList | None
) -> Answer:
    """The words on the board with their paths, and their counts."""
    if not 1 <= min_length <= MAX_WORD_LENGTH:
        raise BadInput(f"the minimum length should be 1 to {MAX_WORD_LENGTH}, not {min_length}")
    board, shape = (
        _Board(read_board(rows)),
        re.compile(".*" if pattern is None else _shape(pattern)),
    )
    offered = filter(shape.fullmatch, matching(words, f"[{''.join(board.stock)}]{{{min_length},}}"))
    found = [
        {"word": small(word), "path": list(map(list, path)), "common": _is_common(word)}
        for word in sorted(offered, key=lambda word: (len(word), word))
        if (path := board.trace(word))
    ]
    counts = _counts(found)
    return {"counts": counts} if only_counts else {"words": found, "counts": counts}


def _counts(found: Sequence[Answer]) -> list[Answer]:
    counts = []
    for (length, first), own in groupby(
        found, lambda entry: (len(entry["word"]), entry["word"][0])
    ):
        kinds = Counter(entry["common"] for entry in own)
        counts.append(
            {"length": length, "first": first, "common": kinds[True], "bonus": kinds[False]}
        )
    return counts


def describe(answer: Answer) -> Iterator[str]:
    """The answer as lines of text."""
    counts, words = answer["counts"], answer.get("words")
    totals = {kind: sum(count[kind] for count in counts) for kind in ("common", "bonus")}
    for kind, heading in (("common", "Common words"), ("bonus", "Likely bonus words")):
        if not totals[kind]:
            continue
        yield f"{heading} ({totals[kind]:,})"
        for length, own in groupby(
            (count for count in counts if count[kind]), lambda count: count["length"]
        ):
            if words is None:
                items = [f"{count['first']}:{count[kind]}" for count in own]
            else:
                items = [
                    w["word"]
                    for w in words
                    if (len(w["word"]), w["common"]) == (length, kind == "common")
                ]
            start = f"  {length:>2} letters: "
            yield textwrap.fill(
                " ".join(items), 80, initial_indent=start, subsequent_indent=" " * len(start)
            )
    if not counts:
        yield "No word of the list fits."
    elif words and len(words) <= _MOST_PATHS_SHOWN:
        yield "Paths, as row,column from 1"
        for entry in words:
            yield f"  {entry['word']}: " + " ".join(f"{r + 1},{c + 1}" for r, c in entry["path"])


GAME = Game(
    help="""Find every word on a Squaredle or Boggle board.

    \b
    Examples:
      sendmore squaredle rea ood bmo --counts
      sendmore squaredle rea ood bmo --pattern b..e.
    """,
    fields=(
        Field(
            "rows",
            "texts",
            "The rows, or a square run together. . is a gap, and Qu one tile.",
            is_required=True,
        ),
        Field("pattern", "text", "Only words like this, with . for any letter. Shows their paths."),
        Field("min_length", "number", "The shortest word.", default=4),
        Field(
            "counts", "flag", "No spoilers: only counts by length and first letter.", default=False
        ),
        WORDS,
    ),
    solve=solve,
    describe=describe,
)
