"""`sendmore.solve`: counts an equation's solutions, and explains it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sendmore.cryptarithm.deduction.steps import Difficulty, Step
from sendmore.cryptarithm.equations.counting import Solution, Solutions
from sendmore.cryptarithm.equations.shapes import Shape, long_multiplication_in, meant_by, shape_of
from sendmore.cryptarithm.equations.syntax import letters_in, normalize, parse
from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle, starts_with_zero

MOST_COLUMNS_EXPLAINED = 60
MOST_WORDS_EXPLAINED = 250


@dataclass(frozen=True, kw_only=True)
class Solved:
    """What `solve` found."""

    equation: str
    base: int
    solution_count: int
    solutions: list[dict[str, int]]  # at most `max_listed` of them
    reason: str | None = None  # why there is none
    steps: list[Step] | None = None  # with `explain`; empty if it cannot be explained
    difficulty: Difficulty | None = None  # with `explain`, if there is exactly one solution
    beginner: bool = False  # with `explain`: whether it is easy enough for a ten-year-old
    kind: str | None = None  # if it is a puzzle of one of the kinds
    words: tuple[str, ...] = ()  # of such a puzzle, in reading order
    notes: list[str] = field(default_factory=list)  # how it was read, and what could not be done

    def to_dict(self) -> dict[str, Any]:
        """The answer as `solve --json` has it."""
        record = vars(self) | {"words": list(self.words)}
        if self.steps is None:
            del record["steps"], record["difficulty"], record["beginner"]
        else:
            record["steps"] = [step.to_dict() for step in self.steps]
        return record


def solve(
    equation: str | Puzzle,
    base: int = 10,
    *,
    max_listed: int = 10,
    clues: Mapping[str, int] | None = None,
    leading_zeros: bool = False,
    explain: bool = False,
) -> Solved:
    """Counts an equation's solutions exactly, and lists some.

    A `Puzzle` brings its own base and clues. With `explain`, an addition, a subtraction, a product
    or a long multiplication also gets steps and a level. Raises `BadInput` for a syntax error, and
    for work past the stated limits.
    """
    if isinstance(equation, Puzzle):
        base, clues = equation.base, {**equation.clues, **(clues or {})}
        leading_zeros, equation = leading_zeros or starts_with_zero(equation), str(equation)
    if not 2 <= base <= 36:
        raise BadInput(f"the base should be 2 to 36, not {base}")
    if max_listed < 0:
        raise BadInput(f"the number of solutions to list should be 0 or more, not {max_listed}")
    equations, notes = parse(equation, base), []
    letters, shape = letters_in(*equations), shape_of(equations)
    given = checked_clues(clues or {}, letters, base)
    if long_multiplication_in(equations):
        notes.append("Read as a long multiplication, with the row for the units digit first.")

    count, found = Solutions(meant_by(equations), base, given, leading_zeros).count(max_listed or 1)
    solved = Solved(
        equation=" ".join(normalize(equation).split()),
        base=base,
        solution_count=count,
        solutions=found[:max_listed],
        reason=None if count else _why_none(shape, letters, base, leading_zeros),
        kind=shape.kind if shape else None,
        words=tuple(map("".join, shape.words)) if shape else (),
        notes=notes,
    )
    return _explained(solved, shape, given, leading_zeros, found) if explain else solved


def checked_clues(clues: Mapping[str, int], letters: Sequence[str], base: int) -> dict[str, int]:
    """The clues with their letters as capitals. Raises `BadInput` for one that cannot be."""
    given = {normalize(letter): digit for letter, digit in clues.items()}
    for letter, digit in given.items():
        if letter not in letters or not 0 <= digit < base:
            raise BadInput(
                f"the clue {letter} = {digit} should give one of the letters a digit of base {base}"
            )
    return given


def _explained(
    solved: Solved,
    shape: Shape | None,
    clues: Mapping[str, int],
    leading_zeros: bool,
    found: Sequence[Solution],
) -> Solved:
    from sendmore.cryptarithm.deduction import explaining
    from sendmore.cryptarithm.deduction.problem import Problem

    if (obstacle := _why_not_explained(shape)) or not shape:
        return replace(solved, steps=[], notes=[*solved.notes, f"Not explained: {obstacle}."])
    problem = Problem(shape.kind, shape.words, solved.base, {**clues, **shape.clues}, leading_zeros)
    do_clues_agree = clues.items() <= problem.clues.items()
    if not 0 < len(problem.letters) <= solved.base or not do_clues_agree:
        text = f"There is no solution: {solved.reason}." if solved.reason else "It is true."
        return replace(solved, steps=[Step(text=text)])
    if not solved.solution_count:
        return replace(solved, steps=explaining.explain_none(problem))
    if solved.solution_count > 1:
        return replace(solved, steps=explaining.explain_several(problem, solved.solution_count))
    steps, level = explaining.explain_solution(problem, found[0])
    if level == "beginner":
        return replace(solved, steps=steps, difficulty="easy", beginner=True)
    return replace(solved, steps=steps, difficulty=level)


def _why_not_explained(shape: Shape | None) -> str | None:
    if not shape:
        return "only an addition, a subtraction, a product or a long multiplication has steps"
    if max(map(len, shape.words)) > MOST_COLUMNS_EXPLAINED:
        return f"the limit is {MOST_COLUMNS_EXPLAINED} letters a word"
    if len(shape.words) > MOST_WORDS_EXPLAINED:
        return f"the limit is {MOST_WORDS_EXPLAINED} words"
    return None


def _why_none(shape: Shape | None, letters: Sequence[str], base: int, leading_zeros: bool) -> str:
    if len(letters) > base:
        return f"it has {len(letters)} different letters, and base {base} has only {base} digits"
    if not letters:
        return "it is false"
    has_true_lengths = shape and not leading_zeros and all(word[0] != "0" for word in shape.words)
    misfit = _misfit(shape, base) if shape and has_true_lengths else None
    return misfit or "no way of giving the letters different digits makes it true"


def _misfit(shape: Shape, base: int) -> str | None:
    """What is wrong with the lengths of the words, if anything is."""
    *others, last = map(len, shape.words)
    if shape.kind == "product":
        if last > sum(others):
            return "the product is too long for its factors"
        if 1 < last <= sum(others) - len(others):
            return "the product is too short for its factors"
    if shape.kind == "addition":
        if last < max(others):
            return "the sum is shorter than an addend"
        if last > max(others) and sum(base**length - 1 for length in others) < base ** (last - 1):
            return "the sum is too long for its addends"
    if shape.kind == "subtraction":
        first, *parts = *others, last
        if first < max(parts):
            return "the first number is shorter than another"
        if first > max(parts) and sum(base**length - 1 for length in parts) < base ** (first - 1):
            return "the first number is too long for the others"
    return None
