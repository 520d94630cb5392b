"""Checks a source's hits against the phrase rule, which is stricter than any search engine."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sendmore.display.puzzle_text import printable
from sendmore.meaning.live.source import Excerpt, Hit
from sendmore.meaning.text.quotations import CUT_AFTER, CUT_BEFORE, quote, tidy_quotation
from sendmore.meaning.text.tokens import Gap, Tokens, tokenize
from sendmore.puzzle import Evidence
from sendmore.reading.decoding import tidy
from sendmore.words.dictionary import is_offensive
from sendmore.words.letters import capitalize, is_mark

_ENDS_IN_A_WORD = re.compile(r"\w[-'’]?\Z")


class Page:
    """The hits of one reply, ready to be searched for phrases."""

    def __init__(self, source: str, hits: Sequence[Hit], family_friendly: bool) -> None:
        self._source, self._hits, self._family_friendly = source, hits, family_friendly
        self._texts = [tidy(hit.text) for hit in hits]
        self._tokens = list(map(tokenize, self._texts))
        self._loose_text = " | ".join(map(_loosen, self._texts))

    def evidence(self, words: Sequence[str]) -> Evidence | None:
        """The best quotation of the phrase, if some hit has it."""
        found = []
        for hit, text, tokens in zip(self._hits, self._texts, self._tokens, strict=True):
            spelled = [tokens.spellings[number] for number in tokens.spelling]
            firsts = [
                first
                for first in range(len(spelled))
                if spelled[first : first + len(words)] == list(words)
                and (tokens.gaps[first + 1 : first + len(words)] == Gap.SPACE).all()
            ]
            if isinstance(hit, Excerpt):
                firsts = _clear_of_the_cuts(firsts, len(words), text, tokens)
            # The link leads to the whole text, so all of it is screened.
            if not firsts or (self._family_friendly and is_offensive(text, words)):
                continue
            for start, end, cuts, quality in zip(
                *quote(tokens, np.array(firsts), len(words), False), strict=True
            ):
                if isinstance(hit, Excerpt):
                    start, end, cuts = _with_cuts(start, end, cuts, text, tokens)
                quotation = tidy_quotation(text.encode()[start:end], cuts)
                url = hit.url and printable(hit.url)
                evidence = Evidence(
                    source=self._source, text=quotation, where=printable(hit.where), url=url
                )
                found.append((quality, evidence))
        return replace(max(found, key=lambda pair: pair[0])[1], count=len(found)) if found else None

    def resembles(self, words: Sequence[str]) -> bool:
        """Whether a search engine that ignores accents and punctuation would see the phrase."""
        return _loosen(" ".join(words)) in self._loose_text


def _clear_of_the_cuts(firsts: list[int], length: int, text: str, tokens: Tokens) -> list[int]:
    """The places of a phrase that avoid an excerpt's outer words, which may be parts of words."""
    whole_words = len(tokens.starts) - bool(_ENDS_IN_A_WORD.search(text))
    return [first for first in firsts if first > 0 and first + length <= whole_words]


def _with_cuts(start: int, end: int, cuts: int, text: str, tokens: Tokens) -> tuple[int, int, int]:
    """A quotation that reaches an end of an excerpt loses the doubtful word, and shows the cut."""
    if start <= tokens.starts[0]:
        start, cuts = tokens.ends[0], cuts | CUT_BEFORE
    if end >= tokens.ends[-1]:
        cuts |= CUT_AFTER
        if _ENDS_IN_A_WORD.search(text):
            end = tokens.ends[-2]
    return start, end, cuts


def _loosen(text: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFD", capitalize(text)) if not is_mark(c))
    return " " + " ".join(re.findall(r"[^\W_]+", bare)) + " "
