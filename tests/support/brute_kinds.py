"""Slow, obvious answers for every kind: each choice of words with each order of digits."""

import random
from itertools import permutations, product
from math import prod

from sendmore.display.puzzle_text import DIGITS
from sendmore.words.letters import letters_of


def digits_of(number, base):
    """From the units."""
    return [number % base, *(digits_of(number // base, base) if number >= base else [])]


def completed(kind, operands, base, places=None):
    """All the numbers of a true puzzle, in reading order. `places` is the multiplier's length."""
    if kind == "long_multiplication":
        first, second = operands
        places = places or len(digits_of(second, base))
        partials = [first * (second // base**place % base) for place in range(places)]
        return [first, second, *partials, first * second]
    if kind == "subtraction":
        return [sum(operands), *operands]
    return [*operands, prod(operands) if kind == "product" else sum(operands)]


def operands_of(kind, terms):
    return {"long_multiplication": terms[:2], "subtraction": terms[1:]}.get(kind, terms[:-1])


def solvable(words, rules):
    """The solutions of each puzzle of the words that has any, by its id."""
    kind, base, answers = rules.kind.name, rules.base, {}
    for operands in _operand_choices(sorted(words), rules):
        if not _are_short(operands, words, rules):
            continue
        for way in _assignments(operands, rules.base):
            values = [_value(word, way, base) for word in operands]
            numbers = completed(kind, values, base, len(letters_of(operands[1])))
            for terms, whole in spellings(words, numbers, way, rules):
                if operands_of(kind, terms) == operands and _is_allowed(terms, whole, rules):
                    answers.setdefault(rules.kind.id_of(terms), []).append(whole)
    return answers


def _operand_choices(words, rules):
    if rules.kind.name == "long_multiplication":
        return [pair for pair in product(words, words) if len(letters_of(pair[1])) > 1]
    everything = (own for count in rules.addend_counts for own in product(words, repeat=count))
    return [own for own in everything if list(own) == sorted(own)]


def _are_short(operands, words, rules):
    """False only if their product would be longer than any of the words."""
    lengths = [len(letters_of(word)) for word in operands]
    if rules.kind.sign != "×" or rules.leading_zeros or 1 in lengths:
        return True
    return sum(lengths) - len(lengths) < max(len(letters_of(word)) for word in words)


def _assignments(words, base):
    letters = list(dict.fromkeys(x for word in words for x in letters_of(word)))
    for digits in permutations(range(base), len(letters)):
        yield dict(zip(letters, digits, strict=True))


def _value(word, way, base):
    return sum(way[x] * base**place for place, x in enumerate(reversed(letters_of(word))))


def spellings(words, numbers, way, rules):
    """Each row of words that can stand for the numbers, with the digits that it then needs."""
    if not numbers:
        yield (), way
        return
    digits = digits_of(numbers[0], rules.base)
    for word in words:
        letters = letters_of(word)[::-1]
        padded = digits + [0] * (len(letters) - len(digits)) if rules.leading_zeros else digits
        if len(padded) == len(letters):
            longer = dict(zip(letters, padded, strict=True)) | way
            if [longer[x] for x in letters] == padded and len(set(longer.values())) == len(longer):
                for rest, whole in spellings(words, numbers[1:], longer, rules):
                    yield (word, *rest), whole


def _is_allowed(terms, way, rules):
    return (
        (rules.repeat_words or len(set(terms)) == len(terms))
        and (len(way) == rules.base or not rules.all_digits)
        and rules.sum in (None, terms[rules.kind.result])
        and set(rules.require) <= set(terms)
        and (not rules.pattern or _fits_pattern(terms, rules))
    )


def _fits_pattern(terms, rules):
    order, moving = list(terms), rules.kind.interchangeable
    for order[moving] in permutations(terms[moving]):  # noqa: B020
        places = zip(rules.pattern.words, order, strict=False)
        if len(order) == len(rules.pattern.words) and all(a in (None, b) for a, b in places):
            return True
    return False


def spelled(numbers, base, letters="ABCDEFGHIJKLMNOP"):
    """The numbers as words, with a letter for each digit."""
    cipher = str.maketrans(DIGITS[:base], "".join(letters[:base]))
    texts = ("".join(DIGITS[digit] for digit in digits_of(n, base)[::-1]) for n in numbers)
    return [text.translate(cipher) for text in texts]


def words_with_true_puzzles(seed, kind, base, *, longest=3, operands=2, puzzles=2):
    """Spells out random true puzzles, in two ciphers that share most of their letters."""
    chance, words = random.Random(seed), set()
    for _ in range(puzzles):
        numbers = [chance.randrange(base ** chance.randint(1, longest)) for _ in range(operands)]
        numbers[1] += base if kind == "long_multiplication" else 0
        letters = chance.sample("ABCDEFGHIJKLMNOPQ"[: base + 1], base)
        words.update(spelled(completed(kind, numbers, base), base, letters))
    return sorted(words)
