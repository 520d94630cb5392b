"""Picks a run's best puzzles for a sheet, and works out their steps."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, get_args

from sendmore.cryptarithm.deduction.addition import Addition
from sendmore.cryptarithm.deduction.narration import explain_addition
from sendmore.cryptarithm.deduction.steps import Difficulty, Step
from sendmore.cryptarithm.solve import solve
from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle, starts_with_zero
from sendmore.runs.store.directory import RunDirectory
from sendmore.runs.store.reader import best_puzzles
from sendmore.words.letters import letters_of

MOST_CONSIDERED = 5000


class Exercise(NamedTuple):
    puzzle: Puzzle
    steps: list[Step]
    difficulty: str
    leading_zeros: bool


def exercises_of(puzzles: Iterable[Puzzle]) -> list[Exercise]:
    """Just these puzzles, in their order."""
    exercises = []
    for puzzle in puzzles:
        solved = solve(puzzle, explain=True)
        if not (solved.steps and solved.difficulty):
            raise BadInput(f"{puzzle} has {solved.solution_count:,} solutions, and needs just one")
        exercises.append(
            Exercise(puzzle, solved.steps, solved.difficulty, starts_with_zero(puzzle))
        )
    if not exercises:
        raise BadInput("a sheet needs at least one puzzle")
    return exercises


def choose_exercises(
    directory: RunDirectory, count: int, difficulty: str | None, status: Callable[[str], None]
) -> list[Exercise]:
    """A run's best, easiest first. No two have one pattern, since one would give the other away."""
    leading_zeros = directory.read_record()["settings"]["puzzles"]["leading_zeros"]
    exercises: list[Exercise] = []
    patterns: set[object] = set()
    for puzzle in best_puzzles(directory, MOST_CONSIDERED, only_unique=True):
        addition = Addition(
            list(map(letters_of, puzzle.words)), puzzle.base, puzzle.clues, leading_zeros
        )
        if addition.pattern in patterns:
            continue
        status(f"Grading: {len(exercises)} of {count} found")
        steps, level = explain_addition(addition, 1, puzzle.solutions)
        if level and difficulty in (None, level):
            patterns.add(addition.pattern)
            exercises.append(Exercise(puzzle, steps, level, leading_zeros))
        if len(exercises) == count:
            break
    if not exercises and difficulty:
        raise BadInput(
            f"{directory.path} has no {difficulty} puzzle with one solution; try another level, or "
            "a larger run"
        )
    if not exercises:
        raise BadInput(f"{directory.path} has no puzzle with one solution")
    return sorted(exercises, key=lambda exercise: get_args(Difficulty).index(exercise.difficulty))
