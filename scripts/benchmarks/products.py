"""Products beside `reference/products.c`, which solves one at a time; and long multiplications."""

import os
import random
import statistics
import subprocess
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.measuring import REFERENCE, SENDMORE, count_lines, require, timed
from benchmarks.search import COMMON_WORDS, Full, Words, ids_in, timed_shards
from sendmore.kinds.table import KINDS
from sendmore.reading.word_lists import read_word_list
from sendmore.rules import Rules
from sendmore.system.scratch import scratch_folder

_SAMPLE_SIZE, _SAMPLES, _SEED = 200, 3, 1
_REPEATS = 3

Puzzles = set[tuple[str, ...]]


def products(
    words: Words = COMMON_WORDS,
    full: Full = False,
    command: Annotated[bool, typer.Option(help="Also time the whole command, on Ray.")] = True,
) -> None:
    """Products and long multiplications: the search alone on one core, then the whole command."""
    listed = sorted(read_word_list(words))
    seconds, puzzles, candidates = _search("product", listed)
    long_seconds, _, _ = _search("long_multiplication", listed)
    print(f"long multiplications take {long_seconds / seconds:.2f} times as long as products")
    with scratch_folder() as scratch:
        baseline = _baseline(listed, full, puzzles, candidates, scratch)
        print(f"search alone is {baseline / seconds:.0f} times as fast as the baseline")
        if command:
            wall = _command(words, len(puzzles))
            print(
                f"whole command: {wall:.1f} s, {baseline / wall:.0f} times as fast as the baseline"
            )


def _search(kind: str, words: list[str]) -> tuple[float, Puzzles, int]:
    """Its CPU seconds, its puzzles, and how many combinations had to be solved."""
    rules = Rules(kind=KINDS[kind])
    timed_shards(words[::5], rules)  # compiles
    runs = [timed_shards(words, rules) for _ in range(_REPEATS)]
    seconds, shards = statistics.median(run[0] for run in runs), runs[0][1]
    puzzles, spread = ids_in(words, shards), ", ".join(f"{run[0]:.2f}" for run in runs)
    print(f"{kind}: {len(puzzles):,} puzzles in {seconds:.2f} CPU s (median of {spread})")
    return seconds, puzzles, sum(shard.candidates for shard in shards)


def _baseline(
    words: list[str], full: bool, puzzles: Puzzles, candidates: int, scratch: Path
) -> float:
    """Its CPU seconds for all the words, having checked that it finds the same puzzles.

    Its time goes on solving, so samples are scaled up by the combinations that pass the screen.
    """
    program, compiler = scratch / "baseline", [os.environ.get("CC", "cc"), "-O3", "-march=native"]
    subprocess.run([*compiler, REFERENCE / "products.c", "-o", program], check=True)
    chance, is_whole = random.Random(_SEED), full or len(words) <= _SAMPLE_SIZE
    samples = [words] if is_whole else [chance.sample(words, _SAMPLE_SIZE) for _ in range(_SAMPLES)]
    seconds = solved = 0.0
    for sample in samples:
        (scratch / "words").write_text("\n".join(sample).lower())
        timing = timed([program, scratch / "words"])
        theirs = {
            tuple(line.upper().replace("=", "*").split("*")) for line in timing.output.split()
        }
        require(theirs == set(filter(set(sample).issuperset, puzzles)), "the baseline differs")
        _, shards = timed_shards(sample, Rules(kind=KINDS["product"]))
        seconds, solved = seconds + timing.cpu, solved + sum(shard.candidates for shard in shards)
    seconds *= candidates / max(solved, 1)
    method = "in full" if is_whole else f"scaled up from {_SAMPLES} samples of {_SAMPLE_SIZE} words"
    print(f"baseline: {seconds:.1f} CPU s, {method}; the answers agree")
    return seconds


def _command(words: Path, puzzles: int) -> float:
    """The median of its wall seconds, after one run to warm the caches."""
    walls = []
    for _ in range(_REPEATS + 1):
        with scratch_folder() as out:
            arguments = ["--kind", "product", "--source", "none", "--words", words, "--out", out]
            walls.append(timed([*SENDMORE, "generate", *arguments], keep_output=False).wall)
            require(count_lines(out / "puzzles.jsonl") == puzzles, "the command's count differs")
    return statistics.median(walls[1:])
