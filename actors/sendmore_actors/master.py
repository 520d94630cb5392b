"""The actor that hands out shards as checkers fall free, and passes on what they find."""

import asyncio
from collections import deque
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ray.exceptions import RayActorError, RayError, RayTaskError

from sendmore.cryptarithm.search.plan import Plan
from sendmore.errors import CannotFinish, in_brief, trace_of
from sendmore.messages import Tallies
from sendmore.runs.dealer import MOST_ATTEMPTS, Dealer, Finished
from sendmore_actors.failures import failure

_QUEUED_A_CHECKER = 2  # so that none idles between shards
_OUT_A_CHECKER = 3  # dealt and not yet collected; this bounds the memory of the whole pipeline


class Checked(NamedTuple):
    """A `Delivery` whose puzzles are still in the object store."""

    shard: int
    node: str
    tallies: Tallies
    puzzles: Any  # a reference


@dataclass
class Report:
    """All that has happened since the driver last asked."""

    deliveries: list[Checked] = field(default_factory=list)
    lost_checkers: list[int] = field(default_factory=list)
    failed_starts: list[CannotFinish] = field(default_factory=list)
    needs_restart: bool = False  # the meaningfulness actor, or a result, was lost
    failure: CannotFinish | None = None


class Master:
    """Runs a coroutine for each checker, which keeps it busy until it fails."""

    def __init__(self, plan: Plan, finished: Finished, meaningfulness: Any) -> None:
        self._plan, self._dealer = plan, Dealer(plan.shards, finished)
        self._meaningfulness = meaningfulness
        self._report = Report()
        self._checkers = self._out = 0
        self._changed = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()

    async def add_checker(self, number: int, checker: Any) -> None:
        self._spawn(self._employ(number, checker))

    async def collect(self) -> Report:
        """Waits for news."""
        while self._report == Report():
            await self._changed.wait()
        report, self._report = self._report, Report()
        self._out -= len(report.deliveries)
        self._announce()
        return report

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._end)

    def _end(self, task: "asyncio.Task[None]") -> None:
        self._tasks.remove(task)
        if error := task.exception():
            self._report.failure = CannotFinish(
                f"the master failed: {in_brief(error)}", trace_of(error)
            )
        self._announce()

    async def _employ(self, number: int, checker: Any) -> None:
        try:
            node = await checker.node.remote()
        except RayError as error:
            self._report.failed_starts.append(failure("sum checkers cannot start", error))
        else:
            self._checkers += 1
            await self._feed(checker, node)
            self._checkers -= 1
        self._report.lost_checkers.append(number)

    async def _feed(self, checker: Any, node: str) -> None:
        """Gives a checker shards, and returns when it fails."""
        queued: deque[tuple[Any, ...]] = deque()  # a shard and its two results
        check = checker.check.options(num_returns=2)
        while True:
            while len(queued) < _QUEUED_A_CHECKER and (shard := self._deal()) is not None:
                queued.append((shard, *check.remote(self._plan.shard(shard))))
            if not queued:
                await self._changed.wait()
                continue
            try:
                tallies = await queued[0][1]
            except RayError as error:
                self._take_back([shard for shard, *_ in queued], error)
                return
            self._spawn(self._judge(Checked(queued[0][0], node, tallies, queued.popleft()[2])))

    def _deal(self) -> int | None:
        shard = self._dealer.deal() if self._out < _OUT_A_CHECKER * self._checkers + 1 else None
        self._out += shard is not None
        return shard

    def _take_back(self, shards: list[int], error: RayError) -> None:
        """Requeues a lost checker's shards. Only the first was being checked, and is blamed."""
        if not self._dealer.blame(shards[0]):
            self._report.failure = failure(
                f"shard {shards[0]} of {self._plan.shards} failed {MOST_ATTEMPTS} times", error
            )
        for shard in reversed(shards):
            self._dealer.take_back(shard)
        self._out -= len(shards)

    async def _judge(self, delivery: Checked) -> None:
        try:
            (puzzles,) = await self._meaningfulness.judge.remote([delivery.puzzles])
            self._report.deliveries.append(delivery._replace(puzzles=puzzles))
        except RayError as error:
            if isinstance(error, RayTaskError) and not isinstance(error.cause, RayError):
                self._report.failure = failure(f"shard {delivery.shard} could not be judged", error)
            elif isinstance(error, RayActorError) and error.actor_init_failed:
                self._report.failure = failure("the text source did not start", error)
            else:
                self._report.needs_restart = True
