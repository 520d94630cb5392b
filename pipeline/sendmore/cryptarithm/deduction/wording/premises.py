"""Finds the few earlier facts that a deduction needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from sendmore.cryptarithm.deduction.masks import Masks, between, mask_of, values_of
from sendmore.cryptarithm.deduction.rules import Rule
from sendmore.cryptarithm.deduction.wording.claims import Claim, weakest_first
from sendmore.cryptarithm.deduction.wording.knowledge import Knowledge
from sendmore.display.prose import listing

_MOST_TAKEN_NAMED = 3  # past that, the free digits are named if they are no more


@dataclass(frozen=True)
class Premises:
    """What a step recalls about the unknown variables of its rule."""

    known: Knowledge
    rule: Rule
    limits: Mapping[int, Claim]
    taken: int  # the digits that it says are taken
    says_apart: bool  # whether it says that its letters differ

    @property
    def letters(self) -> list[int]:
        """The rule's letters that are still unknown."""
        return self.known.problem.open_letters(self.known.state, self.rule.variables)

    @property
    def masks(self) -> Masks:
        """What these premises alone leave to each of the rule's variables."""
        masks, letters = [], self.letters
        for variable in self.rule.variables:
            if self.known.value(variable) is not None:
                masks.append(self.known.state.masks[variable])
                continue
            limit = self.limits.get(variable)
            mask = limit.mask if limit else self.known.conceivable(variable)
            masks.append(mask & ~self.taken if variable in letters else mask)
        return tuple(masks)

    @property
    def apart(self) -> int:
        """Those of the rule's variables that are said to differ, a bit each."""
        return mask_of(map(self.rule.variables.index, self.letters)) if self.says_apart else 0

    def clauses(self, place: int | None = None) -> list[str]:
        """The premises in words, with carries as seen from the column at `place`."""
        clauses = self.known.clauses(self.limits, place)
        if self.taken:
            clauses.append(self._taken_clause())
        if self.says_apart:
            names = sorted(map(self.known.name, self.letters))
            clauses.append(f"{listing(names)} are different")
        return clauses

    @property
    def names_free_digits(self) -> bool:
        """Whether it is shorter to name all the digits that are free than those that matter."""
        count, free = self.taken.bit_count(), self.known.problem.base - self.known.taken.bit_count()
        return count > _MOST_TAKEN_NAMED and 0 < free <= count

    def _taken_clause(self) -> str:
        taken = values_of(self.taken)
        free = values_of(between(0, self.known.problem.base - 1) & ~self.taken)
        if self.names_free_digits:
            return f"only {listing(free)} {'are' if len(free) > 1 else 'is'} free"
        return f"{listing(taken)} {'are' if len(taken) > 1 else 'is'} taken"


def fewest_premises(known: Knowledge, rule: Rule, suffice: Callable[[Premises], bool]) -> Premises:
    """Starts from all that is known, and leaves out whatever the premises `suffice` without."""
    # Carries come first, the one that goes out before the one that comes in.
    unknown = [variable for variable in reversed(rule.variables) if known.value(variable) is None]
    recalls = {
        variable: weakest_first(known.told[variable], known.conceivable(variable))
        for variable in unknown
        if known.told[variable] != known.conceivable(variable)
    }
    limits = {variable: recalls[variable][-1] for variable in rule.variables if variable in recalls}
    premises = Premises(known, rule, limits, known.taken, True)

    def loosen(looser: Premises) -> bool:
        nonlocal premises
        premises = looser if suffice(looser) else premises
        return premises is looser

    for variable in recalls:
        others = {v: claim for v, claim in premises.limits.items() if v != variable}
        loosen(replace(premises, limits=others))
    for variable in premises.limits:
        for claim in recalls[variable][:-1]:
            if loosen(replace(premises, limits={**premises.limits, variable: claim})):
                break
    for digit in values_of(known.taken):
        loosen(replace(premises, taken=premises.taken & ~(1 << digit)))
    if premises.names_free_digits:
        premises = replace(premises, taken=known.taken)
    loosen(replace(premises, says_apart=False))
    return premises


def force(premises: Premises, claims: Mapping[int, Claim] | None) -> bool:
    """Whether the premises and their rule force these claims, or for None a contradiction."""
    rule = premises.rule
    left = rule.consequences(premises.masks, premises.apart)
    if left is None or claims is None:
        return left is None
    return not any(left[rule.variables.index(v)] & ~claim.mask for v, claim in claims.items())
