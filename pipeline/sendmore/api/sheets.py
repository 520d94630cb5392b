"""`sendmore.write_worksheet`."""

from collections.abc import Iterable
from pathlib import Path

from sendmore.api.arguments import FilePath
from sendmore.api.runs import Run
from sendmore.puzzle import Puzzle
from sendmore.runs.store.directory import RunDirectory
from sendmore.worksheet.options import SheetOptions
from sendmore.worksheet.versions import choose_puzzles
from sendmore.worksheet.writing import write_sheets


def write_worksheet(
    puzzles: Run | Iterable[Puzzle],
    path: FilePath,
    *,
    count: int = 8,
    difficulty: str | None = None,
    title: str = "Word sums",
    paper: str = "a4",
) -> None:
    """Writes a `.pdf` or `.html` sheet: of a run's best `count`, or of just these puzzles."""
    if isinstance(puzzles, Run):
        levels = [difficulty] if difficulty else []
        puzzles = choose_puzzles(RunDirectory(puzzles.path), count, levels, lambda _: None)
    write_sheets([list(puzzles)], Path(path), SheetOptions(title=title, paper=paper))
