"""Reads the puzzles of a run, finished or not."""

import heapq
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle
from sendmore.runs.store.directory import RunDirectory

_BLOCK = 1 << 20
_POLL_SECONDS = 0.1
_PATIENCE_SECONDS = 5  # for a run that was started a moment ago


def follow(directory: RunDirectory) -> Iterator[bytes]:
    """Whole lines, in blocks, until the run ends or dies. An empty block means none yet."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not directory.exists() and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    directory.read_record()
    offset = 0
    while True:
        was_running = directory.is_running()
        for block in _whole_lines(directory, offset):
            offset += len(block)
            yield block
        if not was_running:
            return
        yield b""
        time.sleep(_POLL_SECONDS)


def puzzles_in(directory: RunDirectory) -> Iterator[Puzzle]:
    """The puzzles in the order found, all scored on one scale."""
    directory.read_record()
    rescored = directory.read_rescored()
    lines = (line for block in _whole_lines(directory, 0) for line in block.splitlines())
    for number, line in enumerate(lines, 1):
        try:
            puzzle = Puzzle.from_json(line)
        except (ValueError, KeyError, TypeError):
            raise BadInput(f"{directory.puzzles}, line {number}: this is no puzzle") from None
        if rescored and puzzle.id in rescored:
            puzzle = replace(puzzle, score=rescored[puzzle.id])
        yield puzzle


def count_puzzles(directory: RunDirectory) -> int:
    """How many whole lines there are."""
    return sum(block.count(b"\n") for block in _whole_lines(directory, 0))


def best_puzzles(
    directory: RunDirectory, count: int | None, only_unique: bool = False
) -> list[Puzzle]:
    """The best `count` puzzles, or all of them, best first."""
    puzzles = (puzzle for puzzle in puzzles_in(directory) if puzzle.unique or not only_unique)
    return best_first(puzzles, count)


def best_first(puzzles: Iterable[Puzzle], count: int | None) -> list[Puzzle]:
    """The best `count` of these, or all: by score, then by fewest clues, then by id."""

    def worst_last(puzzle: Puzzle) -> tuple[float, int, str]:
        return -(puzzle.score or 0), len(puzzle.clues), puzzle.id

    if count is None:
        return sorted(puzzles, key=worst_last)
    return heapq.nsmallest(count, puzzles, worst_last)


def _whole_lines(directory: RunDirectory, offset: int) -> Iterator[bytes]:
    if not directory.puzzles.exists():
        return
    with directory.puzzles.open("rb") as file:
        file.seek(offset)
        while block := file.read(_BLOCK) + file.readline():
            yield block[: block.rfind(b"\n") + 1]
            if not block.endswith(b"\n"):
                return
