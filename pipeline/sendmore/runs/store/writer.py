"""Writes a run's puzzles and its progress so that, whenever it stops, it can go on exactly.

Lines reach `puzzles.jsonl` first and the ledger after. So a crash can leave lines that the ledger
does not know. They are never taken out again: their ids are noted, and skipped when they recur.
"""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sendmore.errors import BadInput, CannotFinish
from sendmore.messages import Answers, Delivery, Lines, Tallies, Waiting
from sendmore.runs.store.directory import RunDirectory, now
from sendmore.runs.store.ledger import Ledger, Progress
from sendmore.runs.store.line_file import LineFile
from sendmore.system import signals

_SECONDS_BETWEEN_COMMITS = 2.0
_SPARE_BYTES = 1 << 16  # given up when the disk is full, so that run.json can say so
_ID_START = b'{"id": "'


class RunWriter:
    """The only writer of a run.

    Methods that write puzzles return those that were new and within the limit.
    """

    def __init__(self, directory: RunDirectory, record: dict[str, Any], limit: int | None) -> None:
        self.directory, self._record, self._limit = directory, record, limit
        self._is_sound, self._committed_at = True, time.monotonic()
        with self._writing():
            directory.write_record(record)
            directory.spare.write_bytes(bytes(_SPARE_BYTES))
            self._puzzles, self._ledger = LineFile(directory.puzzles), Ledger(directory.ledger)
            self.progress, self._early = self._ledger.load(), self._ledger.early_ids()
            if not self._puzzles.ends_a_line(self.progress.size):
                self._forget_progress()
            self._note_early_lines()

    @property
    def tallies(self) -> Tallies:
        return self.progress.tallies

    @property
    def scale(self) -> int | None:
        """The scale of the scores so far. The first release did not record its own."""
        scale: int | None = self._record.get("scale", 1)
        return scale

    @property
    def is_full(self) -> bool:
        return self._limit is not None and self.tallies["puzzles"] >= self._limit

    def begin(self, plan: str, facts: dict[str, int]) -> Lines:
        """Starts a sitting, and writes what a limit had held back.

        Under another plan, such as a later release's, shards must all be searched again.
        """
        with self._writing():
            if self.progress.plan not in ("", plan):
                self._forget_progress()
                self._note_early_lines()
            self.progress.plan = plan
            for name, value in facts.items():
                self.tallies[name] = value
            held = self._ledger.held()
            self._ledger.release_held()
            self.tallies["held"] = 0
            return self._write(Lines(held.count(b"\n"), held))

    def held_lines(self) -> list[bytes]:
        """The records that wait for the limit to be raised."""
        with self._writing():
            return self._ledger.held().splitlines()

    def change_scale(self, scale: int | None, scores: Mapping[str, float]) -> None:
        """Records the new scale of scores, and those of the puzzles so far on it."""
        with self._writing():
            self.directory.write_rescored(scores)
            self._record["scale"] = scale
            self._write_record()

    def add_shards(self, deliveries: Sequence[Delivery]) -> list[Lines]:
        """Adds them all or none, for shards that have shared their puzzles out anew."""
        with self._writing():
            return list(map(self.add_shard, deliveries))

    def add_shard(self, delivery: Delivery) -> Lines:
        """Writes a shard's puzzles, or queues them."""
        shard, node, tallies, judged = delivery
        if shard in self.progress.finished:
            return Lines()
        with self._writing():
            self.progress.finished.add(shard)
            self.progress.shards_by_node[node] += 1
            self.tallies.update(tallies + judged.tallies)
            if judged.priorities is None:
                return self._write(judged.lines)
            self._ledger.enqueue(judged.priorities.tolist(), judged.lines.split())
            self.tallies["unasked"] += judged.lines.count
            return Lines()

    def likeliest(self, count: int) -> list[Waiting]:
        with self._writing():
            return self._ledger.likeliest(count)

    def reserve(self, billed: int) -> None:
        """Books a request's greatest cost before it is made, in case no answer ever comes."""
        self.tallies["billed"] += billed
        self.commit()

    def add_answers(self, answers: Answers, reserved: int) -> Lines:
        with self._writing():
            self._ledger.dequeue(answers.finished)
            self._ledger.postpone(answers.postponed)
            self.tallies.update(answers.tallies)
            self.tallies["unasked"] -= len(answers.finished)
            self.tallies["billed"] += answers.billed - reserved
            return self._write(Lines.of(answers.puzzles))

    def commit_if_due(self) -> None:
        if time.monotonic() > self._committed_at + _SECONDS_BETWEEN_COMMITS:
            self.commit()

    def commit(self) -> None:
        with self._writing():
            self._puzzles.sync()
            self.progress.size = self._puzzles.size
            self._ledger.commit(self.progress)
            self._write_record()
        self._committed_at = time.monotonic()

    def close(self, status: str, reason: str | None) -> None:
        """Ends a sitting, and records how.

        After a failed write, the last commit stands: what is in memory may be half done.
        """
        with signals.deferred():
            try:
                self.directory.spare.unlink(missing_ok=True)
                if self._is_sound:
                    self.commit()
                if self._is_sound and status == "done":
                    with self._writing():
                        self._ledger.give_back_space()
            except CannotFinish as failure:
                status, reason = "failed", str(failure)
                raise
            finally:
                self._ledger.close()
                self._puzzles.close()
                self._record |= {"status": status, "reason": reason}
                with self._writing():
                    self._write_record()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with signals.deferred():
            try:
                yield
            except (OSError, sqlite3.Error) as error:
                self._is_sound = False
                cause, path = getattr(error, "strerror", None) or error, self.directory.path
                is_damage = type(error) is sqlite3.DatabaseError
                mend = (
                    "delete ledger.sqlite there, and the run will search again"
                    if is_damage
                    else "make room or mend the disk"
                )
                raise CannotFinish(f"cannot write to {path}: {cause}; {mend}") from None
            except BaseException:
                self._is_sound = False
                raise

    def _write_record(self) -> None:
        tallies = dict(sorted(self.tallies.items())) | {
            "finished_shards": self.progress.finished.count
        }
        self._record |= {
            "updated": now(),
            "size": self.progress.size,
            "tallies": tallies,
            "shards_by_node": dict(self.progress.shards_by_node),
        }
        self.directory.write_record(self._record)

    def _write(self, lines: Lines) -> Lines:
        room = lines.count if self._limit is None else max(self._limit - self.tallies["puzzles"], 0)
        if self._early or lines.count > room:
            new = self._without_early(lines.split())
            if len(new) > room:
                self._ledger.hold(b"".join(new[room:]))
                self.tallies["held"] += len(new) - room
            if min(len(new), room) < lines.count:
                lines = Lines(len(new[:room]), b"".join(new[:room]))
        self._puzzles.append(lines.jsonl)
        self.tallies["puzzles"] += lines.count
        return lines

    def _without_early(self, lines: list[bytes]) -> list[bytes]:
        ids = list(map(self._id_of, lines))
        recurring = self._early.intersection(ids)
        self._early -= recurring
        self._ledger.remove_early(recurring)
        return [line for line, name in zip(lines, ids, strict=True) if name not in recurring]

    def _note_early_lines(self) -> None:
        ids = list(map(self._id_of, self._puzzles.recover(self.progress.size)))
        self._early.update(ids)
        self._ledger.add_early(ids)
        self.tallies["puzzles"] += len(ids)
        self.progress.size = self._puzzles.size

    def _forget_progress(self) -> None:
        self._ledger.clear()
        self._early = set()
        self.progress = Progress(tallies=Tallies(billed=self.tallies["billed"]))

    def _id_of(self, line: bytes) -> bytes:
        if line.startswith(_ID_START):
            return line[len(_ID_START) : line.find(b'"', len(_ID_START))]
        try:
            return str(json.loads(line)["id"]).encode()
        except (ValueError, KeyError, TypeError):
            raise BadInput(
                f"{self.directory.puzzles} has a line that is no puzzle: {line[:60]!r}"
            ) from None
