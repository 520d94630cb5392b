"""Which values can make a short sum come to zero, when some of them must differ."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from sendmore.cryptarithm.deduction.masks import (
    Masks,
    between,
    highest,
    is_single,
    lowest,
    values_of,
)


class Sum(NamedTuple):
    """Values times `factors`, plus `constant`, come to zero. Those in `apart` differ.

    A + B = C + 10 × carry is `Sum((1, 1, -1, -10), apart=0b0111, constant=0)`.
    """

    factors: tuple[int, ...]
    apart: int  # a bit a term
    constant: int


# A value, its worth above the least that its term can be, and its bit if it must differ.
_Option = tuple[int, int, int]


@lru_cache(maxsize=1 << 16)
def supports(total: Sum, masks: Masks, most_combinations: int) -> Masks | None:
    """The values that are part of some way to make the sum true. None if there is no way.

    Past `most_combinations` of values, it rules out only those that are too large or too small.
    """
    if not all(masks):
        return None
    if combinations_of(masks) > most_combinations:
        return within_bounds(total, masks)
    terms, target = _terms(total, masks)
    # The terms with one value come first, so that the search for a way never goes back on them.
    order = sorted(range(len(masks)), key=lambda index: len(terms[index]))
    found = [0] * len(masks)
    for index in reversed(order):
        if found[index] == masks[index]:
            continue
        others = [other for other in order if other != index]
        rest = [terms[other] for other in others]
        reach = _reach(rest)
        for value, worth, bit in terms[index]:
            if found[index] >> value & 1 or worth > target or not reach[0] >> target - worth & 1:
                continue
            way = _one_way(rest, reach, 0, target - worth, bit)
            if way is not None:
                found[index] |= 1 << value
                for other, its_value in zip(reversed(others), way, strict=True):
                    found[other] |= 1 << its_value
        if not found[index]:
            return None
    return tuple(found) if masks or not target else None


def combinations_of(masks: Masks) -> int:
    """How many choices there are to try. The variable with the most values is worked out."""
    sizes = [mask.bit_count() for mask in masks]
    return prod(sizes) // max([1, *sizes])


def ways(total: Sum, masks: Masks) -> Iterator[tuple[int, ...]]:
    """Every choice of values that makes the sum true."""
    terms, target = _terms(total, masks)
    reach = _reach(terms)

    def extend(chosen: tuple[int, ...], missing: int, used: int) -> Iterator[tuple[int, ...]]:
        if missing < 0 or not reach[len(chosen)] >> missing & 1:
            return
        if len(chosen) == len(terms):
            yield chosen
            return
        for value, worth, bit in terms[len(chosen)]:
            if not used & bit:
                yield from extend((*chosen, value), missing - worth, used | bit)

    return extend((), target, 0)


def within_bounds(total: Sum, masks: Masks) -> Masks | None:
    """What size alone leaves each variable."""
    ends = [(lowest(mask), highest(mask)) for mask in masks]
    # How far the sum can fall below zero, and rise above it.
    below, above = -total.constant, total.constant
    for factor, (low, high) in zip(total.factors, ends, strict=True):
        below -= factor * (low if factor > 0 else high)
        above += factor * (high if factor > 0 else low)
    if below < 0 or above < 0:
        return None
    left = []
    for factor, mask, (low, high) in zip(total.factors, masks, ends, strict=True):
        up, down = (below, above) if factor > 0 else (above, below)
        least, most = max(high - down // abs(factor), low), min(low + up // abs(factor), high)
        left.append(mask & between(least, most) if least <= most else 0)
    singles = [left[index] for index in values_of(total.apart) if is_single(left[index])]
    return tuple(left) if all(left) and len(set(singles)) == len(singles) else None


def _terms(total: Sum, masks: Masks) -> tuple[list[tuple[_Option, ...]], int]:
    """Each term's options, and what their worths must add up to."""
    terms, target = [], -total.constant
    for index, (factor, mask) in enumerate(zip(total.factors, masks, strict=True)):
        least, options = _options(factor, mask, total.apart >> index & 1)
        terms.append(options)
        target -= least
    return terms, target


@lru_cache(maxsize=1 << 13)
def _options(factor: int, mask: int, is_apart: int) -> tuple[int, tuple[_Option, ...]]:
    least = factor * (lowest(mask) if factor > 0 else highest(mask))
    return least, tuple(
        (value, factor * value - least, 1 << value if is_apart else 0) for value in values_of(mask)
    )


def _reach(terms: Sequence[Sequence[_Option]]) -> list[int]:
    """For each term, the totals that it and those after it can make, if digits may repeat."""
    reach = [1]
    for term in reversed(terms):
        after, totals = reach[-1], 0
        for _, worth, _ in term:
            totals |= after << worth
        reach.append(totals)
    return reach[::-1]


def _one_way(
    terms: Sequence[Sequence[_Option]], reach: Sequence[int], index: int, missing: int, used: int
) -> list[int] | None:
    """Values for the terms from `index` on that make up what is missing, the last term's first."""
    if index == len(terms):
        return []
    after = reach[index + 1]
    for value, worth, bit in terms[index]:
        if worth <= missing and after >> missing - worth & 1 and not used & bit:
            way = _one_way(terms, reach, index + 1, missing - worth, used | bit)
            if way is not None:
                way.append(value)
                return way
    return None
