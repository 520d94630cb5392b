"""`sendmore.write_worksheet`."""

from collections.abc import Iterable
from pathlib import Path

from sendmore.api.arguments import FilePath
from sendmore.api.runs import Run
from sendmore.puzzle import Puzzle
from sendmore.runs.store.directory import RunDirectory
from sendmore.worksheet.choosing import choose_exercises, exercises_of
from sendmore.worksheet.pages import write_sheet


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
        exercises = choose_exercises(RunDirectory(puzzles.path), count, difficulty, lambda _: None)
    else:
        exercises = exercises_of(puzzles)
    write_sheet(exercises, Path(path), title, paper)
