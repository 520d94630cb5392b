"""Finds, in a few megabytes of text, the phrases that could be sums. Runs on any node."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sendmore.letters import letters_of
from sendmore.meaning.counting import group_starts
from sendmore.meaning.sentences import quote
from sendmore.meaning.tokens import Gap, Keys, Numbers, Tokens, join_keys, tokenize, word_keys
from sendmore.meaning.usage import Usage
from sendmore.reading.passages import Document, Passage
from sendmore.vocabulary import WordRule

Phrases = NDArray[np.void]  # records of `phrase_record`, by ascending key

_BETWEEN = "\n\n" + " " * 12  # wide enough that no quotation takes a neighbour's punctuation


@dataclass(frozen=True)
class PhraseRule:
    words: WordRule
    lengths: Sequence[int]  # in words
    most_letters: int
    lengths_fit: Callable[[NDArray[np.int32]], NDArray[np.bool_]]


@dataclass(frozen=True)
class Scan:
    text: bytes  # the clean text, then a line of JSON for each document's author and address
    words: list[str]  # those that the rule admits
    phrases: dict[int, Phrases]  # by length
    usage: Usage
    tokens: int
    bad_lines: int


def phrase_record(length: int) -> np.dtype[Any]:
    """A phrase, how often it is used and ends a clause, and its best quotation."""
    counts = [(name, np.uint32) for name in ("uses", "closes")]
    quotation = [
        ("quality", np.float32),
        ("start", np.int64),
        ("size", np.uint32),
        ("cuts", np.uint8),
    ]
    return np.dtype(
        [("key", np.uint64), ("words", np.int32, length), *counts, *quotation, ("origin", np.int64)]
    )


def phrase_keys(keys: Keys) -> Keys:
    """One key for each row of word keys."""
    joined = keys[:, 0]
    for position in range(1, keys.shape[1]):
        joined = join_keys(joined, keys[:, position])
    return joined


def merge_phrases(parts: Sequence[Phrases]) -> Phrases:
    """Adds up the counts, and keeps the best quotation, or the earliest of equals."""
    phrases = np.concatenate(parts)
    order = np.lexsort([-phrases["quality"], phrases["key"]])
    firsts = group_starts(phrases["key"][order])
    merged: Phrases = phrases[order[firsts]]
    for name in ("uses", "closes"):
        merged[name] = np.add.reduceat(phrases[name][order], firsts)
    return merged


def scan(passages: Sequence[Passage], rule: PhraseRule) -> Scan:
    read = [document for passage in passages for document in passage.documents()]
    documents = [document for document in read if document]
    text = "".join(document.lead_in + document.text + _BETWEEN for document in documents)
    tokens = tokenize(text)
    body = text.encode()
    origins = [
        json.dumps([document.where, document.url]).encode() + b"\n" for document in documents
    ]
    document_of, is_own = _place_tokens(tokens, documents)
    origin_of = np.cumsum([len(body), *map(len, origins)])[document_of]

    keys = word_keys(tokens.spellings)
    words = list(filter(rule.words.admits, dict.fromkeys(tokens.spellings)))
    numbers = {word: number for number, word in enumerate(words)}
    word_of = np.array([numbers.get(word, -1) for word in tokens.spellings], np.int32)[
        tokens.spelling
    ]
    lengths, masks = _measure(words)
    phrases = {}
    for length in rule.lengths:
        firsts = _phrase_starts(tokens, word_of, is_own, length)
        terms = word_of[firsts[:, None] + np.arange(length)]
        fits = np.bitwise_count(np.bitwise_or.reduce(masks[terms], axis=1)) <= rule.most_letters
        fits &= rule.lengths_fit(lengths[terms])
        found = _records(tokens, keys, firsts[fits], terms[fits], rule.words.family_friendly)
        found["origin"] = origin_of[firsts[fits]]
        phrases[length] = merge_phrases([found])
    usage = Usage.of(tokens, keys, is_own)
    bad_lines = len(read) - len(documents)
    return Scan(body + b"".join(origins), words, phrases, usage, int(is_own.sum()), bad_lines)


def _place_tokens(
    tokens: Tokens, documents: Sequence[Document]
) -> tuple[Numbers, NDArray[np.bool_]]:
    """Each token's document, and whether it lies past that document's lead-in."""
    sizes = [len(part.encode()) for d in documents for part in (d.lead_in, d.text + _BETWEEN)]
    parts = np.searchsorted(np.cumsum(sizes), tokens.starts, "right")
    return parts // 2, parts % 2 == 1


def _measure(words: Sequence[str]) -> tuple[NDArray[np.int32], Keys]:
    """Lengths, and sets of letters as bits. Letters that share a bit only let more through."""
    spelled = [letters_of(word) for word in words]
    lengths = np.array(list(map(len, spelled)), np.int32)
    bases = "".join(
        word if isinstance(word, str) else "".join(x[0] for x in word) for word in spelled
    )
    codes = np.frombuffer(bases.encode("utf-32-le"), np.uint32).astype(np.uint64)
    bits = np.uint64(1) << codes % np.uint64(64)
    return lengths, np.bitwise_or.reduceat(bits, lengths.cumsum() - lengths)


def _phrase_starts(
    tokens: Tokens, word_of: NDArray[np.int32], is_own: NDArray[np.bool_], length: int
) -> Numbers:
    """A phrase belongs to the passage that has its last word."""
    if len(word_of) < length:
        return np.empty(0, np.int64)
    is_link = (tokens.gaps[1:-1] == Gap.SPACE) & (word_of[:-1] >= 0) & (word_of[1:] >= 0)
    return np.flatnonzero(
        sliding_window_view(is_link, length - 1).all(axis=1) & is_own[length - 1 :]
    )


def _records(
    tokens: Tokens, keys: Keys, firsts: Numbers, terms: NDArray[np.int32], avoid_offence: bool
) -> Phrases:
    length = terms.shape[1]
    records = np.zeros(len(firsts), phrase_record(length))
    records["key"] = phrase_keys(keys[tokens.spelling[firsts[:, None] + np.arange(length)]])
    records["words"], records["uses"] = terms, 1
    records["closes"] = tokens.gaps[firsts + length] >= Gap.CLAUSE
    starts, ends, records["cuts"], records["quality"] = quote(tokens, firsts, length, avoid_offence)
    records["start"], records["size"] = starts, ends - starts
    return records
