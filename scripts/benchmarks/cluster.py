"""How the pipeline scales: with more checkers, and with checkers that take no time."""

import shutil
import time
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from typing import Any

from benchmarks.measuring import SENDMORE, count_lines, memory_over_time, timed
from benchmarks.search import COMMON_WORDS, Words
from sendmore.cryptarithm.search.plan import Plan, Section, plan_everything
from sendmore.cryptarithm.search.word_table import WordTable
from sendmore.display.prose import disk_size
from sendmore.messages import Delivery, Judged, Tallies
from sendmore.reading.word_lists import read_word_list
from sendmore.rules import Rules
from sendmore.runs.checker import Checker
from sendmore.runs.dealer import Finished
from sendmore.runs.job import CheckerSetup
from sendmore.runs.store.directory import RunDirectory
from sendmore.runs.store.writer import RunWriter
from sendmore.system.scratch import scratch_folder
from sendmore_actors.runtime import running_ray

_SAMPLED_SHARDS = 64
_DEALT_SHARDS = 2000
_WRITTEN_BYTES = 3 << 30


def scaling(words: Words = COMMON_WORDS, checkers: int = 2, repeats: int = 3) -> None:
    """The whole command with one checker and with several; then its memory."""
    with scratch_folder() as scratch:
        out = scratch / "run"

        def run(count: int) -> list[object]:
            shutil.rmtree(out, ignore_errors=True)
            arguments = ["--source", "none", "--words", words, "--out", out]
            return [*SENDMORE, "generate", *arguments, "--set", f"cluster.sum_checkers={count}"]

        for _ in range(repeats):
            one, several = (timed(run(count), False).wall for count in (1, checkers))
            print(
                f"1 checker {one:.1f} s, {checkers} checkers {several:.1f} s: "
                f"{one / several:.2f} times as fast"
            )
        _, samples = memory_over_time(run(checkers))
        puzzles = out / "puzzles.jsonl"
        print(f"{count_lines(puzzles):,} puzzles, {disk_size(puzzles.stat().st_size)}")
    quarters = [samples[len(samples) * n // 4 : len(samples) * (n + 1) // 4 + 1] for n in range(4)]
    print(
        "peak memory by quarter of the run:", ", ".join(f"{max(q) / 1e9:.2f} GB" for q in quarters)
    )


def feeding(words: Words = COMMON_WORDS) -> None:
    """How many checkers the master and the writer could each keep up with."""
    word_table = WordTable(read_word_list(words))
    plan, checker = (
        plan_everything(word_table, Rules()),
        Checker(CheckerSetup(word_table, Rules())),
    )
    checker.check(plan.shard(0))  # compiles
    start = time.process_time()
    checked = (checker.check(plan.shard(n))[1] for n in range(min(plan.shards, _SAMPLED_SHARDS)))
    results = [result for result in checked if isinstance(result, Judged)]
    seconds = time.process_time() - start
    shard_rate, byte_rate = (
        len(results) / seconds,
        sum(len(r.lines.jsonl) for r in results) / seconds,
    )
    print(f"a checker: {shard_rate:.1f} shards/s, {disk_size(byte_rate)}/s")
    with scratch_folder() as scratch:
        written = _writer_rate(results, scratch)
    print(f"the writer: {disk_size(written)}/s, enough for {written / byte_rate:.0f} checkers")
    dealt = _master_rate(plan)
    print(f"the master: {dealt:.0f} shards/s, enough for {dealt / shard_rate:.0f} checkers")


def _writer_rate(results: Iterable[Judged], folder: Path) -> float:
    directory = RunDirectory(folder)
    writer, start, size = RunWriter(directory, {}, None), time.perf_counter(), 0
    for shard, result in enumerate(cycle(results)):
        size += len(writer.add_shard(Delivery(shard, "", Tallies(), result)).jsonl)
        writer.commit_if_due()
        if size > _WRITTEN_BYTES:
            break
    writer.close("done", None)
    return size / (time.perf_counter() - start)


class _InstantChecker:
    def node(self) -> str:
        return ""

    def check(self, shard: object) -> tuple[Tallies, None]:
        return Tallies(), None


def _master_rate(real_plan: Plan) -> float:
    with running_ray(None):
        import ray

        from sendmore_actors.master import Master
        from sendmore_actors.meaningfulness import Meaningfulness

        def start_actor(kind: type, *arguments: object) -> Any:
            return ray.remote(num_cpus=0)(kind).remote(*arguments)

        shard = real_plan.shard(0)
        plan = Plan([Section(2 * _DEALT_SHARDS, 0, lambda _: shard)])
        master = start_actor(Master, plan, Finished(), start_actor(Meaningfulness, None))
        for number in range(2):
            master.add_checker.remote(number, start_actor(_InstantChecker))
        times: list[float] = []
        while len(times) < plan.shards:
            report: Any = ray.get(master.collect.remote())
            ray.get([delivery.puzzles for delivery in report.deliveries])
            times += [time.perf_counter()] * len(report.deliveries)
    return _DEALT_SHARDS / (times[-1] - times[-1 - _DEALT_SHARDS])
