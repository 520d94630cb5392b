"""A dry run: what a search would take and give, judged from a sample of it, without Ray."""

import time
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from sendmore.cryptarithm.search.plan import Section
from sendmore.display.prose import counted, disk_size, duration, roughly
from sendmore.meaning.corpus.index import Corpus
from sendmore.meaning.corpus.scanning import scan
from sendmore.messages import Judged, Tallies
from sendmore.runs.checker import Checker
from sendmore.runs.inputs import Inputs
from sendmore.system.threads import local_cpus

_SAMPLE_SECONDS = 4.0
_SAMPLED_CHUNKS = 12
_EVIDENCE_BYTES = 250


def estimate(inputs: Inputs) -> Iterator[str]:
    """The lines of the report."""
    corpus, scale, seconds = _sample_corpus(inputs)
    job, source = inputs.job(corpus), inputs.source
    plan = job.plan
    words = inputs.words or (corpus.words if corpus else [])
    dropped = len(inputs.word_rule.listed or words) - len(words)
    at_least = "at least " if scale > 1 and not inputs.words else ""
    yield f"Words:         {at_least}{len(words):,} kept" + f", {dropped:,} left out" * bool(
        dropped
    )
    scale = scale if source.lists_phrases else 1
    combinations = (
        f"{plan.combinations:,}" if scale == 1 else f"about {roughly(plan.combinations * scale)}"
    )
    yield f"Combinations:  {combinations}" + ", those that the text has" * source.lists_phrases

    checker, puzzles, size = Checker(replace(job.checker, leaves_unjudged=False)), 0.0, 0.0
    for section in plan.sections:
        spent, found, written = _sample_section(
            checker, section, _SAMPLE_SECONDS / len(plan.sections)
        )
        seconds, puzzles, size = (
            seconds + spent * scale,
            puzzles + found * scale,
            size + written * scale,
        )
    cores = local_cpus()
    yield (
        f"Time:          about {duration(seconds)} on one core, {duration(seconds / cores)} on "
        f"these {cores}, once the checkers are up"
    )
    if source.lists_phrases or not job.meaning:
        yield (
            f"Puzzles:       about {roughly(puzzles)}" + ", before screening" * source.lists_phrases
        )
        yield (
            "Disk:          about "
            f"{disk_size(size + puzzles * _EVIDENCE_BYTES * source.lists_phrases)}"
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
        tallies, judged = checker.check(section.shard(number))
        assert isinstance(judged, Judged)
        totals.update(tallies, kept=judged.lines.count, size=len(judged.lines.jsonl))
        if time.process_time() > start + seconds:
            break
    scale = section.combinations / max(totals["combinations"], 1)
    spent = time.process_time() - start
    return spent * scale, totals["kept"] * scale, totals["size"] * scale


def _live_costs(inputs: Inputs, puzzles: float) -> Iterator[str]:
    source = inputs.source.service
    if not source:
        return
    requests = ceil(2 * puzzles / max(source.capacity(["three usual words"] * 1000), 1))
    waiting = duration(requests // source.settings.requests * source.settings.per_seconds)
    yield (
        f"Requests:      about {roughly(requests)} to ask about them all, {waiting} at the set rate"
    )
    if source._dollars_a_hit:
        cost = f"${source.most_billed * source._dollars_a_hit:,.2f}"
        yield (
            f"Cost:          at most {cost}, for {counted(source.most_billed, 'post')} "
            "(meaning.x.max_posts)"
        )
