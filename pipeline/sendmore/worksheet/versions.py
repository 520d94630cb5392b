"""Which puzzles each version of a sheet has, and in what order."""

import logging
import random
from collections.abc import Callable, Sequence
from math import factorial
from typing import get_args

from sendmore.cryptarithm.deduction.addition import Addition
from sendmore.cryptarithm.deduction.narration import explain_addition
from sendmore.cryptarithm.deduction.steps import Difficulty
from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle
from sendmore.runs.store.directory import RunDirectory
from sendmore.runs.store.reader import best_puzzles
from sendmore.words.letters import letters_of

_log = logging.getLogger(__name__)

MOST_CONSIDERED = 5000


def versions_of_list(puzzles: Sequence[Puzzle], versions: int, seed: int) -> list[list[Puzzle]]:
    """These puzzles in their order, and then in another order for each further version."""
    if versions > factorial(min(len(puzzles), 10)):
        raise BadInput(
            f"too few puzzles for {versions} different versions; add some, or ask for fewer"
        )
    shuffler, places = random.Random(seed), range(len(puzzles))
    orders = [list(places)]
    # While it can be done, no two versions have a puzzle in the same place.
    shifts = shuffler.sample(places[1:], min(versions, len(places)) - 1)
    orders += [[*places[shift:], *places[:shift]] for shift in shifts]
    while len(orders) < versions:
        if (order := shuffler.sample(places, len(places))) not in orders:
            orders.append(order)
    return [[puzzles[place] for place in order] for order in orders]


def choose_puzzles(
    directory: RunDirectory, count: int, levels: Sequence[str], status: Callable[[str], None]
) -> list[Puzzle]:
    """A run's best, easiest first. No two have one pattern, since one would give the other away."""
    leading_zeros = directory.read_record()["settings"]["puzzles"]["leading_zeros"]
    chosen: list[tuple[int, Puzzle]] = []
    patterns: set[object] = set()
    for puzzle in best_puzzles(directory, MOST_CONSIDERED, only_unique=True):
        addition = Addition(
            list(map(letters_of, puzzle.words)), puzzle.base, puzzle.clues, leading_zeros
        )
        if addition.pattern in patterns:
            continue
        status(f"Grading: {len(chosen)} of {count} found")
        _, level = explain_addition(addition, 1, puzzle.solutions)
        if level and (not levels or level in levels):
            patterns.add(addition.pattern)
            chosen.append((get_args(Difficulty).index(level), puzzle))
        if len(chosen) == count:
            break
    if not chosen and levels:
        raise BadInput(
            f"{directory.path} has no {' or '.join(levels)} puzzle with one solution; try another "
            "level, or a larger run"
        )
    if not chosen:
        raise BadInput(f"{directory.path} has no puzzle with one solution")
    return [puzzle for _, puzzle in sorted(chosen, key=lambda pair: pair[0])]
