"""Decides how to read what someone typed: literally where that makes sense."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sendmore.cryptarithm.equations.division import long_division_in, meaning_of
from sendmore.cryptarithm.equations.pasted import read_columns
from sendmore.cryptarithm.equations.shapes import Shape, long_multiplication_in, meant_by, shape_of
from sendmore.cryptarithm.equations.syntax import (
    MAX_LENGTH,
    Equation,
    Word,
    letters_in,
    normalize,
    parse,
)
from sendmore.errors import BadInput

_LONE_X = re.compile(
    r"(?<=[\w)\]])\s+[xX](?:\s+(?=[\w(\[√])|(?=\d))|(?<=[)\]])\s*[xX]\s*(?=[\w(\[])"
)
_INNER_X = re.compile(r"(?<=\w)[xX](?=[\w(\[])")
_SMALL_X = re.compile(r"(?<=\w)x(?=[\w(\[])")
_X_IS_TIMES = "Read x as times."


@dataclass(frozen=True, kw_only=True)
class Reading:
    """One way to take a text, and what must then hold."""

    text: str  # in capitals, on one line
    base: int
    equations: list[Equation]
    letters: list[str]  # in order of first use
    shape: Shape | None = None
    notes: tuple[str, ...] = ()  # how it was read, unless that goes without saying
    clues: Mapping[str, int] = field(default_factory=dict)  # that came with a pasted puzzle
    rising: tuple[Word, Word] | None = None  # the first must be the smaller


def reading_of(text: str, base: int, is_solvable: Callable[[Reading], bool]) -> Reading:
    """The literal reading, unless it is no equation or has no solution, and there is another."""
    try:
        literal = read(text, base)
    except BadInput:
        if len(text) > MAX_LENGTH or not (mended := _mended(text, base)):
            raise
        return mended
    if times := _with_inner_x_as_times(text, literal):
        notes = (*literal.notes, "Read x as a letter; write * for times.")
        return replace(literal, notes=notes) if is_solvable(literal) else times
    if (rows := long_division_in(literal.equations)) and not is_solvable(literal):
        division = meaning_of(rows)
        return replace(
            literal,
            equations=division.equations,
            rising=(division.remainder, division.divisor),
            notes=("Read as a long division, with the remainder last.",),
        )
    return literal


def read(text: str, base: int, *notes: str) -> Reading:
    """The text just as it stands, but that a long multiplication's id is read as one."""
    equations = parse(text, base)
    if long_multiplication_in(equations):
        notes += ("Read as a long multiplication, with the row for the units digit first.",)
    return Reading(
        text=" ".join(normalize(text).split()),
        base=base,
        equations=meant_by(equations),
        letters=letters_in(*equations),
        shape=shape_of(equations),
        notes=notes,
    )


def _mended(text: str, base: int) -> Reading | None:
    """For a text that is no equation as it stands."""
    if pasted := read_columns(text):
        own_base = pasted.base if pasted.base and base == 10 and 2 <= pasted.base <= 36 else base
        given = ", ".join(f"{letter} = {digit}" for letter, digit in pasted.clues.items())
        reading = read(pasted.equation, own_base, *([f"Given: {given}"] if given else []))
        return replace(reading, clues=pasted.clues)
    with suppress(BadInput):
        return read(_LONE_X.sub(" × ", text), base, _X_IS_TIMES)
    return None


def _with_inner_x_as_times(text: str, literal: Reading) -> Reading | None:
    """For a small x among capitals, or for an X in an equation that has no other sign."""
    has_no_sign = all(isinstance(side, Word) for sides in literal.equations for side in sides)
    if _SMALL_X.search(text) and _SMALL_X.sub("", text).isupper():
        spelled = _SMALL_X.sub("×", text)
    elif has_no_sign and len(_INNER_X.findall(longest := max(text.split("="), key=len))) == 1:
        spelled = text.replace(longest, _INNER_X.sub("×", longest))
    else:
        return None
    with suppress(BadInput):
        return read(spelled, literal.base, _X_IS_TIMES)
    return None
