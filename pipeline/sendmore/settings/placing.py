"""Checks that a pattern and the required words leave room for any puzzle at all."""

from sendmore.display.prose import listing
from sendmore.rules import MOST_ADDENDS, Rules
from sendmore.words.letters import letters_of


def placing_problem(rules: Rules) -> str | None:
    """Why no puzzle can have the fixed words, and what to try; or None."""
    if not rules.require and not rules.pattern:
        return None
    return _pattern_problem(rules) or _room_problem(rules)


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
    if needed > rules.addend_counts[-1] and rules.kind.name != "long_multiplication":
        mend = "give it more ?" if rules.pattern else f"--set puzzles.max_addends={needed}"
        return f"{listing(words)} do not all fit in a puzzle of this size; {mend}"
    return None
