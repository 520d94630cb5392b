"""The stage after the checkers: a slow judge, or the asking of a live source."""

from collections.abc import Sequence

from sendmore.cryptarithm.search.found import Found
from sendmore.messages import Answers, Judged, Lines, Waiting
from sendmore.puzzle import worded
from sendmore.runs.job import MeaningSetup


class MeaningStage:
    """There is one for a run. It may judge on one thread while it asks on another."""

    def __init__(self, setup: MeaningSetup) -> None:
        self._setup, self._asker = setup, setup.make_asker() if setup.make_asker else None

    def judge(self, found: Found) -> Judged:
        """Makes records of just the puzzles that the slow judge keeps."""
        words, judge = self._setup.words, self._setup.judge
        assert judge
        verdict = judge.judge(found.terms)
        assert verdict.scores is not None and verdict.evidence is not None
        puzzles = found.take(verdict.rows).puzzles(words, self._setup.rules)
        kept = [
            worded(puzzle, [words[number] for number in reading], score, evidence)
            for puzzle, reading, score, evidence in zip(
                puzzles, verdict.readings, verdict.scores.tolist(), verdict.evidence, strict=True
            )
        ]
        return Judged(Lines.of(kept), verdict.tallies)

    def ask(self, waiting: Sequence[Waiting], may_request: bool) -> Answers:
        """Takes one turn with the live source."""
        assert self._asker
        return self._asker.ask(waiting, may_request)
