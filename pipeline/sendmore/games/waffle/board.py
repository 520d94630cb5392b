"""A Waffle's shape and marks. Tiles are numbered row by row, without the holes."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from sendmore.errors import BadInput
from sendmore.games.marks import GREEN, GREY, YELLOW, mark, read_marks
from sendmore.words.letters import capitalize

SIZES = {8: 3, 21: 5, 40: 7}  # by the number of tiles
_FILLERS = "/|,;.-_#*·"

Line = tuple[int, ...]


@cache
def places(size: int) -> list[tuple[int, int]]:
    return [(r, c) for r, c in product(range(size), repeat=2) if r % 2 == 0 or c % 2 == 0]


@cache
def lines(size: int) -> dict[str, Line]:
    return {
        f"{name} {index + 1}": tuple(
            n for n, place in enumerate(places(size)) if place[axis] == index
        )
        for axis, name in enumerate(("row", "column"))
        for index in range(0, size, 2)
    }


def spell(grid: Sequence[str], line: Line) -> str:
    return "".join(grid[tile] for tile in line)


def marks_of(letters: str, solution: str) -> str:
    """The marks of a board.

    Each line is marked as a guess of its own, and a crossing is yellow if either says so.
    """
    marks = [GREY] * len(letters)
    for line in lines(SIZES[len(letters)]).values():
        for tile, own in zip(line, mark(spell(letters, line), spell(solution, line)), strict=True):
            if own in (GREEN, YELLOW):
                marks[tile] = own
    return "".join(marks)


def read_board(letters_text: str, marks_text: str) -> tuple[str, str]:
    """The letters and the marks as typed.

    Either may have separators, and something in place of the holes.
    """
    letters = "".join(x for x in capitalize(letters_text) if not x.isspace() and x not in _FILLERS)
    if odd := [symbol for symbol in letters if not symbol.isalpha()]:
        raise BadInput(f"the letters include {odd[0]!r}; give the letters first, then the marks")
    if len(letters) not in SIZES:
        raise BadInput(f"a Waffle has 21 or 40 letters, row by row, not {len(letters)}")
    size, marks = SIZES[len(letters)], read_marks(marks_text)
    if len(marks) == size * size:
        marks = "".join(marks[row * size + column] for row, column in places(size))
    if len(marks) != len(letters):
        raise BadInput(f"there are {len(letters)} letters but {len(marks)} marks; give one a tile")
    return letters, marks
