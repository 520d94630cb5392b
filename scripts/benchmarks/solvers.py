"""Benchmarks of the commands that solve one puzzle."""

import io
import json
import runpy
import shlex
import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.measuring import REFERENCE, SENDMORE, Timing, require, timed

_REPEATS = 7


def _quickest(command: Sequence[object], repeats: int = _REPEATS) -> Timing:
    """After one run to fill the caches, bytecode included."""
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
    """The spread of the levels over a run's puzzles."""
    import sendmore
    from sendmore.runs.store.directory import RunDirectory
    from sendmore.runs.store.reader import puzzles_in

    start = time.perf_counter()
    levels = Counter(
        sendmore.solve(puzzle, explain=True).difficulty for puzzle in puzzles_in(RunDirectory(run))
    )
    print(f"{dict(levels)}; {(time.perf_counter() - start) / levels.total():.2f} s a puzzle")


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
