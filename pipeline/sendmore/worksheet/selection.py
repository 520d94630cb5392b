"""Which puzzles a sheet gets, from a run or from a list."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sendmore.cryptarithm.grading import LEVELS, grade_within, pattern_of
from sendmore.display.prose import counted, listing
from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle
from sendmore.runs.store.directory import RunDirectory
from sendmore.runs.store.reader import best_puzzles
from sendmore.worksheet.versions import dealt, in_other_orders

_log = logging.getLogger(__name__)

USUAL_COUNT = 8
MOST_PUZZLES = 500
MOST_VERSIONS = 50

Versions = list[list[Puzzle]]


@dataclass(frozen=True, kw_only=True)
class Selection:
    """What to take. Raises `BadInput` for a value out of range."""

    count: int | None = None  # in each version; None: all of a list, or `USUAL_COUNT` of a run
    levels: Sequence[str] = ()  # none: any
    versions: int = 1
    seed: int | None = None

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            raise BadInput("a sheet needs at least one puzzle")
        if not 1 <= self.versions <= MOST_VERSIONS:
            raise BadInput(f"there can be 1 to {MOST_VERSIONS} versions, not {self.versions}")
        if unknown := [level for level in self.levels if level not in LEVELS]:
            raise BadInput(f"{unknown[0]} is not a level; choose {listing(LEVELS, 'or')}")

    def from_run(self, directory: RunDirectory, status: Callable[[str], None]) -> Versions:
        """Versions with different puzzles, as far as the run has them, each easiest first."""
        count = self.count or USUAL_COUNT
        chosen = _choose(directory, count * self.versions, self.levels, status)
        versions = dealt(chosen, self.versions, count, self.seed or 0)
        if len(chosen) < count * self.versions:
            sharing = ", so the versions share them" if self.versions > 1 else ""
            _log.warning(f"Only {counted(len(chosen), 'puzzle')} could be found{sharing}.")
        return versions

    def from_list(self, puzzles: Sequence[Puzzle], name: str) -> Versions:
        """The puzzles in their order. Versions reorder them, or take `count` each in turn."""
        if self.levels:
            puzzles = [puzzle for puzzle in puzzles if grade_within(puzzle, self.levels)]
        if not puzzles:
            wanted = f"{listing(self.levels, 'or')} " if self.levels else ""
            raise BadInput(f"{name} has no {wanted}puzzle, and a sheet needs at least one puzzle")
        count = self.count or len(puzzles)
        if count >= len(puzzles):
            return in_other_orders(puzzles, self.versions, self.seed or 0)
        if count * self.versions > len(puzzles):
            raise BadInput(
                f"{self.versions} versions of {count} need {count * self.versions} puzzles, and "
                f"{name} has {len(puzzles)}; without -n, each version has them all"
            )
        return [list(puzzles[n * count : (n + 1) * count]) for n in range(self.versions)]


def _choose(
    directory: RunDirectory, count: int, levels: Sequence[str], status: Callable[[str], None]
) -> list[Puzzle]:
    """A run's best. No two have one pattern, since one would give the other away."""
    chosen: dict[str, Puzzle] = {}
    for puzzle in best_puzzles(directory, 5000, only_unique=True):
        status(f"Grading: {len(chosen)} of {count} found")
        if pattern_of(puzzle) not in chosen and grade_within(puzzle, levels):
            chosen[pattern_of(puzzle)] = puzzle
        if len(chosen) == count:
            break
    if not chosen:
        wanted = f"{listing(levels, 'or')} " if levels else ""
        raise BadInput(f"{directory.path} has no {wanted}puzzle with one solution")
    return list(chosen.values())
