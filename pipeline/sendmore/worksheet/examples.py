"""The worked example at the top of a sheet."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from sendmore.cryptarithm.puzzle_lists import read_line
from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle
from sendmore.words.letters import letters_of

# Each takes a few short steps. A kind without any gets an addition.
EXAMPLES = {
    "addition": ("TO+GO=OUT", "AS+A=MOM", "I+BB=ILL"),
    "subtraction": ("OUT-GO=TO", "MOM-A=AS", "ILL-I=BB"),
}


def example_for(puzzles: Sequence[Puzzle]) -> Puzzle | None:
    """A tiny puzzle of the sheet's commonest kind and base, that gives none of these away."""
    (kind, base), _ = Counter((puzzle.kind, puzzle.base) for puzzle in puzzles).most_common(1)[0]
    taken = set(map(_in_numbers, puzzles))
    for example_base in (base, 10):
        for line in EXAMPLES.get(kind, EXAMPLES["addition"]):
            with suppress(BadInput):  # it has one solution in some bases only
                example = read_line(f"{line} base {example_base}")
                if _in_numbers(example) not in taken:
                    return example
    return None


def _in_numbers(puzzle: Puzzle) -> frozenset[tuple[int, ...]]:
    """The numbers of its answer, which are the same for a sum and for that sum as a difference."""
    digits = puzzle.solutions[0]
    return frozenset(tuple(digits[x] for x in letters_of(word)) for word in puzzle.words)
