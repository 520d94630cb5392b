"""What the reader has been told so far, and the words for it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sendmore.cryptarithm.deduction.masks import Masks, between, is_single, lowest, mask_of
from sendmore.cryptarithm.deduction.problem import Problem, State
from sendmore.cryptarithm.deduction.rules import Rule
from sendmore.cryptarithm.deduction.wording.claims import Claim, briefest, listed
from sendmore.cryptarithm.equations.syntax import is_digit
from sendmore.display.prose import listing

_PLACES = "units tens hundreds thousands ten-thousands hundred-thousands millions".split()
_ITSELF = "the column "


@dataclass(frozen=True)
class Knowledge:
    """A point in an explanation.

    `told` is what has been said of each variable. Without the digits that are taken, that is what
    `state` leaves open; a step that needs both must recall both.
    """

    problem: Problem
    state: State
    told: Masks
    rules_used: tuple[Rule, ...] = ()

    def after(self, claims: Mapping[int, Claim], rule: Rule | None = None) -> "Knowledge":
        """What is known once these claims have been made."""
        told = [m & claims[v].mask if v in claims else m for v, m in enumerate(self.told)]
        found = {v: self.state.masks[v] & claim.mask for v, claim in claims.items()}
        return replace(
            self,
            state=self.problem.narrow(self.state, found),
            told=tuple(told),
            rules_used=(*self.rules_used, rule) if rule else self.rules_used,
        )

    def supposing(self, values: Mapping[int, int]) -> "Knowledge":
        """What is known once these variables have these values."""
        return self.after({variable: listed(1 << value) for variable, value in values.items()})

    def value(self, variable: int) -> int | None:
        """A variable's value, if it is known."""
        return self.problem.value(self.state, variable)

    def digit(self, symbol: str) -> int | None:
        """The digit of a letter, if it is known, or of a literal digit."""
        return int(symbol) if is_digit(symbol) else self.value(self.problem.letters.index(symbol))

    def shown(self, symbol: str) -> str:
        """A letter, or its digit once that is known."""
        digit = self.digit(symbol)
        return symbol if digit is None else str(digit)

    @property
    def taken(self) -> int:
        """The digits of the letters that are known."""
        digits = map(self.value, range(len(self.problem.letters)))
        return mask_of(digit for digit in digits if digit is not None)

    def conceivable(self, variable: int) -> int:
        """What goes without saying: a digit is below the base, a carry below the rows added."""
        columns = self.problem.columns
        if self.problem.is_letter(variable) or not columns:
            return between(0, self.problem.base - 1)
        return between(0, max(len(columns.rows) - 2, 1))

    def claims(self, found: Mapping[int, int]) -> dict[int, Claim]:
        """Words for some findings."""
        return {
            variable: briefest(mask, self.state.masks[variable], self.conceivable(variable))
            for variable, mask in found.items()
        }

    def column(self, place: int) -> str:
        """A column's name."""
        if place < (len(_PLACES) if self.problem.base == 10 else 1):
            return f"the {_PLACES[place]} column"
        return f"column {place + 1} from the right"

    def place_of(self, carry: int) -> int:
        """The column that a carry goes into."""
        return carry - len(self.problem.letters)

    def name(self, variable: int) -> str:
        """A letter, or a carry's name."""
        if self.problem.is_letter(variable):
            return self.problem.letters[variable]
        start = "the borrow from" if self.problem.kind == "subtraction" else "the carry into"
        return f"{start} {self.column(self.place_of(variable))}"

    def clauses(self, claims: Mapping[int, Claim], place: int | None = None) -> list[str]:
        """Claims as clauses: digits first, then carries, as seen from the column at `place`."""
        digits, carries, alike = [], [], dict[str, list[str]]()
        for variable, claim in claims.items():
            if not self.problem.is_letter(variable):
                carries.append(self._carry(variable, claim, place))
            elif is_single(claim.mask):
                digits.append(f"{self.name(variable)} = {claim.text}")
            else:
                alike.setdefault(claim.text, []).append(self.name(variable))
        if len(carries) == 2 and all(carry.startswith(_ITSELF) for carry in carries):
            carries = [f"{carries[0]} and {carries[1].removeprefix(_ITSELF)}"]
        others = [
            f"{listing(sorted(names))} {_verb(names, text)} {text}" for text, names in alike.items()
        ]
        return [*digits, *carries, *others]

    def _carry(self, variable: int, claim: Claim, place: int | None) -> str:
        comes_in, goes_out = self.place_of(variable) == place, self.place_of(variable) - 1 == place
        text = "at least 1" if claim.text == "not 0" else claim.text
        amount = "nothing" if claim.mask == 1 else text
        if self.problem.kind == "subtraction":
            if comes_in and is_single(claim.mask):
                return f"the column lends {amount}"
            if goes_out and is_single(claim.mask):
                return f"the column borrows {lowest(claim.mask) * self.problem.base or amount}"
        elif comes_in and is_single(claim.mask):
            return "no carry comes in" if claim.mask == 1 else f"a carry of {text} comes in"
        elif comes_in:
            return f"the carry is {text}"
        elif goes_out and (is_single(claim.mask) or text not in ("odd", "even")):
            return f"the column carries {amount}"
        return f"{self.name(variable)} is {text}"


def _verb(names: list[str], claim: str) -> str:
    if len(names) == 1:
        return "is"
    return "are" if claim.startswith(("not", "odd", "even")) else "are each"
