"""Words for a column of an addition or a subtraction, and for two columns together."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sendmore.cryptarithm.deduction.columns import Combination, Relation, column_of
from sendmore.cryptarithm.deduction.masks import highest, values_of
from sendmore.cryptarithm.deduction.wording.knowledge import Knowledge
from sendmore.cryptarithm.deduction.wording.premises import Premises
from sendmore.display.prose import listing

_MOST_REPEATS = 3  # of a letter, that are written out
_MOST_CARRIES_TRIED = 3
_CLOSE = 2  # a column that can pass what it carries by no more than this only just carries
_NAMES_FOR_CARRIES = "cdkmnpqrsuvwbfghjtyz"


def column_equation(known: Knowledge, place: int, names: Mapping[int, str] | None = None) -> str:
    """A column with what is known put in: `E + 0 + carry ends in N`.

    With `names` for the unknown carries it is a plain equation: `E + 0 + c = N + 10 × d`.
    """
    columns, base = known.problem.columns, known.problem.base
    assert columns
    added, total = columns.column(place)
    into, out = columns.carry(place), columns.carry(place + 1)
    coming, going = known.value(into), known.value(out)
    is_subtraction = known.problem.kind == "subtraction"

    if coming is None:
        small = [names[into] if names else "anything lent" if is_subtraction else "carry"]
    else:
        label = "" if names is not None else " lent" if is_subtraction else " carried"
        small = [f"{coming}{label}"] if coming else []
    digit = known.digit(total or "0")
    if going is None:
        large = f"{known.shown(total or '0')}" + (f" + {base} × {names[out]}" if names else "")
    elif digit is not None:
        large = str(digit + going * base)
    else:
        large = f"{total} + {going * base}" if going else total
    is_exact = going is not None or names is not None

    if not is_subtraction:
        left = " + ".join([*_terms(known, added), *small]) or "0"
        return f"{left} = {large}" if is_exact else f"{left} ends in {large}"
    taken, answer = column_of(columns.rows[:-1], place)
    equation = (
        f"{' − '.join([large, *_terms(known, taken), *small])} = {known.shown(answer or '0')}"
    )
    if names is not None or going == 0:
        return equation
    return f"{equation} ({'after' if going else 'perhaps after'} borrowing)"


def column_setting(known: Knowledge, place: int) -> str:
    """The start of a step about one column."""
    columns = known.problem.columns
    assert columns
    going = known.value(columns.carry(place + 1))
    carries = f" which carries {going}," if going and known.problem.kind != "subtraction" else ""
    return f"In {known.column(place)},{carries} {column_equation(known, place)}"


def overhang(known: Knowledge, rule: Relation) -> str | None:
    """The classic first step, if this is it: the extra digit of a sum of two numbers is 1."""
    problem, columns, place = known.problem, known.problem.columns, rule.places[0]
    assert columns
    added, total = columns.column(place)
    is_extra = rule.places == (columns.width - 1,) and not added and columns.column(place - 1)[0]
    if not (is_extra and len(columns.rows) == 3 and total in problem.leading):
        return None
    if known.digit(total) is not None:
        return None
    if problem.kind == "subtraction":
        start = f"The answer has nothing under {total}, so all of {total} was lent"
        return f"{start}. No column lends more than 1 and no number starts with 0, so {total} = 1."
    start = f"The sum has one more digit than the addends, so {total} is a carry"
    return f"{start}. No carry is more than 1 and no number starts with 0, so {total} = 1."


def column_working(premises: Premises) -> list[str]:
    """Sentences that show the way through one column, where it has a trick."""
    known, rule, columns = premises.known, premises.rule, premises.known.problem.columns
    assert columns and isinstance(rule, Relation)
    base, (place,) = known.problem.base, rule.places
    added, total = columns.column(place)
    is_total_open = bool(total) and known.digit(total) is None
    is_carry_open = known.value(columns.carry(place)) is None
    sentences = [_cancelling(known, place)] if is_total_open and total in added else []
    factors = [rule.factors[letter] for letter in premises.letters]
    if base % 2 == 0 and set(factors) == {2} and is_carry_open:
        sentences.append("Twice a digit is even.")
    if sorted(factors) == [-1, 1] and is_carry_open and premises.says_apart:
        sentences += _coinciding(premises, rule)
    if factors in ([1], [-1]) and is_carry_open:
        sentences += _clashing(premises, rule)
    going = known.value(columns.carry(place + 1))
    if going and is_total_open and total not in added and known.problem.kind != "subtraction":
        pairs = zip(rule.factors.values(), premises.masks, strict=True)
        most = rule.sum.constant + sum(f * highest(mask) for f, mask in pairs if f > 0)
        if (len(factors) > 1 or is_carry_open) and most <= going * base + _CLOSE:
            sentences.append(f"The column comes to at most {most}.")
    return sentences


def _cancelling(known: Knowledge, place: int) -> str:
    """For a column with one letter both above the line and below it."""
    columns = known.problem.columns
    assert columns
    added, total = columns.column(place)
    added.remove(total)
    coming = known.value(columns.carry(place))
    rest = [
        *_terms(known, added),
        *(["carry"] if coming is None else [str(coming)] if coming else []),
    ]
    is_open = coming is None or None in map(known.digit, added)
    if known.problem.kind == "subtraction" or len(rest) < 2 or not is_open:
        return f"One {total} cancels the other."
    return f"One {total} cancels the other, so {' + '.join(rest)} ends in 0."


def _coinciding(premises: Premises, rule: Relation) -> list[str]:
    """For a column with an unknown letter on each side: the carry that would make them equal."""
    known = premises.known
    names = listing(sorted(map(known.name, premises.letters)))
    return [
        f"{_with_carry(known, carry)}, {names} would be the same."
        for carry, amount in _amounts(premises, rule)
        if amount % known.problem.base == 0
    ]


def _clashing(premises: Premises, rule: Relation) -> list[str]:
    """For a column with one unknown letter: the carries that would give it a taken digit."""
    known, (letter,) = premises.known, premises.letters
    digits = [
        (carry, -amount * rule.factors[letter] % known.problem.base)
        for carry, amount in _amounts(premises, rule)
    ]
    return [
        f"{_with_carry(known, carry)}, {known.name(letter)} would be {digit}."
        for carry, digit in digits
        if premises.taken >> digit & 1 and len(digits) <= _MOST_CARRIES_TRIED
    ]


def _amounts(premises: Premises, rule: Relation) -> list[tuple[int, int]]:
    """Each carry that may come into a column, and what it and the known digits then add to it."""
    known, columns = premises.known, premises.known.problem.columns
    assert columns
    amount = rule.sum.constant + sum(f * (known.value(v) or 0) for v, f in rule.factors.items())
    carries = premises.masks[rule.variables.index(columns.carry(rule.places[0]))]
    return [(carry, amount + carry) for carry in values_of(carries)]


def _with_carry(known: Knowledge, carry: int) -> str:
    if known.problem.kind == "subtraction":
        return f"With {carry or 'nothing'} lent"
    return f"With a carry of {carry}" if carry else "With no carry"


def combination_setting(known: Knowledge, rule: Combination) -> str:
    """Two columns as equations, and how they make a third."""
    problem = known.problem
    one, other = rule.parts
    unknown = [v for v in sorted({*one.variables, *other.variables}) if known.value(v) is None]
    carries = [variable for variable in unknown if not problem.is_letter(variable)]
    unlike = sorted(_NAMES_FOR_CARRIES, key=lambda name: name.upper() in problem.letters)
    names = dict(zip(carries, unlike, strict=False))
    shown = {v: known.name(v) for v in unknown} | names

    sentences = [f"Compare {listing([known.column(place) for place in rule.places])}."]
    if names:
        sentences.append(f"Write {listing([f'{names[v]} for {known.name(v)}' for v in carries])}.")
    first, second = (column_equation(known, place, names) for place in rule.places)
    sentences.append(f"The columns say {first} and {second}")
    if any(known.place_of(carry) - 1 in rule.places for carry in carries):
        sentences[-1] += (
            f", since a borrow of 1 is worth {problem.base} to the column that gets it"
            if problem.kind == "subtraction"
            else f", since a carry of 1 is worth {problem.base} in the column that it leaves"
        )
    sentences[-1] += "."
    cancelled = [shown[v] for v in unknown if v not in rule.factors]
    how = "Adding the two equations" if rule.sign > 0 else "Taking one equation from the other"
    what = f"cancels {listing(cancelled)} and leaves" if cancelled else "leaves"
    ending = f"{how} {what} {_equation(known, rule, shown)}"
    for carry in set(carries) & set(one.variables) & set(other.variables):
        name, count = names[carry], abs(rule.factors[carry])
        less_or_more = "and" if count > problem.base else "less"
        ending += f" ({count} × {name} is {problem.base} × {name} {less_or_more} one {name})"
    return " ".join([*sentences, ending])


def _terms(known: Knowledge, symbols: Sequence[str]) -> list[str]:
    terms = []
    for symbol, count in Counter(symbols).items():
        shown = known.shown(symbol)
        terms += [shown] * count if count <= _MOST_REPEATS else [f"{count} × {shown}"]
    return terms


def _equation(known: Knowledge, rule: Relation, shown: Mapping[int, str]) -> str:
    """A relation with what is known put in, and nothing negative on either side."""
    positive, negative, constant = list[str](), list[str](), rule.sum.constant
    is_flipped = None
    for variable, factor in rule.factors.items():
        if (value := known.value(variable)) is not None:
            constant += factor * value
            continue
        is_flipped = factor < 0 if is_flipped is None else is_flipped
        term = shown[variable] if abs(factor) == 1 else f"{abs(factor)} × {shown[variable]}"
        (positive if factor > 0 else negative).append(term)
    if constant:
        (positive if constant > 0 else negative).append(str(abs(constant)))
    sides = (negative, positive) if is_flipped else (positive, negative)
    return " = ".join(" + ".join(side) or "0" for side in sides)
