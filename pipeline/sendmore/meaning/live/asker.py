"""Settles queued puzzles with a live source, one request a turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sendmore.kinds.table import KINDS
from sendmore.meaning.live.cache import Limiter, Verdicts, open_cache
from sendmore.meaning.live.matching import Page
from sendmore.meaning.live.orders import weigh_orders
from sendmore.meaning.live.registry import SourceFactory
from sendmore.meaning.live.requester import Requester
from sendmore.meaning.live.source import Reply
from sendmore.meaning.scoring.sighting import Sighting
from sendmore.meaning.scoring.standards import Standards
from sendmore.meaning.text.tokens import word_keys
from sendmore.messages import Answers, Waiting
from sendmore.puzzle import Evidence, Puzzle, worded

_MOST_PAGES = 3  # of near misses, before a phrase is given up as undecided


@dataclass(frozen=True)
class _Question:
    number: int
    puzzle: Puzzle
    words: tuple[str, ...]
    next_priority: float | None  # of the puzzle's next order, if it has one left

    @property
    def phrase(self) -> str:
        # A dotted capital I has no small letter of its own.
        return "İ".join(part.lower() for part in " ".join(self.words).split("İ"))


class Asker:
    """Asks about the head of the queue, and remembers what it is told."""

    def __init__(self, factory: SourceFactory, standards: Standards, cache_days: float) -> None:
        self._name, self._source, self._standards = factory.name, factory.build(), standards
        database, settings = open_cache(), factory.settings
        service = f"{factory.name} {self._source.identity()}"
        screen = " family-friendly" if standards.family_friendly else ""
        self._verdicts = Verdicts(
            database, service + screen, cache_days, self._source._trusts_old_absences
        )
        limiter = Limiter(database, service, settings.requests, settings.per_seconds)
        self._requester = Requester(factory.name, self._source, limiter)
        self._questions: dict[Waiting, _Question] = {}
        self._noisy: dict[str, list[str]] = {}  # phrases to ask alone, and their pages so far
        self._widest: int | None = None

    def ask(self, waiting: Sequence[Waiting], may_request: bool) -> Answers:
        """Takes one turn with `waiting`, the head of the queue. What is not settled stays there."""
        self._questions = {
            entry: self._questions.get(entry) or self._question(entry) for entry in waiting
        }
        questions, answers = list(self._questions.values()), Answers()
        recalled = self._verdicts.recall(question.phrase for question in questions)
        if recalled:
            answers.tallies["cached"] += len(recalled)
            self._settle(questions, recalled, answers)
        elif not may_request:
            answers.needs_budget = True
        else:
            group = self._group(questions)
            pages = self._noisy.get(group[0].phrase, [])
            phrases = [question.phrase for question in group]
            reply = self._requester.request(phrases, pages[-1] if pages else None, answers)
            if reply:
                self._read(reply, group, answers)
        return answers

    def _question(self, entry: Waiting) -> _Question:
        puzzle = Puzzle.from_json(entry.line)
        keys, moving = word_keys(puzzle.words)[None], KINDS[puzzle.kind].interchangeable
        orders, (likelihoods,) = weigh_orders(self._standards.usage, keys, moving)
        this, *later = np.argsort(-likelihoods, kind="stable")[entry.orders_tried :]
        words = tuple(puzzle.words[position] for position in orders[this])
        return _Question(
            entry.number, puzzle, words, float(likelihoods[later[0]]) if later else None
        )

    def _group(self, questions: list[_Question]) -> list[_Question]:
        if questions[0].phrase in self._noisy:
            return questions[:1]
        quiet = [question for question in questions if question.phrase not in self._noisy][
            : self._widest
        ]
        return quiet[: max(self._source.capacity([question.phrase for question in quiet]), 1)]

    def _read(self, reply: Reply, group: list[_Question], answers: Answers) -> None:
        """A phrase is absent only if the reply is the last page: others may have crowded it out."""
        page = Page(self._name, reply.hits, self._standards.family_friendly)
        verdicts = {question.phrase: page.evidence(question.words) for question in group}
        self._widest = None
        if reply.next_page:
            verdicts = {phrase: evidence for phrase, evidence in verdicts.items() if evidence}
            if len(group) > 1:
                near = [
                    q.phrase for q in group if q.phrase not in verdicts and page.resembles(q.words)
                ]
                self._noisy |= {phrase: [] for phrase in near if not verdicts}
                self._widest = None if verdicts or near else len(group) // 2
            elif not verdicts:
                self._turn_page(group[0], reply.next_page, answers)
        self._verdicts.remember(
            {phrase: self._to_keep(phrase, found) for phrase, found in verdicts.items()}
        )
        self._settle(group, verdicts, answers)

    def _turn_page(self, question: _Question, next_page: str, answers: Answers) -> None:
        pages = self._noisy.setdefault(question.phrase, [])
        pages.append(next_page)
        if sum(map(self._source._is_search_page, pages)) == _MOST_PAGES:
            del self._noisy[question.phrase]
            answers.tallies["undecided"] += 1
            self._try_next_order(question, answers)

    def _to_keep(self, phrase: str, evidence: Evidence | None) -> Evidence | None:
        return (
            replace(evidence, text=phrase)
            if evidence and not self._source.may_keep_text
            else evidence
        )

    def _settle(
        self, questions: list[_Question], verdicts: Mapping[str, Evidence | None], answers: Answers
    ) -> None:
        for question in questions:
            if question.phrase not in verdicts:
                continue
            self._noisy.pop(question.phrase, None)
            if evidence := verdicts[question.phrase]:
                sighting = Sighting(question.words, evidence)
                if chosen := self._standards.choose([sighting], answers.tallies):
                    score, _ = chosen
                    answers.puzzles.append(worded(question.puzzle, question.words, score, evidence))
                answers.finished.append(question.number)
            else:
                self._try_next_order(question, answers)

    def _try_next_order(self, question: _Question, answers: Answers) -> None:
        if question.next_priority is None:
            answers.finished.append(question.number)
            answers.tallies["unwritten"] += 1
        else:
            answers.postponed[question.number] = question.next_priority
