"""Puts one deduction into words."""

from collections.abc import Mapping, Sequence

from sendmore.cryptarithm.deduction.columns import Combination, Relation
from sendmore.cryptarithm.deduction.masks import is_single, mask_of
from sendmore.cryptarithm.deduction.products import Ending, Size
from sendmore.cryptarithm.deduction.rules import LastDigit, NeededDigit, Rule
from sendmore.cryptarithm.deduction.steps import Technique
from sendmore.cryptarithm.deduction.wording import columns, products
from sendmore.cryptarithm.deduction.wording.claims import Claim, joined
from sendmore.cryptarithm.deduction.wording.knowledge import Knowledge
from sendmore.cryptarithm.deduction.wording.premises import Premises, fewest_premises, force
from sendmore.display.prose import listing

_MOST_WAYS_SHOWN = 4
_TECHNIQUES: dict[type[Rule], Technique] = {
    Relation: "column",
    Combination: "two columns",
    Ending: "last digits",
    Size: "size",
    LastDigit: "free digits",
    NeededDigit: "free digits",
}

Way = tuple[int, ...]  # a value for each of a rule's variables


def technique_of(rule: Rule) -> Technique:
    """The name of a rule's kind, for a `Step`."""
    return _TECHNIQUES[type(rule)]


def subject_of(known: Knowledge, rule: Rule) -> str:
    """What a rule looks at, as in "the tens column"."""
    if isinstance(rule, Ending | Size):
        return products.subject_of(rule)
    if isinstance(rule, Combination):
        return f"{listing([known.column(place) for place in rule.places])} together"
    return known.column(rule.places[0]) if rule.places else "the digits that are left"


def recalled(clauses: Sequence[str]) -> str:
    """Premises as the start of a sentence."""
    *others, last = (f"that {clause}" for clause in clauses)
    if len(others) > 1:
        return f"We know {', '.join(others)}, and {last}"
    return f"We know {' and '.join([*others, last])}"


def move_text(known: Knowledge, rule: Rule, claims: Mapping[int, Claim] | None) -> str:
    """A deduction in full. No `claims` at all is a contradiction."""
    if claims and type(rule) is Relation and (classic := columns.overhang(known, rule)):
        return classic
    place = rule.places[0] if type(rule) is Relation else None
    ways = _ways_to_show(known, rule) if claims else None
    premises = fewest_premises(known, rule, lambda some: _suffice(some, claims, ways))
    setting, reasons = _setting(known, rule), premises.clauses(place)
    working = _working(premises, claims, ways)
    outcome = joined(known.clauses(claims, place)) if claims else "that is impossible"
    if not reasons and not working:
        return f"{setting}, so {outcome}." if claims else f"{setting}, which is impossible."
    if len(reasons) == 1 and not working:
        return f"{setting}. {recalled(reasons)}, so {outcome}."
    sentences = [f"{setting}.", *([f"{recalled(reasons)}."] if reasons else []), *working]
    return " ".join([*sentences, f"So {outcome}." if claims else "That is impossible."])


def _suffice(
    premises: Premises, claims: Mapping[int, Claim] | None, ways: Sequence[Way] | None
) -> bool:
    """Whether these premises force what a step says, with no needless work for the reader."""
    rule = premises.rule
    if isinstance(rule, Ending) and not products.keeps_tries_few(premises):
        return False
    if ways:
        return rule.ways(premises.masks, premises.apart, len(ways)) == ways
    if not force(premises, claims):
        return False
    return not (claims and isinstance(rule, Size)) or products.tries_open_digits(premises, claims)


def _setting(known: Knowledge, rule: Rule) -> str:
    if isinstance(rule, Combination):
        return columns.combination_setting(known, rule)
    if isinstance(rule, Relation):
        return columns.column_setting(known, rule.places[0])
    if isinstance(rule, Ending | Size):
        return products.product_setting(known, rule)
    if isinstance(rule, NeededDigit):
        letters = known.problem.open_letters(known.state, rule.variables)
        names = listing([known.name(letter) for letter in letters], "or")
        return f"There are as many letters as digits, so {rule.digit} must go to {names}"
    return f"Look at what is left for {known.name(rule.variables[0])}"


def _working(
    premises: Premises, claims: Mapping[int, Claim] | None, ways: Sequence[Way] | None
) -> list[str]:
    rule = premises.rule
    if isinstance(rule, Size):
        return products.size_working(premises, claims)
    tricks = columns.column_working(premises) if type(rule) is Relation else []
    if ways and not (tricks and len(ways) == 1):
        return [*tricks, _listed(premises, ways)]
    return products.ending_working(premises, bool(claims)) if isinstance(rule, Ending) else tricks


def _ways_to_show(known: Knowledge, rule: Rule) -> list[Way] | None:
    """The few ways that a rule can hold, if finding them is the deduction.

    None are shown if an earlier step has already ruled one of them out, as it can when it links
    two letters without fixing either.
    """
    letters = known.problem.open_letters(known.state, rule.variables)
    if isinstance(rule, Ending):
        most = _MOST_WAYS_SHOWN if set(letters) & set(rule.variables[: rule.tried_count]) else 0
    else:
        most = _MOST_WAYS_SHOWN if len(letters) > 2 else 1 if len(letters) == 2 else 0
    apart = mask_of(map(rule.variables.index, letters))
    ways = rule.ways(rule.own(known.state.masks), apart, most) if most else None
    for way in ways or ():
        masks = list(known.state.masks)
        for variable, value in zip(rule.variables, way, strict=True):
            masks[variable] = 1 << value
        if any(earlier.supports(earlier.own(masks)) is None for earlier in known.rules_used):
            return None
    return ways


def _listed(premises: Premises, ways: Sequence[Way]) -> str:
    known, rule = premises.known, premises.rule
    if isinstance(rule, Combination):
        indexes = [rule.variables.index(letter) for letter in premises.letters]
        fits = sorted({tuple(way[index] for index in indexes) for way in ways})
        names = ", ".join(map(known.name, premises.letters))
        return f"Then ({names}) can only be {listing(fits, 'or')}."
    if isinstance(rule, Ending):
        shown = [products.multiplied(known, rule, way) for way in ways]
    else:
        filled = (known.supposing(dict(zip(rule.variables, way, strict=True))) for way in ways)
        shown = [columns.column_equation(all_known, rule.places[0], {}) for all_known in filled]
    shown = list(dict.fromkeys(shown))
    return f"Only {listing(shown)} {'fit' if len(shown) > 1 else 'fits'}."


def move_summary(known: Knowledge, rule: Rule, claims: Mapping[int, Claim] | None) -> str:
    """Where to look, and the best of what is to be found there."""
    subject = subject_of(known, rule)
    if not claims:
        return f"Nothing fits {subject}."
    digits = {v: c for v, c in claims.items() if known.problem.is_letter(v) and is_single(c.mask)}
    return f"Look at {subject} to find that {joined(known.clauses(digits or claims))}."
