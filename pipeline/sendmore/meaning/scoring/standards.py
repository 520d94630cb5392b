"""Decides whether a puzzle that someone wrote is kept, and with which wording."""

from collections.abc import Sequence
from dataclasses import replace

from sendmore.meaning.corpus.index import Sighting
from sendmore.meaning.scoring.ranker import Ranker
from sendmore.meaning.text.usage import Usage
from sendmore.messages import Tallies
from sendmore.puzzle import Puzzle
from sendmore.words.dictionary import is_offensive


class Standards:
    def __init__(self, usage: Usage, family_friendly: bool, min_score: float) -> None:
        self.usage, self.family_friendly, self._min_score = usage, family_friendly, min_score
        self._ranker = Ranker(usage)

    def apply(
        self, puzzle: Puzzle, sightings: Sequence[Sighting], tallies: Tallies
    ) -> list[Puzzle]:
        """The puzzle in its best wording, or nothing and a tally of the reason."""
        if self.family_friendly:
            # An offensive word of the puzzle itself is one that the user listed.
            sightings = [
                seen for seen in sightings if not is_offensive(seen.evidence.text, seen.words)
            ]
        if not sightings:
            tallies["offensive"] += 1
            return []
        score, _, best = max((self._ranker.score(seen), seen.words, seen) for seen in sightings)
        if score < self._min_score:
            tallies["low_score"] += 1
            return []
        worded = replace(puzzle, addends=best.words[:-1], score=score, evidence=best.evidence)
        letters = worded.letters
        return [
            replace(worded, solutions=[{x: way[x] for x in letters} for way in puzzle.solutions])
        ]
