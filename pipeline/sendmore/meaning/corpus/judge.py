"""The source `corpus`: keeps the puzzles whose words are a phrase of the text."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from sendmore.meaning.corpus.index import Corpus
from sendmore.meaning.judge import Source, Terms, Verdict
from sendmore.meaning.scoring.ranker import SCALE
from sendmore.meaning.scoring.standards import Standards
from sendmore.meaning.text.tokens import word_keys
from sendmore.messages import Tallies
from sendmore.settings.model import Settings


class CorpusJudge:
    """Looks puzzles up in the index, and quotes the text, which is on the driver's disk."""

    is_slow: ClassVar[bool] = True

    def __init__(self, settings: Settings, words: Sequence[str], corpus: Corpus) -> None:
        self._settings, self._corpus, self._keys = settings, corpus, word_keys(words)
        self._numbers = {word: number for number, word in enumerate(words)}

    @cached_property
    def _standards(self) -> Standards:
        return Standards.of(self._settings, self._corpus.usage)

    def prepare(self) -> None:
        """Reads the ranker's tables."""
        self._standards.ranker.prepare()

    def judge(self, terms: Terms) -> Verdict:
        """Keeps those that the text has, each in the order that scores best."""
        rows, readings, scores, evidence = [], [], [], []
        tallies = Tallies(unwritten=len(terms))
        found = list(self._corpus.sightings(self._keys[terms]))
        self._standards.ranker.expect(seen for _, sightings in found for seen in sightings)
        for row, sightings in found:
            tallies["unwritten"] -= 1
            if chosen := self._standards.choose(sightings, tallies):
                score, sighting = chosen
                rows.append(row)
                readings.append([self._numbers[word] for word in sighting.words])
                scores.append(score)
                evidence.append(sighting.evidence)
        return Verdict(
            np.array(rows, np.int64),
            np.array(readings, np.int32).reshape(-1, terms.shape[1]),
            np.array(scores),
            evidence,
            tallies=tallies,
        )


class CorpusSource(Source):
    """A text that is read before the search."""

    scale = SCALE
    quotes_corpus = True

    def __init__(self, settings: Settings, dry_run: bool = False) -> None:
        super().__init__(settings)
        self._require_phrases()

    def judge(self, words: Sequence[str], corpus: Corpus | None) -> CorpusJudge:
        """A judge that goes by the text's index."""
        assert corpus
        return CorpusJudge(self.settings, words, corpus)
