"""Short ways to say which values a variable can have."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sendmore.cryptarithm.deduction.masks import between, highest, lowest, mask_of, values_of
from sendmore.display.prose import listing

_MOST_LISTED = 3


class Claim(NamedTuple):
    """Words that follow "E is", such as "at most 5", and all the values that they allow."""

    text: str
    mask: int


def listed(mask: int) -> Claim:
    """The values one by one."""
    return Claim(listing(values_of(mask), "or"), mask)


def outlines(mask: int, every: int) -> Iterator[Claim]:
    """Brief claims that are true of these values among `every` value, but may allow others."""
    low, high = lowest(mask), highest(mask)
    if low > 0:
        yield Claim("not 0" if low == 1 else f"at least {low}", every & ~between(0, low - 1))
    if high < highest(every):
        yield Claim(f"at most {high}", between(0, high))
    if not mask & ~(alike := mask_of(range(low % 2, every.bit_length(), 2))):
        yield Claim("odd" if low % 2 else "even", alike)
    yield Claim(f"from {low} to {high}", between(low, high))


def briefest(mask: int, among: int, every: int) -> Claim:
    """A claim that singles out these values from `among` those that were open."""
    if mask.bit_count() <= _MOST_LISTED:
        return listed(mask)
    for claim in outlines(mask, every):
        if claim.mask & among == mask:
            return claim
    others = among & ~mask
    if others.bit_count() < min(mask.bit_count() - 1, _MOST_LISTED + 1):
        return Claim(f"not {listed(others).text}", every & ~others)
    return listed(mask)


def weakest_first(mask: int, every: int) -> list[Claim]:
    """Ways to recall that a variable has one of these values. The last says all of it."""
    looser = outlines(mask, every) if mask.bit_count() > _MOST_LISTED else ()
    return [*looser, briefest(mask, every, every)]


def joined(clauses: Sequence[str]) -> str:
    """Clauses as one, kept apart by semicolons if they have lists of their own."""
    if len(clauses) < 2 or not any("," in clause or " and " in clause for clause in clauses):
        return listing(clauses)
    *others, last = clauses
    return f"{'; '.join(others)}{';' if len(others) > 1 else ','} and {last}"
