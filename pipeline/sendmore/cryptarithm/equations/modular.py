"""Solves any equations, by trying digits from the units leftwards, many ways at once.

Once the letters of the last few places have digits, the last few digits of every sum, product and
power are known, and both sides must agree in them. Fractions are compared by cross-multiplying.
What passes at the end, also modulo a large prime, is checked exactly.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sendmore.cryptarithm.equations.exact import holds
from sendmore.cryptarithm.equations.syntax import (
    Chain,
    Equation,
    Node,
    Power,
    Word,
    is_digit,
    letters_in,
    words_in,
)
from sendmore.errors import BadInput

MAX_OPERATIONS = 2_000_000_000
MAX_EXACT_CHECKS = 400_000

_PRIME = 2**31 - 1  # products of two remainders fit in 64 bits
_WAYS_AT_ONCE = 1 << 15
_LARGEST_EXPONENT = 2**62

Ways = NDArray[np.int8]  # a row a letter, a column a way


class _Unknown(Exception):
    """The remainder cannot be told yet, or not cheaply."""


class ModularSearch:
    """Solves equations, giving each letter one of its `choices` of digits."""

    def __init__(
        self, equations: Sequence[Equation], choices: Mapping[str, Sequence[int]], base: int
    ) -> None:
        self._equations, self._choices, self._base = equations, choices, base
        self._places = [_lowest_places(equation) for equation in equations]
        in_exponents = {x for eq in equations for side in eq for x in _exponent_letters(side)}

        def urgency(letter: str) -> tuple[bool, float]:
            return letter not in in_exponents, min(
                places.get(letter, inf) for places in self._places
            )

        self._letters = sorted(choices, key=urgency)
        self._rows = {letter: row for row, letter in enumerate(self._letters)}
        self._operations = self._exact_checks = 0

    @property
    def share_of_limit(self) -> float:
        """How much of the work that one search may do has been done."""
        return max(self._operations / MAX_OPERATIONS, self._exact_checks / MAX_EXACT_CHECKS)

    def solutions(self) -> Iterator[dict[str, int]]:
        """Each solution in turn."""
        for ways in self._complete(np.zeros((0, 1), np.int8)):
            self._exact_checks += ways.shape[1]
            self._spend(0)
            for digits in ways.T.tolist():
                way = dict(zip(self._letters, digits, strict=True))
                if all(holds(equation, way, self._base) for equation in self._equations):
                    yield way

    def _complete(self, ways: Ways) -> Iterator[Ways]:
        if len(ways) == len(self._letters):
            yield ways
            return
        digits = np.array(self._choices[self._letters[len(ways)]], np.int8)
        for start in range(0, ways.shape[1], _WAYS_AT_ONCE):
            some = ways[:, start : start + _WAYS_AT_ONCE]
            self._spend(some.size * len(digits))
            parents, picks = (some[:, :, None] != digits).all(axis=0).nonzero()
            yield from self._complete(self._sieve(np.vstack([some[:, parents], digits[picks]])))

    def _sieve(self, ways: Ways) -> Ways:
        newest, unknown = self._letters[len(ways) - 1], self._letters[len(ways) :]
        for equation, places in zip(self._equations, self._places, strict=True):
            known_places = min(
                (places[letter] for letter in unknown if letter in places), default=None
            )
            if newest not in places or (
                known_places is not None and known_places <= places[newest]
            ):
                continue
            modulus = _PRIME if known_places is None else self._base ** min(known_places, 31)
            while modulus > _PRIME:
                modulus //= self._base
            try:
                (a, b), (c, d) = (self._fraction(side, ways, modulus) for side in equation)
            except _Unknown:
                continue
            ways = ways[:, np.broadcast_to((a * d - c * b) % modulus == 0, ways.shape[1:])]
        return ways

    def _fraction(self, node: Node, ways: Ways, modulus: int) -> tuple[Any, Any]:
        """Remainders of the numerator and the denominator."""
        if isinstance(node, Word):
            return self._number(node, ways, modulus), 1
        if isinstance(node, Power):
            exponent = self._exponent(node.exponent, ways)
            top, bottom = self._fraction(node.root, ways, modulus)
            return self._raise(top, exponent, modulus), self._raise(bottom, exponent, modulus)
        top, bottom = int(node.parts[0][0] == "*"), 1
        for sign, part in node.parts:
            over, under = self._fraction(part, ways, modulus)
            if sign == "/":
                over, under = under, over
            added = bottom * over * (1 if sign == "+" else -1)
            top = (top * under + added if sign in "+-" else top * over) % modulus
            bottom = bottom * under % modulus
        return top, bottom

    def _number(self, word: Word, ways: Ways, modulus: int) -> Any:
        """A word's remainder. Letters without digits yet are at multiples of the modulus."""
        self._spend(len(word.symbols) * max(ways.shape[1], 1000))
        number: Any = 0
        for place, symbol in enumerate(reversed(word.symbols)):
            worth = np.int64(pow(self._base, place, modulus))
            if is_digit(symbol):
                number = number + worth * int(symbol)
            elif self._rows[symbol] < len(ways):
                number = number + worth * ways[self._rows[symbol]]
        return number % modulus

    def _exponent(self, node: Node, ways: Ways) -> Any:
        is_small_word = (
            isinstance(node, Word) and self._base ** len(node.symbols) < _LARGEST_EXPONENT
        )
        if not is_small_word or any(self._rows[letter] >= len(ways) for letter in letters_in(node)):
            raise _Unknown
        assert isinstance(node, Word)
        return np.asarray(self._number(node, ways, _LARGEST_EXPONENT))

    def _raise(self, root: Any, exponent: Any, modulus: int) -> Any:
        power: Any = 1
        while exponent.any():
            self._spend(exponent.size)
            power = np.where(exponent & 1, power * root % modulus, power)
            root, exponent = root * root % modulus, exponent >> 1
        return power

    def _spend(self, operations: int) -> None:
        self._operations += operations
        if self._operations > MAX_OPERATIONS or self._exact_checks > MAX_EXACT_CHECKS:
            raise BadInput(
                f"solving this takes over {MAX_OPERATIONS:,} operations or {MAX_EXACT_CHECKS:,} "
                "exact checks, the limits; give some letters their digits, or use a smaller base"
            )


def _lowest_places(equation: Equation) -> dict[str, int]:
    """The lowest place in which each letter matters. An exponent matters in every place."""
    places: dict[str, int] = {}
    for word in words_in(equation):
        for place, symbol in enumerate(reversed(word.symbols)):
            places[symbol] = min(place, places.get(symbol, place))
    return places | {letter: 0 for side in equation for letter in _exponent_letters(side)}


def _exponent_letters(node: Node) -> list[str]:
    if isinstance(node, Power):
        return letters_in(node.exponent) + _exponent_letters(node.root)
    return (
        [x for _, part in node.parts for x in _exponent_letters(part)]
        if isinstance(node, Chain)
        else []
    )
