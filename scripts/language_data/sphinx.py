"""Reads a trigram model in CMU Sphinx's binary format.

The file is a trie that runs backwards: a word leads to the words seen before it, and each such
pair to the words seen before both. Its records are packed bit by bit, and hold their chances as
16-bit places in tables.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Reals = NDArray[np.float64]

_HEADER = b"Trie Language Model\x03"
_PLACE_BITS = 16
_TO_NATS = np.log(1.0001)  # Sphinx's logarithms have this base


class Grams(NamedTuple):
    """All the phrases of one length, with natural logarithms."""

    words: Numbers  # a row a phrase, in reading order
    chances: Reals  # of the last word, after the others
    backoffs: Reals  # what it costs to forget the first word, when the next was never seen


class SphinxModel(NamedTuple):
    """A back-off model. `<s>` and `</s>` are among its words."""

    spellings: list[str]
    singles: Grams
    pairs: Grams
    triples: Grams


def _counts(starts: NDArray[np.integer]) -> Numbers:
    return np.asarray(starts[1:] - starts[:-1], np.int64)


def read_sphinx(path: Path) -> SphinxModel:
    """The model in a `.lm.bin` file."""
    with path.open("rb") as file:
        if file.read(len(_HEADER)) != _HEADER:
            raise ValueError(f"{path} is not a binary trigram model")
        words, pairs, triples, _ = np.fromfile(file, "<u4", 4).tolist()
        tables = np.fromfile(file, "<f4", 3 << _PLACE_BITS).reshape(3, -1) * _TO_NATS
        pair_chances, pair_backoffs, triple_chances = tables
        singles = np.fromfile(
            file, [("chance", "<f4"), ("backoff", "<f4"), ("next", "<u4")], words + 1
        )

        def records(count: int, *widths: int) -> list[Numbers]:
            data = file.read(((count + 1) * sum(widths) + 7) // 8 + 8)
            eights = np.ndarray(len(data) - 7, "<i8", data, strides=(1,))
            starts = np.arange(count + 1) * sum(widths) + np.cumsum([0, *widths[:-1]])[:, None]
            return [
                eights[bits // 8] >> bits % 8 & (1 << width) - 1
                for bits, width in zip(starts, widths, strict=True)
            ]

        earlier, backoff, chance, following = records(
            pairs, words.bit_length(), _PLACE_BITS, _PLACE_BITS, triples.bit_length()
        )
        earliest, triple_chance = records(triples, words.bit_length(), _PLACE_BITS)
        spellings = file.read()[4:].decode().split("\0")[:words]

    last = np.repeat(np.arange(words), _counts(singles["next"]))
    pairs = len(last)  # the header's counts include some room to spare
    pair_words = np.column_stack([earlier[:pairs], last])
    ending = np.repeat(pair_words, _counts(following[: pairs + 1]), axis=0)
    triples = len(ending)
    return SphinxModel(
        spellings,
        Grams(
            np.arange(words)[:, None],
            singles["chance"][:words] * _TO_NATS,
            singles["backoff"][:words] * _TO_NATS,
        ),
        Grams(pair_words, pair_chances[chance[:pairs]], pair_backoffs[backoff[:pairs]]),
        Grams(
            np.column_stack([earliest[:triples], ending]),
            triple_chances[triple_chance[:triples]],
            np.zeros(triples),
        ),
    )
