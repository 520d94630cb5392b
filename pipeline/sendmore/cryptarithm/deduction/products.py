"""The rules of a multiplication: its last digits, and its size."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from typing import NamedTuple

from sendmore.cryptarithm.deduction.masks import Masks, highest, lowest, values_of
from sendmore.cryptarithm.deduction.rules import Rule, Spelled
from sendmore.cryptarithm.equations.syntax import is_digit

_ALL = -1  # every bit is set
_MOST_WITH_PATIENCE = 5000
_SMALL = 4  # digits in all the factors
_ADVANCED_TABLES = 3  # times as many tries as there are digits


class Multiplication(NamedTuple):
    """Factors and their product. One row of a long multiplication has a `row`, from 0."""

    factors: tuple[Spelled, ...]
    product: Spelled
    row: int | None = None


class _Number(NamedTuple):
    """A word's value: `constant`, plus each letter's digit times its weight."""

    weights: tuple[int, ...]
    constant: int

    @classmethod
    def of(cls, word: Spelled, letters: Sequence[str], base: int) -> "_Number":
        weights, constant = dict.fromkeys(letters, 0), 0
        for place, symbol in enumerate(reversed(word)):
            if is_digit(symbol):
                constant += int(symbol) * base**place
            else:
                weights[symbol] += base**place
        return cls(tuple(weights.values()), constant)

    def value(self, digits: Sequence[int]) -> int:
        return self.constant + sum(map(int.__mul__, self.weights, digits))


def _letters_in(*words: Spelled) -> list[str]:
    return list(dict.fromkeys(symbol for word in words for symbol in word if not is_digit(symbol)))


def is_short_work(factors: Sequence[Spelled]) -> bool:
    """Whether such numbers are soon multiplied: all but one are single digits, or all are small."""
    lengths = sorted(map(len, factors))
    return lengths[-2] == 1 or sum(lengths) <= _SMALL


class Ending(Rule):
    """The last `count` digits of the factors give the last `count` digits of the product.

    With all the product's digits, it is the whole multiplication. It teaches nothing while the
    factors' digits can be chosen in more ways than a person would try.
    """

    def __init__(
        self, whole: Multiplication, count: int, letters: Sequence[str], base: int, advanced: bool
    ) -> None:
        self.whole, self.count, self.is_advanced, self._base = whole, count, advanced, base
        self.is_whole = count >= max(map(len, (*whole.factors, whole.product)))
        self.factors = [factor[-count:] for factor in whole.factors]
        self.product = whole.product[-count:]
        self.places = tuple(range(whole.row or 0, (whole.row or 0) + len(self.product)))
        tried, own = _letters_in(*self.factors), _letters_in(*self.factors, self.product)
        super().__init__([letters.index(letter) for letter in own])
        self.tried_count = len(tried)  # the factors' letters are its first variables
        self._numbers = [_Number.of(factor, tried, base) for factor in self.factors]
        # From the units: a letter's index and None, or None and a literal digit.
        self._expected = [
            (None, int(symbol)) if is_digit(symbol) else (own.index(symbol), None)
            for symbol in reversed(self.product)
        ] + [(None, 0)] * (count - len(self.product))
        if count == 1:
            self._most_tries = base * base  # the times tables
        elif advanced:
            self._most_tries = base * _ADVANCED_TABLES
        else:
            self._most_tries = base if is_short_work(self.factors) else 1

    def tries(self, masks: Masks) -> int:
        """How many multiplications it takes to try every choice of the factors' digits."""
        return prod(map(int.bit_count, masks[: self.tried_count]))

    def supports(self, masks: Masks) -> Masks | None:
        """The digits that are part of some multiplication that ends as it should."""
        return self._united(masks, _ALL) if self.tries(masks) <= self._most_tries else masks

    def consequences(self, masks: Masks, apart: int) -> Masks | None:
        """As `supports`, with a higher limit on tries."""
        return self._united(masks, apart) if self.tries(masks) <= _MOST_WITH_PATIENCE else masks

    def ways(self, masks: Masks, apart: int, most: int) -> list[tuple[int, ...]] | None:
        """Every choice of digits that fits, if there are at most `most`."""
        if self.tries(masks) > _MOST_WITH_PATIENCE:
            return None
        found = list(islice(self._fitting(masks, apart), most + 1))
        return found if len(found) <= most else None

    def factor_values(self, digits: Sequence[int]) -> list[int]:
        """The factors' endings as numbers, given the digits of the rule's variables."""
        return [number.value(digits) for number in self._numbers]

    def _united(self, masks: Masks, apart: int) -> Masks | None:
        found = None
        for way in self._fitting(masks, apart):
            found = found or [0] * len(masks)
            for index, digit in enumerate(way):
                found[index] |= 1 << digit
        return None if found is None else tuple(found)

    def _fitting(self, masks: Masks, apart: int) -> Iterator[tuple[int, ...]]:
        differs = [apart >> index & 1 for index in range(len(masks))]
        choices: list[tuple[tuple[int, ...], int]] = [((), 0)]  # digits, and the set of those used
        for index, mask in enumerate(masks[: self.tried_count]):
            choices = [
                ((*some, digit), used | differs[index] << digit)
                for some, used in choices
                for digit in values_of(mask & ~used if differs[index] else mask)
            ]
        for chosen, used in choices:
            rest = prod(self.factor_values(chosen))
            digits = dict(enumerate(chosen))
            for letter, wanted in self._expected:
                rest, digit = divmod(rest, self._base)
                if letter is None or letter in digits:
                    if digit != (wanted if letter is None else digits[letter]):
                        break
                elif masks[letter] >> digit & 1 and not used & differs[letter] << digit:
                    digits[letter] = digit
                    used |= differs[letter] << digit
                else:
                    break
            else:
                if not (self.is_whole and rest):
                    yield tuple(digits[index] for index in range(len(masks)))


class Mismatch(NamedTuple):
    """Why sizes cannot agree: the least factors make too much, or the greatest too little."""

    is_too_large: bool
    factors: list[int]
    limit: int  # the most that the product can be, or the least


class Size(Rule):
    """The factors must be neither too large for the product, nor too small.

    Unless it is advanced or they are short work, it goes by the first digit of each factor alone.
    """

    def __init__(
        self, whole: Multiplication, letters: Sequence[str], base: int, advanced: bool
    ) -> None:
        self.whole, self.is_advanced = whole, advanced
        factors, self._rounding = list(whole.factors), [0] * (len(whole.factors) + 1)
        if not advanced and not is_short_work(factors):
            self._rounding[:-1] = [base ** (len(factor) - 1) - 1 for factor in factors]
            factors = [(factor[0], *"0" * (len(factor) - 1)) for factor in factors]
        self.places = ((whole.row or 0) + len(whole.product) - 1,)
        own = _letters_in(*factors, whole.product)
        super().__init__([letters.index(letter) for letter in own])
        self._numbers = [_Number.of(word, own, base) for word in (*factors, whole.product)]
        self._weights = list(zip(*(number.weights for number in self._numbers), strict=True))

    def mismatch(self, masks: Masks) -> Mismatch | None:
        """What goes wrong with every letter at its least or its greatest, if anything does."""
        (*small, least), (*large, most) = self._extremes(masks)
        if prod(small) > most:
            return Mismatch(True, small, most)
        return Mismatch(False, large, least) if prod(large) < least else None

    def supports(self, masks: Masks) -> Masks | None:
        """Each letter's digits, less those at either end with which the sizes cannot agree."""
        if not all(masks):
            return None
        least, most = self._extremes(masks)
        if prod(least[:-1]) > most[-1] or prod(most[:-1]) < least[-1]:
            return None
        left = tuple(
            self._peeled(mask, weights, least, most) if mask & mask - 1 else mask
            for mask, weights in zip(masks, self._weights, strict=True)
        )
        return left if all(left) else None

    def _extremes(self, masks: Masks) -> tuple[list[int], list[int]]:
        """The least value of each word, and the greatest."""
        low, high = list(map(lowest, masks)), list(map(highest, masks))
        most = [n.value(high) + up for n, up in zip(self._numbers, self._rounding, strict=True)]
        return [number.value(low) for number in self._numbers], most

    @staticmethod
    def _peeled(mask: int, weights: Sequence[int], least: list[int], most: list[int]) -> int:
        low, high = lowest(mask), highest(mask)
        *factors, (own, own_least, own_most) = zip(weights, least, most, strict=True)
        for end in (lowest, highest):
            while mask:
                digit = end(mask)
                up, down, small, large = digit - low, high - digit, 1, 1
                for weight, at_least, at_most in factors:
                    small *= at_least + weight * up
                    large *= at_most - weight * down
                if small <= own_most - own * down and large >= own_least + own * up:
                    break
                mask ^= 1 << digit
        return mask
