"""What a letter is, and when two letters are the same."""

import unicodedata
from collections.abc import Sequence
from functools import cache

MAX_WORD_LENGTH = 30


@cache
def _capital(character: str) -> str:
    """One form for all cases of a letter: the capital, unless it is two letters or another's."""
    small = _fold(character)
    capital = small.upper()
    return capital if len(capital) == 1 and _fold(capital) == small else small


def _fold(character: str) -> str:
    return next(
        form for form in (character.casefold(), character.lower(), character) if len(form) == 1
    )


def capitalize(text: str) -> str:
    """The form in which words are compared and shown. `ß` stays one letter."""
    if text.isascii():
        return text.upper()
    return "".join(map(_capital, unicodedata.normalize("NFC", text)))


def is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def is_word(text: str) -> bool:
    """Letters alone, with any accents that they carry."""
    return text.isalpha() or (text[:1].isalpha() and all(c.isalpha() or is_mark(c) for c in text))


def letters_of(word: str) -> Sequence[str]:
    """A word's letters. An accent that has no composed form stays with its letter."""
    if word.isalpha():
        return word
    letters: list[str] = []
    for character in word:
        letters.append(letters.pop() + character if letters and is_mark(character) else character)
    return letters
