"""Decides when to take the next turn with a live source, and keeps the bill under its cap."""

import time

from sendmore.errors import CannotFinish
from sendmore.meaning.live.source import TextSource
from sendmore.messages import Answers, Lines, Waiting
from sendmore.runs.store.writer import RunWriter

# The likeliest puzzles may be in the last shard, so asking waits for a search that is this short.
_HEAD_START_SECONDS = 30
_TURN_SIZE = 200


class Inquiry:
    """The driver's side of the turns with a live source."""

    def __init__(self, writer: RunWriter, source: TextSource) -> None:
        self._writer, self._source = writer, source
        self._start = time.monotonic()
        self._reserved = 0
        self.wait_until, self.wait_reason = 0.0, ""
        self.is_at_cap = False

    def next_turn(self, search_is_done: bool) -> tuple[list[Waiting], bool] | None:
        """The head of the queue, and whether a request may be made; or None if it is not time."""
        is_early = not search_is_done and time.monotonic() < self._start + _HEAD_START_SECONDS
        if is_early or time.time() < self.wait_until or not self._writer.tallies["unasked"]:
            return None
        cost = self._source.billed_a_request
        may_request = not cost or self._writer.tallies["billed"] + cost <= self._source.most_billed
        self._reserved = cost * may_request
        if self._reserved:
            self._writer.reserve(cost)
        return self._writer.likeliest(_TURN_SIZE), may_request

    def take(self, answers: Answers) -> Lines:
        lines = self._writer.add_answers(answers, self._reserved)
        if answers.refusal:
            raise CannotFinish(answers.refusal, answers.trace)
        self.wait_until, self.wait_reason = answers.wait_until, answers.wait_reason
        self.is_at_cap = answers.needs_budget
        return lines
