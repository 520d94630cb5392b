"""The meaningfulness actor's work on each shard, for each kind of source."""

from collections.abc import Sequence
from dataclasses import dataclass

from sendmore.meaning.corpus.index import Corpus
from sendmore.meaning.live.asker import Asker
from sendmore.meaning.live.likelihood import log_likelihoods
from sendmore.meaning.live.registry import SourceFactory
from sendmore.meaning.scoring.background import background_usage
from sendmore.meaning.scoring.standards import Standards
from sendmore.meaning.text.tokens import word_keys
from sendmore.meaning.text.usage import Usage
from sendmore.messages import Feasible, Judged, Lines, Tallies
from sendmore.puzzle import Puzzle
from sendmore.settings.model import Settings


@dataclass(frozen=True)
class Brief:
    """All that a judge is made from."""

    settings: Settings
    words: Sequence[str]  # by number
    corpus: Corpus | None
    factory: SourceFactory | None  # of a live source

    def judge(self) -> "CorpusJudge | LiveJudge":
        return LiveJudge(self) if self.factory else CorpusJudge(self)


class CorpusJudge:
    """Answers at once, since the index has every phrase."""

    def __init__(self, brief: Brief) -> None:
        assert brief.corpus
        self._corpus, self._keys, self._standards = (
            brief.corpus,
            word_keys(brief.words),
            _standards(brief),
        )

    def judge(self, feasible: Feasible) -> Judged:
        lines, puzzles = feasible.lines.split(), []
        tallies = Tallies(unwritten=len(lines))
        for row, sightings in self._corpus.sightings(self._keys[feasible.terms]):
            tallies["unwritten"] -= 1
            puzzles += self._standards.apply(Puzzle.from_json(lines[row]), sightings, tallies)
        return Judged(Lines.of(puzzles), tallies)


class LiveJudge:
    """Gives each puzzle its place in the queue, from which `asker` settles it later."""

    def __init__(self, brief: Brief) -> None:
        assert brief.factory
        self._keys, self._standards = word_keys(brief.words), _standards(brief)
        self.asker = Asker(brief.factory, self._standards, brief.settings.meaning.cache_days)

    def judge(self, feasible: Feasible) -> Judged:
        likelihoods = log_likelihoods(self._standards.usage, self._keys[feasible.terms])
        return Judged(feasible.lines, priorities=likelihoods.max(axis=1))


def _standards(brief: Brief) -> Standards:
    settings, corpus = brief.settings, brief.corpus
    if corpus is None:
        usage = background_usage()
    elif settings.meaning.corpus.paths:
        usage = Usage.merge([corpus.usage, background_usage()])
    else:
        usage = corpus.usage
    return Standards(usage, settings.words.family_friendly, settings.meaning.min_score)
