"""The driver's loop: takes what the actors deliver, and is the only one to write it."""

from collections.abc import Iterator
from typing import Any

import ray

from sendmore.display.prose import counted
from sendmore.meaning.corpus.index import Corpus
from sendmore.meaning.corpus.scanning import Scan, scan
from sendmore.meaning.judges import Brief
from sendmore.messages import Lines
from sendmore.runs.inputs import Inputs
from sendmore.runs.inquiry import Inquiry
from sendmore.runs.reporting import ProgressMeter, show
from sendmore.runs.store.writer import RunWriter
from sendmore.system import signals
from sendmore.terminal import Terminal
from sendmore_actors.extras import Extras
from sendmore_actors.pool import ActorPool
from sendmore_actors.tasks import POLL_SECONDS, map_in_order


class Job:
    def __init__(self, inputs: Inputs, writer: RunWriter, terminal: Terminal) -> None:
        self._inputs, self._writer, self._terminal = inputs, writer, terminal
        self._extras = Extras(inputs.extras, writer.directory.extra)
        self._extras.tend()
        corpus = Corpus.gather(self._scans(), inputs.scratch / "text") if inputs.text else None
        word_table, plan = inputs.plan(corpus)
        facts = {"words": len(word_table), "planned": plan.combinations, "shards": plan.shards}
        facts |= {"words_read": corpus.tokens} if corpus else {}
        self._show(writer.begin(f"{word_table.digest} {plan.signature}", facts))

        settings, self._shards = inputs.settings, plan.shards
        has_source = settings.meaning.source != "none"
        brief = Brief(settings, word_table.words, corpus, inputs.factory) if has_source else None
        self._pool = ActorPool(settings, word_table, plan, brief, writer.progress.finished)
        self._inquiry = Inquiry(writer, inputs.source) if inputs.source else None
        self._meter = ProgressMeter(terminal, writer.tallies)
        self._turn: Any = None

    def run(self) -> str | None:
        """Returns why it stopped early, or None if all is done."""
        reason = self._search()
        self._pool.dismiss_checkers()
        self._extras.finish()
        return reason

    def _search(self) -> str | None:
        tallies = self._writer.tallies
        while self._is_searching or tallies["unasked"] or tallies["held"]:
            if self._writer.is_full:
                return (
                    f"the limit of {counted(self._inputs.settings.output.limit or 0, 'puzzle')} "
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
            self._writer.commit_if_due()
        return None

    @property
    def _is_searching(self) -> bool:
        return self._writer.progress.finished.count < self._shards

    def _step(self) -> None:
        pool, inquiry = self._pool, self._inquiry
        if self._is_searching:
            pool.hire()
            self._meter.searching()
        elif inquiry:
            pool.dismiss_checkers()
            self._meter.asking(inquiry.wait_until)
        if inquiry and not self._turn and (turn := inquiry.next_turn(not self._is_searching)):
            self._turn = pool.ask(*turn)
        awaited = [reference for reference in (self._turn, pool.news) if reference]
        ready, _ = ray.wait(awaited, timeout=POLL_SECONDS)
        if pool.news in ready:
            self._take_deliveries()
        elif ready and inquiry:
            answers, self._turn = pool.answers(self._turn), None
            if answers:
                self._show(inquiry.take(answers))
                self._meter.waiting(inquiry.wait_until, inquiry.wait_reason)

    def _take_deliveries(self) -> None:
        for (shard, node, tallies, _), judged in self._pool.deliveries():
            if not self._writer.is_full:
                self._show(self._writer.add_shard(shard, node, tallies, judged))

    def _show(self, lines: Lines) -> None:
        signals.check()
        show(self._terminal, lines, self._inputs.settings.output.format)

    def _scans(self) -> Iterator[Scan]:
        inputs = self._inputs
        assert inputs.text
        for done, result in enumerate(map_in_order(scan, inputs.chunks(), inputs.phrase_rule), 1):
            share = done / inputs.text.chunks
            self._terminal.status(f"Reading the text: {share:.0%}", share)
            self._terminal.check_reader()
            self._extras.tend()
            yield result
