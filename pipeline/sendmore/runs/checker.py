"""A sum checker's whole job: from a shard to finished lines."""

from sendmore.cryptarithm.search.bulk_output import Formatter
from sendmore.cryptarithm.search.found import Found
from sendmore.cryptarithm.search.pattern_order import as_in_pattern
from sendmore.cryptarithm.search.searches import searcher_for
from sendmore.cryptarithm.search.shards import Shard
from sendmore.meaning.judge import Scores, Terms
from sendmore.messages import Judged, Lines, Tallies
from sendmore.runs.job import CheckerSetup


class Checker:
    """Searches, judges and formats, on one thread."""

    def __init__(self, setup: CheckerSetup) -> None:
        self._setup, self._search = setup, searcher_for(setup.word_table, setup.rules)
        self._formatter = Formatter(setup.word_table, setup.rules.base, setup.rules.kind)

    def check(self, shard: Shard) -> tuple[Tallies, Judged | Found]:
        """The shard's counts, and its puzzles: as lines, unless they are for a slow judge."""
        combinations, candidates, found = self._search.check(shard)
        tallies = Tallies(
            combinations=combinations, candidates=candidates, feasible=len(found.terms)
        )
        return tallies, found if self._setup.leaves_unjudged else self._judge(found)

    def _judge(self, found: Found) -> Judged:
        if not self._setup.judge:
            readings = as_in_pattern(found.terms, self._setup.word_table, self._setup.rules)
            return Judged(self._format(found, readings))
        verdict = self._setup.judge.judge(found.terms)
        lines = self._format(found.take(verdict.rows), verdict.readings, verdict.scores)
        return Judged(lines, verdict.tallies, verdict.priorities)

    def _format(
        self, found: Found, readings: Terms | None = None, scores: Scores | None = None
    ) -> Lines:
        text = self._formatter.text(found, readings) if self._setup.with_text else None
        return Lines(len(found.terms), self._formatter.jsonl(found, readings, scores), text)
