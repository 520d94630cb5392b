"""Writes sheets and their answers, as the kind of file that each path's ending names."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle
from sendmore.reading.files import expand_user
from sendmore.worksheet import plain_text, typeset, web_page
from sendmore.worksheet.content import Content, describe_answers, describe_sheets
from sendmore.worksheet.options import SheetOptions

_DOCUMENTS = {".pdf": typeset, ".html": web_page, ".htm": web_page, ".txt": plain_text}
_PICTURES: dict[str, Literal["svg", "png"]] = {".svg": "svg", ".png": "png"}
_ENDINGS = ".pdf or .html for a sheet, or in .svg, .png or .txt for a page layout"

File = tuple[Path, bytes]


def check_paths(path: Path, options: SheetOptions) -> None:
    """Raises `BadInput` if the sheet or its answers could not be written. Call it early."""
    for target in filter(None, (path, options.answers)):
        if target.suffix.lower() not in _DOCUMENTS | _PICTURES:
            raise BadInput(f"{target} should end in {_ENDINGS}")
        if not expand_user(target.parent).is_dir():
            raise BadInput(f"{target} cannot be written: there is no folder {target.parent}")
        if expand_user(target).is_dir():
            raise BadInput(f"{target} cannot be written: it is a folder")
    if options.answers:
        _refuse_repeats([path, options.answers])


def write_sheets(
    versions: Sequence[Sequence[Puzzle]],
    path: Path,
    options: SheetOptions,
    decodes: Mapping[Puzzle, str] | None = None,
    spared: Path | None = None,
) -> list[Path]:
    """Writes each version with its puzzles in the order given, and returns all the files written.

    Several versions of `sheet.pdf` are `sheet-1.pdf` and so on. A picture holds one puzzle, so
    pictures are numbered by puzzle too. `decodes` has the words that a puzzle's digits then spell.
    `spared` is a file that must not be written over.
    """
    check_paths(path, options)
    if not versions or not all(versions):
        raise BadInput("a sheet needs at least one puzzle")
    sheets = describe_sheets(versions, options, decodes or {})
    files = list(_sheet_files(sheets, path))
    if options.answers:
        files += _answer_files(sheets, options.answers)
    paths = [target for target, _ in files]
    _refuse_repeats(paths)
    if spared and _place(spared) in map(_place, paths):
        raise BadInput(f"{spared} holds the puzzles, and would be written over; use another name")
    for target, data in files:
        try:
            expand_user(target).write_bytes(data)
        except OSError as error:
            raise BadInput(f"{target} cannot be written: {error.strerror}") from None
    return paths


def _sheet_files(sheets: list[Content], path: Path) -> Iterator[File]:
    if document := _DOCUMENTS.get(path.suffix.lower()):
        for target, sheet in zip(_numbered(path, len(sheets)), sheets, strict=True):
            yield target, document.sheet(sheet)
    else:
        yield from _pictures(sheets, path, is_solved=False)


def _answer_files(sheets: list[Content], path: Path) -> Iterator[File]:
    if document := _DOCUMENTS.get(path.suffix.lower()):
        yield path, document.answers(describe_answers(sheets))
    else:
        yield from _pictures(sheets, path, is_solved=True)


def _pictures(sheets: list[Content], path: Path, is_solved: bool) -> Iterator[File]:
    for stem, sheet in zip(_numbered(path, len(sheets)), sheets, strict=True):
        puzzles = sheet["puzzles"]
        for target, puzzle in zip(_numbered(stem, len(puzzles)), puzzles, strict=True):
            yield target, typeset.picture(puzzle, _PICTURES[path.suffix.lower()], is_solved)


def _numbered(path: Path, count: int) -> list[Path]:
    if count == 1:
        return [path]
    return [path.with_stem(f"{path.stem}-{number}") for number in range(1, count + 1)]


def _place(path: Path) -> Path:
    return expand_user(path).resolve()


def _refuse_repeats(paths: Sequence[Path]) -> None:
    seen = set()
    for path in paths:
        if _place(path) in seen:
            raise BadInput(f"the sheet and its answers would both be {path}; give them two names")
        seen.add(_place(path))
