"""What passes between the stages of a run. Puzzles travel as finished lines of JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.puzzle import Puzzle

Buffer = bytes | NDArray[np.uint8]  # Ray hands an array over without copying it
Tallies = Counter[str]


@dataclass(frozen=True)
class Lines:
    """Puzzles as lines of JSON, end to end."""

    count: int = 0
    jsonl: Buffer = b""
    text: Buffer | None = None  # the text format, if it was made in bulk

    @classmethod
    def of(cls, puzzles: Sequence[Puzzle]) -> "Lines":
        return cls(len(puzzles), "".join(f"{puzzle.to_json()}\n" for puzzle in puzzles).encode())

    def split(self) -> list[bytes]:
        return bytes(self.jsonl).splitlines(keepends=True)


@dataclass(frozen=True)
class Judged:
    """A shard's puzzles: those to write, or else those to ask a live source about later."""

    lines: Lines
    tallies: Tallies = field(default_factory=Tallies)
    priorities: NDArray[np.float64] | None = None  # one a line, if they are to be queued


class Delivery(NamedTuple):
    """A shard that has been checked and judged."""

    shard: int
    node: str  # where it was checked
    tallies: Tallies  # the checker's
    judged: Judged


class Waiting(NamedTuple):
    """A puzzle in the queue."""

    number: int
    orders_tried: int
    line: bytes


@dataclass
class Answers:
    """The outcome of one turn with a live source: at most one request."""

    puzzles: list[Puzzle] = field(default_factory=list)
    finished: list[int] = field(default_factory=list)  # numbers that leave the queue
    postponed: dict[int, float] = field(default_factory=dict)  # the next order's priority
    tallies: Tallies = field(default_factory=Tallies)
    billed: int = 0
    wait_until: float = 0.0  # seconds since the epoch
    wait_reason: str = ""
    needs_budget: bool = False
    refusal: str | None = None
    trace: str | None = None  # of the error behind a refusal, if it was unexpected
