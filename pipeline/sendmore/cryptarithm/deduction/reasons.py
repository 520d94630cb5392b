"""Says why a deduction holds, naming only the facts that it depends on."""

from math import gcd

from sendmore.cryptarithm.deduction.addition import Relation, values_of
from sendmore.cryptarithm.deduction.phrasing import Phrasing, choice, clauses
from sendmore.cryptarithm.deduction.techniques import (
    IMPOSSIBLE,
    Findings,
    Unknown,
    is_listable,
    reduce,
    span,
    supports,
    ways,
)
from sendmore.display.prose import listing

_MOST_WAYS_SHOWN = 4
_MOST_DIGITS_NAMED = 3


class Reasons:
    def __init__(self, say: Phrasing, relation: Relation, found: Findings) -> None:
        self._say, self._relation, self._found = say, relation, found
        self._addition, self._state = say.addition, say.state
        self._variables, self._unknowns, self._constant = reduce(say.addition, say.state, relation)
        self._loosened = self._unknowns
        self._letters = [v for v in self._variables if say.addition.is_letter(v)]

    def sentence(self) -> str:
        outcome = self._say.facts(self._found, self._relation) if self._is_possible else ""
        if self._is_overhang():
            digit = self._say.facts({self._letters[0]: 2})
            return f"The sum has one more digit than the addends. That is a carry, so {digit}."
        setting = self._say.setting(self._relation)
        general, listed = self._general(), self._listed()
        is_plain = len(self._letters) < 3 and 0 < len(general) < 3
        reasons = clauses([*self._cancelling(), *(general if is_plain else listed or general)])
        if not reasons:
            return f"{setting}, so {outcome}." if outcome else f"{setting}, which is impossible."
        return (
            f"{setting}. {reasons[0].upper()}{reasons[1:]}, so {outcome or 'that is impossible'}."
        )

    @property
    def _is_possible(self) -> bool:
        return self._found is not IMPOSSIBLE

    def _is_overhang(self) -> bool:
        """The classic first step."""
        addition, last = self._addition, self._addition.width - 1
        is_bare = self._relation.places == (last,) and not addition.column(last)[0]
        is_one_more = is_bare and bool(addition.column(last - 1)[0] and self._letters)
        return is_one_more and self._found == dict.fromkeys(self._variables, 2)

    def _cancelling(self) -> list[str]:
        added, total = self._addition.column(self._relation.places[0])
        cancels = len(self._relation.places) == 1 and total in added and self._say.is_unknown(total)
        return [f"{total} cancels"] * cancels

    def _listed(self) -> list[str]:
        """The few ways that there are, when they settle less than everything."""
        if len(self._letters) < 2 or not is_listable(self._unknowns):
            return []
        fits = sorted({way[: len(self._letters)] for way in ways(self._unknowns, self._constant)})
        if not 1 < len(fits) <= _MOST_WAYS_SHOWN:
            return []
        names = ", ".join(map(self._say.name, self._letters))
        shown = listing([str(way) for way in fits], "or")
        return [f"with the digits still possible, ({names}) can only be {shown}"]

    def _general(self) -> list[str]:
        """Besides the column's own arithmetic, what was found out about its letters before."""
        free = ((1 << self._addition.base) - 1) & ~self._state.taken
        unlimited = [v for v in self._letters if self._can_allow({v: free})]
        limited = [v for v in self._letters if v not in unlimited]
        limits = {v: choice(self._addition.open_to(self._state, v), free) for v in limited}
        known = [*self._say.grouped(limits), *self._taken(unlimited), *self._apart()]
        return [*self._ceiling(), *self._parity(), *known]

    def _ceiling(self) -> list[str]:
        """Of a column that is known to carry, and only just can."""
        addition, (place, *others) = self._addition, self._relation.places
        added, total = addition.column(place)
        going = addition.value(self._state, addition.carry(place + 1))
        if others or not going or not self._say.is_unknown(total) or total in added:
            return []
        _, most = span([unknown for unknown in self._unknowns if unknown[0] > 0])
        is_tight = len(self._unknowns) > 1 and most + self._constant < _MOST_DIGITS_NAMED
        return [f"that is at most {most + self._constant + going * addition.base}"] * is_tight

    def _parity(self) -> list[str]:
        factors = [factor for factor, _, is_letter in self._unknowns if is_letter]
        if len(self._unknowns) > 1 and factors and gcd(*factors, self._addition.base) % 2 == 0:
            return ["a doubled digit is even"]
        return []

    def _taken(self, letters: list[int]) -> list[str]:
        taken = values_of(self._state.taken)
        digits = [d for d in taken if not self._can_allow(dict.fromkeys(letters, 1 << d))]
        if len(digits) > _MOST_DIGITS_NAMED:
            free = [d for d in range(self._addition.base) if not self._state.taken >> d & 1]
            return [f"only {listing(free)} {'are' if len(free) > 1 else 'is'} free"]
        return [f"{listing(digits)} {'are' if len(digits) > 1 else 'is'} taken"] if digits else []

    def _apart(self) -> list[str]:
        sharing = tuple((factor, mask, False) for factor, mask, _ in self._loosened)
        if len(self._letters) < 2 or self._still_follows(sharing):
            return []
        return [f"{listing(list(map(self._say.name, self._letters)))} must differ"]

    def _can_allow(self, digits: Findings) -> bool:
        """Allows letters these digits too from now on, if the finding follows all the same."""
        pairs = zip(self._variables, self._loosened, strict=True)
        wider = tuple((f, mask | digits.get(v, 0), is_letter) for v, (f, mask, is_letter) in pairs)
        if self._still_follows(wider):
            self._loosened = wider
        return self._loosened == wider

    def _still_follows(self, unknowns: tuple[Unknown, ...]) -> bool:
        masks = supports(unknowns, self._constant)
        if masks is None or not self._is_possible:
            return masks is None
        for variable, mask in self._found.items():
            # A digit that is merely ruled out by the widening itself is no part of the finding.
            before = self._addition.open_to(self._state, variable) if mask.bit_count() > 1 else -1
            if masks[self._variables.index(variable)] & before != mask:
                return False
        return True
