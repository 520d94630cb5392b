"""The levels, and which of them a problem has."""

from dataclasses import dataclass
from typing import Literal, get_args

from sendmore.cryptarithm.deduction.beginners import beginners_proof
from sendmore.cryptarithm.deduction.cases import Cases, Fork, Settler, undecided
from sendmore.cryptarithm.deduction.problem import Problem, State
from sendmore.cryptarithm.deduction.proving import Prover, work_in
from sendmore.cryptarithm.deduction.steps import Difficulty
from sendmore.errors import BadInput

Level = Literal["beginner", Difficulty]
LEVELS: tuple[Level, ...] = get_args(Level)

_MOST_CASES = {"medium": 2, "hard": 8}  # that fail
_TYPICAL_WORK = 50
_WORK_OF_A_SYMBOL = 0.1  # a longer sum is more to keep in view


@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is.

    `effort` is the level's place in `LEVELS`, plus a fraction that rises with the work that the
    puzzle takes. So it orders puzzles by level, and within a level.
    """

    level: Level
    effort: float

    @property
    def is_beginner(self) -> bool:
        """Whether a ten-year-old can do it."""
        return self.level == "beginner"

    @property
    def difficulty(self) -> Difficulty:
        """The level, with a beginner's puzzle counted as easy."""
        return "easy" if self.level == "beginner" else self.level


class Grader:
    """Grades one problem, with its own clues or with more."""

    def __init__(self, problem: Problem, truth: list[int]) -> None:
        self._problem, self._truth = problem, truth
        self._plain = Settler(problem, problem.plain_rules)
        self._cases: Cases | None = None

    @property
    def cases(self) -> Cases:
        """The search through cases, which an easy puzzle never needs."""
        self._cases = self._cases or Cases(self._problem)
        return self._cases

    def level(self, state: State, hardest: Level = "fiendish") -> Level | None:
        """The level from some given digits. None as soon as it is seen to be past `hardest`."""
        if beginners_proof(self._problem, state):
            return "beginner"
        if hardest == "beginner":
            return None
        settled = self._plain.settle(state.masks)
        if settled is None:
            raise BadInput("the puzzle has no solution")
        if not undecided(settled):
            return "easy"
        if hardest == "easy":
            return None
        failures = 0
        for fork in self.forks(state, _MOST_CASES.get(hardest, _MOST_CASES["hard"]), False):
            if fork.failures is None:
                return "fiendish" if hardest == "fiendish" else None
            failures += fork.failures
        return "medium" if failures <= _MOST_CASES["medium"] else "hard"

    def grade(self, state: State, level: Level) -> Grade:
        """The grade from some given digits, whose level is known."""
        problem = self._problem
        if level == "fiendish":
            work = float(self.cases.estimate(self.cases.settle(state.masks) or (), self._truth))
        else:
            forks = [] if level in LEVELS[:2] else self.forks(state, _MOST_CASES["hard"], True)
            proof = beginners_proof(problem, state)
            proof = proof or Prover(problem, is_tidy=False).prove(state, self._truth, forks)
            work = work_in(problem, state, proof)
        work += _WORK_OF_A_SYMBOL * sum(map(len, problem.words))
        return Grade(level, round(LEVELS.index(level) + work / (work + _TYPICAL_WORK), 9))

    def forks(self, state: State, most_cases: int, is_whole: bool) -> list[Fork]:
        """The forks to the solution; unless `is_whole`, only until the cases are too many."""
        forks = []
        for fork in self.cases.forks(self.cases.settle(state.masks) or (), self._truth, most_cases):
            forks.append(fork)
            if fork.failures is None and not is_whole:
                break
        return forks
