"""Searches in this process, and keeps only the best that it finds."""

from collections.abc import Callable, Collection

import numpy as np

from sendmore.cryptarithm.search.searches import searcher_for
from sendmore.meaning.corpus.index import Corpus
from sendmore.meaning.corpus.scanning import scan
from sendmore.meaning.judge import Verdict
from sendmore.puzzle import Puzzle
from sendmore.runs.executor import map_in_order
from sendmore.runs.inputs import Inputs
from sendmore.runs.job import Job
from sendmore.runs.judged import judged_puzzles
from sendmore.runs.local import LocalExecutor
from sendmore.runs.store.reader import best_first
from sendmore.settings.model import Settings
from sendmore.system.scratch import scratch_folder

Status = Callable[[str], None]


def best_found(
    settings: Settings, words: Collection[str] | None, count: int, status: Status
) -> list[Puzzle]:
    """The best `count` puzzles that `generate` would find, with `words` as one more list."""
    with scratch_folder() as scratch:
        inputs, corpus = Inputs.read(settings, scratch, given_words=words), None
        if inputs.text:
            status("Reading the text")
            scans = map_in_order(LocalExecutor(), scan, inputs.chunks(), inputs.phrase_rule)
            corpus = Corpus.gather(scans, scratch / "text")
        return best_of_job(inputs.job(corpus), count, status)


def best_of_job(job: Job, count: int, status: Status) -> list[Puzzle]:
    """The best `count` puzzles of a job that asks no live source, best first."""
    setup = job.checker
    judge = job.meaning.judge if job.meaning else setup.judge
    searcher, words = searcher_for(setup.word_table, setup.rules), setup.word_table.words
    best: list[Puzzle] = []
    for number in range(job.plan.shards):
        status(f"Searching: {number / job.plan.shards:.0%}")
        found = searcher.check(job.plan.shard(number)).found
        unjudged = Verdict(np.arange(len(found.terms)), found.terms)
        verdict = judge.judge(found.terms) if judge else unjudged
        scores = np.zeros(len(verdict.rows)) if verdict.scores is None else verdict.scores
        places = np.argsort(-scores, kind="stable")[:count]
        if len(best) == count:
            places = places[scores[places] > (best[-1].score or 0)]
        best = best_first(
            [*best, *judged_puzzles(found, verdict, words, setup.rules, places)], count
        )
    return best
