"""A puzzle's quotation and its source, as they are printed."""

import re
from itertools import pairwise, starmap
from typing import Any
from urllib.parse import unquote

from sendmore.display.puzzle_text import printable, split_at_phrase
from sendmore.puzzle import Puzzle
from sendmore.words.dictionary import word_sizes

_LONGEST_LINK = 2000  # in bytes; Typst refuses a much longer one, and so do some browsers
_LONGEST_CREDIT = 120
_MOST_CONTEXT = 240  # characters on either side of the phrase

_FILE_NAME = re.compile(
    r"(?P<stem>[^/:]+?)"
    r"(?:\.(?:txt|text|utf-?8|md|markdown|rst|x?html?|jsonl?|ndjson|js|epub|pdf|docx|srt|vtt|csv|tsv"
    r"|gz|bz2|xz|zst|zip))+",
    re.I,
)
_CATALOGUE_NUMBER = re.compile(r"^pg\d+(?:-\d)?[-_ ]+(?=\D)", re.I)  # Project Gutenberg's
_SMALL_WORDS = frozenset("a an and as at but by for from in of on or the to upon with".split())
_RARE_SIZE = 70  # of the dictionaries that have plurals such as CHARLOTTES
_NUMERAL = re.compile(r"(?=..)x{0,3}(?:ix|iv|v?i{0,3})")


def quotation_of(puzzle: Puzzle) -> dict[str, Any] | None:
    """The words `before` the `phrase` and `after` it, the `credit`, and a `url` fit to link to.

    A puzzle without evidence has none: nobody is known to have written its phrase.
    """
    evidence = puzzle.evidence
    if not evidence:
        return None
    before, phrase, after = split_at_phrase(printable(evidence.text), puzzle.words)
    url = printable(evidence.url or "")
    is_linked = url.startswith(("https://", "http://")) and len(url.encode()) <= _LONGEST_LINK
    return {
        "before": _ending_of(before) if phrase else _start_of(before, 2 * _MOST_CONTEXT),
        "phrase": phrase,
        "after": _start_of(after, _MOST_CONTEXT),
        "credit": _start_of(tidy_title(printable(evidence.where)), _LONGEST_CREDIT),
        "url": url if is_linked else None,
    }


def tidy_title(where: str) -> str:
    """A file's name as a title. Any other credit stays as it is.

    `l-m-montgomery--anne-of-green-gables.txt` is "L. M. Montgomery, Anne of Green Gables".
    """
    name = _FILE_NAME.fullmatch(where)
    if not name:
        return where
    stem = _CATALOGUE_NUMBER.sub("", unquote(name["stem"]))
    # With hyphens between the words, an underscore parts the author from the title.
    is_hyphenated = re.fullmatch(r"[^_ ]+-[^_ ]+(?:_[^_ ]+)+", stem)
    parts = re.split(r"--+|__+| - |_-_" + ("|_" if is_hyphenated else ""), stem)
    *authors, title = [words for words in map(_words_in, parts) if words] or [[stem]]
    credits = [
        [f"{w}." if len(w) == 1 and w.isalpha() else w for w in author] for author in authors
    ]
    return ", ".join(map(_in_title_case, [*credits, _with_apostrophes(title)]))


def _words_in(part: str) -> list[str]:
    """Hyphens part words only in a name without spaces, and never the numbers of a date."""
    if " " in part:
        return part.replace("_", " ").split()
    return re.sub(r"_|(?<!\d)-|-(?!\d)|(?<=[a-z]{3})(?=[A-Z])", " ", part).split()


def _with_apostrophes(words: list[str]) -> list[str]:
    """File names lose them. ALICE is a known word and ALICES is not, so that is Alice’s."""
    from sendmore.meaning.language.vocabulary import is_known  # loads numpy

    def restored(word: str, following: str) -> str:
        if not re.search("[^aious]s$", word) or following.lower() in _SMALL_WORDS:
            return word
        is_word, has_stem = is_known([word.upper(), word[:-1].upper()])
        is_word |= word_sizes().get(word.upper(), _RARE_SIZE) < _RARE_SIZE
        return f"{word[:-1]}’s" if has_stem and not is_word else word

    return [*starmap(restored, pairwise(words)), words[-1]]


def _in_title_case(words: list[str]) -> str:
    def cased(number: int, word: str) -> str:
        if word.lower() in _SMALL_WORDS and 0 < number < len(words) - 1:
            return word.lower()
        return word.upper() if _NUMERAL.fullmatch(word) else word[0].upper() + word[1:]

    return " ".join(cased(number, word) for number, word in enumerate(words))


def _start_of(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0] + "…"


def _ending_of(text: str) -> str:
    return text if len(text) <= _MOST_CONTEXT else "…" + text[-_MOST_CONTEXT:].split(" ", 1)[-1]
