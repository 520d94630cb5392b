"""Counts the solutions of linear equations, without listing them all."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm

from sendmore.cryptarithm.equations.exact import Exact, Undefined, value_of
from sendmore.cryptarithm.equations.syntax import (
    Chain,
    Equation,
    Node,
    Power,
    Word,
    is_digit,
    letters_in,
)
from sendmore.errors import BadInput

MAX_STATES = 2_000_000
_CONSTANT = ""

Weights = dict[str, int]  # by letter; the digits times these, plus the constant, come to zero


class _NotLinear(Exception):
    """Letters are multiplied together, divided by or raised."""


def weigh(equations: Sequence[Equation], base: int) -> Weights | None:
    """One equation that stands for all of these, or None if they are not linear."""
    combined: Weights = defaultdict(int)
    for left, right in equations:
        weights: dict[str, Exact] = defaultdict(int)
        try:
            _add(Chain((("+", left), ("-", right))), 1, base, weights)
        except (_NotLinear, Undefined):
            return None
        # Scaled past all that the earlier equations can reach, so none makes up for another.
        scale = base * sum(map(abs, combined.values())) + 1
        scale *= lcm(*(weight.denominator for weight in weights.values()))
        for letter, weight in weights.items():
            combined[letter] += int(weight * scale)
    return combined


def _add(node: Node, factor: Exact, base: int, weights: dict[str, Exact]) -> None:
    if not letters_in(node):
        weights[_CONSTANT] += factor * value_of(node, {}, base)
    elif isinstance(node, Word):
        for symbol in reversed(node.symbols):
            weights[_CONSTANT if is_digit(symbol) else symbol] += factor * (
                int(symbol) if is_digit(symbol) else 1
            )
            factor *= base
    elif isinstance(node, Power):
        raise _NotLinear
    elif node.parts[0][0] != "*":
        for sign, part in node.parts:
            _add(part, factor if sign == "+" else -factor, base, weights)
    else:
        (sign, unknown), *others = (part for part in node.parts if letters_in(part[1]))
        if others or sign == "/":
            raise _NotLinear
        known = tuple(part for part in node.parts if part[1] is not unknown)
        scale = value_of(Chain((("*", Word(("1",))), *known)), {}, base)
        _add(unknown, Fraction(factor) * scale, base, weights)


class LinearSearch:
    """Solves one linear equation: heaviest letter first, while zero is still in reach.

    Different beginnings often leave the same total and the same digits, and are counted once.
    """

    def __init__(self, weights: Weights, choices: Mapping[str, Sequence[int]], base: int) -> None:
        self._letters = sorted(choices, key=lambda letter: -abs(weights[letter]))
        self._weights = [weights[letter] for letter in self._letters]
        self._choices = [choices[letter] for letter in self._letters]
        self._start = weights[_CONSTANT]
        self._reach = [_reach(self._weights[n + 1 :], base) for n in range(len(choices))]
        self._divisors = [*accumulate(reversed(self._weights), gcd, initial=0)][::-1]
        self._counts: dict[tuple[int, int], int] = {}

    @property
    def share_of_limit(self) -> float:
        """How much of the work that one search may do has been done."""
        return len(self._counts) / MAX_STATES

    def count(self) -> int:
        """How many solutions there are."""
        return self._count(0, self._start, 0)

    def solutions(self) -> Iterator[dict[str, int]]:
        """Each solution in turn."""
        for digits in self._ways(0, self._start, 0) if self.count() else ():
            yield dict(zip(self._letters, digits, strict=True))

    def _options(self, index: int, total: int, used: int) -> list[tuple[int, int, int]]:
        weight, (least, most) = self._weights[index], self._reach[index]
        return [
            (digit, reached, used | 1 << digit)
            for digit in self._choices[index]
            if not used >> digit & 1 and least <= (reached := total + weight * digit) <= most
        ]

    def _count(self, index: int, total: int, used: int) -> int:
        if total % self._divisors[index] if self._divisors[index] else total:
            return 0
        if index == len(self._letters):
            return 1
        count = self._counts.get((total, used))
        if count is None:
            if len(self._counts) > MAX_STATES:
                raise BadInput(
                    f"counting the solutions takes over {MAX_STATES:,} steps, the limit; "
                    "give some letters their digits, or use a smaller base"
                )
            count = 0
            for _, reached, taken in self._options(index, total, used):
                count += self._count(index + 1, reached, taken)
            self._counts[total, used] = count
        return count

    def _ways(self, index: int, total: int, used: int) -> Iterator[tuple[int, ...]]:
        if index == len(self._letters):
            yield ()
            return
        for digit, reached, taken in self._options(index, total, used):
            if self._count(index + 1, reached, taken):
                yield from ((digit, *rest) for rest in self._ways(index + 1, reached, taken))


def _reach(weights: Sequence[int], base: int) -> tuple[int, int]:
    """The totals that letters of these weights, heaviest first, could still bring to zero."""
    adding = list(enumerate(weight for weight in weights if weight > 0))
    taking = list(enumerate(-weight for weight in weights if weight < 0))

    def greatest(large: list[tuple[int, int]], small: list[tuple[int, int]]) -> int:
        return sum(w * (base - 1 - n) for n, w in large) - sum(w * n for n, w in small)

    return -greatest(adding, taking), greatest(taking, adding)
