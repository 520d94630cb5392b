"""An addition's steps, for callers that do not yet use `grading`."""

from collections.abc import Mapping, Sequence

from sendmore.cryptarithm.deduction.explaining import explain_solution
from sendmore.cryptarithm.deduction.problem import Problem
from sendmore.cryptarithm.deduction.steps import Difficulty, Step


def explain_addition(
    addition: Problem, count: int, solutions: Sequence[Mapping[str, int]]
) -> tuple[list[Step], Difficulty]:
    """The steps to an addition's one solution, and its difficulty."""
    steps, level = explain_solution(addition, solutions[0])
    return steps, "easy" if level == "beginner" else level
