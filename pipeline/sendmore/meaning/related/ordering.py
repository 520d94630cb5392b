"""Puts a puzzle's addends in the order in which a person would say them: SILENT + NIGHT."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from sendmore.meaning.judge import Terms
from sendmore.meaning.related.space import Points, Space
from sendmore.meaning.related.thesaurus import UNKNOWN, thesaurus
from sendmore.meaning.typed_words import place_typed_words, typed_words
from sendmore.rules import Rules

_ADJECTIVE_FIRST, _PLURAL_LAST, _A_LETTER_LATER = 2.0, 0.3, 0.05


class Orderer:
    """Goes by which word is known to follow which; then adjectives and short words go first."""

    def __init__(self, words: Sequence[str], points: Points, space: Space, rules: Rules) -> None:
        book, numbers = thesaurus(), points.numbers
        is_known = numbers != UNKNOWN
        self._leads = is_known * (
            _ADJECTIVE_FIRST * book.trait("is_adjective")[numbers]
            - _PLURAL_LAST * (book.singulars[numbers] != numbers)
        ) - _A_LETTER_LATER * np.array(list(map(len, words)))
        own = np.full(len(book.words), UNKNOWN)
        is_exact = np.array([word in book.number_of for word in words], bool)
        own[numbers[is_exact]] = np.flatnonzero(is_exact)
        firsts, seconds, affinities, _ = space.collocations
        rows = np.flatnonzero((own[firsts] != UNKNOWN) & (own[seconds] != UNKNOWN))
        keys = np.append(own[firsts[rows]] * len(words) + own[seconds[rows]], len(words) ** 2)
        self._keys, places = np.unique(keys, return_inverse=True)  # the last matches nothing
        self._affinities = np.bincount(places, np.append(affinities[rows], 0))
        self._interchangeable = rules.interchangeable

        self._typed = typed_words(words, rules)

    def order(self, terms: Terms) -> Terms:
        """Each puzzle's words in their best order. A pattern's stay where it has them."""
        readings, free = place_typed_words(terms, self._typed, self._interchangeable)
        loose = readings[:, free].astype(np.int64)
        precedence = self._leads[loose]
        for one, other in permutations(range(len(free)), 2):
            wanted = loose[:, one] * len(self._leads) + loose[:, other]
            rows = np.searchsorted(self._keys, wanted)
            affinity = self._affinities[rows] * (self._keys[rows] == wanted)
            precedence[:, one] += affinity
            precedence[:, other] -= affinity
        readings[:, free] = np.take_along_axis(loose, np.argsort(-precedence, kind="stable"), 1)
        return readings
