"""Long division, written as a chain.

98765 / 43 is `98765/43=2296-86=127-86=416-387=295-258=37`: the quotient, and then each row that is
taken away and what is left with the next digit brought down. The remainder comes last.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sendmore.cryptarithm.equations.syntax import Chain, Equation, Node, Word
from sendmore.errors import BadInput

_BASE = Word(("1", "0"))


class Rows(NamedTuple):
    """A long division's words. The first of its `differences` has the quotient for its top."""

    dividend: Word
    divisor: Word
    differences: list[tuple[Word, Word]]
    remainder: Word


class Division(NamedTuple):
    """What a long division's rows say. Its remainder must also be less than its divisor."""

    equations: list[Equation]
    remainder: Word
    divisor: Word


def long_division_in(equations: Sequence[Equation]) -> Rows | None:
    """The words of a chain that has the shape of a long division."""
    if len(equations) < 2 or any(one.right is not two.left for one, two in pairwise(equations)):
        return None
    first, remainder = _pair("*/", equations[0].left), equations[-1].right
    rows = [row for equation in equations[1:] if (row := _pair("+-", equation.left))]
    if not first or len(rows) < len(equations) - 1 or not isinstance(remainder, Word):
        return None
    is_plain_chain = len(rows) == 1 and len(rows[0][0].symbols) > 1
    return None if is_plain_chain else Rows(*first, rows, remainder)


def meaning_of(division: Rows) -> Division:
    """What the rows say. Raises `BadInput` unless each digit of the quotient has a subtraction."""
    dividend, divisor, rows, remainder = division
    quotient = rows[0][0]
    head = len(dividend.symbols) - len(quotient.symbols) + 1
    if len(rows) != len(quotient.symbols) or head < 1:
        raise BadInput(
            "this looks like a long division, which needs one subtraction for each digit of its "
            "quotient; otherwise write what each row says, with ; between the equations"
        )
    tops = [Word(dividend.symbols[:head]), *(top for top, _ in rows[1:])]
    meant = []
    for index, (top, (_, taken)) in enumerate(zip(tops, rows, strict=True)):
        meant.append(Equation(_times(divisor, Word((quotient.symbols[index],))), taken))
        left = Chain((("+", top), ("-", taken)))
        if index + 1 == len(rows):
            meant.append(Equation(left, remainder))
        else:
            brought = Word((dividend.symbols[head + index],))
            meant.append(
                Equation(Chain((("+", _times(left, _BASE)), ("+", brought))), tops[index + 1])
            )
    whole = Chain((("+", _times(divisor, quotient)), ("+", remainder)))
    return Division([Equation(dividend, whole), *meant], remainder, divisor)


def _times(one: Node, other: Node) -> Chain:
    return Chain((("*", one), ("*", other)))


def _pair(signs: str, node: Node) -> tuple[Word, Word] | None:
    """The two words of a chain that has just these two signs."""
    match node:
        case Chain(((first, Word() as one), (second, Word() as other))) if first + second == signs:
            return one, other
    return None
