"""`sendmore worksheet`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sendmore.display.prose import counted
from sendmore_cli.common import RunPath
from sendmore_cli.terminal import Terminal

Level = StrEnum("Level", ["easy", "medium", "hard", "fiendish"])
Paper = StrEnum("Paper", ["a4", "letter"])


def worksheet(
    path: RunPath,
    output: Annotated[
        Path,
        typer.Option(
            "-o", "--output", metavar="FILE", help="A .pdf to print, or an .html to play."
        ),
    ],
    count: Annotated[
        int, typer.Option("-n", metavar="N", min=1, max=500, help="How many puzzles.")
    ] = 8,
    difficulty: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="Only puzzles of this level.")
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The heading.")] = "Word sums",
    paper: Annotated[
        Paper, typer.Option(case_sensitive=False, help="The size of the pages.")
    ] = Paper.a4,
) -> None:
    """Make a sheet of a run's best puzzles, with hints and answers.

    \b
    Example:
      sendmore worksheet runs/alice -o alice.pdf --difficulty easy
    """
    from sendmore.runs.store.directory import RunDirectory
    from sendmore.worksheet.options import SheetOptions
    from sendmore.worksheet.versions import choose_puzzles
    from sendmore.worksheet.writing import write_sheets

    terminal = Terminal()
    levels = [difficulty] if difficulty else []
    puzzles = choose_puzzles(RunDirectory(path), count, levels, terminal.status)
    write_sheets([puzzles], output, SheetOptions(title=title, paper=paper))
    shortfall = ", all that could be found" if len(puzzles) < count else ""
    terminal.say(f"Wrote {output} with {counted(len(puzzles), 'puzzle')}{shortfall}")
