"""The best guess when some answers are likelier than others.

The exact search counts every answer alike. Here every guess gets a quick estimate, and the most
promising few are played out against every answer, to the end of the game.
"""

from collections.abc import Sequence
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sendmore.games.wordle.lists import FAIR_WEIGHT, Lists, answer_weights
from sendmore.games.wordle.planner import Planner, Position
from sendmore.games.wordle.table import MAX_ANSWERS, Table, mark_of
from sendmore.games.words import is_coarse
from sendmore.kernels.compiling import kernel

_COARSE_COST = 0.15  # in guesses a game: a polite word is advised if it is within this of the best
_OBSCURE_COST = 0.02  # likewise for a familiar word, which a game is surer to accept

# How many guesses are played out now, and at the next turn. After that, it is one.
_WIDTHS, _WIDTHS_FOR_MANY = (16, 3), (5, 1)
_MANY_ANSWERS = 1000
_LATE_COST = 3  # a guess past the sixth counts as this many more
_GUESSES_A_BIT = 0.12  # a rough fit: 2 answers take 1.5 guesses, and 100 take 2.8


def best_weighed_guess(lists: Lists, weights: Sequence[float], is_hard: bool, turns: int) -> str:
    """The guess that ends the game soonest on average, with `turns` left."""
    playout = _Playout(lists, weights, is_hard)
    position = playout.start._replace(turns=turns)
    surcharges = sum(weights) * _surcharges(lists)
    estimates = playout.estimates(position) + surcharges
    promising: list[int] = np.argsort(estimates, kind="stable")[: playout.widths[0]].tolist()
    costs = [playout.cost_with(position, guess, 0) + surcharges[guess] for guess in promising]
    return lists.guesses[promising[int(np.argmin(costs))]]


def _surcharges(lists: Lists) -> NDArray[np.float64]:
    """What each guess is marked down by, in guesses a game."""
    known = answer_weights(len(lists.guesses[0]))
    is_obscure = [known.get(word, 0) < FAIR_WEIGHT for word in lists.guesses]
    are_coarse = list(map(is_coarse, lists.guesses))
    return np.where(are_coarse, _COARSE_COST, np.where(is_obscure, _OBSCURE_COST, 0.0))


class _Playout:
    """Plays games out. A cost is the sum, over the answers, of weight times guesses."""

    def __init__(self, lists: Lists, weights: Sequence[float], is_hard: bool) -> None:
        self._planner, self._guesses = Planner(lists, is_hard), len(lists.guesses)
        self._weights = np.array(weights, np.float64)
        self.start = self._planner.start
        self.widths = _WIDTHS_FOR_MANY if len(weights) > _MANY_ANSWERS else _WIDTHS

    def estimates(self, position: Position) -> NDArray[np.float64]:
        """Roughly what is left to pay after each guess; infinite if it is barred or idle."""
        bits = np.unpackbits(position.allowed.view(np.uint8), bitorder="little")
        allowed = bits[: self._guesses]
        return _estimate(self._planner.table, position.members, self._weights, allowed)

    def cost_with(self, position: Position, guess: int, depth: int) -> float:
        """The cost of making this guess and then playing well."""
        parts = list(self._planner.after(position, guess))
        if parts and len(parts[0].members) == len(position.members):
            return inf
        now = self._weights[position.members].sum() * _price(position.turns)
        return float(now + sum(self._cost(part, depth + 1) for part in parts))

    def _cost(self, position: Position, depth: int) -> float:
        if len(position.members) <= 2:
            cost = spent = 0.0
            for turn, weight in enumerate(sorted(self._weights[position.members], reverse=True)):
                spent += _price(position.turns - turn)
                cost += weight * spent
            return cost
        width = self.widths[depth] if depth < len(self.widths) else 1
        estimates = self.estimates(position)
        promising = np.argpartition(estimates, min(width, self._guesses) - 1)[:width].tolist()
        return min(self.cost_with(position, g, depth) for g in promising if estimates[g] < inf)


def _price(turns: int) -> int:
    """What a guess costs when this many turns are left."""
    return 1 if turns > 0 else 1 + _LATE_COST


@kernel
def _estimate(table: Table, members: Any, weights: Any, allowed: Any) -> NDArray[np.float64]:
    """Of each part that a guess leaves, the likeliest word takes one more guess and others two."""
    estimates = np.full(len(allowed), np.inf)
    most_marks = MAX_ANSWERS if table.high else 256
    totals, heaviest = np.zeros(most_marks), np.zeros(most_marks)  # of the weights, by mark
    seen = np.empty(len(members), np.int64)
    for guess in range(len(allowed)):
        if not allowed[guess]:
            continue
        parts, left = 0, 0
        for answer in members:
            if answer != guess:
                marks = mark_of(table, answer, guess)
                if totals[marks] == 0:
                    seen[parts] = marks
                    parts += 1
                totals[marks] += weights[answer]
                heaviest[marks] = max(heaviest[marks], weights[answer])
                left += 1
        estimate = 0.0
        for part in seen[:parts]:
            total, top = totals[part], heaviest[part]
            estimate += 2 * total - top
            if total > 2 * top:
                estimate += _GUESSES_A_BIT * total * np.log2(total / (2 * top))
            totals[part] = heaviest[part] = 0
        if parts > 1 or left < len(members):
            estimates[guess] = estimate
    return estimates
