"""The exact value of a tree, as a fraction."""

from collections.abc import Mapping
from fractions import Fraction

from sendmore.cryptarithm.equations.syntax import Equation, Node, Power, Word, is_digit
from sendmore.errors import BadInput

MAX_POWER_DIGITS = 30_000
_MAX_POWER_BITS = MAX_POWER_DIGITS * 10 // 3

Digits = Mapping[str, int]
Exact = int | Fraction


class Undefined(Exception):
    """A division by zero, or a root that is no fraction."""


def holds(equation: Equation, digits: Digits, base: int) -> bool:
    """Whether an equation is true with these digits. It is not if a side is undefined."""
    try:
        return value_of(equation.left, digits, base) == value_of(equation.right, digits, base)
    except Undefined:
        return False


def value_of(node: Node, digits: Digits, base: int) -> Exact:
    """The value of a tree with these digits. Raises `Undefined` if it has none."""
    if isinstance(node, Word):
        number = 0
        for symbol in node.symbols:
            number = number * base + (int(symbol) if is_digit(symbol) else digits[symbol])
        return number
    if isinstance(node, Power):
        return _power(
            Fraction(value_of(node.root, digits, base)), value_of(node.exponent, digits, base)
        )
    value: Exact = int(node.parts[0][0] == "*")
    for sign, part in node.parts:
        operand = value_of(part, digits, base)
        if sign in "+-":
            value += operand if sign == "+" else -operand
        elif sign == "*":
            value *= operand
        elif operand:
            value = Fraction(value) / operand
        else:
            raise Undefined
    return value


def _power(root: Fraction, exponent: Exact) -> Exact:
    if (root == 0 and exponent < 0) or (root < 0 and exponent.denominator % 2 == 0):
        raise Undefined
    if exponent.denominator > 1:
        root = Fraction(*(_root(part, exponent.denominator) for part in root.as_integer_ratio()))
    size = max(abs(root.numerator), root.denominator).bit_length() - 1
    if size * abs(exponent.numerator) > _MAX_POWER_BITS:
        raise BadInput(
            f"a power in this equation can have over {MAX_POWER_DIGITS:,} digits, the limit"
        )
    power = root**exponent.numerator
    return power.numerator if power.denominator == 1 else power


def _root(number: int, degree: int) -> int:
    """The whole root of a number, by Newton's method, from above."""
    if abs(number) <= 1:
        return number
    if degree > number.bit_length():
        raise Undefined
    size = abs(number)
    root = 1 << size.bit_length() // degree + 1
    while (better := ((degree - 1) * root + size // root ** (degree - 1)) // degree) < root:
        root = better
    if root**degree != size:
        raise Undefined
    return root if number > 0 else -root
