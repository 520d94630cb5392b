"""Numbers as single words, in any language for which Unicode has rules."""

from functools import cache
from typing import TYPE_CHECKING

from sendmore.words.letters import MAX_WORD_LENGTH, capitalize, is_mark, is_word, letters_of

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

LARGEST_NUMBER = 10_000

_ROUND_NUMBERS = (*range(20), *range(20, 101, 10))


def languages() -> list[str]:
    """The codes of the languages that can be spelled, such as `en` and `fr_CH`."""
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.get_supported_languages()


@cache
def number_words(language: str, up_to: int | None) -> dict[str, int]:
    """The values of the words for 0 to `up_to`, or else for 0 to 20, the tens and a hundred.

    Spaces and hyphens are dropped and accents kept: TWENTYONE, VINGTETUN, FÜNF. A word that two
    numbers share stands for the smaller.
    """
    from unicode_rbnf import RbnfEngine

    engine, values = RbnfEngine.for_language(language), dict[str, int]()
    for number in _ROUND_NUMBERS if up_to is None else range(up_to + 1):
        word = _bare_hundred(engine) if number == 100 and up_to is None else _spell(engine, number)
        if is_word(word) and len(letters_of(word)) <= MAX_WORD_LENGTH:
            values.setdefault(word, number)
    return values


def _spell(engine: "RbnfEngine", number: int) -> str:
    return _run_together(engine.format_number(number).text)


def _run_together(text: str) -> str:
    return capitalize("".join(c for c in text if c.isalnum() or is_mark(c)))


def _bare_hundred(engine: "RbnfEngine") -> str:
    """HUNDRED for ONEHUNDRED and HUNDERT for EINHUNDERT: what is left once a word for 1 is gone."""
    hundred, two_hundred = _spell(engine, 100), _spell(engine, 200)
    ones = map(_run_together, engine.format_number(1).text_by_ruleset.values())
    rests = (hundred.removeprefix(one) for one in ones if hundred.startswith(one))
    return max((rest for rest in rests if two_hundred.endswith(rest)), key=len, default=hundred)
