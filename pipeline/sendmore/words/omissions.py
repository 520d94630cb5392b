"""Says which of a user's words the settings leave out, and why."""

from collections import defaultdict
from itertools import filterfalse

from sendmore.words.admission import WordRule
from sendmore.words.letters import letters_of

_WORTH_SAYING = 0.1  # of the list


def describe_omissions(rule: WordRule) -> str | None:
    """A line with the size of each group and its setting, if much but not all is left out."""
    listed = rule.listed or frozenset()
    omitted = sorted(filterfalse(rule.admits, listed))
    if not _WORTH_SAYING * len(listed) <= len(omitted) < len(listed):
        return None
    groups = defaultdict(list)
    for word in omitted:
        groups[_reason(word, rule)].append(word)
    parts = (
        f"{len(words):,} {reason}, such as {', '.join(words[:3])}"
        for reason, words in groups.items()
    )
    return f"Left out {len(omitted):,} of the {len(listed):,} listed words: {'; '.join(parts)}"


def _reason(word: str, rule: WordRule) -> str:
    length = len(letters_of(word))
    if word in rule.excluded:
        return "in words.exclude"
    if length < rule.min_length:
        return f"too short (words.min_length is {rule.min_length})"
    if length > rule.max_length:
        return f"too long (words.max_length is {rule.max_length})"
    return "screened as grim or adult (words.gentle)"
