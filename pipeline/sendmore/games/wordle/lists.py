"""Which words can be the answer, how likely each is, and which may be guessed."""

import gzip
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from sendmore.errors import BadInput
from sendmore.games.words import WordList, matching
from sendmore.words.dictionary import DATA, offensive_words
from sendmore.words.letters import MAX_WORD_LENGTH

ANY_WEIGHT = 1
FAIR_WEIGHT = 8  # of 100: a word that a setter might well choose

_USUAL_LENGTH = 5


class Lists(NamedTuple):
    """The words of one game, in capitals."""

    answers: tuple[str, ...]
    guesses: tuple[str, ...]  # the answers first


def lists_of(answers: Iterable[str], guesses: Iterable[str]) -> Lists:
    """Lists in which every answer may be guessed too."""
    answers = tuple(answers)
    return Lists(answers, tuple(dict.fromkeys([*answers, *guesses])))


@cache
def answer_weights(length: int) -> dict[str, int]:
    """The built-in answers, likeliest first, weighed from 2 to 100 by `scripts/build_answers`."""
    sections = gzip.decompress((DATA / "answers.txt.gz").read_bytes()).decode().split("# ")
    return {
        word: int(weight)
        for weight, *words in map(str.split, sections[1:])
        for word in words
        if len(word) == length
    }


@lru_cache(maxsize=4)
def choose_lists(
    answers: WordList | None,
    guesses: WordList | None,
    length: int | None,
    least_weight: int = FAIR_WEIGHT,
) -> Lists:
    """The lists to play with. Built-in words stand in for a missing one, if the other is English.

    The built-in answers are those of at least `least_weight`.
    """
    length = _main_length(answers or guesses) if length is None else length
    if not 1 <= length <= MAX_WORD_LENGTH:
        raise BadInput(f"words should have 1 to {MAX_WORD_LENGTH} letters, not {length}")
    allowed = matching(guesses, f".{{{length}}}")
    if answers:
        likely = matching(answers, f".{{{length}}}")
        if not guesses and 2 * len(set(likely).intersection(allowed)) <= len(likely):
            allowed = []
    else:
        weights = answer_weights(length)
        likely = [word for word, weight in weights.items() if weight >= least_weight]
        if guesses:
            known = set(allowed)
            fair = [word for word, weight in weights.items() if weight >= FAIR_WEIGHT]
            is_english = 2 * len(known.intersection(fair)) > len(fair)
            likely = [word for word in likely if word in known] if is_english else []
        likely = likely or allowed
    if not likely:
        raise BadInput(f"the word list has no word of {length} letters")
    return lists_of(likely, allowed)


def without_offensive_probes(lists: Lists) -> Lists:
    """Drops the offensive guesses that cannot be the answer. No answer is ever dropped."""
    return lists_of(lists.answers, (w for w in lists.guesses if w not in offensive_words()))


def _main_length(words: WordList | None) -> int:
    lengths = set(map(len, (words or "").split()))
    if len(lengths) > 1 and _USUAL_LENGTH not in lengths:
        raise BadInput("the word list has words of several lengths; choose one with --length")
    return lengths.pop() if len(lengths) == 1 else _USUAL_LENGTH
