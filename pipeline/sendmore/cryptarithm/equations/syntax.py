"""Parses equations into trees."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from sendmore.errors import BadInput
from sendmore.words.letters import capitalize, is_mark, letters_of

MAX_LENGTH = 100_000
MAX_NESTING = 50

_SIGNS = {"==": "=", "**": "^", "×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-"}
_SIGNS |= {"[": "(", "]": ")", "＋": "+", "＝": "=", "&&": ";"}
_SIGNS |= {sign: sign for sign in "+-*/^()=;√"}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_TOKEN = re.compile(r"==|\*\*|&&|[⁰¹²³⁴-⁹]+|\S")
_SHOWN = 40  # characters on either side of a mistake


class Word(NamedTuple):
    """A number, written with letters and literal digits."""

    symbols: tuple[str, ...]


class Chain(NamedTuple):
    """Operands joined by `+` and `-`, or by `*` and `/`. The first has a sign too."""

    parts: tuple[tuple[str, "Node"], ...]


class Power(NamedTuple):
    """One operand raised to another."""

    root: "Node"
    exponent: "Node"


Node = Word | Chain | Power
HALF = Chain((("*", Word(("1",))), ("/", Word(("2",)))))  # the exponent of a square root


class Equation(NamedTuple):
    """Two sides. In a chain like `A = B = C`, two equations share the node in the middle."""

    left: Node
    right: Node


def is_digit(symbol: str) -> bool:
    """Whether a symbol is a literal digit, and not a letter."""
    return "0" <= symbol <= "9"


def words_in(node: Node | Equation) -> Iterator[Word]:
    """The words of a tree, from the left."""
    if isinstance(node, Word):
        yield node
    else:
        for part in (part for _, part in node.parts) if isinstance(node, Chain) else node:
            yield from words_in(part)


def letters_in(*nodes: Node | Equation) -> list[str]:
    """The letters of some trees, each once, in order of first use."""
    symbols = (symbol for node in nodes for word in words_in(node) for symbol in word.symbols)
    return [symbol for symbol in dict.fromkeys(symbols) if not is_digit(symbol)]


def normalize(text: str) -> str:
    """The text in capitals, on one line, without invisible marks."""
    visible = (c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf"))
    return capitalize(re.sub(r"\s", " ", "".join(visible)))


def parse(text: str, base: int) -> list[Equation]:
    """The equations of a text. Raises `BadInput`, pointing at the first mistake."""
    if len(text) > MAX_LENGTH:
        raise BadInput(f"the equation has over {MAX_LENGTH:,} characters")
    return _Parser(normalize(text), base).system()


class _Parser:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(self, text: str, base: int) -> None:
        self._text, self._base = text, base
        self._tokens = [*self._scan(), ("", len(text.rstrip()))]
        self._index = self._depth = 0

    def system(self) -> list[Equation]:
        """All the equations, to the end of the text."""
        equations: list[Equation] = []
        while not equations or (self._take(";") and self._next):
            sides = [self._sum()]
            if self._next != "=":
                self._fail("expected an operator or =")
            while self._take("="):
                sides.append(self._sum())
            equations += map(Equation, sides, sides[1:])
        if self._next:
            self._fail(
                "this bracket was never opened" if self._next == ")" else "expected an operator"
            )
        return equations

    def _scan(self) -> Iterator[tuple[str, int]]:
        position = 0
        while match := _TOKEN.search(self._text, position):
            token, (start, position) = match[0], match.span()
            if token in _SIGNS:
                yield _SIGNS[token], start
            elif token.translate(_RAISED) != token:
                yield from (("^", start), (token.translate(_RAISED), start))
            elif token.isalpha() or is_digit(token):
                while (c := self._text[position : position + 1]) and (
                    c.isalpha() or is_digit(c) or is_mark(c)
                ):
                    position += 1
                yield self._text[start:position], start
            else:
                self._fail(f"{token} is not a letter, a digit or an operator", start)

    @property
    def _next(self) -> str:
        return self._tokens[self._index][0]

    def _take(self, *signs: str) -> str:
        sign = self._next if self._next in signs else ""
        self._index += bool(sign)
        return sign

    def _sum(self) -> Node:
        parts = [("+", self._product())]
        while sign := self._take("+", "-"):
            parts.append((sign, self._product()))
        return Chain(tuple(parts)) if len(parts) > 1 else parts[0][1]

    def _product(self) -> Node:
        parts = [("*", self._factor())]
        while sign := self._take("*", "/"):
            parts.append((sign, self._factor()))
        return Chain(tuple(parts)) if len(parts) > 1 else parts[0][1]

    def _factor(self) -> Node:
        self._depth += 1
        if self._depth > MAX_NESTING:
            self._fail(f"brackets, signs and powers can be nested only {MAX_NESTING} deep")
        node: Node
        if self._take("√"):
            node = Power(self._factor(), HALF)
        else:
            node = Chain((("-", self._factor()),)) if self._take("-") else self._atom()
        if self._take("^"):
            node = Power(node, self._factor())
        self._depth -= 1
        return node

    def _atom(self) -> Node:
        if self._take("("):
            node = self._sum()
            if not self._take(")"):
                self._fail("expected an operator or )")
            return node
        token, start = self._tokens[self._index]
        if not token or token in _SIGNS:
            self._fail("expected a word or a number")
        for offset, symbol in enumerate(token):
            if is_digit(symbol) and int(symbol) >= self._base:
                self._fail(f"base {self._base} has no digit {symbol}", start + offset)
            if is_mark(symbol) and is_digit(token[offset - 1]):
                self._fail("a digit cannot carry an accent", start + offset)
        self._index += 1
        return Word(tuple(letters_of(token)))

    def _fail(self, problem: str, position: int | None = None) -> NoReturn:
        position = self._tokens[self._index][1] if position is None else position
        start = max(position - _SHOWN, 0)
        excerpt, pointer = self._text[start : position + _SHOWN], " " * (position - start) + "^"
        raise BadInput(f"column {position + 1}: {problem}\n  {excerpt}\n  {pointer}")
