"""Checks that the kind, the pattern and the required words leave room for any puzzle at all."""

from sendmore.display.prose import counted, listing
from sendmore.kinds.doubly_true import DoublyTrue
from sendmore.kinds.long_multiplication import LongMultiplication
from sendmore.kinds.number_words import LARGEST_NUMBER, languages
from sendmore.rules import MOST_ADDENDS, Rules
from sendmore.words.letters import letters_of


def placing_problem(rules: Rules) -> str | None:
    """Why no puzzle can follow the rules, and what to try; or None."""
    problem = _pattern_problem(rules) or _numbers_problem(rules) or _long_problem(rules)
    return problem or (_room_problem(rules) if rules.require or rules.pattern else None)


def _numbers_problem(rules: Rules) -> str | None:
    if not isinstance(rules.kind, DoublyTrue):
        is_set = (rules.language, rules.up_to) != (Rules.language, Rules.up_to)
        return "puzzles.numbers is for number words; add --kind doubly_true" if is_set else None
    if rules.language not in languages():
        known = ", ".join(languages())
        return f"puzzles.numbers.language should be one of {known}, not {rules.language!r}"
    if (rules.up_to or 0) > LARGEST_NUMBER:
        return f"puzzles.numbers.up_to should be at most {LARGEST_NUMBER:,}"
    if others := [word for word in rules.fixed_words if word not in (rules.own_words or ())]:
        span = f"0 to {rules.up_to}" if rules.up_to else "0 to 20, the tens and a hundred"
        return (
            f"a doubly-true sum has only number words, and those for {span} in {rules.language!r} "
            f"do not include {listing(others, 'or')}; see puzzles.numbers"
        )
    return None


def _long_problem(rules: Rules) -> str | None:
    if not isinstance(rules.kind, LongMultiplication):
        return None
    if rules.min_addends > 2:
        return (
            "a long multiplication has two factors, and a row for each letter of the second; leave "
            "out puzzles.min_addends, and choose the rows with a pattern such as ?*?=?+?+?=?"
        )
    if not rules.pattern:
        return None
    _, multiplier, *partials, _ = rules.pattern.words
    if len(partials) < 2:
        return f"the pattern {rules.pattern} needs two or more partial products, as in ?*?=?+?=?"
    if multiplier and (letters := len(letters_of(multiplier))) != len(partials):
        return (
            f"{multiplier} has {counted(letters, 'letter')}, so it needs as many partial products, "
            f"but the pattern {rules.pattern} has {len(partials)}"
        )
    return None


def _pattern_problem(rules: Rules) -> str | None:
    pattern = rules.pattern
    if not pattern:
        return None
    placed, result = list(filter(None, pattern.words)), pattern.words[rules.kind.result]
    if pattern.kind != rules.kind.recorded_as:
        return f"the pattern {pattern} is not of the kind {rules.kind.name}; leave out --kind"
    if len(pattern.words) - 1 > MOST_ADDENDS:
        return f"the pattern has over {MOST_ADDENDS + 1} words, the limit"
    if result and rules.sum not in (None, result):
        return f"the pattern {pattern} comes to {result}, but puzzles.sum is {rules.sum}"
    if len(set(placed)) < len(placed) and not rules.repeat_words:
        return f"the pattern {pattern} repeats a word; add --set puzzles.repeat_words=true"
    return None


def _room_problem(rules: Rules) -> str | None:
    words = rules.fixed_words
    letters = {letter for word in words for letter in letters_of(word)}
    if len(letters) > rules.base:
        mend = "a short form of it" if len(words) == 1 else "fewer or shorter words"
        return (
            f"{listing(words)} {'has' if len(words) == 1 else 'have'} {len(letters)} different "
            f"letters, and there are only {rules.base} digits; try {mend}"
        )
    needed = min(len(frame.operands) for frame in rules.frames)
    if needed > rules.addend_counts[-1] and (
        rules.pattern or not isinstance(rules.kind, LongMultiplication)
    ):
        mend = "give it more ?" if rules.pattern else f"--set puzzles.max_addends={needed}"
        return f"{listing(words)} do not all fit in a puzzle of this size; {mend}"
    return None
