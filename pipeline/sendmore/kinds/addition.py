"""SEND + MORE = MONEY."""

from typing import TYPE_CHECKING

from sendmore.kinds.kind import Kind

if TYPE_CHECKING:
    from sendmore.kinds.kind import Fits, Lengths


def carry_digits(addends: int, base: int) -> int:
    """How much longer than its longest addend a sum can be."""
    return next(digits for digits in range(addends) if base**digits >= addends)


class Addition(Kind):
    """Two or more addends, and their sum."""

    name = recorded_as = "addition"
    sign = "+"
    planner = "sendmore.cryptarithm.search.operand_plan:plan_sums"
    searcher = "sendmore.cryptarithm.search.additions:AdditionSearch"

    def lengths_fit(self, lengths: "Lengths", base: int) -> "Fits":
        """Whether the sum is as long as the longest addend, or longer by a carry."""
        growth = lengths[:, self.result] - lengths[:, self.interchangeable].max(axis=1)
        fits: Fits = (growth >= 0) & (growth <= carry_digits(lengths.shape[1] - 1, base))
        return fits
