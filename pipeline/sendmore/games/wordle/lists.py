"""Which words can be the answer, and which may be guessed."""

from functools import lru_cache
from typing import NamedTuple

from sendmore.errors import BadInput
from sendmore.games.words import WordList, matching
from sendmore.words.dictionary import offensive_words, word_sizes
from sendmore.words.letters import MAX_WORD_LENGTH

_USUAL_LENGTH = 5
_LIKELY_SIZE = 50
# The game's answers are seldom regular plurals or past tenses. Endings, and the stems' own:
_INFLECTIONS = (("S", ""), ("ES", ""), ("IES", "Y"), ("ED", ""), ("ED", "E"), ("IED", "Y"))


class Lists(NamedTuple):
    answers: tuple[str, ...]
    guesses: tuple[str, ...]  # the answers first


def lists_of(answers: list[str], guesses: list[str]) -> Lists:
    return Lists(tuple(answers), tuple(dict.fromkeys([*answers, *guesses])))


@lru_cache(maxsize=4)
def choose_lists(answers: WordList | None, guesses: WordList | None, length: int | None) -> Lists:
    """The answers and guesses of one length.

    The built-in dictionary stands in for a missing list, if the other is English.
    """
    length = _main_length(answers or guesses) if length is None else length
    if not 1 <= length <= MAX_WORD_LENGTH:
        raise BadInput(f"words should have 1 to {MAX_WORD_LENGTH} letters, not {length}")
    likely, allowed = (_of_length(own, length) for own in (answers, guesses))
    if not answers:
        known, common = set(allowed), [word for word in likely if _is_likely(word)]
        shared = [word for word in common if word in known]
        likely = shared if 2 * len(shared) > len(common) else allowed
    elif not guesses and 2 * len(set(likely).intersection(allowed)) <= len(likely):
        allowed = []
    if not likely:
        raise BadInput(f"the word list has no word of {length} letters")
    return lists_of(likely, allowed)


def _of_length(words: WordList | None, length: int) -> list[str]:
    found = matching(words, f".{{{length}}}")
    return found if words else [word for word in found if word not in offensive_words()]


def _main_length(words: WordList | None) -> int:
    lengths = set(map(len, (words or "").split()))
    if len(lengths) > 1 and _USUAL_LENGTH not in lengths:
        raise BadInput("the word list has words of several lengths; choose one with --length")
    return lengths.pop() if len(lengths) == 1 else _USUAL_LENGTH


def _is_likely(word: str) -> bool:
    sizes = word_sizes()
    stems = [word.removesuffix(end) + own for end, own in _INFLECTIONS if word.endswith(end)]
    is_inflected = not word.endswith(("SS", "US")) and any(
        sizes.get(s, 100) <= sizes[word] for s in stems
    )
    return sizes[word] <= _LIKELY_SIZE and not is_inflected
