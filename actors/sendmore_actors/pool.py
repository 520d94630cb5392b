"""Makes the actors, and makes them again when they die.

The driver does it, since an actor dies with whoever made it. No actor holds anything that the
ledger does not, so a new one simply starts from there.
"""

import logging
import time
from collections.abc import Iterator
from itertools import count
from typing import Any

import ray
from ray.exceptions import RayActorError, RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from sendmore.cryptarithm.search.plan import Plan
from sendmore.cryptarithm.search.word_table import WordTable
from sendmore.errors import CannotFinish
from sendmore.meaning.judges import Brief
from sendmore.messages import Feasible, Judged
from sendmore.runs.dealer import Finished
from sendmore.settings.model import Settings
from sendmore_actors.master import Delivery, Master, cause_of
from sendmore_actors.meaningfulness import ASKING, Meaningfulness
from sendmore_actors.sum_checker import SumChecker
from sendmore_actors.tasks import cluster_cpus

_log = logging.getLogger("sendmore.actors")

_MOST_RESTARTS = 5  # with no work done in between
_SECONDS_BETWEEN_HIRINGS = 1.0


class ActorPool:
    def __init__(
        self,
        settings: Settings,
        word_table: WordTable,
        plan: Plan,
        brief: Brief | None,
        finished: Finished,
    ) -> None:
        """`finished` is the writer's own, and so always up to date."""
        self._settings, self._shards, self._finished = settings, plan.shards, finished
        self._word_table, self._plan, self._brief = (
            ray.put(word_table),
            ray.put(plan),
            ray.put(brief),
        )
        self._with_text = brief is None and settings.output.format == "text"
        self._checkers: dict[int, Any] = {}
        self._numbers = count()
        self._restarts = self._failed_starts = 0
        self._hired_at = 0.0
        self.news: Any = None  # the master's next report
        self._start_leaders()

    def hire(self) -> None:
        """Keeps a checker on every CPU, those of new nodes too, while there is work for them."""
        if time.monotonic() < self._hired_at + _SECONDS_BETWEEN_HIRINGS:
            return
        self._hired_at = time.monotonic()
        asked = self._settings.cluster.sum_checkers
        cpus = cluster_cpus()  # at least one, which is what makes an empty cluster grow
        wanted = min(
            cpus if asked == "auto" else asked, cpus + 1, self._shards - self._finished.count
        )
        for _ in range(wanted - len(self._checkers)):
            number, rules = next(self._numbers), self._settings.puzzles.rules
            self._checkers[number] = _SumChecker.remote(self._word_table, rules, self._with_text)
            self._master.add_checker.remote(number, self._checkers[number])

    def dismiss_checkers(self) -> None:
        """A live source may take hours more, and others can use the CPUs meanwhile."""
        while self._checkers:
            ray.kill(self._checkers.popitem()[1])

    def deliveries(self) -> Iterator[tuple[Delivery, Judged]]:
        """Call it when `news` is ready."""
        try:
            report = ray.get(self.news)
            self.news = self._master.collect.remote()
            self._replace(report.lost_checkers, report.failed_starts)
            for delivery in report.deliveries:
                puzzles = ray.get(delivery.puzzles)
                self._restarts = self._failed_starts = 0
                yield delivery, Judged(puzzles.lines) if isinstance(puzzles, Feasible) else puzzles
        except RayError as error:
            self._restart_leaders(cause_of(error))
            return
        if report.failure:
            raise CannotFinish(report.failure)
        if report.needs_restart:
            self._restart_leaders("its process died")

    def ask(self, *turn: Any) -> Any:
        self._asked = self._meaningfulness
        return self._meaningfulness.ask.options(concurrency_group=ASKING).remote(*turn)

    def answers(self, reference: Any) -> Any:
        """None if the actor died on the way."""
        try:
            answers = ray.get(reference)
        except RayActorError as error:
            if self._asked is self._meaningfulness:
                self._restart_leaders(cause_of(error))
            return None
        except RayError as error:
            raise CannotFinish(f"the text source failed: {cause_of(error)}") from None
        self._restarts = 0
        return answers

    def _start_leaders(self) -> None:
        # On the driver's node: the corpus and the cache are on its disk, and it outlives the rest.
        here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
        self._meaningfulness = _Meaningfulness.options(scheduling_strategy=here).remote(self._brief)
        master = _Master.options(scheduling_strategy=here)
        self._master = master.remote(self._plan, self._finished, self._meaningfulness)
        for number, checker in self._checkers.items():
            self._master.add_checker.remote(number, checker)
        self.news = self._master.collect.remote()

    def _restart_leaders(self, cause: str) -> None:
        self._restarts += 1
        if self._restarts > _MOST_RESTARTS:
            raise CannotFinish(f"the master or the meaningfulness actor keeps failing: {cause}")
        _log.warning("An actor or its result was lost; going on from what is written")
        ray.kill(self._master)
        ray.kill(self._meaningfulness)
        self._start_leaders()

    def _replace(self, lost: list[int], failed_starts: list[str]) -> None:
        self._failed_starts += len(failed_starts)
        if failed_starts and self._failed_starts > _MOST_RESTARTS + len(self._checkers):
            raise CannotFinish(f"sum checkers cannot start: {failed_starts[0]}")
        for number in self._checkers.keys() & lost:
            _log.warning("A sum checker was lost; its shards go to others")
            ray.kill(self._checkers.pop(number))


_Master: Any = ray.remote(num_cpus=0)(Master)
_Meaningfulness: Any = ray.remote(num_cpus=0, concurrency_groups={ASKING: 1})(Meaningfulness)
_SumChecker: Any = ray.remote(num_cpus=1)(SumChecker)
