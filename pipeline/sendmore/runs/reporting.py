"""What a user is told about a run: puzzles as they come, progress, and a summary."""

import time
from collections.abc import Iterator
from datetime import datetime

from sendmore.display.prose import counted, duration, roughly
from sendmore.display.puzzle_text import as_text
from sendmore.messages import Lines, Tallies
from sendmore.puzzle import Puzzle
from sendmore.settings.model import Settings
from sendmore.terminal import Terminal

_NOTABLE_WAIT_SECONDS = 2


def show(terminal: Terminal, lines: Lines, output_format: str) -> None:
    if output_format == "jsonl":
        terminal.write(lines.jsonl)
    elif output_format == "text" and lines.text is not None:
        terminal.write(lines.text)
    elif output_format == "text":
        puzzles = map(Puzzle.from_json, lines.split())
        terminal.write("".join(as_text(puzzle, terminal.has_colour) for puzzle in puzzles))


class ProgressMeter:
    def __init__(self, terminal: Terminal, tallies: Tallies) -> None:
        self._terminal, self._tallies = terminal, tallies
        self._before = tallies["combinations"]
        self._first: tuple[float, int] | None = None  # the rate leaves out the time to start
        self._announced = 0.0

    def searching(self) -> None:
        done, planned = self._tallies["combinations"], self._tallies["planned"]
        if done == self._before:
            self._terminal.status("Waiting for the checkers; on a new machine they compile first")
            return
        self._first = self._first or (time.monotonic(), done)
        text = f"{done * 100 // planned}%, {counted(self._tallies['puzzles'], 'puzzle')}"
        if done > self._first[1]:
            rate = (done - self._first[1]) / (time.monotonic() - self._first[0])
            text += f", {roughly(rate)} combinations/s, {duration((planned - done) / rate)} left"
        self._terminal.status(text, done / planned)

    def asking(self, wait_until: float) -> None:
        tallies = self._tallies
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


def summary(tallies: Tallies, settings: Settings) -> Iterator[str]:
    """How many combinations fell at each stage."""
    unsolved = "no solution" if settings.puzzles.solutions == "any" else "no solution, or several"
    searched = f"{counted(tallies['words'], 'word')}"
    if tallies["words_read"]:
        searched += f", from a text of {tallies['words_read']:,}"
    stages = [
        (tallies["combinations"] - tallies["candidates"], "ruled out by their lengths or letters"),
        (tallies["candidates"] - tallies["feasible"], f"with {unsolved}"),
        (tallies["unwritten"], "not found in the source"),
        (tallies["offensive"], "with no family-friendly quotation"),
        (tallies["low_score"], "below meaning.min_score"),
        (tallies["unasked"], "still unasked"),
        (tallies["held"], "held back by the limit"),
    ]
    rows = [(tallies["combinations"], f"combinations of {searched}")]
    rows += [stage for stage in stages if stage[0]]
    rows.append((tallies["puzzles"], "puzzle" if tallies["puzzles"] == 1 else "puzzles"))
    width = max(len(f"{count:,}") for count, _ in rows)
    yield from (f"{count:>{width},} {label}" for count, label in rows)
    if tallies["requests"] or tallies["cached"]:
        notes = {
            "cached": "verdicts from the cache",
            "billed": "posts billed at most",
            "undecided": "phrases undecided",
        }
        extras = [f"{tallies[name]:,} {label}" for name, label in notes.items() if tallies[name]]
        yield ", ".join([counted(tallies["requests"], "request"), *extras])


def advice(tallies: Tallies, settings: Settings) -> str:
    """What to try when nothing was found."""
    if tallies["low_score"]:
        return "a lower meaning.min_score"
    if tallies["offensive"]:
        return "--set words.family_friendly=false"
    if tallies["unwritten"]:
        return "more words, a larger --corpus, or --source none to keep every puzzle"
    more = (
        "a longer text"
        if settings.meaning.corpus.paths and not settings.words.files
        else "more words"
    )
    if settings.meaning.source == "corpus" and settings.words.files:
        more = "--source none, to look beyond the phrases that the corpus has, or more words"
    if tallies["combinations"] and settings.puzzles.solutions == "unique":
        return f"{more}, --set puzzles.max_clues=2, or --set puzzles.solutions=any"
    return f"{more}, or a lower words.min_length"
