"""A dry run: what a search would take and give, judged from a sample of it, without Ray."""

import os
import time
from collections.abc import Iterator
from math import ceil

from sendmore.cryptarithm.search.checker import Checker
from sendmore.cryptarithm.search.plan import Section
from sendmore.display.prose import counted, disk_size, duration, roughly
from sendmore.meaning.corpus.index import Corpus
from sendmore.meaning.corpus.scanning import scan
from sendmore.messages import Tallies
from sendmore.runs.inputs import Inputs

_SAMPLE_SECONDS = 4.0
_SAMPLED_CHUNKS = 12
_EVIDENCE_BYTES = 250


def estimate(inputs: Inputs) -> Iterator[str]:
    corpus, scale, seconds = _sample_corpus(inputs)
    word_table, plan = inputs.plan(corpus)
    words = inputs.words or (corpus.words if corpus else [])
    dropped = len(inputs.word_rule.listed or words) - len(words)
    at_least = "at least " if scale > 1 and not inputs.words else ""
    yield f"Words:         {at_least}{len(words):,} kept" + f", {dropped:,} left out" * bool(
        dropped
    )
    scale = scale if inputs.lists_phrases else 1
    combinations = (
        f"{plan.combinations:,}" if scale == 1 else f"about {roughly(plan.combinations * scale)}"
    )
    yield f"Combinations:  {combinations}" + ", those that the text has" * inputs.lists_phrases

    checker, puzzles, size = Checker(word_table, inputs.rules, with_text=False), 0.0, 0.0
    for section in plan.sections:
        spent, found, written = _sample_section(
            checker, section, _SAMPLE_SECONDS / len(plan.sections)
        )
        seconds, puzzles, size = (
            seconds + spent * scale,
            puzzles + found * scale,
            size + written * scale,
        )
    cores = os.cpu_count() or 1
    yield (
        f"Time:          about {duration(seconds)} on one core, {duration(seconds / cores)} on "
        f"these {cores}, once Ray is up"
    )
    if inputs.lists_phrases or inputs.settings.meaning.source == "none":
        yield (
            f"Puzzles:       about {roughly(puzzles)}" + ", before screening" * inputs.lists_phrases
        )
        yield (
            "Disk:          about "
            f"{disk_size(size + puzzles * _EVIDENCE_BYTES * inputs.lists_phrases)}"
        )
    else:
        yield f"Puzzles:       those that the source has, of about {roughly(puzzles)} feasible"
        yield f"Disk:          at most about {disk_size(size * 1.3)}"
    yield from _live_costs(inputs, puzzles)


def _sample_corpus(inputs: Inputs) -> tuple[Corpus | None, float, float]:
    """Some of the text, how many times larger all of it is, and the seconds to read it all."""
    if not inputs.text:
        return None, 1.0, 0.0
    every, start = ceil(inputs.text.chunks / _SAMPLED_CHUNKS), time.process_time()
    scans = [
        scan(chunk, inputs.phrase_rule) for n, chunk in enumerate(inputs.chunks()) if not n % every
    ]
    scale = inputs.text.chunks / len(scans)
    return (
        Corpus.gather(scans, inputs.scratch / "text"),
        scale,
        (time.process_time() - start) * scale,
    )


def _sample_section(
    checker: Checker, section: Section, seconds: float
) -> tuple[float, float, float]:
    """The seconds, puzzles and bytes of all its shards."""
    if not section.shards:
        return 0, 0, 0
    checker.check(section.shard(0))  # compiles
    start, totals = time.process_time(), Tallies()
    for number in range(section.shards):
        tallies, feasible = checker.check(section.shard(number))
        totals.update(tallies, size=len(feasible.lines.jsonl))
        if time.process_time() > start + seconds:
            break
    scale = section.combinations / max(totals["combinations"], 1)
    spent = time.process_time() - start
    return spent * scale, totals["feasible"] * scale, totals["size"] * scale


def _live_costs(inputs: Inputs, puzzles: float) -> Iterator[str]:
    source = inputs.source
    if not source:
        return
    requests = ceil(2 * puzzles / max(source.capacity(["three usual words"] * 1000), 1))
    waiting = duration(requests // source.settings.requests * source.settings.per_seconds)
    yield (
        f"Requests:      about {roughly(requests)} to ask about them all, {waiting} at the set rate"
    )
    if inputs.settings.meaning.source == "x":
        from sendmore.meaning.live.x import DOLLARS_A_POST

        cost = f"${source.most_billed * DOLLARS_A_POST:,.2f}"
        yield (
            f"Cost:          at most {cost}, for {counted(source.most_billed, 'post')} "
            "(meaning.x.max_posts)"
        )
