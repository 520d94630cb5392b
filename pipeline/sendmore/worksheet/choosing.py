"""Picks a run's best puzzles for a sheet, and works out their steps."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from sendmore.cryptarithm.deduction.addition import Addition
from sendmore.cryptarithm.deduction.narration import explain_addition
from sendmore.cryptarithm.deduction.steps import Difficulty, Step
from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle
from sendmore.runs.store.directory import RunDirectory
from sendmore.runs.store.reader import best_puzzles
from sendmore.words.letters import letters_of

MOST_CONSIDERED = 5000


class Exercise(NamedTuple):
    puzzle: Puzzle
    steps: list[Step]
    difficulty: str
    leading_zeros: bool


def choose_exercises(
    directory: RunDirectory, count: int, difficulty: str | None, status: Callable[[str], None]
) -> list[Exercise]:
    """Easiest first. No two have the same pattern, since one would give the other away."""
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
