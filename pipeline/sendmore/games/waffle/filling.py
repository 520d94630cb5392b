"""Finds the grids of words that would give a board its marks."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, permutations

from sendmore.errors import BadInput
from sendmore.games.marks import GREEN, GREY, YELLOW, mark
from sendmore.games.waffle.board import SIZES, Line, lines, marks_of, spell
from sendmore.games.words import WordList, matching, word_list

MAX_STEPS = 3_000_000
_MOST_COMPARED = 50

Options = dict[Line, list[str]]


@lru_cache(maxsize=4)
def _of_length(words: WordList | None, length: int) -> WordList:
    return word_list(matching(words, f".{{{length}}}"))


class Filler:
    """Fills the line with the fewest fitting words first, from the tiles that are left."""

    def __init__(self, letters: str, marks: str, words: WordList | None) -> None:
        self._letters, self._marks = letters, marks
        self._lines = lines(SIZES[len(letters)])
        self._greens = {tile: x for tile, x in enumerate(letters) if marks[tile] == GREEN}
        self._loose = Counter(letters) - Counter(self._greens.values())
        words = _of_length(words, SIZES[len(letters)])
        self._options = {line: self._fitting(line, words) for line in self._lines.values()}
        self._steps = 0

    def grids(self) -> list[str]:
        return list(self._fill(self._greens, self._loose, self._options))

    def why_none(self) -> str:
        """Names the lines that the rest of the grid leaves without a word."""
        empty = [name for name, line in self._lines.items() if not self._options[line]]
        suspects = []
        for name in empty or self._lines:
            others = {line: own for line, own in self._options.items() if line != self._lines[name]}
            grids = islice(self._fill(self._greens, self._loose, others), _MOST_COMPARED)
            places = zip(*(spell(grid, self._lines[name]) for grid in grids), strict=True)
            known = "".join(own[0] if len(set(own)) == 1 else "?" for own in places)
            if known or empty:
                suspects.append(f"{name} ({known})" if known else name)
        if not suspects:
            return "each line has words that fit it, but they do not fit together"
        return f"the word list has no word for {(' and ' if empty else ' or ').join(suspects)}"

    def _fitting(self, line: Line, words: WordList) -> list[str]:
        given, shown = spell(self._letters, line), spell(self._marks, line)
        choices = [
            x if m == GREEN else "".join(set(self._loose) - {x})
            for x, m in zip(given, shown, strict=True)
        ]
        # At a crossing, the yellow may be the other line's.
        wanted = [m + GREY * (m == YELLOW and n % 2 == 0) for n, m in enumerate(shown)]
        offered = matching(words, "".join(f"[{own}]" for own in choices)) if all(choices) else []
        return [word for word in offered if all(map(str.__contains__, wanted, mark(given, word)))]

    def _fill(self, grid: dict[int, str], loose: Counter[str], options: Options) -> Iterator[str]:
        if not options:
            yield from self._finish(grid, loose)
            return
        options = {
            line: self._still_fitting(grid, loose, line, own) for line, own in options.items()
        }
        line = min(options, key=lambda line: len(options[line]))
        for word in options.pop(line):
            placed = {tile: x for tile, x in zip(line, word, strict=True) if tile not in grid}
            if (needed := Counter(placed.values())) <= loose:
                yield from self._fill(grid | placed, loose - needed, options)

    def _still_fitting(
        self, grid: dict[int, str], loose: Counter[str], line: Line, words: list[str]
    ) -> list[str]:
        self._steps += len(words) + 10
        if self._steps > MAX_STEPS:
            raise BadInput(f"the marks leave too much open: the search passed {MAX_STEPS:,} steps")
        for index, tile in enumerate(line):
            allowed = grid.get(tile, loose)
            words = [word for word in words if word[index] in allowed]
        return words

    def _finish(self, grid: dict[int, str], loose: Counter[str]) -> Iterator[str]:
        """Completes a grid. Tiles are left over only if a line was left out."""
        free = [tile for tile in range(len(self._letters)) if tile not in grid]
        for order in dict.fromkeys(permutations(loose.elements())):
            whole = grid | dict(zip(free, order, strict=True))
            solution = "".join(whole[tile] for tile in sorted(whole))
            if marks_of(self._letters, solution) == self._marks:
                yield solution
