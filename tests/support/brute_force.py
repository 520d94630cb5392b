"""Slow, obvious answers that the fast code is checked against."""

from itertools import combinations, combinations_with_replacement, permutations

from sendmore.words.letters import letters_of


def solutions(words, base=10, leading_zeros=False):
    """Every solution of words[0] + ... = words[-1], by trying digits from the units leftwards."""
    spelled = [list(letters_of(word)) for word in words]
    if len({letter for word in spelled for letter in word}) > base:
        return []
    leading = set() if leading_zeros else {word[0] for word in spelled if len(word) > 1}

    def value(word, digits):
        return sum(digits[letter] * base**place for place, letter in enumerate(reversed(word)))

    def excess(terms, digits):
        return sum(value(word, digits) for word in terms[:-1]) - value(terms[-1], digits)

    ways = [{}]
    for width in range(1, max(map(len, spelled)) + 1):
        endings = [word[-width:] for word in spelled]
        for letter in dict.fromkeys(word[0] for word in endings):
            if ways and letter not in ways[0]:
                digits = range(letter in leading, base)
                ways = [way | {letter: d} for way in ways for d in digits if d not in way.values()]
        ways = [way for way in ways if excess(endings, way) % base**width == 0]
    return [way for way in ways if excess(spelled, way) == 0]


def all_combinations(words, rules):
    choose = combinations_with_replacement if rules.repeat_words else combinations
    for count in rules.addend_counts:
        for addends in choose(sorted(words), count):
            for total in [rules.sum] if rules.sum else words:
                terms = (*addends, total)
                if (rules.repeat_words or total not in addends) and has_fixed_words(terms, rules):
                    yield terms


def has_fixed_words(terms, rules):
    """Whether it has the required words, and some order of its addends fits the pattern."""
    orders = ((*addends, terms[-1]) for addends in permutations(terms[:-1]))
    return set(rules.require) <= set(terms) and (
        not rules.pattern
        or any(
            all(
                place in (None, word)
                for place, word in zip(rules.pattern.words, order, strict=True)
            )
            for order in orders
        )
    )


def solvable(words, rules):
    """The solutions of each sum of the words that has any, by the puzzle's id."""
    answers = {}
    for terms in all_combinations(words, rules):
        letters = {letter for word in terms for letter in letters_of(word)}
        if len(letters) == rules.base or not rules.all_digits:
            answers["+".join(terms[:-1]) + "=" + terms[-1]] = solutions(
                terms, rules.base, rules.leading_zeros
            )
    return {name: ways for name, ways in answers.items() if ways}


def fewest_clues(ways):
    """How many digits must be given to leave just one of these solutions."""
    for count in range(len(ways[0]) + 1):
        for given in combinations(ways[0], count):
            seen = [tuple(way[letter] for letter in given) for way in ways]
            if any(seen.count(digits) == 1 for digits in set(seen)):
                return count
    raise AssertionError("solutions must differ")
