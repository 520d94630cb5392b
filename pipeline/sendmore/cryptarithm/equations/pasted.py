"""Reads a puzzle that is set out in columns, as on paper or in sendmore's own output."""

import re
from typing import NamedTuple

from sendmore.errors import BadInput
from sendmore.kinds.table import KINDS

_KINDS_BY_SIGN = dict.fromkeys("+＋", "addition") | dict.fromkeys("-−–", "subtraction")
_KINDS_BY_SIGN |= dict.fromkeys("*×·x", "product")
_RULE = re.compile(r"\s*(?P<own>[-=_─━═—–‾]{2,})(?P<beside>\s+[-=_─━═—–‾]{2,})?\s*")
_ROW = re.compile(
    r"\s*(?P<before>[-+＋−–*×·=]|x(?=\s)|X(?=\s+(?:\S\S|\S$)))?\s*"
    r"(?P<word>\w(?: \w)+|[^-+＋−–*×·=\s:.,]+)\s*(?P<after>[-+＋−–*×·=]|x)?\s*"
)
_GIVEN = re.compile(r"^\s*Given:(.*)", re.MULTILINE)
_CLUE = re.compile(r"(\w+) = ([0-9]{1,2})\b")
_BASE = re.compile(r"\(base ([0-9]{1,2})\)\s*$", re.MULTILINE)


class Pasted(NamedTuple):
    """The puzzle on one line, and what the lines around it say of it."""

    equation: str
    clues: dict[str, int]
    base: int | None


def read_columns(text: str) -> Pasted | None:
    """The puzzle that a text has in columns, or None if it has none."""
    lines = text.splitlines()
    rules = {n: rule for n, line in enumerate(lines) if (rule := _RULE.fullmatch(line))}
    first = min(rules, default=len(text.rstrip().splitlines()) - 1)
    if rules and rules[first]["beside"]:  # the solution stands to the right
        lines = [line[: rules[first].start("beside") + 1] for line in lines]
    rows = {
        n: row for n, line in enumerate(lines) if n not in rules and (row := _ROW.fullmatch(line))
    }
    start = end = first
    while start - 1 in rows:
        start -= 1
    while end in rows or end in rules:
        end += 1
    if any(number >= end for number in rules) and end - 1 in rows:
        raise BadInput("there are several puzzles here; paste one at a time")
    own = [rows[number] for number in range(start, end) if number in rows]
    above = [rows[number] for number in range(start, first)]
    signs = {(row[side] or "=").lower() for row in above for side in ("before", "after")} - {"="}
    kinds = {_KINDS_BY_SIGN[sign] for sign in signs} or ({"addition"} if rules else set())
    if len(kinds) != 1 or len(above) < 2 or len(own) == len(above):
        return None
    if len(own) > len(above) + 1:
        if kinds != {"product"} or len(above) > 2 or len(own) < 5:
            return None
        kinds = {"long_multiplication"}
    equation = KINDS[kinds.pop()].equation([row["word"].replace(" ", "") for row in own])
    given, base = _GIVEN.search(text), _BASE.search(text)
    clues = {letter: int(digit) for letter, digit in _CLUE.findall(given[1] if given else "")}
    return Pasted(equation, clues, int(base[1]) if base else None)
