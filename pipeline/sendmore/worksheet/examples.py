"""The worked example at the top of a sheet, in words that a child can follow."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sendmore.cryptarithm.puzzle_lists import read_line
from sendmore.puzzle import Puzzle
from sendmore.words.letters import letters_of

# By kind: each example's line, and its working. The second is for a sheet that has the first.
EXAMPLES = {
    "addition": {
        "TO+GO=OUT": (
            "Two numbers under 100 add up to less than 200, so O is 1.",
            "In the units column, 1 + 1 = T, so T is 2.",
            "In the tens column, 2 + G must reach 10, so G is 8 or 9. A 9 would make U 1, which O "
            "has taken. So G is 8 and U is 0.",
        ),
        "AS+A=MOM": (
            "The most that AS + A could be is 99 + 9, or 108. So M is 1 and O is 0.",
            "To reach 101, AS must be over 90. So A is 9.",
            "In the units column, S + 9 ends in 1, so S is 2.",
        ),
    },
    "subtraction": {
        "OUT-GO=TO": (
            "OUT is GO + TO, which is less than 200, so O is 1.",
            "In the units column, T − 1 = 1, so T is 2.",
            "In the tens column, U borrows ten, and taking G away leaves 2. So G is 8 more than U. "
            "U cannot be 1, which O has taken, so U is 0 and G is 8.",
        ),
        "MOM-A=AS": (
            "MOM is A + AS, which is at most 9 + 99, or 108. So M is 1 and O is 0.",
            "Taking one digit from 101 leaves more than 90, so A is 9.",
            "101 − 9 = 92, so S is 2.",
        ),
    },
    "product": {
        "AT*A=TEA given A=4": (
            "In the units column, T × 4 ends in 4, so T is 1 or 6.",
            "Forty-something times 4 is less than 200, so T is 1.",
            "41 × 4 = 164, so E is 6.",
        ),
        "GO*G=TOO given G=9": (
            "In the units column, O × 9 ends in O, so O is 0 or 5.",
            "90 × 9 = 810, but the last two digits of TOO are the same. So O is 5.",
            "95 × 9 = 855, so T is 8.",
        ),
    },
    "long_multiplication": {
        "DO*OF=AN+ON=SON given O=2": (
            "The row ON is DO × O. Twice DO is twenty-something, so D is 1. Twice 12 is 24, so N "
            "is 4.",
            "The row AN is DO × F. So 12 × F ends in 4, and as 2 is taken, F is 7 and A is 8.",
            "The rows add up to 84 + 240 = 324, so S is 3.",
        ),
        "GO*OF=DO+ON=AGO given O=2": (
            "The row ON is GO × O. Twice GO is twenty-something, so G is 1. Twice 12 is 24, so N "
            "is 4.",
            "The row DO is GO × F. So 12 × F ends in 2, and as 1 is taken, F is 6 and D is 7.",
            "The rows add up to 72 + 240 = 312, so A is 3.",
        ),
    },
}


class Example(NamedTuple):
    """A tiny puzzle, and how it is solved."""

    puzzle: Puzzle
    working: tuple[str, ...]


def example_for(puzzles: Sequence[Puzzle]) -> Example | None:
    """An example that gives none of these away, of their commonest kind if there is one."""
    ((kind, _),) = Counter(puzzle.kind for puzzle in puzzles).most_common(1)
    taken = set(map(_in_numbers, puzzles))
    for line, working in (EXAMPLES.get(kind, {}) | EXAMPLES["addition"]).items():
        example = read_line(line)
        if _in_numbers(example) not in taken:
            return Example(example, working)
    return None


def _in_numbers(puzzle: Puzzle) -> frozenset[tuple[int, ...]]:
    """The numbers of its answer, which are the same for a sum and for that sum as a difference."""
    digits = puzzle.solutions[0]
    return frozenset(tuple(digits[x] for x in letters_of(word)) for word in puzzle.words)
