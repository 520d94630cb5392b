"""What a user is told about a run while it goes on: its puzzles and its progress."""

import json
import time
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sendmore.display.prose import counted, duration, roughly
from sendmore.display.puzzle_text import as_text
from sendmore.kinds.table import KINDS
from sendmore.messages import Lines, Tallies
from sendmore.puzzle import Puzzle
from sendmore.runs.observer import Observer
from sendmore.runs.store.directory import RunDirectory
from sendmore.runs.store.reader import whole_lines
from sendmore.system import signals
from sendmore_cli.terminal import Terminal

_NOTABLE_WAIT_SECONDS = 2


def show(terminal: Terminal, lines: Lines, output_format: str) -> None:
    """Writes puzzles to stdout, in the format asked for."""
    if output_format == "jsonl":
        terminal.write(lines.jsonl)
    elif output_format == "text" and lines.text is not None:
        terminal.write(lines.text)
    elif output_format == "text":
        puzzles = map(Puzzle.from_json, lines.split())
        terminal.write("".join(as_text(puzzle, terminal.has_colour) for puzzle in puzzles))


def show_kept(terminal: Terminal, directory: RunDirectory, output_format: str) -> None:
    """Writes what a run with `output.keep` ends with: its best puzzles, or its counts."""
    for block in whole_lines(directory):
        show(terminal, Lines(block.count(b"\n"), block), output_format)
    show_counts(terminal, directory.read_record(), output_format)


def show_counts(terminal: Terminal, record: Mapping[str, Any], output_format: str) -> None:
    """Writes the puzzles of each set of lengths, if the run only counts."""
    counts = {tuple(key.split()): count for key, count in record.get("counts", {}).items()}
    if output_format == "jsonl":
        rows = ({"lengths": list(map(int, own)), "puzzles": n} for own, n in counts.items())
        terminal.write("".join(f"{json.dumps(row)}\n" for row in rows))
    elif output_format == "text" and counts:
        kind, width = KINDS[record["settings"]["puzzles"]["kind"]], len(f"{max(counts.values()):,}")
        terminal.write(
            "".join(f"{n:>{width},}  {kind.equation(own)}\n" for own, n in counts.items())
        )


class TerminalObserver(Observer):
    """Shows a run as it goes."""

    def __init__(self, terminal: Terminal, output_format: str) -> None:
        self._terminal, self._format = terminal, output_format
        self.wants_text = output_format == "text"
        self._before: int | None = None  # the combinations of earlier sittings
        self._first: tuple[float, int] | None = None  # the rate leaves out the time to start
        self._announced = 0.0

    def check(self) -> None:
        signals.check()
        self._terminal.check_reader()

    def found(self, lines: Lines) -> None:
        show(self._terminal, lines, self._format)

    def note(self, message: str) -> None:
        self._terminal.say(message)

    def reading(self, share: float) -> None:
        self._terminal.status(f"Reading the text: {share:.0%}", share)

    def searching(self, tallies: Tallies) -> None:
        done, planned = tallies["combinations"], tallies["planned"]
        self._before = done if self._before is None else self._before
        if done == self._before:
            self._terminal.status("Waiting for the checkers; on a new machine they compile first")
            return
        self._first = self._first or (time.monotonic(), done)
        puzzles = counted(tallies["puzzles"] or tallies["counted"], "puzzle")
        text = f"{done * 100 // planned}%, {puzzles}"
        if done > self._first[1]:
            rate = (done - self._first[1]) / (time.monotonic() - self._first[0])
            text += f", {roughly(rate)} combinations/s, {duration((planned - done) / rate)} left"
        self._terminal.status(text, done / planned)

    def asking(self, tallies: Tallies, wait_until: float) -> None:
        text = f"{counted(tallies['puzzles'], 'puzzle')}, {counted(tallies['requests'], 'request')}"
        text += f", {tallies['unasked']:,} unasked"
        if wait_until > time.time():
            text += f", waiting until {_clock(wait_until)}"
        self._terminal.status(text, 1 - tallies["unasked"] / max(tallies["feasible"], 1))

    def waiting(self, until: float, reason: str) -> None:
        if until > max(
            time.time() + _NOTABLE_WAIT_SECONDS, self._announced + _NOTABLE_WAIT_SECONDS
        ):
            self._terminal.say(f"Waiting until {_clock(until)} because of {reason}")
            self._announced = until


def _clock(moment: float) -> str:
    return datetime.fromtimestamp(moment).strftime("%H:%M:%S")
