"""What a rule is, and the two rules that come from letters having different digits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from operator import itemgetter

from sendmore.cryptarithm.deduction.masks import Masks

Spelled = tuple[str, ...]  # a word's letters and literal digits


class Rule(ABC):
    """One thing that a person can look at, to rule out values of a few variables.

    A rule never rules out less for knowing more. The order in which rules are applied therefore
    makes no difference to where they end.
    """

    is_advanced = False  # needing it makes a puzzle `medium`
    places: tuple[int, ...] = ()  # the columns that it looks at; 0 is the units

    def __init__(self, variables: Sequence[int]) -> None:
        self.variables = tuple(variables)
        # Picks the rule's own masks from those of all variables.
        self.own: Callable[[Sequence[int]], Masks] = (
            itemgetter(*variables)
            if len(variables) > 1
            else lambda masks: tuple(masks[variable] for variable in variables)
        )

    @abstractmethod
    def supports(self, masks: Masks) -> Masks | None:
        """What it leaves of its own variables' values. None is a contradiction."""

    def consequences(self, masks: Masks, apart: int) -> Masks | None:
        """As `supports`, for someone with the patience to try more combinations.

        Only the variables in `apart`, a bit for each of its own, are known to differ.
        """
        return self.supports(masks)

    def ways(self, masks: Masks, apart: int, most: int) -> list[tuple[int, ...]] | None:
        """Every choice of values that fits, or None if there are over `most`, or it cannot say."""
        return None


class LastDigit(Rule):
    """A letter has the one digit that is left for it."""

    def supports(self, masks: Masks) -> Masks | None:
        """The same digits: it is for the caller to notice that only one is left."""
        return masks if masks[0] else None


class NeededDigit(Rule):
    """With as many letters as digits, a digit goes to the only letter that can have it."""

    def __init__(self, digit: int, letter_count: int) -> None:
        super().__init__(range(letter_count))
        self.digit = digit

    def supports(self, masks: Masks) -> Masks | None:
        """The same digits, unless just one letter can have this one, or none."""
        bit = 1 << self.digit
        takers = [mask for mask in masks if mask & bit]
        if len(takers) > 1:
            return masks
        return tuple(mask & bit or mask for mask in masks) if takers else None
