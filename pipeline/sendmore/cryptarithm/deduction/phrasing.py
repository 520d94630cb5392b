"""The words for columns, equations and facts, given what is known at some step."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sendmore.cryptarithm.deduction.addition import Addition, Relation, State, values_of
from sendmore.cryptarithm.deduction.techniques import Findings, reduce
from sendmore.cryptarithm.equations.syntax import is_digit
from sendmore.display.prose import listing

_PLACES = "units tens hundreds thousands ten-thousands hundred-thousands millions".split()
_MOST_LISTED = 3


def choice(mask: int, among: int = 0) -> str:
    """The values of `mask`, in brief if they are an easily named part of those of `among`."""
    values, offered = values_of(mask), values_of(among)
    if len(values) > _MOST_LISTED and offered:
        low, high = values[0], values[-1]
        descriptions = {
            f"at most {high}": [v for v in offered if v <= high],
            f"at least {low}": [v for v in offered if v >= low],
            f"between {low} and {high}": [v for v in offered if low <= v <= high],
            "odd" if low % 2 else "even": [v for v in offered if v % 2 == low % 2],
        }
        for description, meant in descriptions.items():
            if meant == values:
                return description
        if len(offered) - len(values) < _MOST_LISTED:
            return f"not {choice(among & ~mask)}"
    return listing(values, "or")


def clauses(items: Sequence[str]) -> str:
    has_lists = any("," in item or " and " in item for item in items)
    return "; ".join(items) if has_lists or not items else listing(items)


class Phrasing:
    def __init__(self, addition: Addition, state: State) -> None:
        self.addition, self.state = addition, state

    def column(self, place: int) -> str:
        if place < (len(_PLACES) if self.addition.base == 10 else 1):
            return f"the {_PLACES[place]} column"
        return f"column {place + 1} from the right"

    def name(self, variable: int) -> str:
        if self.addition.is_letter(variable):
            return self.addition.letters[variable]
        return f"the carry into {self.column(variable - self.addition.carry(0))}"

    def options(self, variable: int) -> str:
        return f"{self.name(variable)} is {choice(self.addition.open_to(self.state, variable))}"

    def facts(self, found: Findings, relation: Relation | None = None) -> str:
        letters = {v: mask for v, mask in found.items() if self.addition.is_letter(v)}
        fixed = {v: mask for v, mask in letters.items() if mask.bit_count() == 1}
        narrowed = {
            v: choice(mask, self.addition.open_to(self.state, v))
            for v, mask in letters.items()
            if v not in fixed
        }
        carries = [self._carry(v, mask, relation) for v, mask in found.items() if v not in letters]
        digits = [f"{self.name(v)} = {choice(mask)}" for v, mask in fixed.items()]
        return clauses([*digits, *carries, *self.grouped(narrowed)])

    def grouped(self, descriptions: Mapping[int, str]) -> list[str]:
        """Letters of which the same is said share a clause."""
        groups: dict[str, list[str]] = {}
        for variable, description in descriptions.items():
            groups.setdefault(description, []).append(self.name(variable))
        return [
            f"{listing(names)} {'are each' if len(names) > 1 else 'is'} {description}"
            for description, names in groups.items()
        ]

    def setting(self, relation: Relation) -> str:
        if len(relation.places) == 1:
            return f"In {self.column(relation.places[0])}, {self._sum_in(relation.places[0])}"
        columns = [f"{self.column(place)} ({self._sum_in(place)})" for place in relation.places]
        return f"Taken together, {listing(columns)} give {self._equation(relation)}"

    def is_unknown(self, symbol: str | None) -> bool:
        return bool(symbol) and not self._shown(symbol or "").isdigit()

    def _carry(self, variable: int, mask: int, relation: Relation | None) -> str:
        place, places = variable - self.addition.carry(0), relation.places if relation else ()
        if places == (place,):
            return "no carry comes in" if mask == 1 else f"a carry of {choice(mask)} comes in"
        if places == (place - 1,):
            return f"the column carries {'nothing' if mask == 1 else choice(mask)}"
        return f"{self.name(variable)} is {choice(mask)}"

    def _shown(self, symbol: str) -> str:
        if is_digit(symbol):
            return symbol
        value = self.addition.value(self.state, self.addition.letters.index(symbol))
        return symbol if value is None else str(value)

    def _sum_in(self, place: int) -> str:
        addition = self.addition
        added, total = addition.column(place)
        terms = []
        for symbol, count in Counter(added).items():
            shown = self._shown(symbol)
            terms += [shown] * count if count < 4 else [f"{count} × {shown}"]
        coming, going = (addition.value(self.state, addition.carry(p)) for p in (place, place + 1))
        terms += ["carry"] if coming is None else [f"{coming} carried"] * bool(coming)
        left, digit = " + ".join(terms) or "0", self._shown(total or "0")
        if going is None:
            return f"{left} ends in {digit}"
        if going and digit.isdigit():
            return f"{left} = {int(digit) + going * addition.base}"
        return f"{left} = {digit}" + f" + {going * addition.base}" * bool(going)

    def _equation(self, relation: Relation) -> str:
        variables, unknowns, constant = reduce(self.addition, self.state, relation)
        sides: tuple[list[str], list[str]] = [], []
        for variable, (factor, _, _) in zip(variables, unknowns, strict=True):
            times = f"{abs(factor)} × " * (abs(factor) > 1)
            sides[factor < 0].append(times + self.name(variable))
        if constant:
            sides[constant < 0].append(str(abs(constant)))
        is_flipped = bool(unknowns) and unknowns[0][0] < 0
        return " = ".join(" + ".join(side) or "0" for side in sides[:: -1 if is_flipped else 1])
