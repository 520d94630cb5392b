"""The actor that checks shards."""

import ray

from sendmore.cryptarithm.search.found import Found
from sendmore.cryptarithm.search.shards import Shard
from sendmore.messages import Judged, Tallies
from sendmore.runs.job import CheckerSetup


class SumChecker:
    """A `Checker` with a CPU of its own."""

    def __init__(self, setup: CheckerSetup) -> None:
        from sendmore.runs.checker import Checker  # only checkers wait for numba to load

        self._checker = Checker(setup)

    def node(self) -> str:
        """Answers once the actor has a CPU and is ready for work."""
        return f"{ray.util.get_node_ip_address()} {ray.get_runtime_context().get_node_id()[:8]}"

    def check(self, shard: Shard) -> tuple[Tallies, Judged | Found]:
        return self._checker.check(shard)
