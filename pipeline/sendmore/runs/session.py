"""One sitting of a run: opens its directory, and records how the sitting ended."""

import time
from collections.abc import Callable
from typing import Any

from sendmore import __version__
from sendmore.display.prose import counted, duration
from sendmore.errors import CannotFinish
from sendmore.runs.inputs import Inputs
from sendmore.runs.reporting import advice, summary
from sendmore.runs.store.directory import FORMAT, RunDirectory, now
from sendmore.runs.store.extra_file import unanswered
from sendmore.runs.store.reader import best_puzzles
from sendmore.runs.store.writer import RunWriter
from sendmore.system import signals
from sendmore.terminal import OutputClosed, Terminal

Work = Callable[[RunWriter], str | None]  # returns why it stopped early, or None if all is done

_BEST_FEW = 5
_MOST_TO_RANK = 200_000


def sit(
    inputs: Inputs, directory: RunDirectory, terminal: Terminal, work: Work, resume: str
) -> None:
    """`resume` is the command that would go on with the run."""
    started, limit = time.monotonic(), inputs.settings.output.limit
    with directory.locked():
        earlier = directory.earlier_record(inputs.identity(), inputs.words or [])
        extras = unanswered(directory.extra, inputs.extras)
        if earlier and not extras and (reason := _nothing_to_do(earlier, directory, limit)):
            terminal.say(
                f"{directory.path} {reason}. See them with: sendmore tail {directory.path}"
            )
            return
        writer = RunWriter(directory, _record(inputs, earlier), limit)
        status, reason = "failed", None
        try:
            if inputs.words and not directory.words.exists():
                directory.words.write_text("\n".join(inputs.words) + "\n", encoding="utf-8")
            if earlier:
                terminal.say(
                    f"Resuming {directory.path}, with "
                    f"{counted(writer.tallies['puzzles'], 'puzzle')}"
                )
            reason = work(writer)
            status = "stopped" if reason else "done"
        except OutputClosed:
            status, reason = "stopped", "stdout was closed"
            raise
        except BaseException as error:
            if signals.exit_status():  # other errors follow from a signal that Ray got too
                status, reason = "stopped", "interrupted"
                terminal.say(f"Stopped. To resume: {resume}")
                raise KeyboardInterrupt from None
            reason = error.strerror if isinstance(error, OSError) else str(error)
            if isinstance(error, CannotFinish | OSError):
                raise CannotFinish(f"{error}\nTo resume: {resume}") from None
            raise
        finally:
            writer.close(status, reason)
    lines = [
        *_best_few(inputs, directory, writer, terminal),
        *summary(writer.tallies, inputs.settings),
    ]
    lines.append(f"Written to {directory.puzzles} in {duration(time.monotonic() - started)}")
    if extras:
        lines.append(f"{counted(len(extras), 'extra puzzle')} answered in {directory.extra}")
    if reason:
        lines += [f"Stopped: {reason}.", f"To resume, once that is raised: {resume}"]
    elif not writer.tallies["puzzles"]:
        lines.append(f"No puzzle was found. Try {advice(writer.tallies, inputs.settings)}.")
    terminal.say("\n".join(lines))


def _nothing_to_do(
    record: dict[str, Any], directory: RunDirectory, limit: int | None
) -> str | None:
    puzzles = record["tallies"].get("puzzles", 0)
    if not directory.puzzles.exists() or directory.puzzles.stat().st_size != record.get("size"):
        return None
    if record["status"] == "done":
        return f"is already finished, with {counted(puzzles, 'puzzle')}"
    if record["status"] == "stopped" and limit is not None and puzzles >= limit:
        return f"already has {counted(puzzles, 'puzzle')}; raise --limit for more"
    return None


def _record(inputs: Inputs, earlier: dict[str, Any] | None) -> dict[str, Any]:
    first = {"format": FORMAT, "status": "running", "reason": None, "started": now(), "tallies": {}}
    return (earlier or first) | {
        "status": "running",
        "reason": None,
        "version": __version__,
        "settings": inputs.settings.model_dump(),
        "identity": inputs.identity(),
    }


def _best_few(
    inputs: Inputs, directory: RunDirectory, writer: RunWriter, terminal: Terminal
) -> list[str]:
    is_scored = inputs.settings.meaning.source != "none"
    if not (
        terminal.is_interactive and is_scored and 1 < writer.tallies["puzzles"] < _MOST_TO_RANK
    ):
        return []
    best = [f"  {puzzle.score:.2f}  {puzzle}" for puzzle in best_puzzles(directory, _BEST_FEW)]
    return [f"The best (more with: sendmore best {directory.path}):", *best, ""]
