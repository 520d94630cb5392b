"""An addition as equations between its letters and carries, one a column."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from sendmore.cryptarithm.equations.syntax import is_digit


class Relation(NamedTuple):
    """The terms, each a variable times a factor, add up to zero with the constant."""

    places: tuple[int, ...]  # the column, or the two columns that were combined
    terms: tuple[tuple[int, int], ...]
    constant: int


class State(NamedTuple):
    """What is known. Letters are the first variables; the carry into each column follows."""

    allowed: tuple[int, ...]  # a bit a value
    fixed: int = 0  # a bit a letter whose digit has been stated
    taken: int = 0  # a bit a digit of those letters


class Addition:
    """Letters are numbered by their use, so names and the order of addends do not matter."""

    def __init__(
        self,
        words: Sequence[Sequence[str]],
        base: int,
        clues: Mapping[str, int],
        leading_zeros: bool,
    ) -> None:
        self.words, self.base, self.clues = words, base, clues
        self.width = max(map(len, words))
        leading = {word[0] for word in words if len(word) > 1 and not leading_zeros}
        uses = [(Counter(added), total) for added, total in map(self.column, range(self.width))]

        def role(letter: str) -> tuple[object, ...]:
            places = tuple((added[letter], letter == total) for added, total in reversed(uses))
            return places, letter in leading, clues.get(letter, -1)

        letters = dict.fromkeys(s for word in words for s in word if not is_digit(s))
        self.letters = sorted(letters, key=role, reverse=True)
        self.pattern = base, tuple(role(letter)[:2] for letter in self.letters)
        self.columns = [self._relate(place) for place in reversed(range(self.width))]
        self.combined = [
            both for pair in combinations(self.columns, 2) for both in self._combine(*pair)
        ]
        digits = [(1 << base) - 1 - (letter in leading) for letter in self.letters]
        self.start = State((*digits, *self._carries()))

    def column(self, place: int) -> tuple[list[str], str | None]:
        *added, total = (word[-1 - place] if place < len(word) else None for word in self.words)
        return [symbol for symbol in added if symbol], total

    def carry(self, place: int) -> int:
        """The variable for the carry into a column."""
        return len(self.letters) + place

    def is_letter(self, variable: int) -> bool:
        return variable < len(self.letters)

    def open_to(self, state: State, variable: int) -> int:
        is_free = self.is_letter(variable) and not state.fixed >> variable & 1
        return state.allowed[variable] & ~state.taken if is_free else state.allowed[variable]

    def value(self, state: State, variable: int) -> int | None:
        mask = state.allowed[variable]
        is_known = (
            state.fixed >> variable & 1 if self.is_letter(variable) else mask.bit_count() == 1
        )
        return mask.bit_length() - 1 if is_known else None

    def narrow(self, state: State, masks: Mapping[int, int]) -> State:
        """A letter that is left one digit is thereby fixed."""
        allowed, fixed, taken = list(state.allowed), state.fixed, state.taken
        for variable, mask in masks.items():
            allowed[variable] = mask
            if self.is_letter(variable) and mask.bit_count() == 1:
                fixed, taken = fixed | 1 << variable, taken | mask
        return State(tuple(allowed), fixed, taken)

    def values_in(self, solution: Mapping[str, int]) -> list[int]:
        """Of every variable."""
        carries = [0]
        for added, _ in map(self.column, range(self.width)):
            total = carries[-1] + sum(int(s) if is_digit(s) else solution[s] for s in added)
            carries.append(total // self.base)
        return [solution[letter] for letter in self.letters] + carries

    def _carries(self) -> list[int]:
        most = [0]
        for place in range(self.width - 1):
            most.append((most[-1] + len(self.column(place)[0]) * (self.base - 1)) // self.base)
        return [(2 << carry) - 1 for carry in [*most, 0]]

    def _relate(self, place: int) -> Relation:
        added, total = self.column(place)
        factors, constant = Counter({self.carry(place): 1, self.carry(place + 1): -self.base}), 0
        for symbol, sign in [(symbol, 1) for symbol in added] + [(total or "0", -1)]:
            if is_digit(symbol):
                constant += sign * int(symbol)
            else:
                factors[self.letters.index(symbol)] += sign
        return _relation((place,), factors, constant)

    def _combine(self, one: Relation, other: Relation) -> list[Relation]:
        """Their sum or their difference, where that cancels a letter."""
        own = dict(one.terms)
        signs = {
            -own[v] // f
            for v, f in other.terms
            if self.is_letter(v) and abs(own.get(v, 0)) == abs(f)
        }
        relations = []
        for sign in sorted(signs):
            factors = Counter(own)
            factors.update({variable: sign * factor for variable, factor in other.terms})
            relations.append(
                _relation(one.places + other.places, factors, one.constant + sign * other.constant)
            )
        return relations


def _relation(places: tuple[int, ...], factors: Mapping[int, int], constant: int) -> Relation:
    return Relation(places, tuple(sorted(term for term in factors.items() if term[1])), constant)


def values_of(mask: int) -> list[int]:
    return [value for value in range(mask.bit_length()) if mask >> value & 1]
