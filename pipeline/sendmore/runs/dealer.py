"""Keeps track of which shards are finished, and which to hand out next."""

from collections import Counter
from dataclasses import dataclass, field

MOST_ATTEMPTS = 4


@dataclass
class Finished:
    """The set of shards that are done.

    Shards finish nearly in order, so a mark and a few stragglers stand for any number.
    """

    below: int = 0
    others: set[int] = field(default_factory=set)

    def __contains__(self, shard: int) -> bool:
        return shard < self.below or shard in self.others

    @property
    def count(self) -> int:
        return self.below + len(self.others)

    def add(self, shard: int) -> None:
        self.others.add(shard)
        while self.below in self.others:
            self.others.remove(self.below)
            self.below += 1


class Dealer:
    """Hands out the unfinished shards, those that were taken back first."""

    def __init__(self, shards: int, finished: Finished) -> None:
        self._fresh = (shard for shard in range(finished.below, shards) if shard not in finished)
        self._returned: list[int] = []
        self._failures = Counter[int]()

    def deal(self) -> int | None:
        return self._returned.pop() if self._returned else next(self._fresh, None)

    def take_back(self, shard: int) -> None:
        self._returned.append(shard)

    def blame(self, shard: int) -> bool:
        """Counts a failure, and says whether the shard may be tried again."""
        self._failures[shard] += 1
        return self._failures[shard] < MOST_ATTEMPTS
