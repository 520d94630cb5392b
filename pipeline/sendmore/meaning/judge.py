"""What every source of meaning has to offer a run."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from sendmore.errors import BadInput
from sendmore.messages import Answers, Tallies, Waiting
from sendmore.puzzle import SCORE_DIGITS, Evidence, Puzzle, sorted_words

if TYPE_CHECKING:  # every actor imports this module, and pydantic is slow to load
    from sendmore.meaning.corpus.index import Corpus
    from sendmore.meaning.live.source import TextSource
    from sendmore.settings.model import Settings

Terms = NDArray[np.int32]  # a row of word numbers for each puzzle
Scores = NDArray[np.float64]


@dataclass(frozen=True)
class Verdict:
    """What a judge makes of some puzzles. Each array has an entry for each puzzle that is kept."""

    rows: NDArray[np.int64]  # its place among those that were judged
    readings: Terms  # its words, in the order in which they read best
    scores: Scores | None = None  # 0 to 1
    evidence: Sequence[Evidence] | None = None
    priorities: Scores | None = None  # if it has yet to be asked about: the highest goes first
    tallies: Tallies = field(default_factory=Tallies)  # of those not kept, by reason

    @classmethod
    def scored(cls, readings: Terms, scores: Scores, min_score: float) -> "Verdict":
        """Keeps every puzzle that scores enough, once the score is rounded as in a record."""
        scores = scores.astype(np.float64).round(SCORE_DIGITS)
        rows = np.flatnonzero(scores >= min_score)
        dropped = Tallies(low_score=len(scores) - len(rows))
        return cls(rows, readings[rows], scores[rows], tallies=+dropped)

    @classmethod
    def queued(cls, terms: Terms, priorities: Scores) -> "Verdict":
        """Leaves every puzzle for a live source to settle."""
        return cls(np.arange(len(terms)), terms, priorities=priorities)

    def best(self, count: int, bar: float) -> "Verdict":
        """Just those that reach the bar and are among the best `count`, or tie with one that is."""
        if self.scores is None:
            return self
        if len(self.scores) > count:
            bar = max(bar, np.partition(self.scores, -count)[-count])
        places = np.flatnonzero(self.scores >= bar)
        evidence = self.evidence and [self.evidence[place] for place in places.tolist()]
        kept = self.rows[places], self.readings[places], self.scores[places]
        return Verdict(*kept, evidence, tallies=self.tallies)


class Judge(Protocol):
    """Decides which puzzles are kept. It is made by the driver, and may be pickled."""

    #: A quick judge needs only small tables, and runs beside each checker. A slow one runs once,
    #: in the meaningfulness actor, which shares the driver's disk.
    is_slow: ClassVar[bool]

    def judge(self, terms: Terms) -> Verdict:
        """Judges puzzles of one size, whose words are in the order of their ids."""


@runtime_checkable
class Foresight(Protocol):
    """A quick judge that can tell from some of a puzzle's words that it will not score enough."""

    def sieve(self, bar: float) -> Callable[[Terms, int], NDArray[np.bool_]] | None:
        """What says, of rows of words in any order, which may be in a puzzle that reaches the bar.

        Its second argument is the number of words in a whole puzzle. None if it cannot tell.
        """


@runtime_checkable
class SlowToStart(Protocol):
    """A slow judge with tables to read, which it would otherwise do for its first puzzle."""

    def prepare(self) -> None:
        """Reads them."""


class Asker(Protocol):
    """Settles the puzzles that a judge left in the queue."""

    def ask(self, waiting: Sequence[Waiting], may_request: bool) -> Answers:
        """Takes one turn with the head of the queue."""


class Phrasebook(Protocol):
    """All the phrases that a source could keep, so that nothing else need be searched."""

    def words_in_phrases(self) -> list[str]:
        """The words that are in any of them."""

    def combinations(self, numbers: Mapping[str, int]) -> list[Terms]:
        """For each length, the phrases as rows of numbers in reading order, each puzzle once."""


class Source(ABC):
    """What `meaning.source` names. Making one checks its settings, and raises `BadInput`."""

    #: Numbers the ways in which releases have scored. Raise it whenever a score would change.
    scale: ClassVar[int | None] = None
    #: Whether it keeps just the phrases of the corpus, which is the built-in one by default.
    quotes_corpus: ClassVar[bool] = False
    #: The service that it asks, if it is live.
    service: "TextSource | None" = None

    def __init__(self, settings: "Settings", dry_run: bool = False) -> None:
        self.settings = settings

    @property
    def lists_phrases(self) -> bool:
        """Whether only the phrases of the corpus are searched."""
        return self.quotes_corpus and self.settings.search.strategy == "auto"

    def _require_phrases(self) -> None:
        """Refuses a kind of puzzle that no one would write as a phrase."""
        kind = self.settings.rules.kind
        if not kind.is_phrase:
            raise BadInput(
                f"the words of a {kind.name} puzzle do not read as a phrase, so the source "
                f"{self.settings.meaning.source} cannot have them; add --source none"
            )

    def phrasebook(self, words: Sequence[str], corpus: "Corpus | None") -> Phrasebook | None:
        """The phrases to search, or None for every combination of the words."""
        return corpus if self.lists_phrases else None

    @abstractmethod
    def judge(self, words: Sequence[str], corpus: "Corpus | None") -> Judge | None:
        """A judge of puzzles whose word numbers index `words`, or None to keep them all."""

    def asker(self, corpus: "Corpus | None") -> Callable[[], Asker] | None:
        """For a live source, what makes its asker in the meaningfulness actor."""
        return None

    def rescore(self, puzzles: Iterable[Puzzle], corpus: "Corpus | None") -> dict[str, float]:
        """Today's scores of stored puzzles, by id. One that would not be kept today gets 0."""
        by_size: dict[int, list[Puzzle]] = defaultdict(list)
        for puzzle in puzzles:
            by_size[len(puzzle.words)].append(puzzle)
        words = sorted({word for own in by_size.values() for p in own for word in p.words})
        numbers = {word: number for number, word in enumerate(words)}
        judge, scores = self.judge(words, corpus), dict[str, float]()
        assert judge
        for own in by_size.values():
            terms = [[numbers[word] for word in sorted_words(puzzle)] for puzzle in own]
            verdict = judge.judge(np.array(terms, np.int32))
            assert verdict.scores is not None
            kept = dict(zip(verdict.rows.tolist(), verdict.scores.tolist(), strict=True))
            scores |= {puzzle.id: kept.get(row, 0.0) for row, puzzle in enumerate(own)}
        return scores
