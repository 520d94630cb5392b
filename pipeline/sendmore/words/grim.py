"""The screen for classrooms: words on grim or adult subjects, and words unkind beside a name.

`scripts/thesaurus_data` makes the lists.
"""

import gzip
from collections.abc import Collection, Iterable
from functools import cache

from sendmore.words.dictionary import DATA, word_sizes

SUBJECTS = ("sex", "drugs", "death", "violence", "disease")


@cache
def _sections() -> dict[str, frozenset[str]]:
    sections = gzip.decompress((DATA / "grim.txt.gz").read_bytes()).decode().split("# ")
    return {name: frozenset(words) for name, *words in map(str.split, sections[1:])}


def grim_words(subjects: Iterable[str] = SUBJECTS) -> frozenset[str]:
    """The words on these subjects."""
    return _union(tuple(subjects))


@cache
def _union(subjects: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*(_sections()[subject] for subject in subjects))


@cache
def unkind_words() -> frozenset[str]:
    """The words that nobody would like to see beside their name."""
    return _sections()["unkind"] | grim_words()


def may_be_name(word: str) -> bool:
    """Whether a word is a name too, like ROSE, or is not in the dictionary, like OLIVIA."""
    return word in _sections()["sometimes-names"] or word not in word_sizes()


def is_unkind(words: Collection[str], chosen: Collection[str] = ()) -> bool:
    """Whether an unkind word stands beside a name. The user has `chosen` some words on purpose."""
    unkind = {word for word in words if word in unkind_words() and word not in chosen}
    return bool(unkind) and any(
        may_be_name(word) if word in chosen else _is_mostly_name(word)
        for word in set(words) - unkind
    )


def _is_mostly_name(word: str) -> bool:
    return word in _sections()["mostly-names"] or word not in word_sizes()
