"""Tells whether parsed equations are a puzzle of one of the kinds, as written on paper."""

from collections.abc import Sequence
from typing import NamedTuple

from sendmore.cryptarithm.equations.syntax import HALF, Chain, Equation, Node, Power, Word, is_digit

Spelled = tuple[str, ...]  # a word's letters and literal digits

_HIGHEST_POWER = 4  # that is read as so many factors


class Shape(NamedTuple):
    """A kind's name, its words in reading order, and the digits that `; E = 5` gives."""

    kind: str
    words: list[Spelled]
    clues: dict[str, int]


def shape_of(equations: Sequence[Equation]) -> Shape | None:
    """The puzzle that these equations are, if they are one and nothing else but clues."""
    if words := long_multiplication_in(equations):
        found, others = ("long_multiplication", words), equations[2:]
    elif simple := _simple(*equations[0]) or _simple(*reversed(equations[0])):
        found, others = simple, equations[1:]
    else:
        return None
    clues: dict[str, int] = {}
    for sides in others:
        words = [side.symbols for side in sides if isinstance(side, Word)]
        symbols = sorted(symbol for word in words for symbol in word)
        if len(words) < 2 or list(map(is_digit, symbols)) != [True, False]:
            return None
        digit, letter = int(symbols[0]), symbols[1]
        if not any(letter in word for word in found[1]) or clues.setdefault(letter, digit) != digit:
            return None
    return Shape(*found, clues)


def long_multiplication_in(equations: Sequence[Equation]) -> list[Spelled] | None:
    """The words of a first chain like `MAD*SET=WAS+HAT+EAR=TREES`, if its lengths are right.

    It has a row for each digit of the second factor, as long as the first or one digit longer.
    """
    if len(equations) < 2 or equations[0].right is not equations[1].left:
        return None
    if len(equations) > 2 and equations[1].right is equations[2].left:
        return None
    factors, rows = _joined_by("*", equations[0].left), _joined_by("+", equations[0].right)
    total = equations[1].right
    if len(factors) != 2 or len(rows) != len(factors[1]) or not isinstance(total, Word):
        return None
    rows_fit = all(len(row) - len(factors[0]) in (0, 1) for row in rows)
    total_fits = len(factors[0]) + len(factors[1]) - len(total.symbols) in (0, 1)
    return [*factors, *rows, total.symbols] if rows_fit and total_fits else None


def meant_by(equations: Sequence[Equation]) -> list[Equation]:
    """The same equations, with a long multiplication's chain replaced by what it stands for."""
    if not (words := long_multiplication_in(equations)):
        return list(map(_without_root, equations))
    top, multiplier, *rows, total = words

    def product(factor: Spelled, result: Spelled) -> Equation:
        return Equation(Chain((("*", Word(top)), ("*", Word(factor)))), Word(result))

    partial = [product((digit,), row) for digit, row in zip(multiplier[::-1], rows, strict=True)]
    return [product(multiplier, total), *partial, *equations[2:]]


def misfit_of(shape: Shape, base: int) -> str | None:
    """What is wrong with the lengths of the words, if anything is and none starts with zero."""
    if any(word[0] == "0" for word in shape.words):
        return None
    *others, last = map(len, shape.words)
    if shape.kind == "product":
        if last > sum(others):
            return "the product is too long for its factors"
        if 1 < last <= sum(others) - len(others):
            return "the product is too short for its factors"
    if shape.kind == "addition":
        if last < max(others):
            return "the sum is shorter than an addend"
        if last > max(others) and sum(base**length - 1 for length in others) < base ** (last - 1):
            return "the sum is too long for its addends"
    if shape.kind == "subtraction":
        first, *parts = *others, last
        if first < max(parts):
            return "the first number is shorter than another"
        if first > max(parts) and sum(base**length - 1 for length in parts) < base ** (first - 1):
            return "the first number is too long for the others"
    return None


def _simple(left: Node, right: Node) -> tuple[str, list[Spelled]] | None:
    """An addition, a subtraction or a product on the left, and one word on the right."""
    if not isinstance(right, Word):
        return None
    if isinstance(left, Word):
        return "addition", [left.symbols, right.symbols]
    for kind, words in (
        ("addition", _joined_by("+", left)),
        ("subtraction", _joined_by("-", left)),
        ("product", _factors(left)),
    ):
        if len(words) > 1:
            return kind, [*words, right.symbols]
    return None


def _without_root(equation: Equation) -> Equation:
    """`√ATOM = A + TO + M` squared, which is far quicker to solve. Neither side can be negative."""
    for root, other in (equation, reversed(equation)):
        is_positive = isinstance(other, Word) or _joined_by("+", other)
        if isinstance(root, Power) and root.exponent == HALF and is_positive:
            return Equation(root.root, Power(other, Word(("2",))))
    return equation


def _joined_by(sign: str, node: Node) -> list[Spelled]:
    """The words of a chain that has only this sign between them; else none."""
    if not isinstance(node, Chain) or node.parts[0][0] == "-":
        return []
    words = [part.symbols for _, part in node.parts if isinstance(part, Word)]
    is_plain = len(words) == len(node.parts) and all(own == sign for own, _ in node.parts[1:])
    return words if is_plain else []


def _factors(node: Node) -> list[Spelled]:
    """The words that are multiplied, with `R^2` as `R*R`; none if it is no plain product."""
    if isinstance(node, Word):
        return [node.symbols]
    if isinstance(node, Power):
        for times in range(1, _HIGHEST_POWER + 1):
            if isinstance(node.root, Word) and node.exponent == Word((str(times),)):
                return [node.root.symbols] * times
        return []
    parts = [_factors(part) if sign == "*" else [] for sign, part in node.parts]
    return [word for part in parts for word in part] if all(parts) else []
