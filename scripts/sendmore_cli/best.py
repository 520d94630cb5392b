"""`sendmore best`."""

from typing import Annotated

import typer

from sendmore_cli.common import Format, FormatOption, RunPath
from sendmore_cli.terminal import Terminal


def best(
    path: RunPath,
    count: Annotated[
        int | None, typer.Option("-n", metavar="N", min=1, help="How many. Default: all.")
    ] = None,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """List a run's puzzles, best first.

    \b
    Example:
      sendmore best runs/alice -n 10
    """
    from sendmore.messages import Lines
    from sendmore.runs.store.directory import RunDirectory
    from sendmore.runs.store.reader import best_puzzles
    from sendmore_cli.reporting import show

    terminal = Terminal()
    puzzles = best_puzzles(RunDirectory(path), count)
    if not puzzles:
        terminal.say(f"{path} has no puzzles")
    elif puzzles[0].score is None:
        terminal.say("This run had no text source, so its puzzles have no scores")
    show(terminal, Lines.of(puzzles), output_format)
