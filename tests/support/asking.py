"""Drives the real queue, asker and source in this process, as the driver and the actor do."""

import time

import numpy as np

from running import puzzles_in
from sendmore.meaning.judges import Brief
from sendmore.meaning.live.registry import find_source
from sendmore.messages import Feasible, Lines, Tallies
from sendmore.puzzle import Puzzle
from sendmore.runs.inquiry import Inquiry
from sendmore.runs.store.directory import RunDirectory
from sendmore.runs.store.writer import RunWriter
from sendmore.settings.loading import load_settings


def as_puzzle(phrase):
    """The source never looks at the digits."""
    *addends, total = phrase.upper().split()
    return Puzzle(addends=tuple(sorted(addends)), sum=total, solutions=[])


class Interview:
    def __init__(self, folder, phrases, assignments):
        folder.mkdir(exist_ok=True)
        self.folder, self.waits = folder, []
        puzzles, settings = list(map(as_puzzle, phrases)), load_settings(None, assignments)
        words = [word for puzzle in puzzles for word in puzzle.words]
        factory = find_source(settings.meaning)
        self._judge = Brief(settings, words, None, factory).judge()
        self._writer = RunWriter(RunDirectory(folder), {}, None)
        self.tallies, self.inquiry = self._writer.tallies, Inquiry(self._writer, factory.build())
        terms = np.arange(len(words)).reshape(len(puzzles), -1)
        self._writer.add_shard(
            0, "", Tallies(), self._judge.judge(Feasible(terms, Lines.of(puzzles)))
        )

    def take_turn(self):
        """Returns how long it was told to wait."""
        time.sleep(max(self.inquiry.wait_until - time.time() + 0.001, 0))
        self.inquiry.take(self._judge.asker.ask(*self.inquiry.next_turn(search_is_done=True)))
        return max(self.inquiry.wait_until - time.time(), 0)

    def finish(self):
        """The evidence, by phrase."""
        try:
            while self.tallies["unasked"] and not self.inquiry.is_at_cap:
                self.take_turn()
        finally:
            self.close()
        return {
            " ".join([*p["addends"], p["sum"]]).lower(): p["evidence"]
            for p in puzzles_in(self.folder)
        }

    def close(self):
        self._writer.close("stopped", None)
