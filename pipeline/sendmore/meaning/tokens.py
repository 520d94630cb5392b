"""Splits text into words and the gaps between them, as arrays."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import count

import numpy as np
from numpy.typing import NDArray

from sendmore.letters import capitalize, is_mark

Keys = NDArray[np.uint64]
Numbers = NDArray[np.int64]

_ASCII_TOKEN = re.compile(r"([A-Za-z0-9]+(?:['-][A-Za-z0-9]+)*)")
_SENTENCE_END = re.compile(r"[.!?…。؟।][^\w\s]{0,8}\s")
_CLAUSE_END = re.compile(r"[,;:.!?()\[\]—–…،؛]|--|\s-\s")
_ABBREVIATIONS = frozenset(
    [
        "MR",
        "MRS",
        "MS",
        "DR",
        "ST",
        "MESSRS",
        "PROF",
        "GEN",
        "COL",
        "CAPT",
        "LT",
        "REV",
        "HON",
        "JR",
        "SR",
        "VS",
        "MT",
    ]
)
_LONGEST_PUNCTUATION = 80  # more is a rule or a drawing, not part of a sentence
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Gap(IntEnum):
    SPACE = 0  # the only gap inside a phrase
    SYMBOL = 1
    CLAUSE = 2
    SENTENCE = 3
    PARAGRAPH = 4


@dataclass(frozen=True)
class Tokens:
    """A token is a word, or something like one: `don't`, `well-known`, `1984`."""

    spellings: list[str]  # in capitals; one may be here twice, having come in two cases
    spelling: Numbers  # of each token
    gaps: NDArray[np.int8]  # before each token, and after the last
    starts: Numbers  # in bytes of UTF-8
    ends: Numbers


def tokenize(text: str) -> Tokens:
    pieces = (_ASCII_TOKEN if text.isascii() else _any_token()).split(text)
    gap_texts, gap_numbers = _number(pieces[0::2])
    written, spelling = _number(pieces[1::2])
    spellings = list(map(capitalize, written))
    sizes = np.empty(len(pieces), np.int64)
    sizes[0::2], sizes[1::2] = _sizes(gap_texts)[gap_numbers], _sizes(written)[spelling]
    offsets = sizes.cumsum()

    gaps = np.array(list(map(_classify, gap_texts)), np.int8)[gap_numbers]
    shortened = np.array(list(map(_is_shortened, spellings)), bool)[spelling]
    is_small = np.array([word[0].islower() for word in written], bool)[spelling]
    is_dot = np.array([gap.strip() == "." for gap in gap_texts], bool)[gap_numbers]
    inner, is_stop = gaps[1:-1], gaps[1:-1] == Gap.SENTENCE
    inner[is_stop & is_small[1:] & ~is_dot[1:-1]] = Gap.CLAUSE
    inner[is_stop & shortened[:-1] & is_dot[1:-1]] = Gap.SYMBOL
    gaps[[0, -1]] = Gap.PARAGRAPH
    return Tokens(spellings, spelling, gaps, offsets[0:-1:2], offsets[1::2])


@lru_cache(maxsize=1 << 17)
def _word_key(word: str) -> int:
    return int.from_bytes(blake2b(word.encode(), digest_size=8).digest())


def word_keys(words: Iterable[str]) -> Keys:
    """A number for each word that is the same in every process."""
    return np.fromiter(map(_word_key, words), np.uint64)


def join_keys(earlier: Keys, later: Keys) -> Keys:
    """The keys of longer phrases."""
    return (earlier ^ earlier >> np.uint64(29)) * _MIXER + later


@cache
def _any_token() -> re.Pattern[str]:
    """`\\w` leaves out the accents that do not compose, which would split words."""
    marks = "".join(filter(is_mark, map(chr, range(0x300, 0x10000))))
    run = rf"[^\W_]+(?:[{marks}]+[^\W_]*)*"
    return re.compile(rf"({run}(?:['’‘-]{run})*)")


def _number(pieces: list[str]) -> tuple[list[str], Numbers]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    numbered = np.fromiter(map(numbers.__getitem__, pieces), np.int64, len(pieces))
    return list(numbers), numbered


def _sizes(pieces: list[str]) -> Numbers:
    return np.fromiter(map(len, map(str.encode, pieces)), np.int64, len(pieces))


def _is_shortened(word: str) -> bool:
    """Whether a full stop after it is likely to mark an initial or a title."""
    return word in _ABBREVIATIONS or (len(word) == 1 and word.isalpha() and word != "I")


def _classify(gap: str) -> Gap:
    if gap.count("\n") > 1 and re.search(r"\n\s*\n", gap):
        return Gap.PARAGRAPH
    if gap.isspace():
        return Gap.SPACE
    if len(gap) > _LONGEST_PUNCTUATION or _SENTENCE_END.search(gap):
        return Gap.SENTENCE
    is_inside_number = len(gap) == 1 and gap in ".,:"
    return Gap.CLAUSE if _CLAUSE_END.search(gap) and not is_inside_number else Gap.SYMBOL
