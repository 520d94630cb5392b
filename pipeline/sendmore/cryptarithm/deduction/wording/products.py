"""Words for the last digits of a multiplication, and for its size."""

from collections.abc import Mapping, Sequence
from math import prod

from sendmore.cryptarithm.deduction.masks import Masks, lowest, values_of
from sendmore.cryptarithm.deduction.products import Ending, Multiplication, Size
from sendmore.cryptarithm.deduction.rules import Spelled
from sendmore.cryptarithm.deduction.wording.claims import Claim, listed
from sendmore.cryptarithm.deduction.wording.knowledge import Knowledge
from sendmore.cryptarithm.deduction.wording.premises import Premises
from sendmore.display.prose import listing
from sendmore.display.puzzle_text import DIGITS, base_note

_MOST_LISTED = 2


def subject_of(rule: Ending | Size) -> str:
    """What a rule looks at: "the last 2 digits of the row MAD × T = WAS"."""
    whole = _name(rule.whole)
    if isinstance(rule, Size):
        return f"the size of {whole}"
    if rule.is_whole:
        return whole
    return f"the last {'digit' if rule.count == 1 else f'{rule.count} digits'} of {whole}"


def product_setting(known: Knowledge, rule: Ending | Size) -> str:
    """What a rule says, with the known digits put in."""
    factors, product, verb = list(rule.whole.factors), rule.whole.product, "="
    if isinstance(rule, Ending) and not rule.is_whole:
        zeros = ("0",) * (rule.count - len(rule.product))
        factors, product, verb = rule.factors, zeros + rule.product, "ends in"
    equation = f"{_times(known, factors)} {verb} {_shown(known, product)}"
    return f"Look at {subject_of(rule)}: {equation}{_base_note(known.problem.base)}"


def _base_note(base: int) -> str:
    """Small letters are digits here, which a reader could take for the puzzle's own."""
    if base <= 10:
        return base_note(base)
    key = "a is 10" if base == 11 else f"a to {DIGITS[base - 1]} are 10 to {base - 1}"
    return f" (base {base}, where {key})"


def multiplied(known: Knowledge, rule: Ending, digits: Sequence[int]) -> str:
    """The multiplication that these digits of a rule's variables make: `38 × 4 = 152`."""
    return _worked(rule.factor_values(digits), known.problem.base)


def ending_working(premises: Premises, is_possible: bool) -> list[str]:
    """What to do with a multiplication whose ways are not listed."""
    known, rule = premises.known, premises.rule
    assert isinstance(rule, Ending)
    tried = [known.name(v) for v in premises.letters if v in rule.variables[: rule.tried_count]]
    if tried:
        start = f"Try each digit{' left' if premises.limits or premises.taken else ''}"
        return [f"{start} for {listing(tried)}{'' if is_possible else ': none fits'}."]
    factors = rule.factor_values([lowest(mask) for mask in premises.masks])
    if rule.count == 1 and prod(factors) < known.problem.base:
        return []
    return [f"Multiplying gives {_in_base(prod(factors), known.problem.base)}."]


def keeps_tries_few(premises: Premises) -> bool:
    """Whether these premises leave a reader not many more multiplications than are needed."""
    known, rule = premises.known, premises.rule
    assert isinstance(rule, Ending)
    needed = rule.tries(rule.own(known.state.masks))
    return rule.count == 1 or rule.tries(premises.masks) <= max(2 * needed, known.problem.base)


def size_working(premises: Premises, claims: Mapping[int, Claim] | None) -> list[str]:
    """Why the sizes cannot agree: at all, or for each run of digits that is ruled out."""
    known, rule, masks = premises.known, premises.rule, premises.masks
    assert isinstance(rule, Size)
    if not all(masks):
        return []
    if rule.mismatch(masks):
        return [f"Then {_mismatch(known, rule, masks)}."]
    index, runs = _runs(rule, masks, claims)
    letter = rule.variables[index]
    return [
        f"If {known.name(letter)} is {_run(run, masks[index], known.state.masks[letter])}, "
        f"{_mismatch(known, rule, _having(masks, index, run))}."
        for run in runs
    ]


def tries_open_digits(premises: Premises, claims: Mapping[int, Claim]) -> bool:
    """Whether an argument by size from these premises would be spent on no digit that is gone."""
    rule = premises.rule
    assert isinstance(rule, Size)
    index, runs = _runs(rule, premises.masks, claims)
    return all(run & premises.known.state.masks[rule.variables[index]] for run in runs)


def _having(masks: Masks, index: int, mask: int) -> Masks:
    return (*masks[:index], mask, *masks[index + 1 :])


def _runs(rule: Size, masks: Masks, claims: Mapping[int, Claim] | None) -> tuple[int, list[int]]:
    """Which of a rule's letters is argued about, and its digits that fail for one reason each."""
    if claims:
        ((letter, claim),) = claims.items()
        index = rule.variables.index(letter)
        wrong = masks[index] & ~claim.mask
    else:
        index, wrong = next(
            (index, mask)
            for index, mask in enumerate(masks)
            if all(rule.mismatch(_having(masks, index, 1 << digit)) for digit in values_of(mask))
        )
    runs: list[int] = []
    for digit in values_of(wrong):
        if runs and rule.mismatch(_having(masks, index, runs[-1] | 1 << digit)):
            runs[-1] |= 1 << digit
        else:
            runs.append(1 << digit)
    return index, runs


def _run(run: int, among: int, still_open: int) -> str:
    digits, offered = values_of(run), values_of(among)
    if len(digits) <= _MOST_LISTED and not run & ~still_open:
        return listed(run).text
    if digits[-1] == offered[-1]:
        return f"at least {digits[0]}"
    return (
        f"at most {digits[-1]}" if digits[0] == offered[0] else f"from {digits[0]} to {digits[-1]}"
    )


def _mismatch(known: Knowledge, rule: Size, masks: Masks) -> str:
    mismatch, base = rule.mismatch(masks), known.problem.base
    assert mismatch
    own, other = ("at least", "at most") if mismatch.is_too_large else ("at most", "at least")
    made = f"the factors make {own} {_worked(mismatch.factors, base)}"
    product, limit = _shown(known, rule.whole.product), _in_base(mismatch.limit, base)
    if product == limit:
        return f"{made}, which is {'more' if mismatch.is_too_large else 'less'} than {limit}"
    return f"{made}, but {product} is {other} {limit}"


def _name(whole: Multiplication) -> str:
    return "the product" if whole.row is None else f"the row {''.join(whole.product)}"


def _times(known: Knowledge, factors: Sequence[Spelled]) -> str:
    return " × ".join(_shown(known, factor) for factor in factors)


def _shown(known: Knowledge, word: Spelled) -> str:
    digits = map(known.digit, word)
    return "".join(x if d is None else DIGITS[d] for x, d in zip(word, digits, strict=True))


def _worked(factors: Sequence[int], base: int) -> str:
    return f"{' × '.join(_in_base(f, base) for f in factors)} = {_in_base(prod(factors), base)}"


def _in_base(number: int, base: int) -> str:
    digits = ""
    while number:
        number, digit = divmod(number, base)
        digits = DIGITS[digit] + digits
    return digits or "0"
