"""`sendmore.write_worksheet`."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from sendmore.api.arguments import FilePath
from sendmore.api.runs import Run
from sendmore.cryptarithm.puzzle_lists import read_line, read_puzzles
from sendmore.puzzle import Puzzle
from sendmore.reading.files import expand_user
from sendmore.runs.store.directory import RunDirectory
from sendmore.worksheet.options import SheetOptions
from sendmore.worksheet.selection import Selection
from sendmore.worksheet.writing import check_paths, write_sheets


def write_worksheet(
    puzzles: Run | FilePath | Iterable[Puzzle | str],
    path: FilePath,
    *,
    count: int = 8,
    difficulty: str | Iterable[str] | None = None,
    title: str = "Word sums",
    paper: str = "a4",
    seed: int | None = None,
    versions: int = 1,
    answers: FilePath | None = None,
    per_page: int | None = None,
    instructions: str | None = None,
    example: bool = True,
) -> list[Path]:
    """Does what `sendmore worksheet` does, and returns the files written.

    From a `Run` or its directory it chooses `count` puzzles of this `difficulty`. Otherwise it
    prints every puzzle given, in order: `Puzzle`s, lines such as "TWO+TWO=FOUR given O=7", or a
    file of them.
    """
    options = SheetOptions(
        title=title,
        paper=paper,
        per_page=per_page,
        instructions=instructions,
        answers=Path(answers) if answers else None,
        example=example,
    )
    check_paths(Path(path), options)
    source = expand_user(Path(puzzles)) if isinstance(puzzles, str | PathLike) else None
    if source and source.is_dir():
        puzzles = Run(source)
    if isinstance(puzzles, Run):
        levels = [difficulty] if isinstance(difficulty, str) else list(difficulty or ())
        selection = Selection(count=count, levels=levels, versions=versions, seed=seed)
        sheets = selection.from_run(RunDirectory(puzzles.path), lambda _: None)
    else:
        sheets = Selection(versions=versions, seed=seed).from_list(_listed(puzzles), "the list")
    return write_sheets(sheets, Path(path), options, spared=source)


def _listed(puzzles: FilePath | Iterable[Puzzle | str]) -> list[Puzzle]:
    if isinstance(puzzles, str | PathLike):
        return read_puzzles(Path(puzzles))
    return [read_line(puzzle) if isinstance(puzzle, str) else puzzle for puzzle in puzzles]
