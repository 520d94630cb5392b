"""A sum checker's whole job: from a shard to finished lines."""

from sendmore.cryptarithm.search.additions import AdditionSearch
from sendmore.cryptarithm.search.bulk_output import Formatter
from sendmore.cryptarithm.search.shards import Shard
from sendmore.cryptarithm.search.word_table import WordTable
from sendmore.messages import Feasible, Lines, Tallies
from sendmore.rules import Rules


class Checker:
    def __init__(self, word_table: WordTable, rules: Rules, with_text: bool) -> None:
        self._search, self._formatter = (
            AdditionSearch(word_table, rules),
            Formatter(word_table, rules.base),
        )
        self._with_text = with_text

    def check(self, shard: Shard) -> tuple[Tallies, Feasible]:
        checked = self._search.check(shard)
        found, count = checked.found, len(checked.found.terms)
        text = self._formatter.text(found) if self._with_text else None
        tallies = Tallies(
            combinations=checked.combinations, candidates=checked.candidates, feasible=count
        )
        return tallies, Feasible(found.terms, Lines(count, self._formatter.jsonl(found), text))
