"""Benchmarks of the commands that solve one puzzle."""

import io
import json
import os
import runpy
import shlex
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.measuring import REFERENCE, SENDMORE, Timing, require, timed
from sendmore.puzzle import Puzzle

_REPEATS = 7
_MOST_GRADED = 1000


def _quickest(command: Sequence[object], repeats: int = _REPEATS) -> Timing:
    """The quickest of several runs, after one that fills the caches, bytecode included."""
    runs = [timed(command, env={"PYTHONDONTWRITEBYTECODE": ""}) for _ in range(repeats + 1)]
    return min(runs[1:], key=lambda run: run.wall)


def solve() -> None:
    """`solve` and `--help`, beside Python's own start."""
    python = _quickest([sys.executable, "-c", "pass"]).wall
    print(f"python -c pass: {python:.3f} s")
    for arguments in (
        ["solve", "SEND+MORE=MONEY"],
        ["solve", "SEND+MORE=MONEY", "--explain"],
        ["--help"],
    ):
        run = _quickest([*SENDMORE, *arguments])
        require("--help" in arguments or "9567+1085=10652" in run.output, "the solution is missing")
        print(
            f"sendmore {' '.join(arguments)}: {run.wall:.3f} s, {run.wall / python:.1f} times that"
        )


def grades(run: Path) -> None:
    """The spread of the levels over a run's puzzles, and grading's time beside explaining's."""
    from sendmore.cryptarithm.deduction.sums import supports
    from sendmore.cryptarithm.grading import LEVELS, explain, grade, grade_within
    from sendmore.runs.store.directory import RunDirectory
    from sendmore.runs.store.reader import puzzles_in

    unique = (puzzle for puzzle in puzzles_in(RunDirectory(run)) if puzzle.unique)
    puzzles = list(islice(unique, _MOST_GRADED))
    require(bool(puzzles), "the run has no puzzle with one solution")

    def milliseconds(task: Callable[[Puzzle], object]) -> float:
        supports.cache_clear()
        start = time.process_time()
        for puzzle in puzzles:
            task(puzzle)
        return 1000 * (time.process_time() - start) / len(puzzles)

    with TemporaryDirectory() as folder:
        os.environ["SENDMORE_CACHE"] = f"{folder}/easy"
        times = {"Asking if it is easy": milliseconds(lambda p: grade_within(p, ["easy"]))}
        os.environ["SENDMORE_CACHE"] = f"{folder}/all"
        times |= {"Grading": milliseconds(grade), "Grading again": milliseconds(grade)}
        levels = Counter(grade(puzzle).level for puzzle in puzzles)
    print(f"{len(puzzles):,} puzzles: " + ", ".join(f"{levels[x]:,} {x}" for x in LEVELS))
    explaining = milliseconds(explain)
    print(f"Explaining: {explaining:.1f} CPU ms a puzzle")
    for name, own in times.items():
        print(f"{name}: {own:.2f} CPU ms a puzzle, {explaining / own:.0f} times as fast")


def wordle(
    answers: Path,
    guesses: Path,
    options: Annotated[str, typer.Option(help="Of `wordle tree`.")] = "--first salet",
    peer: Annotated[str | None, typer.Option(help="A command that makes the same search.")] = None,
) -> None:
    """The whole `wordle tree` command, by CPU time."""
    lists = ["--answers", answers, "--guesses", guesses]
    ours = _quickest([*SENDMORE, "wordle", "tree", *lists, *shlex.split(options), "--json"], 2)
    tree = json.loads(ours.output)
    total, proof = tree["total_guesses"], "proven" if tree["proven_for_first"] else "best found"
    print(f"sendmore {options}: {total:,} from {tree['first']}, {proof}, {ours.cpu:.2f} CPU s")
    if peer:
        theirs = timed(shlex.split(peer))
        require(str(total) in theirs.output, f"the peer does not report {total}")
        print(
            f"peer: {theirs.cpu:.2f} CPU s; sendmore takes {ours.cpu / theirs.cpu:.2f} times that"
        )


def addagram(words: Path) -> None:
    """The longest chain, beside a plain top-down search. Both read the list."""
    from sendmore.games import addagram as game
    from sendmore.games.words import load_list

    script, ours, plain = REFERENCE / "addagram.py", [], []
    sys.argv = [str(script), str(words)]
    for _ in range(_REPEATS):
        game._anagrams.cache_clear()
        start = time.perf_counter()
        chain = game.solve(None, None, load_list(words))["chain"]
        ours.append(time.perf_counter() - start)
        with redirect_stdout(io.StringIO()) as output:
            runpy.run_path(str(script))
        plain.append(time.perf_counter() - start - ours[-1])
        require(len(chain) == len(output.getvalue().split()), "the chains differ in length")
    commands = [*SENDMORE, "addagram", "--words", words], [sys.executable, script, words]
    for name, (own, other) in {
        "Reading and searching": (min(ours), min(plain)),
        "Whole command": [_quickest(command).wall for command in commands],
    }.items():
        print(f"{name}: {own:.3f} s against {other:.3f} s, {other / own:.2f} times as fast")
