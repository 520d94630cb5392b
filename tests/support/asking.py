"""Drives the real queue, asker and source a turn at a time, for phrases that need not add up."""

import time

import numpy as np

from running import puzzles_in
from sendmore.meaning.sources import open_source
from sendmore.messages import Delivery, Judged, Lines, Tallies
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
        source = open_source(settings)
        self._asker = source.asker(None)()
        self._writer = RunWriter(RunDirectory(folder), {}, None)
        self.tallies, self.inquiry = self._writer.tallies, Inquiry(self._writer, source.service)
        verdict = source.judge(words, None).judge(np.arange(len(words)).reshape(len(puzzles), -1))
        judged = Judged(Lines.of(puzzles), priorities=verdict.priorities)
        self._writer.add_shard(Delivery(0, "", Tallies(), judged))

    def take_turn(self):
        """Returns how long it was told to wait."""
        time.sleep(max(self.inquiry.wait_until - time.time() + 0.001, 0))
        self.inquiry.take(self._asker.ask(*self.inquiry.next_turn(search_is_done=True)))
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
