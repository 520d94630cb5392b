"""The built-in thesaurus, made by `scripts/thesaurus_data`. It needs no model."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.related.links import Links
from sendmore.meaning.text.arrays import Numbers
from sendmore.words.dictionary import DATA

PATH = DATA / "thesaurus.npz"
UNKNOWN = -1

# Endings that are taken off a word that the thesaurus lacks, and what may stand in their place.
_ENDINGS = ("S", "ES", "IES:Y", "ED", "ED:E", "IED:Y", "ING", "ING:E", "ER", "ER:E", "EST", "LY")
_SHORTEST_STEM = 3


class Thesaurus:
    """Well-known words and names, by number, and the concepts of WordNet that they stand for."""

    def __init__(self) -> None:
        with np.load(PATH) as file:
            self._arrays = dict(file)
        self.words: list[str] = self._arrays["words"].tobytes().decode().split("\n")
        self.number_of = {word: number for number, word in enumerate(self.words)}
        self.singulars: Numbers = self._arrays["singulars"]
        #: A word's telling words of its definitions; an emoji's keywords.
        self.defining, self.pictures = self._links("defining"), self._links("pictures")
        #: A concept's words, by their share of each word's uses; and the concepts around it.
        self.spellings, self.parents = self._links("spellings"), self._links("parents")
        self.kinds, self.parts = self._links("kinds"), self._links("parts")
        #: Whether a concept's siblings compete with it, as sports and feasts do.
        self.has_rivals: NDArray[np.bool_] = self._arrays["has_rivals"]

    def trait(self, name: str) -> NDArray[Any]:
        """One of the arrays with a value for each word, such as `zipf` or `is_thing`."""
        return np.asarray(self._arrays[name], np.float32)

    def is_name(self, word: str) -> bool:
        """Whether one of its words is written with a capital."""
        return bool(self._arrays["is_name"][self.number_of[word]])

    def numbers(self, words: Iterable[str]) -> Numbers:
        """The number of each word, or else of what it is inflected from, or else `UNKNOWN`."""
        return np.array([self.number_of.get(self._stem(word), UNKNOWN) for word in words], np.int64)

    def concepts(self, name: str) -> set[int]:
        """The main meanings of a noun, which may be several words, such as OUTER SPACE."""
        forms = [form for form in (name, *_stems(name)) if form in self.names]
        if name in self.number_of:  # a plural may have meanings of its own, as SPORTS has
            forms = [name, self.words[self.singulars[self.number_of[name]]]]
        meanings = self._links("meanings")
        rows = [self.names[form] for form in forms[:2] if form in self.names]
        return set(meanings.numbers[meanings.places(rows)].tolist())

    def singular(self, word: str) -> str:
        """The word without its inflection, as far as that can be told."""
        number = self.number_of.get(self._stem(word))
        return word.removesuffix("S") if number is None else self.words[self.singulars[number]]

    def roots(self, word: str) -> list[str]:
        """Its family and those of its halves. Words that share one are kin: SNOWY and SNOWMAN."""
        if (stem := self._stem(word)) in self.number_of:
            return [self.words[root] for root in self._arrays["roots"][self.number_of[stem]]]
        return [word, *([*_stems(word), word, word])[:2]]

    def root_numbers(self, words: Sequence[str]) -> Numbers:
        """The three `roots` of each word, as numbers that hold only among these words."""
        numbers: dict[str, int] = {}
        rows = [[numbers.setdefault(root, len(numbers)) for root in self.roots(w)] for w in words]
        return np.array(rows, np.int64).reshape(len(words), 3)

    def _stem(self, word: str) -> str:
        if word in self.number_of:
            return word
        return next((form for form in _stems(word) if form in self.number_of), word)

    def _links(self, name: str) -> Links:
        return Links.stored(self._arrays, name)

    @cached_property
    def names(self) -> dict[str, int]:
        """The nouns that lead to concepts, each with its number."""
        names = self._arrays["names"].tobytes().decode().split("\n")
        return {name: number for number, name in enumerate(names)}


@cache
def thesaurus() -> Thesaurus:
    """The one copy."""
    return Thesaurus()


def _stems(word: str) -> list[str]:
    """What a word might be inflected from."""
    stems = []
    for ending, _, replacement in (rule.partition(":") for rule in _ENDINGS):
        stem = word.removesuffix(ending)
        if stem != word and len(stem + replacement) >= _SHORTEST_STEM:
            is_doubled = not replacement and stem[-1] == stem[-2] and len(ending) > 1
            stems += [stem + replacement, stem[:-1]] if is_doubled else [stem + replacement]
    return stems
