"""Chooses what to quote around a phrase, and says how well it would read."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.display.puzzle_text import printable
from sendmore.meaning.text.arrays import Numbers, ranges
from sendmore.meaning.text.tokens import Gap, Tokens
from sendmore.words.dictionary import offensive_words

_LONGEST_SENTENCE = 48  # tokens; a longer one is quoted in part
_MARGIN = 18
_BEST_LENGTH = 16
_EDGE_BYTES = 12  # of the punctuation that is kept around a quotation
CUT_BEFORE, CUT_AFTER = 1, 2


class Quotations(NamedTuple):
    """Where to quote from, and how well it would read. Each array has an entry a phrase."""

    starts: Numbers  # in bytes, with some of the gaps on either side
    ends: Numbers
    cuts: Numbers
    quality: NDArray[np.float64]


def quote(tokens: Tokens, firsts: Numbers, length: int, avoid_offence: bool) -> Quotations:
    """Chooses a quotation for each phrase of `length` tokens, by its first token."""
    gaps, lasts = tokens.gaps, firsts + length
    stops, pauses = np.flatnonzero(gaps >= Gap.SENTENCE), np.flatnonzero(gaps >= Gap.CLAUSE)
    opening = stops[np.searchsorted(stops, firsts, "right") - 1]
    closing = stops[np.searchsorted(stops, lasts)]
    is_long = closing - opening > _LONGEST_SENTENCE
    start = np.where(is_long, np.maximum(opening, firsts - _MARGIN), opening)
    end = np.where(is_long, np.minimum(closing, lasts + _MARGIN), closing)
    first_pause = pauses[np.searchsorted(pauses, start)]
    last_pause = pauses[np.searchsorted(pauses, end, "right") - 1]
    start = np.where(first_pause <= firsts, first_pause, start)
    end = np.where(last_pause >= lasts, last_pause, end)

    places, offsets = ranges(start, end - start)

    is_mixed = ~tokens.test(str.isalpha, places)  # these few take a closer look

    def count(is_so: NDArray[np.bool_], if_mixed: Callable[[str], bool]) -> Numbers:
        """How many tokens of each quotation are so, once the mixed ones have been tested."""
        is_so[is_mixed] = tokens.test(if_mixed, places[is_mixed])
        return np.add.reduceat(is_so, offsets, dtype=np.int64)

    quality = 2.0 * (gaps[lasts] >= Gap.CLAUSE) + 1.0 * (gaps[firsts] >= Gap.CLAUSE)
    quality -= 1.5 * is_long + np.abs(np.log((end - start) / _BEST_LENGTH))
    quality -= 0.5 * count(np.zeros(len(places), bool), lambda word: word[0].isdigit())
    if avoid_offence:
        quality -= 100 * count(tokens.test(offensive_words().__contains__, places), _has_offence)

    gap_starts, gap_ends = (
        np.append(0, tokens.ends),
        np.append(tokens.starts, tokens.ends[-1:] + _EDGE_BYTES),
    )
    return Quotations(
        np.maximum(gap_starts[start], tokens.starts[start] - _EDGE_BYTES),
        np.minimum(gap_ends[end], tokens.ends[end - 1] + _EDGE_BYTES),
        CUT_BEFORE * (start > opening) + CUT_AFTER * (end < closing),
        quality,
    )


def tidy_quotation(excerpt: bytes, cuts: int) -> str:
    """Keeps the marks that open and close the words, and drops those of their neighbours."""
    text = re.sub(r"\S{120,}", "…", " ".join(excerpt.decode(errors="ignore").split()))
    text = re.sub(r"""^[\W_]*?(?=["'“‘«»„(¿¡]*[^\W_])""", "", text, count=1)
    text = re.sub(r"(?<=\S)\s[\W_]*\Z", "", text)
    text = _without_lone_quote(printable(text))
    if cuts & CUT_AFTER:
        text = text.rstrip(",;:—–-([“‘") + " …"
    return "… " + text if cuts & CUT_BEFORE else text


def _without_lone_quote(text: str) -> str:
    """Speech that runs over several sentences has its other mark in another."""
    unclosed = text.count("“") - text.count("”")
    is_odd = text.count('"') % 2 == 1
    if (unclosed < 0 and text.endswith("”")) or (is_odd and text.endswith('"')):
        return text[:-1]
    if (unclosed > 0 and text.startswith("“")) or (is_odd and text.startswith('"')):
        return text[1:]
    return text


def _has_offence(token: str) -> bool:
    return not offensive_words().isdisjoint(re.split("['’‘-]", token))
