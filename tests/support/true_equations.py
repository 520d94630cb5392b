"""Random puzzles of each kind that have a solution, and their solutions by brute force."""

from itertools import permutations
from math import prod
from string import ascii_uppercase

from sendmore.kinds.table import KINDS

KIND_NAMES = ["addition", "subtraction", "product", "long_multiplication"]


def digits_of(number, base):
    return [*(digits_of(number // base, base) if number >= base else []), number % base]


def random_words(rng, kind, base, longest):
    """True arithmetic, with its digits replaced by letters."""
    count = 2 if kind == "long_multiplication" else rng.choice([2, 2, 2, 3])
    numbers = [rng.randrange(1, base ** rng.randint(1, longest)) for _ in range(count)]
    if kind == "addition":
        numbers.append(sum(numbers))
    elif kind == "subtraction":
        numbers.insert(0, sum(numbers))
    elif kind == "product":
        numbers.append(prod(numbers))
    else:
        top, digits = numbers[0], [rng.randrange(1, base) for _ in range(rng.choice([2, 2, 3]))]
        multiplier = sum(digit * base**place for place, digit in enumerate(digits))
        numbers = [top, multiplier, *(top * digit for digit in digits), top * multiplier]
    letters = rng.sample(ascii_uppercase, base)
    return ["".join(letters[digit] for digit in digits_of(number, base)) for number in numbers]


def equation(kind, words):
    return KINDS[kind].equation(words)


def holds(kind, numbers, base):
    first, *others, last = numbers
    if kind == "long_multiplication":
        multiplier, *rows = others
        partial = [first * digit for digit in reversed(digits_of(multiplier, base))]
        return rows == partial and first * multiplier == last
    made = {"addition": sum(others), "subtraction": -sum(others)}
    return last == (first * prod(others) if kind == "product" else first + made[kind])


def solutions(kind, words, base):
    """By trying every way to give the letters different digits."""
    letters, found = sorted(set("".join(words))), []
    for digits in permutations("0123456789"[:base], len(letters)):
        table = str.maketrans(dict(zip(letters, digits, strict=True)))
        written = [word.translate(table) for word in words]
        if any(len(word) > 1 and word[0] == "0" for word in written):
            continue
        if holds(kind, [int(word, base) for word in written], base):
            found.append(dict(zip(letters, map(int, digits), strict=True)))
    return found
