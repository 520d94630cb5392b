"""The actor that checks shards."""

import ray

from sendmore.cryptarithm.search.shards import Shard
from sendmore.cryptarithm.search.word_table import WordTable
from sendmore.messages import Feasible, Tallies
from sendmore.rules import Rules


class SumChecker:
    def __init__(self, word_table: WordTable, rules: Rules, with_text: bool) -> None:
        from sendmore.cryptarithm.search.checker import (
            Checker,  # only checkers wait for numba to load
        )

        self._checker = Checker(word_table, rules, with_text)

    def node(self) -> str:
        """Answers once the actor has a CPU and is ready for work."""
        return f"{ray.util.get_node_ip_address()} {ray.get_runtime_context().get_node_id()[:8]}"

    def check(self, shard: Shard) -> tuple[Tallies, Feasible]:
        return self._checker.check(shard)
