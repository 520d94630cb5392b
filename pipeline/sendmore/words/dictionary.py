"""The built-in word lists, made by `scripts/build_dictionary`. All are in capitals."""

import gzip
import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from sendmore.words.letters import capitalize

DATA = Path(__file__).parents[1] / "data"


@cache
def words_by_size() -> dict[int, list[str]]:
    """SCOWL's words by the size of dictionary that first has them: 10 is commonest, 80 rarest."""
    sections = gzip.decompress((DATA / "dictionary.txt.gz").read_bytes()).decode().split("# ")
    return {int(size): words for size, *words in map(str.split, sections[1:])}


@cache
def word_sizes() -> dict[str, int]:
    return {word: size for size, words in words_by_size().items() for word in words}


def common_words() -> list[str]:
    return (DATA / "common-words.txt").read_text(encoding="utf-8").split()


@cache
def offensive_words() -> frozenset[str]:
    return frozenset(gzip.decompress((DATA / "offensive.txt.gz").read_bytes()).decode().split())


def is_offensive(text: str, allowed: Collection[str] = ()) -> bool:
    words = set(re.findall(r"[^\W_]+", capitalize(text))).difference(allowed)
    return not offensive_words().isdisjoint(words)
