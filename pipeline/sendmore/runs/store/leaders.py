"""The writer of a run that keeps only its best puzzles.

`puzzles.jsonl` is replaced whole, best first, just before each commit of the ledger. So after a
crash it may hold puzzles of shards that will come again, and those are known by their ids.
"""

import heapq
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sendmore.messages import Lines
from sendmore.runs.store.directory import RunDirectory
from sendmore.runs.store.ranking import RankedLine
from sendmore.runs.store.writer import RunWriter


class LeadersWriter(RunWriter):
    """Keeps the best `keep` of all that it is given. It shows none of them as they come."""

    def __init__(self, directory: RunDirectory, record: dict[str, Any], keep: int) -> None:
        self._keep, self._has_changed = keep, True
        self._leaders: dict[str, RankedLine] = {}  # by id; up to a tenth too many between trims
        self._bar = 0.0
        super().__init__(directory, record, limit=None)

    @property
    def bar(self) -> float:
        """A score below which no puzzle can be kept."""
        return self._bar

    def change_scale(self, scale: int | None, scores: Mapping[str, float]) -> None:
        """Starts again, since on the new scale the best may be among those that were dropped."""
        with self._writing():
            self._leaders, self._bar, self._has_changed = {}, 0.0, True
            self._forget_progress()
            self.commit()
            self._record["scale"] = scale
            self._write_record()

    def _open_puzzles(self) -> None:
        with suppress(FileNotFoundError), self.directory.puzzles.open("rb") as file:
            for line in file:
                with suppress(ValueError, KeyError, TypeError):
                    self._add(line.rstrip(b"\n") + b"\n")
        if len(self._leaders) < self.tallies["puzzles"]:
            self._forget_progress()
        self._trim()

    def _search_again(self) -> None:
        self._forget_progress()
        self._trim()

    def _write(self, lines: Lines) -> Lines:
        for line in lines.split():
            self._add(line)
        if len(self._leaders) > 1.1 * self._keep:
            self._trim()
        self.tallies["puzzles"] = min(len(self._leaders), self._keep)
        return Lines()

    def _save_puzzles(self) -> None:
        if self._has_changed:
            self._trim()
            self.directory.write_puzzles(leader.line for leader in self._leaders.values())
            self._has_changed = False
        self.progress.size = self.directory.puzzles.stat().st_size

    def _close_puzzles(self) -> None:
        """No file is left open."""

    def _add(self, line: bytes) -> None:
        leader = RankedLine.of(line)
        if -leader.minus_score >= self._bar:
            self._leaders[leader.id], self._has_changed = leader, True

    def _trim(self) -> None:
        best = heapq.nsmallest(self._keep, self._leaders.values())
        self._leaders = {leader.id: leader for leader in best}
        self.tallies["puzzles"] = len(best)
        if best and len(best) == self._keep:
            self._bar = -best[-1].minus_score
