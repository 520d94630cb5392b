"""`sendmore.solve`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from sendmore.cryptarithm.deduction.steps import Difficulty, Step
from sendmore.cryptarithm.equations.linear import LinearSearch, weigh
from sendmore.cryptarithm.equations.syntax import (
    Chain,
    Equation,
    Node,
    Word,
    is_digit,
    letters_in,
    normalize,
    parse,
    words_in,
)
from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle, starts_with_zero

Spelled = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Solved:
    equation: str
    base: int
    solution_count: int
    solutions: list[dict[str, int]]  # at most `max_listed` of them
    reason: str | None = None  # why there is none
    steps: list[Step] | None = None  # with `explain`
    difficulty: Difficulty | None = None  # with `explain`, if there is exactly one solution

    def to_dict(self) -> dict[str, Any]:
        record = dict(vars(self))
        if self.steps is None:
            del record["steps"], record["difficulty"]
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

    A `Puzzle` brings its own base and clues. Raises `BadInput` for a syntax error, for work past
    the stated limits, and if asked to explain anything but an addition.
    """
    if isinstance(equation, Puzzle):
        base, clues = equation.base, {**equation.clues, **(clues or {})}
        leading_zeros, equation = leading_zeros or starts_with_zero(equation), str(equation)
    if not 2 <= base <= 36:
        raise BadInput(f"the base should be 2 to 36, not {base}")
    if max_listed < 0:
        raise BadInput(f"the number of solutions to list should be 0 or more, not {max_listed}")
    equations = parse(equation, base)
    letters = letters_in(*equations)
    given = _check_clues(clues or {}, letters, base)
    starts = (word.symbols[0] for eq in equations for word in words_in(eq) if len(word.symbols) > 1)
    leading = set() if leading_zeros else set(starts)
    choices = {x: [d for d in range(x in leading, base) if given.get(x, d) == d] for x in letters}

    count, found = (
        _count(equations, choices, base, max_listed or 1) if len(letters) <= base else (0, [])
    )
    found = [{letter: way[letter] for letter in letters} for way in found]
    solved = Solved(
        equation=" ".join(normalize(equation).split()),
        base=base,
        solution_count=count,
        solutions=found[:max_listed],
        reason=None if count else _why_none(equations, letters, base, leading_zeros),
    )
    if not explain:
        return solved
    from sendmore.cryptarithm.deduction.addition import Addition
    from sendmore.cryptarithm.deduction.narration import explain_addition

    words = _as_addition(equations, given)
    if words is None:
        raise BadInput("only an addition can be explained: words joined by +, then = and one word")
    if len(letters) > base:
        return replace(solved, steps=[Step(text=f"There is no solution: {solved.reason}.")])
    steps, difficulty = explain_addition(Addition(words, base, given, leading_zeros), count, found)
    return replace(solved, steps=steps, difficulty=difficulty)


def _check_clues(clues: Mapping[str, int], letters: Sequence[str], base: int) -> dict[str, int]:
    given = {normalize(letter): digit for letter, digit in clues.items()}
    for letter, digit in given.items():
        if letter not in letters or not 0 <= digit < base:
            raise BadInput(
                f"the clue {letter} = {digit} should give one of the letters a digit of base {base}"
            )
    return given


def _count(
    equations: Sequence[Equation], choices: Mapping[str, Sequence[int]], base: int, most: int
) -> tuple[int, list[dict[str, int]]]:
    if (weights := weigh(equations, base)) is not None:
        search = LinearSearch(weights, choices, base)
        return search.count(), list(islice(search.solutions(), most))
    from sendmore.cryptarithm.equations.modular import ModularSearch  # loads numpy

    solutions = ModularSearch(equations, choices, base).solutions()
    listed = list(islice(solutions, most))
    return len(listed) + sum(1 for _ in solutions), listed


def _addends(node: Node) -> list[Spelled] | None:
    parts = node.parts if isinstance(node, Chain) else (("+", node),)
    words = [part.symbols for sign, part in parts if sign == "+" and isinstance(part, Word)]
    return words if len(words) == len(parts) else None


def _as_addition(equations: Sequence[Equation], given: dict[str, int]) -> list[Spelled] | None:
    """The addends, then the sum. Later equations like `E = 5` are added to `given`."""
    for sides in equations[1:]:
        symbols = sorted(s for side in sides if isinstance(side, Word) for s in side.symbols)
        if list(map(is_digit, symbols)) != [True, False] or not all(
            isinstance(side, Word) for side in sides
        ):
            return None
        if symbols[1] not in letters_in(equations[0]) or given.setdefault(
            symbols[1], int(symbols[0])
        ) != int(symbols[0]):
            return None
    left, right = map(_addends, equations[0])
    if not left or not right or min(len(left), len(right)) > 1:
        return None
    return left + right if len(right) == 1 else right + left


def _why_none(
    equations: Sequence[Equation], letters: Sequence[str], base: int, leading_zeros: bool
) -> str:
    if len(letters) > base:
        return f"it has {len(letters)} different letters, and base {base} has only {base} digits"
    words = _as_addition(equations[:1], {})
    if words and not leading_zeros and not any(word[0] == "0" for word in words):
        longest, length = max(map(len, words[:-1])), len(words[-1])
        if length < longest:
            return "the sum is shorter than an addend"
        if length > longest and sum(base ** len(word) - 1 for word in words[:-1]) < base ** (
            length - 1
        ):
            return "the sum is too long for its addends"
    return (
        "no way of giving the letters different digits makes it true" if letters else "it is false"
    )
