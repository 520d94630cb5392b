"""The games, for Python. Each answer is a dict, like that of its command with `--json`."""

from collections.abc import Sequence
from os import PathLike, fspath

from sendmore.api.arguments import Words, checked_words
from sendmore.games.interface import Answer
from sendmore.games.table import GAMES
from sendmore.games.words import WordList, load_list, word_list


def wordle_hint(
    history: str | Sequence[str] = (),
    *,
    hard: bool = False,
    length: int | None = None,
    answers: Words | None = None,
    guesses: Words | None = None,
) -> Answer:
    """The words that fit turns like `"salet:-y--g"`, and the best next guess."""
    return GAMES["wordle"].solve(_texts(history), hard, length, _list(answers), _list(guesses))


def wordle_tree(
    first: str | None = None,
    *,
    hard: bool = False,
    length: int | None = None,
    answers: Words | None = None,
    guesses: Words | None = None,
    tries: int | None = None,
) -> Answer:
    """The strategy with the fewest guesses over all answers."""
    from sendmore.games.wordle.strategy import Question

    question = Question.of(first, hard, length, _list(answers), _list(guesses), tries)
    return question.tree(question.opening())


def waffle(letters: str, marks: str, *, words: Words | None = None) -> Answer:
    """A Waffle's solution, and the fewest swaps that reach it."""
    return GAMES["waffle"].solve(letters, marks, _list(words))


def squaredle(
    rows: str | Sequence[str],
    *,
    pattern: str | None = None,
    min_length: int = 4,
    counts: bool = False,
    words: Words | None = None,
) -> Answer:
    """Every word on a Squaredle board."""
    return GAMES["squaredle"].solve(_texts(rows), pattern, min_length, counts, _list(words))


def addagram(
    first: str | None = None, last: str | None = None, *, words: Words | None = None
) -> Answer:
    """The longest Add-A-Gram chain, from `first` and to `last` if they are given."""
    return GAMES["addagram"].solve(first, last, _list(words))


def _texts(texts: str | Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _list(words: Words | None) -> WordList | None:
    if isinstance(words, str | PathLike):
        return load_list(fspath(words))
    return None if words is None else word_list(checked_words(words))
