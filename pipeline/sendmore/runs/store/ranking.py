"""Finds the best of a run's puzzles, or a sample, in flat memory and without parsing them all."""

import heapq
import json
import pickle
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from sendmore.puzzle import Puzzle
from sendmore.runs.store.directory import RunDirectory
from sendmore.runs.store.reader import parse_line, puzzles_in, whole_lines

Test = Callable[[Puzzle], bool]

_SCORE = re.compile(rb'"score": ([^,]*)')
_NO_CLUES = b'"clues": {}'
_SORTED_AT_ONCE, _READ_AT_ONCE = 50_000, 200


def worst_last(puzzle: Puzzle) -> tuple[float, int, str]:
    """The order of merit: by score, then by fewest clues, then by id."""
    return -(puzzle.score or 0), len(puzzle.clues), puzzle.id


class RankedLine(NamedTuple):
    """A scored puzzle's line. These sort as `worst_last` does, with no `Puzzle` made."""

    minus_score: float
    clues: int
    id: str
    line: bytes

    @classmethod
    def of(cls, line: bytes) -> "RankedLine":
        """Reads what it is ranked by."""
        record = json.loads(line)
        return cls(-record["score"], len(record["clues"]), record["id"], line)


def best_first(puzzles: Iterable[Puzzle], count: int) -> list[Puzzle]:
    """The best `count` of these."""
    return heapq.nsmallest(count, puzzles, worst_last)


def all_best_first(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Sorts any number of puzzles, through temporary files if they are many."""
    waiting, runs = iter(puzzles), list[Iterable[Puzzle]]()
    with ExitStack() as files:
        while some := sorted(islice(waiting, _SORTED_AT_ONCE), key=worst_last):
            is_last = len(some) < _SORTED_AT_ONCE
            runs.append(some if is_last else _put_aside(some, files.enter_context(TemporaryFile())))
        yield from heapq.merge(*runs, key=worst_last)


def best_puzzles(
    directory: RunDirectory, count: int, admits: Test = lambda _: True
) -> list[Puzzle]:
    """The best `count` of the puzzles that a test admits, best first."""
    if directory.rescored.exists():  # the lines' own scores do not hold
        return best_first(filter(admits, puzzles_in(directory)), count)

    def minus_score(line: bytes) -> float:
        try:
            return -float(match[1]) if (match := _SCORE.search(line)) else 0
        except ValueError:  # null
            return 0

    return _least(directory, count, minus_score, worst_last, admits)


def sample_puzzles(
    directory: RunDirectory, count: int, seed: int | None, admits: Test
) -> list[Puzzle]:
    """Some puzzles, those without clues first, in an order that looks random but repeats."""
    start = zlib.crc32(str(seed).encode())

    def place(line: bytes) -> float:
        scattered = zlib.crc32(line, start) * 0x9E3779B1 & 0xFFFFFFFF  # a checksum alone is linear
        return (_NO_CLUES not in line) << 32 | scattered

    return _least(directory, count, place, worst_last, admits)


def _least(
    directory: RunDirectory,
    count: int,
    rough_key: Callable[[bytes], float],
    key: Callable[[Puzzle], Any],
    admits: Test,
) -> list[Puzzle]:
    """The least by a line's rough key, and then by its puzzle's. Few lines need be parsed."""
    directory.read_record()
    least, bar, lines_before = list[tuple[float, Any, Puzzle]](), float("inf"), 0
    for block in whole_lines(directory):
        lines = block.splitlines()
        for number, rough in enumerate(map(rough_key, lines)):
            if rough <= bar:
                puzzle = parse_line(directory, lines[number], lines_before + number + 1)
                least += [(rough, key(puzzle), puzzle)] if admits(puzzle) else []
        lines_before += len(lines)
        if len(least) > 1.2 * count:
            least = sorted(least, key=lambda own: own[:2])[:count]
            bar = least[-1][0] if least else -bar
    return [puzzle for *_, puzzle in sorted(least, key=lambda own: own[:2])[:count]]


def _put_aside(puzzles: list[Puzzle], file: IO[bytes]) -> Iterator[Puzzle]:
    """Writes the puzzles to a file now, and returns what reads them back."""
    starts = range(0, len(puzzles), _READ_AT_ONCE)
    for start in starts:
        pickle.dump(puzzles[start : start + _READ_AT_ONCE], file)
    file.seek(0)
    return (puzzle for _ in starts for puzzle in pickle.load(file))
