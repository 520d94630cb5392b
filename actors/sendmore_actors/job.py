"""The driver's loop: takes what the actors deliver, and is the only one to write it."""

from collections.abc import Iterator
from typing import Any

import ray

from sendmore.display.prose import counted
from sendmore.meaning.corpus.index import Corpus
from sendmore.meaning.corpus.scanning import Scan, scan
from sendmore.meaning.judges import Brief
from sendmore.messages import Lines
from sendmore.runs.inquiry import Inquiry
from sendmore.runs.journal import Journal
from sendmore.runs.reporting import ProgressMeter, show
from sendmore.runs.request import Request
from sendmore.system import signals
from sendmore.terminal import Terminal
from sendmore_actors.crew import Crew
from sendmore_actors.extras import Extras
from sendmore_actors.tasks import POLL_SECONDS, map_in_order


class Job:
    def __init__(self, request: Request, journal: Journal, terminal: Terminal) -> None:
        self._request, self._journal, self._terminal = request, journal, terminal
        self._extras = Extras(request.extras, journal.directory.extra)
        self._extras.tend()
        corpus = Corpus.gather(self._scans(), request.scratch / "text") if request.text else None
        word_table, plan = request.plan(corpus)
        facts = {"words": len(word_table), "planned": plan.combinations, "shards": plan.shards}
        facts |= {"words_read": corpus.tokens} if corpus else {}
        self._show(journal.begin(f"{word_table.digest} {plan.signature}", facts))

        settings, self._shards = request.settings, plan.shards
        has_source = settings.meaning.source != "none"
        brief = Brief(settings, word_table.words, corpus, request.factory) if has_source else None
        self._crew = Crew(settings, word_table, plan, brief, journal.progress.finished)
        self._inquiry = Inquiry(journal, request.source) if request.source else None
        self._meter = ProgressMeter(terminal, journal.tallies)
        self._turn: Any = None

    def run(self) -> str | None:
        """Returns why it stopped early, or None if all is done."""
        reason = self._search()
        self._crew.dismiss_checkers()
        self._extras.finish()
        return reason

    def _search(self) -> str | None:
        tallies = self._journal.tallies
        while self._is_searching or tallies["unasked"] or tallies["held"]:
            if self._journal.is_full:
                return (
                    f"the limit of {counted(self._request.settings.output.limit or 0, 'puzzle')} "
                    "is reached"
                )
            if self._inquiry and self._inquiry.is_at_cap:
                unasked = counted(tallies["unasked"], "puzzle")
                return (
                    f"one more request could pass meaning.x.max_posts, with {unasked} still unasked"
                )
            signals.check()
            self._terminal.check_reader()
            self._step()
            self._extras.tend()
            self._journal.commit_if_due()
        return None

    @property
    def _is_searching(self) -> bool:
        return self._journal.progress.finished.count < self._shards

    def _step(self) -> None:
        crew, inquiry = self._crew, self._inquiry
        if self._is_searching:
            crew.hire()
            self._meter.searching()
        elif inquiry:
            crew.dismiss_checkers()
            self._meter.asking(inquiry.wait_until)
        if inquiry and not self._turn and (turn := inquiry.next_turn(not self._is_searching)):
            self._turn = crew.ask(*turn)
        awaited = [reference for reference in (self._turn, crew.news) if reference]
        ready, _ = ray.wait(awaited, timeout=POLL_SECONDS)
        if crew.news in ready:
            self._take_deliveries()
        elif ready and inquiry:
            answers, self._turn = crew.answers(self._turn), None
            if answers:
                self._show(inquiry.take(answers))
                self._meter.waiting(inquiry.wait_until, inquiry.wait_reason)

    def _take_deliveries(self) -> None:
        for (shard, node, tallies, _), judged in self._crew.deliveries():
            if not self._journal.is_full:
                self._show(self._journal.add_shard(shard, node, tallies, judged))

    def _show(self, lines: Lines) -> None:
        signals.check()
        show(self._terminal, lines, self._request.settings.output.format)

    def _scans(self) -> Iterator[Scan]:
        request = self._request
        assert request.text
        for done, result in enumerate(map_in_order(scan, request.chunks(), request.phrase_rule), 1):
            share = done / request.text.chunks
            self._terminal.status(f"Reading the text: {share:.0%}", share)
            self._terminal.check_reader()
            self._extras.tend()
            yield result
