"""Solves `extra_puzzles` as Ray tasks beside a search."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ray

from sendmore.batch.answering import answer_all, chunks
from sendmore.batch.entries import Batch
from sendmore.runs.store.extra_file import Pending, append_answers, unanswered
from sendmore.system import signals
from sendmore_actors.tasks import cluster_cpus, result_of

# The checkers hold every CPU, so a task that asked for one would wait for the search to end.
_answer_all: Any = ray.remote(num_cpus=0)(answer_all)


class Extras:
    """At most one task runs for every two CPUs, so the checkers keep most of the time."""

    def __init__(self, batch: Batch, path: Path) -> None:
        self._path = path
        self._waiting = deque(chunks(unanswered(path, batch), cluster_cpus()))
        self._lists = ray.put(batch.lists) if self._waiting else None
        self._running: deque[tuple[Sequence[Pending], Any]] = deque()

    def tend(self) -> None:
        """Writes what is ready, in the entries' order, and starts more. Never waits."""
        while self._running and ray.wait([self._running[0][1]], timeout=0)[0]:
            self._write_next()
        self._start(share=2)

    def finish(self) -> None:
        while self._waiting or self._running:
            self._start(share=1)
            self._write_next()

    def _start(self, share: int) -> None:
        while self._waiting and len(self._running) < max(cluster_cpus() // share, 1):
            chunk = self._waiting.popleft()
            self._running.append(
                (chunk, _answer_all.remote([entry for _, entry in chunk], self._lists))
            )

    def _write_next(self) -> None:
        chunk, reference = self._running.popleft()
        answers = result_of(reference)
        with signals.deferred():
            append_answers(self._path, chunk, answers)
