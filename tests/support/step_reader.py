"""Reads the text of an explanation as a strict reader would, and checks it by brute force.

It uses nothing of the code that wrote the steps. For each step it checks that the equation shown is
the puzzle's, that what is recalled was said before, and that those two alone force the conclusion.
A variable is a letter, or the number of the column that a carry goes into.
"""

import re
from itertools import product
from math import prod

from step_phrases import CARRY, CLAUSE, COLUMN, VALUES, allowed_by, numbers, place_of

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


class Reader:
    def __init__(self, kind, words, base, leading_zeros=False):
        self.kind, self.words, self.base = kind, words, base
        self.letters = {symbol for word in words for symbol in word if symbol.isalpha()}
        self.rows = {
            "addition": words,
            "subtraction": [*words[1:], words[0]],
            "product": [],
            "long_multiplication": [w + " " * n for n, w in enumerate(words[2:-1])] + [words[-1]],
        }[kind]
        firsts = set() if leading_zeros else {word[0] for word in words if len(word) > 1}
        self.start = {x: set(range(x in firsts, base)) for x in self.letters}
        width, most = max(map(len, self.rows), default=0), 0
        for place in range(width):
            self.start[place] = set(range(most + 1))
            most = (most + len(self.column(place)[0]) * (base - 1)) // base
        self.start[width] = {0}

    def column(self, place):
        *added, total = (row[::-1][place : place + 1].strip() for row in self.rows)
        return [symbol for symbol in added if symbol], total or "0"

    def check(self, steps, told=None, known=None, listings=()):
        """Returns the letters that the steps fix, or None if they end in a contradiction."""
        self.told, self.known = dict(told or self.start), dict(known or {})
        self.listings = list(listings)
        for step in steps:
            assert not re.search(r"(^|\. )\d", step.text), step.text
            try:
                found = self.read(step)
            except AssertionError as error:
                error.add_note(f"{self.kind} {self.words} base {self.base}: {step.text}")
                raise
            if found is None:
                assert step is steps[-1]
                return None
            fixes = {x: min(v) for x, v in found.items() if x in self.letters and len(v) == 1}
            assert fixes == step.fixes and not fixes.keys() & self.known.keys()
            self.told |= {v: self.told[v] & values for v, values in found.items()}
            self.known |= fixes
            for letter, digits in step.leaves.items():
                assert set(digits) == self.told[letter] - set(self.known.values())
        return self.known

    def read(self, step):
        text = step.text
        if step.technique == "note":
            return {}
        if step.technique == "given":
            return self.clauses(text.removeprefix("It is given that ")[:-1])[0]
        if "no number starts with 0" in text:
            (letter,), top = step.fixes, len(self.column(step.columns[0])[0])
            assert (top, len(self.rows), self.column(step.columns[0])[1]) == (0, 3, letter)
            assert 0 not in self.start[letter] and text.endswith(f"so {letter} = 1.")
            return {letter: {1}, step.columns[0]: {1}}
        self.place = step.columns[0] if step.technique == "column" else None
        recalled = re.search(r"We know (.*?)(?:, so |\.)", text)
        self.limits, self.taken, self.apart = self.clauses(recalled[1] if recalled else "")
        assert self.taken <= set(self.known.values())
        for variable, values in self.limits.items():
            spent = set(self.known.values()) if variable in self.letters else set()
            assert self.told[variable] - spent <= values
        if step.technique in ("cases", "search"):
            return self.read_cases(step)
        outcome = re.search(r"(?s:.*)(?:, so|\. So) (.*)\.$", text)
        found = None if text.endswith("impossible.") else self.clauses(outcome[1])[0]
        if step.technique == "size":
            self.read_size(text, found)
        elif text.startswith("There are as many"):
            self.read_needed_digit(text, found)
        else:
            read = {
                "column": self.read_column,
                "two columns": self.read_two_columns,
                "last digits": self.read_ending,
                "free digits": lambda step: self.ways([step.text.split(".")[0][-1]]),
            }[step.technique]
            ways = read(step)
            assert bool(ways) <= (found is not None)
            assert all(way[v] in values for way in ways for v, values in found.items())
            if " fit" in text.replace("none fits", "") or "can only be" in text:
                self.check_listing(text, ways)
        return found

    def clauses(self, text):
        limits, taken, apart, position = {}, set(), [], 0
        while position < len(text):
            match = CLAUSE.match(text, position)
            assert match, text[position:]
            position = match.end()
            for letter in re.findall("[A-Z]", match["letters"] or ""):
                limits[letter] = allowed_by(match["digits"])
            apart += re.findall("[A-Z]", match["apart"] or "")
            taken |= set(numbers(match["taken"] or ""))
            if match["free"]:
                taken |= set(range(self.base)) - set(numbers(match["free"]))
            if match["carry"]:
                limits[place_of(match["carry"])] = allowed_by(match["carried"])
            if match["coming"] or match["none"]:
                limits[self.place] = allowed_by(match["coming"] or "0")
            if match["going"]:
                limits[self.place + 1] = allowed_by(match["going"])
            if match["borrowed"]:
                limits[self.place + 1] = {v // self.base for v in allowed_by(match["borrowed"])}
        return limits, taken, apart

    def stated(self, variable):
        """The values that this step's own words leave to a variable."""
        if variable in self.letters:
            values = set(range(self.base)) - self.taken
        else:
            values = set(range(max(len(self.rows) - 1, 2)))
        return values & self.limits.get(variable, values)

    def ways(self, variables):
        variables = list(dict.fromkeys(variables))
        choices = product(*(self.stated(variable) for variable in variables))
        ways = (dict(zip(variables, choice, strict=True)) for choice in choices)
        apart = [letter for letter in self.apart if letter in variables]
        return [way for way in ways if len({way[x] for x in apart}) == len(apart)]

    def linear(self, equation, names):
        """An equation's left side less its right, as factors by variable; None has the constant."""
        factors = {None: 0}
        for side, text in zip((1, -1), equation.split(" = "), strict=True):
            for sign, term in re.findall(r"([+−]) ([^+−]+)", f"+ {text}"):
                *times, name = term.strip().split(" × ")
                factor = side * (1 if sign == "+" else -1) * prod(map(int, times))
                variable = None if name.isdigit() else names.get(name, name)
                factors[variable] = factors.get(variable, 0) + factor * (
                    int(name) if name.isdigit() else 1
                )
        return {variable: factor for variable, factor in factors.items() if factor}

    def true_column(self, place):
        """The puzzle's own equation for a column, with what has been established put in."""
        added, total = self.column(place)
        carries = {"in": place, "out": place + 1}
        told = {name: self.told[carry] for name, carry in carries.items()}
        shown = {name: str(min(told[name])) if len(told[name]) == 1 else name for name in told}
        left = " + ".join([*(str(self.known.get(x, x)) for x in added), shown["in"]])
        right = f"{self.known.get(total, total)} + {self.base} × {shown['out']}"
        sides = (right, left) if self.kind == "subtraction" else (left, right)
        return self.linear(" = ".join(sides), carries)

    def solving(self, factors):
        terms = [(variable, factor) for variable, factor in factors.items() if variable is not None]
        ways = self.ways(variable for variable, _ in terms)
        return [w for w in ways if not factors.get(None, 0) + sum(w[v] * f for v, f in terms)]

    def read_column(self, step):
        name, equation = re.match(
            rf"In ({COLUMN}),(?: which carries \d+,)? (.*?)(?:\.|, so|, which is)", step.text
        ).groups()
        assert place_of(name) == self.place
        if "perhaps" in equation:
            equation = f"{self.base} × out + {equation}"
        equation = re.sub(r" ends in (\w+)", rf" = \1 + {self.base} × out", equation)
        equation = re.sub(r"carry|anything lent", "in", equation)
        equation = re.sub(r" carried| lent| \(.*\)", "", equation)
        factors = self.linear(equation, {"in": self.place, "out": self.place + 1})
        assert factors == self.true_column(self.place)
        if most := re.search(r"comes to at most (\d+)", step.text):
            left = self.linear(equation.split(" = ")[0] + " = 0", {"in": self.place})
            top = sum(f * (1 if v is None else max(self.stated(v))) for v, f in left.items())
            assert int(most[1]) == top
        for carry, letter, digit in re.findall(r"With ([^.]*), (\w) would be (\d+)", step.text):
            values = {None: 1, self.place: sum(numbers(carry)), letter: int(digit)}
            assert sum(f * values.get(v, 0) for v, f in factors.items()) % self.base == 0
            assert int(digit) in self.taken
        for carry in re.findall(r"With ([^.]*), \w and \w would be the same", step.text):
            amount = factors.get(None, 0) + factors[self.place] * sum(numbers(carry))
            assert amount % self.base == 0
        return self.solving(factors)

    def read_two_columns(self, step):
        places = list(map(place_of, re.findall(COLUMN, step.text.split(".")[0])))
        names = {n: place_of(c) for n, c in re.findall(rf"\b([a-z]) for ({CARRY})", step.text)}
        said = re.search(r"The columns say (.*?) and (.*?)[,.]", step.text).groups()
        one, other = (self.linear(equation, names) for equation in said)
        assert [one, other] == list(map(self.true_column, places))
        assert sorted(places) == step.columns
        sign = 1 if "Adding" in step.text else -1
        both = {v: one.get(v, 0) + sign * other.get(v, 0) for v in one | other}
        left = self.linear(re.search(r"leaves ([^,.(]* = [^,.(]*)", step.text)[1], names)
        assert left in ({v: f * side for v, f in both.items() if f} for side in (1, -1))
        return self.solving(left)

    def multiplication(self, text):
        """The factors and the product shown, once they are seen to be the end of a true one."""
        left, verb, right = re.search(r": (.*?) (=|ends in) (\w+)", text).groups()
        shown = [*left.split(" × "), right]
        true = [self.words]
        if self.kind == "long_multiplication":
            top, multiplier, *rows, total = self.words
            true = [[top, multiplier, total]]
            true += [[top, x, row] for x, row in zip(multiplier[::-1], rows, strict=True)]
        table = str.maketrans({letter: DIGITS[digit] for letter, digit in self.known.items()})
        count = len(right) if verb == "ends in" else 99
        endings = [[word.translate(table)[-count:] for word in words] for words in true]
        assert any(shown == [*e[:-1], e[-1].zfill(len(right))] for e in endings)
        return shown, self.base**count

    def number(self, word, digits):
        return int("".join(DIGITS[digits[x]] if x in digits else x for x in word), self.base)

    def read_ending(self, step):
        (*factors, result), modulus = self.multiplication(step.text)
        ways = []
        for way in self.ways(re.findall("[A-Z]", "".join(factors))):
            made = prod(self.number(factor, way) for factor in factors) % modulus
            digits = [made // self.base**n % self.base for n in reversed(range(len(result)))]
            whole = {x: d for x, d in zip(result, digits, strict=True) if x.isupper()} | way
            is_allowed = all(whole[x] in self.stated(x) for x in whole)
            fits = is_allowed and self.number(result, whole) == made
            if fits and len({whole[x] for x in self.apart}) == len(self.apart):
                ways.append(whole)
        self.check_arithmetic(step.text.partition(".")[2])
        return ways

    def check_arithmetic(self, text):
        for left, right in re.findall(r"(\w+(?: × \w+)+) = (\w+)", text):
            assert prod(int(f, self.base) for f in left.split(" × ")) == int(right, self.base)

    def read_size(self, text, found):
        (*factors, result), _ = self.multiplication(text)
        self.check_arithmetic(text.partition(".")[2])
        open_digits = {x: self.stated(x) for x in re.findall("[A-Z]", "".join(factors) + result)}
        arguments = re.findall(
            rf"(?:If ([A-Z]) is ({VALUES}),|Then) the factors make at (least|most) (.*?) = (\w+), "
            r".*? (\w+)\.",
            text,
        )
        left = dict(open_digits)
        for letter, values, bound, shown, made, limit in arguments:
            case = dict(open_digits)
            if letter:
                case[letter] = case[letter] & allowed_by(values)
            low, high = ({x: end(digits) for x, digits in case.items()} for end in (min, max))
            own, other, side = (low, high, 1) if bound == "least" else (high, low, -1)
            for factor, number in zip(factors, shown.split(" × "), strict=True):
                assert side * int(number, self.base) <= side * self.number(factor, own)
            assert int(limit, self.base) == self.number(result, other)
            assert side * int(made, self.base) > side * int(limit, self.base)
            left[letter] = left[letter] - case[letter] if letter else set()
        assert all(left[x] <= found[x] for x in found) if found else not all(left.values())

    def read_needed_digit(self, text, found):
        digit, names = re.search(r"so (\d+) must go to (.*?)(?:\.|, so|, which)", text).groups()
        letters, digit = set(re.findall("[A-Z]", names)), int(digit)
        assert len(self.letters) == self.base and digit not in self.known.values()
        assert letters == self.letters - self.known.keys()
        takers = {letter: {digit} for letter in letters if digit in self.stated(letter)}
        assert takers == (found or {})

    def read_cases(self, step):
        name = re.search(r"try cases for (.*?)\.", step.text)[1]
        variable = name if name in self.letters else place_of(name)
        outcome = re.search(r"(?s:.*), so (.*)\.$", step.text)[1]
        found = None if step.text.endswith("each case fails.") else self.clauses(outcome)[0]
        supposed = [self.clauses(case.text[len("Suppose ") : -1])[0] for case in step.cases]
        if step.technique == "search":
            tried = numbers(re.search(r"rules out (.*), so", step.text)[1])
        else:
            tried = [value for case in supposed for value in case[variable]]
        assert self.stated(variable) == {*tried, *(found[variable] if found else ())}
        for case, supposition in zip(step.cases, supposed, strict=True):
            digit = {variable: min(supposition[variable])} if variable in self.letters else {}
            inner = Reader(self.kind, self.words, self.base)
            inner.start = self.start
            told, known = self.told | supposition, self.known | digit
            assert inner.check(case.steps, told, known, self.listings) is None
        return found

    def check_listing(self, text, ways):
        """A list has just the ways that there are, and none that an earlier step ruled out."""
        shown = re.search(r"(?:Only|can only be) (.*?)\.", text)[1]
        count = shown.count("=") or shown.count("(")
        letters = sorted(self.letters & ways[0].keys())
        assert 0 < count <= len(ways) and count <= 4
        if "can only be" in text:
            assert count == len({tuple(way[x] for x in letters) for way in ways})
        for way in ways:
            assert all(way[v] in self.told[v] for v in way)
            assert not {way[x] for x in letters} & set(self.known.values())
            for earlier in self.listings:
                shared = way.keys() & earlier[0].keys()
                assert any(all(old[v] == way[v] for v in shared) for old in earlier)
        self.listings.append(ways)
