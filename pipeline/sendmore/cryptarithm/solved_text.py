"""The text format of a solved equation."""

from collections.abc import Iterator

from sendmore.cryptarithm.solve import Solved
from sendmore.display.prose import counted
from sendmore.display.puzzle_text import DIGITS, base_note
from sendmore.words.letters import letters_of


def describe(solved: Solved) -> Iterator[str]:
    yield solved.equation + base_note(solved.base)
    if solved.steps:
        yield ""
        for number, step in enumerate(solved.steps, 1):
            for depth, text in step.outline():
                yield f"{number:>2}. {text}" if not depth else f"{'    ' * depth}- {text}"
        yield ""
    for solution in solved.solutions:
        symbols = letters_of(solved.equation)
        yield "".join(
            DIGITS[solution[symbol]] if symbol in solution else symbol for symbol in symbols
        )
    if not solved.solution_count:
        yield f"No solution: {solved.reason}."
        return
    is_cut = len(solved.solutions) < solved.solution_count
    notes = [f"{len(solved.solutions):,} shown"] * is_cut + [solved.difficulty] * bool(
        solved.difficulty
    )
    yield ", ".join([counted(solved.solution_count, "solution"), *map(str, notes)])
