"""How a body of text uses its words: the evidence behind scores and the order of asking."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.text.arrays import Keys
from sendmore.meaning.text.counting import Counts
from sendmore.meaning.text.tokens import Gap, Tokens, join_keys

USES, OPENS, CLOSES = range(3)


class Usage(NamedTuple):
    """The counts of words and of pairs of words, by their keys."""

    words: Counts  # uses, and how many of them open and close a clause
    pairs: Counts  # with only space between the two

    @classmethod
    def of(cls, tokens: Tokens, spelling_keys: Keys, is_counted: NDArray[np.bool_]) -> "Usage":
        """Counts the tokens that `is_counted` picks. `spelling_keys` has a key a spelling."""
        is_break = tokens.gaps >= Gap.CLAUSE
        columns = [
            np.bincount(tokens.spelling[is_counted & flags], minlength=len(spelling_keys))
            for flags in (True, is_break[:-1], is_break[1:])
        ]
        keys = spelling_keys[tokens.spelling]
        is_pair = (tokens.gaps[1:-1] == Gap.SPACE) & is_counted[1:]
        pairs, uses = np.unique(join_keys(keys[:-1], keys[1:])[is_pair], return_counts=True)
        words = Counts.of(spelling_keys, np.stack(columns, axis=1))
        return cls(words, Counts(pairs, uses.astype(np.uint32)[:, None]))

    @classmethod
    def merge(cls, parts: Sequence["Usage"]) -> "Usage":
        """The usage of several texts together."""
        return cls(*map(Counts.merge, zip(*parts, strict=True)))

    @property
    def size(self) -> int:
        """How many different words and pairs it has."""
        return len(self.words.keys) + len(self.pairs.keys)

    def pair_uses(self, firsts: Keys, seconds: Keys) -> NDArray[np.float64]:
        """How often each first word comes just before its second."""
        return self.pairs(join_keys(firsts, seconds))[..., 0]
