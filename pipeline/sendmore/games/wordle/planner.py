"""Plans the guesses for a set of answers, with a search that widens while its budget lasts.

Budgets count work, not time, so a result is the same on every machine. A billion units take a
second or two.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sendmore.errors import BadInput
from sendmore.games.wordle.branching import (
    ANY_GUESS,
    NEVER,
    SEARCH,
    fewest,
    make_workspace,
    rate_openings,
)
from sendmore.games.wordle.lists import Lists
from sendmore.games.wordle.table import as_bits, keep_allowed, make_table

TURNS = 6
MOST_TURNS = 100
WIDTHS = (10, 50, 250)
EVERY_GUESS = 1 << 24
SEARCH_WORK = 3 * 10**9

_UNLIMITED = 1 << 62


class Position(NamedTuple):
    members: Any  # the answers that still fit
    allowed: Any  # the guesses that hard mode still allows
    turns: int


class Plan(NamedTuple):
    """How to get the best play that was found: search `position` at this `width`."""

    position: Position
    width: int
    total: int
    guess: int
    is_proven: bool = False


class Planner:
    def __init__(self, lists: Lists, is_hard: bool) -> None:
        self.table = make_table(lists.guesses, len(lists.answers))
        self._workspace = make_workspace(self.table, len(lists.answers), MOST_TURNS, is_hard)
        everything = as_bits(np.arange(self.table.row) < len(lists.guesses))
        self._workspace.allowed[0] = everything
        self._guesses = len(lists.guesses)
        self.start = Position(np.arange(len(lists.answers)), everything, TURNS)

    def search(
        self,
        position: Position,
        width: int,
        bound: int = NEVER,
        work: int = _UNLIMITED,
        only: int = ANY_GUESS,
    ) -> tuple[Plan | None, bool]:
        """A plan under the bound if one was found, and whether the work sufficed."""
        if position.turns < 1:
            return None, True
        space = self._workspace._replace(width=width)
        space.work_left[0], space.allowed[position.turns] = work, position.allowed
        total, guess = fewest(
            self.table, space, position.members, position.turns, bound, SEARCH, only
        )
        plan = Plan(position, width, total, guess) if guess >= 0 and total < bound else None
        return plan, bool(space.work_left[0] >= 0)

    def plan(self, position: Position, proof_work: int) -> Plan:
        """The best play: within the turns left if that can be done, or else in however many."""
        plan, is_proven = self._widen(position, proof_work, None)
        if not plan:
            endless = position._replace(turns=MOST_TURNS)
            greedy, _ = self.search(endless, 1)
            plan, _ = self._widen(endless, 0, greedy)
            is_proven = False
        if not plan:
            raise BadInput(f"these words cannot be told apart in {MOST_TURNS} guesses")
        return plan._replace(is_proven=is_proven)

    def games(self, plan: Plan) -> Iterator[tuple[int, ...]]:
        """The guesses for each answer, which is the last of them."""
        if plan.guess in plan.position.members:
            yield (plan.guess,)
        for position in self.after(plan.position, plan.guess):
            following, _ = self.search(position, plan.width)
            assert following
            yield from ((plan.guess, *rest) for rest in self.games(following))

    def after(self, position: Position, guess: int) -> Iterator[Position]:
        """The positions after a guess: one for each way it can be marked, but for all green."""
        members, parts = position.members[position.members != guess], defaultdict(list)
        for answer, marks in zip(
            members.tolist(), self._marks(members, guess).tolist(), strict=True
        ):
            parts[marks].append(answer)
        for part in parts.values():
            allowed = position.allowed
            if self._workspace.is_hard and len(part) > 2:
                allowed = np.empty_like(allowed)
                keep_allowed(self.table, guess, part[0], position.allowed, allowed)
            yield Position(np.array(part), allowed, position.turns - 1)

    def openings(self) -> list[int]:
        """Every guess, those that can be marked in the most ways first."""
        levels = rate_openings(self.table, self._workspace, self._guesses).tolist()
        return sorted(range(self._guesses), key=levels.__getitem__)

    def _marks(self, members: Any, guess: int) -> Any:
        table, cells = self.table, members * self.table.row + guess
        return table.marks[cells] + 256 * table.marks[cells + table.high].astype(np.int64)

    def _widen(
        self, position: Position, proof_work: int, best: Plan | None
    ) -> tuple[Plan | None, bool]:
        for width in (*WIDTHS, EVERY_GUESS):
            work = proof_work if width == EVERY_GUESS and best else SEARCH_WORK
            better, is_complete = self.search(position, width, best.total if best else NEVER, work)
            best = better or best
            if not is_complete:
                return best, False
        return best, True


planner_for = lru_cache(maxsize=1)(Planner)
