"""Live sources: puzzles are given a place in a queue, and asked about later."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from sendmore.errors import BadInput
from sendmore.meaning.judge import Source, Terms, Verdict
from sendmore.meaning.live.asker import Asker
from sendmore.meaning.live.cache import open_cache
from sendmore.meaning.live.likelihood import MOST_ADDENDS
from sendmore.meaning.live.orders import weigh_orders
from sendmore.meaning.live.registry import SourceFactory, find_source
from sendmore.meaning.scoring.ranker import SCALE
from sendmore.meaning.scoring.sighting import Sighting
from sendmore.meaning.scoring.standards import Standards
from sendmore.meaning.text.tokens import word_keys
from sendmore.meaning.text.usage import Usage
from sendmore.puzzle import Puzzle
from sendmore.settings.model import Settings

if TYPE_CHECKING:
    from sendmore.meaning.corpus.index import Corpus


class QueueJudge:
    """Guesses offline which puzzles are worth asking about first."""

    is_slow: ClassVar[bool] = False

    def __init__(self, usage: Usage, words: Sequence[str], interchangeable: slice) -> None:
        self._usage, self._keys, self._interchangeable = usage, word_keys(words), interchangeable

    def judge(self, terms: Terms) -> Verdict:
        """Queues each puzzle by its likeliest order."""
        _, likelihoods = weigh_orders(self._usage, self._keys[terms], self._interchangeable)
        return Verdict.queued(terms, likelihoods.max(axis=1))


class LiveSource(Source):
    """X, a wiki or a plug-in."""

    scale = SCALE

    def __init__(self, settings: Settings, dry_run: bool = False) -> None:
        super().__init__(settings)
        self._require_phrases()
        self._factory = find_source(settings.meaning, needs_token=not dry_run)
        if settings.rules.addend_counts[-1] > MOST_ADDENDS:
            raise BadInput(
                "a live source is asked about every order of the addends, so puzzles.max_addends "
                f"can be at most {MOST_ADDENDS}; lower it, or use a corpus"
            )
        open_cache().close()
        self.service = self._factory.build()

    def judge(self, words: Sequence[str], corpus: "Corpus | None") -> QueueJudge:
        """A judge that queues every puzzle."""
        usage = Standards.of(self.settings, _usage(corpus)).usage
        return QueueJudge(usage, words, self.settings.rules.interchangeable)

    def asker(self, corpus: "Corpus | None") -> Callable[[], Asker]:
        """What makes the asker that settles the queue."""
        return partial(_make_asker, self._factory, self.settings, _usage(corpus))

    def rescore(self, puzzles: Iterable[Puzzle], corpus: "Corpus | None") -> dict[str, float]:
        """Scores the stored quotations, so that nothing is asked again."""
        ranker = Standards.of(self.settings, _usage(corpus)).ranker
        return {p.id: ranker.score(Sighting(p.words, p.evidence)) for p in puzzles if p.evidence}


def _usage(corpus: "Corpus | None") -> Usage | None:
    return corpus.usage if corpus else None


def _make_asker(factory: SourceFactory, settings: Settings, usage: Usage | None) -> Asker:
    return Asker(factory, Standards.of(settings, usage), settings.meaning.cache_days)
