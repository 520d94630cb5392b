"""Picks the likeliest grid, and draws the swaps."""

from collections.abc import Iterator, Sequence

from sendmore.display.prose import counted
from sendmore.games.interface import WORDS, Answer, Field, Game
from sendmore.games.waffle.board import SIZES, lines, places, read_board, spell
from sendmore.games.waffle.filling import Filler
from sendmore.games.waffle.swapping import fewest_swaps
from sendmore.games.words import WordList, small
from sendmore.words.dictionary import word_sizes

_SWAPS_IN_THE_GAME = {21: 10, 40: 20}
_UNKNOWN_SIZE = 100
_BOARDS_ACROSS = {3: 6, 5: 4, 7: 3}


def solve(letters: str, marks: str, words: WordList | None) -> Answer:
    letters, marks = read_board(letters, marks)
    filler = Filler(letters, marks, words)
    swaps = {grid: fewest_swaps(letters, grid) for grid in filler.grids()}

    def unlikeliness(grid: str) -> tuple[bool, int, str]:
        rarity = sum(word_sizes().get(word, _UNKNOWN_SIZE) for word in _words_in(grid))
        return len(swaps[grid]) != _SWAPS_IN_THE_GAME.get(len(grid)), rarity, grid

    best, *others = sorted(swaps, key=unlikeliness) or [""]
    return {
        "letters": small(letters),
        "solution": small(best) or None,
        "swaps": list(map(list, swaps.get(best, []))),
        "alternatives": list(map(small, others)),
        "reason": None if best else filler.why_none(),
    }


def _words_in(grid: str) -> list[str]:
    return [spell(grid, line) for line in lines(SIZES[len(grid)]).values()]


def describe(answer: Answer) -> Iterator[str]:
    if not answer["solution"]:
        yield f"No solution: {answer['reason']}. Check the marks, or try other --words."
        return
    tiles, boards = list(answer["letters"]), []
    for number, (one, other) in enumerate(answer["swaps"], 1):
        title = f"{number}. {tiles[one].upper()} with {tiles[other].upper()}"
        boards.append(_draw(title, tiles, (one, other)))
        tiles[one], tiles[other] = tiles[other], tiles[one]
    boards.append(_draw("Solved", tiles, ()))
    across = _BOARDS_ACROSS[SIZES[len(tiles)]]
    width = max(len(row) for board in boards for row in board)
    for start in range(0, len(boards), across):
        for rows in zip(*boards[start : start + across], strict=True):
            yield "    ".join(row.ljust(width) for row in rows).rstrip()
        yield ""
    yield f"{counted(len(answer['swaps']), 'swap')}: {' '.join(_words_in(answer['solution']))}"
    yield from (f"Also fits: {' '.join(_words_in(grid))}" for grid in answer["alternatives"])


def _draw(title: str, tiles: Sequence[str], swapped: Sequence[int]) -> list[str]:
    size = SIZES[len(tiles)]
    cells = {
        place: f"[{tiles[n].upper()}]" if n in swapped else f" {tiles[n]} "
        for n, place in enumerate(places(size))
    }
    return [title, *("".join(cells.get((r, c), "   ") for c in range(size)) for r in range(size))]


GAME = Game(
    help="""Solve a 5x5 or 7x7 Waffle in the fewest swaps.

    \b
    Example:
      sendmore waffle "snrre gte avoav tba tebvt" "g---g --y gyg-y yy- gy--g"
    """,
    fields=(
        Field("letters", "text", "Row by row.", is_required=True),
        Field("marks", "text", "One a tile: g green, y yellow, - grey.", is_required=True),
        WORDS,
    ),
    solve=solve,
    describe=describe,
)
