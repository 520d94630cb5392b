"""The deductions that need no trial. Each says what some variables can still be."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import Literal, NamedTuple

from sendmore.cryptarithm.deduction.addition import Addition, Relation, State, values_of

_MOST_COMBINATIONS = 4000  # more are too many to think through; then only bounds are used

Unknown = tuple[int, int, bool]  # a factor, the values open, and whether it is a letter
Findings = dict[int, int]  # masks by variable
IMPOSSIBLE: Findings = {-1: 0}


class Move(NamedTuple):
    """`fix` and `narrow` look at a relation, `letter` at what is left for one, `digit` likewise."""

    kind: Literal["letter", "digit", "fix", "narrow"]
    subject: int = 0
    relation: Relation | None = None


def moves_by_ease(addition: Addition) -> list[Move]:
    moves = [Move("letter", letter) for letter in range(len(addition.letters))]
    moves += [Move("fix", relation=column) for column in addition.columns]
    if len(addition.letters) == addition.base:
        moves += [Move("digit", digit) for digit in range(addition.base)]
    moves += [Move("narrow", relation=column) for column in addition.columns]
    moves += [Move("fix", relation=both) for both in addition.combined]
    return moves + [Move("narrow", relation=both) for both in addition.combined]


def findings(addition: Addition, state: State, move: Move) -> Findings:
    """Empty if the move teaches nothing."""
    if move.kind == "letter":
        mask = addition.open_to(state, move.subject)
        if state.fixed >> move.subject & 1 or mask.bit_count() > 1:
            return {}
        return {move.subject: mask} if mask else IMPOSSIBLE
    if move.kind == "digit":
        bit = 1 << move.subject
        takers = [x for x in range(len(addition.letters)) if addition.open_to(state, x) & bit]
        if state.taken & bit or len(takers) > 1:
            return {}
        return {takers[0]: bit} if takers else IMPOSSIBLE
    assert move.relation
    variables, unknowns, constant = reduce(addition, state, move.relation)
    masks = supports(unknowns, constant)
    if masks is None:
        return IMPOSSIBLE
    return {
        variable: mask
        for variable, mask, (_, before, _) in zip(variables, masks, unknowns, strict=True)
        if mask.bit_count() == 1 or (move.kind == "narrow" and mask != before)
    }


def reduce(
    addition: Addition, state: State, relation: Relation
) -> tuple[list[int], tuple[Unknown, ...], int]:
    """The relation with what is known put in."""
    variables, unknowns, constant = [], [], relation.constant
    for variable, factor in relation.terms:
        value = addition.value(state, variable)
        if value is None:
            variables.append(variable)
            unknowns.append(
                (factor, addition.open_to(state, variable), addition.is_letter(variable))
            )
        else:
            constant += factor * value
    return variables, tuple(unknowns), constant


@lru_cache(maxsize=1 << 16)
def supports(unknowns: tuple[Unknown, ...], constant: int) -> tuple[int, ...] | None:
    """The values of each unknown that are part of some way to make the relation true."""
    if not is_listable(unknowns):
        masks = within_bounds(unknowns, constant)
        # Only a listing keeps letters apart, so bounds may not give two the same digit.
        singles = [
            m for m, u in zip(masks or (), unknowns, strict=False) if u[2] and m.bit_count() == 1
        ]
        return masks if len(set(singles)) == len(singles) else None
    found = ways(unknowns, constant)
    if not found:
        return None
    return tuple(sum(1 << value for value in set(values)) for values in zip(*found, strict=True))


def is_listable(unknowns: Sequence[Unknown]) -> bool:
    sizes = sorted(mask.bit_count() for _, mask, _ in unknowns)
    return prod(sizes[:-1]) <= _MOST_COMBINATIONS


def ways(unknowns: Sequence[Unknown], constant: int) -> list[tuple[int, ...]]:
    """Every choice of values that makes the relation true and keeps the letters apart."""
    partial: list[tuple[tuple[int, ...], int, int]] = [((), -constant, 0)]
    for index, (factor, mask, is_letter) in enumerate(unknowns):
        least, most = span(unknowns[index + 1 :])
        options = [(value, factor * value, is_letter << value) for value in values_of(mask)]
        partial = [
            ((*values, value), missing - worth, used | bit)
            for values, missing, used in partial
            for value, worth, bit in options
            if least <= missing - worth <= most and not used & bit
        ]
    return [values for values, missing, _ in partial if not missing]


def span(unknowns: Sequence[Unknown]) -> tuple[int, int]:
    """The least and the most that these can add up to."""
    least = most = 0
    for factor, mask, _ in unknowns:
        low, high = factor * ((mask & -mask).bit_length() - 1), factor * (mask.bit_length() - 1)
        least, most = least + min(low, high), most + max(low, high)
    return least, most


def within_bounds(unknowns: Sequence[Unknown], constant: int) -> tuple[int, ...] | None:
    """What size alone leaves each unknown."""
    masks = []
    for index, (factor, mask, _) in enumerate(unknowns):
        least, most = span([*unknowns[:index], *unknowns[index + 1 :]])
        masks.append(
            sum(1 << v for v in values_of(mask) if least <= -constant - factor * v <= most)
        )
    return tuple(masks) if all(masks) and (masks or not constant) else None
