"""The phrases that an explanation may use, and the values that each stands for."""

import re

PLACES = "units tens hundreds thousands ten-thousands hundred-thousands millions".split()
COLUMN = r"(?:the [a-z-]+ column|column \d+ from the right)"
CARRY = rf"the (?:carry into|borrow from) {COLUMN}"
NUMBERS = r"\d+(?:(?:, | or )\d+)*"
VALUES = rf"(?:at least \d+|at most \d+|from \d+ to \d+|odd|even|nothing|(?:not )?{NUMBERS})"
LETTERS = r"[A-Z](?:(?:, | and )[A-Z](?! =| is))*"
CLAUSE = re.compile(
    rf"(?P<letters>{LETTERS}) (?:=|is|are each|are) (?P<digits>{VALUES})"
    rf"|(?P<apart>{LETTERS}) are different"
    r"|only (?P<free>\d[\d, and]*) (?:is|are) free"
    r"|(?P<taken>\d[\d, and]*) (?:is|are) taken"
    rf"|(?P<carry>{CARRY}) is (?P<carried>{VALUES})"
    rf"|(?:the carry is|a carry of|(?:the column )?lends) (?P<coming>{VALUES})(?: comes in)?"
    r"|(?P<none>no carry comes in)"
    rf"|the column carries (?P<going>{VALUES})"
    rf"|(?:the column )?borrows (?P<borrowed>{VALUES})"
    r"|that |and |[,;] | "
)


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def place_of(text):
    return numbers(text)[0] - 1 if numbers(text) else PLACES.index(text.split()[-2])


def allowed_by(text):
    every, given = range(64), numbers(text)
    for start, meant in {
        "at least": lambda v: v >= given[0],
        "at most": lambda v: v <= given[0],
        "from": lambda v: given[0] <= v <= given[1],
        "odd": lambda v: v % 2,
        "even": lambda v: not v % 2,
        "nothing": lambda v: not v,
        "not": lambda v: v not in given,
    }.items():
        if text.startswith(start):
            return set(filter(meant, every))
    return set(given)
