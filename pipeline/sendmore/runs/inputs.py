"""Everything that a run is asked to do, read and checked before Ray starts."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sendmore.batch.entries import Batch, check_extras
from sendmore.cryptarithm.search.plan import Plan, plan_everything, plan_listed
from sendmore.cryptarithm.search.word_table import WordTable
from sendmore.errors import BadInput
from sendmore.meaning.corpus.index import Corpus
from sendmore.meaning.corpus.scanning import PhraseRule
from sendmore.meaning.corpus.staging import Chunk, StagedText
from sendmore.meaning.live.cache import open_cache
from sendmore.meaning.live.likelihood import MOST_ADDENDS
from sendmore.meaning.live.registry import OFFLINE_SOURCES, SourceFactory, find_source
from sendmore.meaning.live.source import TextSource
from sendmore.reading.decoding import tidy
from sendmore.reading.texts import built_in_passages, passages_in
from sendmore.reading.word_lists import read_word_list
from sendmore.rules import Rules
from sendmore.settings.model import Settings
from sendmore.words.admission import WordRule
from sendmore.words.dictionary import common_words
from sendmore.words.letters import MAX_WORD_LENGTH, capitalize


@dataclass(frozen=True)
class Inputs:
    settings: Settings
    word_rule: WordRule
    words: list[str] | None  # None: the corpus's own
    text: StagedText | None
    factory: SourceFactory | None
    source: TextSource | None
    extras: Batch
    scratch: Path

    @classmethod
    def read(cls, settings: Settings, scratch: Path, dry_run: bool = False) -> "Inputs":
        factory = _live_source(settings, dry_run)
        source = factory.build() if factory else None
        word_rule, extras = _word_rule(settings), check_extras(settings.extra_puzzles)
        paths = settings.meaning.corpus.paths
        has_text = bool(paths) or settings.meaning.source == "corpus"
        words = None if has_text and word_rule.listed is None else _admitted_words(word_rule)
        passages = passages_in(paths) if paths else built_in_passages()
        text = StagedText(passages, scratch / "chunks") if has_text else None
        return cls(settings, word_rule, words, text, factory, source, extras, scratch)

    @property
    def rules(self) -> Rules:
        return self.settings.puzzles.rules

    @property
    def lists_phrases(self) -> bool:
        """Whether only the combinations in the text are searched."""
        return self.settings.meaning.source == "corpus" and self.settings.search.strategy == "auto"

    @property
    def phrase_rule(self) -> PhraseRule:
        rules, is_source = self.rules, self.settings.meaning.source == "corpus"
        lengths = [addends + 1 for addends in rules.addend_counts if is_source]
        needs_words = not self.lists_phrases and self.words is None
        return PhraseRule(self.word_rule, lengths, rules.base, rules.lengths_fit, needs_words)

    def chunks(self) -> Iterator[Chunk]:
        return self.text.take() if self.text else iter([])

    def plan(self, corpus: Corpus | None) -> tuple[WordTable, Plan]:
        fixed_sum = {self.rules.sum} if self.rules.sum else set()
        if corpus and self.lists_phrases:
            word_table = WordTable({*corpus.words_in_phrases(), *fixed_sum})
            return word_table, plan_listed(corpus.combinations(word_table.numbers), self.rules)
        word_table = WordTable({*(self.words or (corpus.words if corpus else [])), *fixed_sum})
        return word_table, plan_everything(word_table, self.rules)

    def identity(self) -> dict[str, Any]:
        """All that decides which puzzles come out, and so may not change when a run resumes."""
        settings = self.settings
        sections = {
            "words": settings.words.model_dump(exclude={"files", "exclude"}),
            "puzzles": settings.puzzles.model_dump(),
            "meaning": settings.meaning.model_dump(include={"source", "min_score"}),
            "search": settings.search.model_dump(),
        }
        identity = {
            f"{name}.{key}": value for name, own in sections.items() for key, value in own.items()
        }
        return identity | {
            "words.exclude": sorted(self.word_rule.excluded),
            "word list": self.words and _digest("\n".join(self.words)),
            "corpus text": self.text and self.text.digest,
            "live source": self.source and _digest(self.source.identity()),
        }


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _live_source(settings: Settings, dry_run: bool) -> SourceFactory | None:
    meaning = settings.meaning
    if meaning.source == "none" and meaning.min_score:
        raise BadInput(
            "meaning.min_score needs a source to score by; set it to 0, or choose a source"
        )
    if meaning.source in OFFLINE_SOURCES:
        return None
    factory = find_source(meaning, needs_token=not dry_run)
    if settings.puzzles.max_addends > MOST_ADDENDS:
        raise BadInput(
            f"a live source is asked about every order of the addends, so puzzles.max_addends can "
            f"be at most {MOST_ADDENDS}; lower it, or use a corpus"
        )
    open_cache().close()
    return factory


def _word_rule(settings: Settings) -> WordRule:
    words = settings.words
    return WordRule(
        min_length=words.min_length,
        max_length=words.max_length or MAX_WORD_LENGTH,
        excluded=frozenset(capitalize(tidy(word).strip()) for word in words.exclude),
        family_friendly=words.family_friendly,
        listed=frozenset().union(*map(read_word_list, words.files)) if words.files else None,
        fixed_sum=settings.puzzles.sum,
    )


def _admitted_words(rule: WordRule) -> list[str]:
    offered = rule.listed or common_words()
    words = sorted(filter(rule.admits, offered))
    if not words:
        raise BadInput(
            f"none of the {len(offered):,} words is left: each is in words.exclude or is not "
            f"{rule.min_length} to {rule.max_length} letters long (words.min_length, "
            "words.max_length)"
        )
    return words
