"""SAVE × TAX = DOLLARS."""

from typing import TYPE_CHECKING

from sendmore.kinds.kind import Kind

if TYPE_CHECKING:
    from sendmore.kinds.kind import Fits, Lengths


class Product(Kind):
    """Two or more factors, and their product."""

    name = recorded_as = "product"
    sign = "×"
    planner = "sendmore.cryptarithm.search.operand_plan:plan_products"
    searcher = "sendmore.cryptarithm.search.multiplication.products:ProductSearch"

    def lengths_fit(self, lengths: "Lengths", base: int) -> "Fits":
        """Whether the product has the factors' lengths together, or up to one less a sign."""
        lost = lengths[:, :-1].sum(axis=1) - lengths[:, -1]
        could_be_zero = (lengths[:, -1] == 1) & (lengths[:, :-1] == 1).any(axis=1)
        fits: Fits = (lost >= 0) & (lost < lengths.shape[1] - 1) | could_be_zero
        return fits
