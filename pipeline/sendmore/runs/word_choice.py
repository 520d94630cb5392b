"""Chooses the words that a run searches."""

from collections.abc import Collection

from sendmore.errors import BadInput
from sendmore.reading.decoding import tidy
from sendmore.reading.word_lists import read_word_list
from sendmore.settings.model import Settings
from sendmore.words.admission import WordRule
from sendmore.words.dictionary import common_words
from sendmore.words.letters import MAX_WORD_LENGTH, capitalize


def choose_words(
    settings: Settings, given_words: Collection[str] | None, has_text: bool
) -> tuple[WordRule, list[str] | None]:
    """Which words may take part, and those words; or None for them, if they are the text's own."""
    rule = _word_rule(settings, given_words)
    return rule, None if has_text and rule.listed is None else _admitted_words(rule)


def _word_rule(settings: Settings, given_words: Collection[str] | None) -> WordRule:
    words = settings.words
    lists = [*map(read_word_list, words.files), *([] if given_words is None else [given_words])]
    return WordRule(
        min_length=words.min_length,
        max_length=words.max_length or MAX_WORD_LENGTH,
        excluded=frozenset(capitalize(tidy(word).strip()) for word in words.exclude),
        family_friendly=words.family_friendly,
        listed=frozenset().union(*lists) if lists else None,
        fixed=frozenset(settings.rules.fixed_words),
    )


def _admitted_words(rule: WordRule) -> list[str]:
    offered = common_words() if rule.listed is None else rule.listed
    words = sorted(filter(rule.admits, offered))
    if not words:
        raise BadInput(
            f"none of the {len(offered):,} words is left: each is in words.exclude or is not "
            f"{rule.min_length} to {rule.max_length} letters long (words.min_length, "
            "words.max_length)"
        )
    return words
