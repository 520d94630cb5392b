"""Plans the search for long multiplications.

A combination is a choice of the two factors and the total: the partial products follow from them.
"""

from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np

from sendmore.cryptarithm.search.plan import Plan, Section
from sendmore.cryptarithm.search.shards import ANY_WORD, Shard
from sendmore.cryptarithm.search.word_table import Ints, WordTable
from sendmore.rules import Rules

_PAIRS_A_SHARD = 40_000  # of a multiplicand and another word


@dataclass(frozen=True)
class MultiplicandStride(Shard):
    """Every `stride`th multiplicand, with every multiplier of `partials` letters."""

    partials: int
    first: int
    stride: int


def has_distinct_digits(rules: Rules) -> bool:
    """Whether a multiplier's digits must differ, since two alike would repeat a partial product."""
    return not rules.repeat_words and not rules.leading_zeros


class Choices(NamedTuple):
    """The words that may fill each place, for one length of multiplier."""

    multiplicands: Ints
    multipliers: Ints
    partials: Ints  # a place each: the word that the pattern has there, or `ANY_WORD`
    totals: Ints

    @classmethod
    def of(cls, word_table: WordTable, rules: Rules, partials: int) -> "Choices":
        """The choices that the pattern and `puzzles.sum` leave."""
        first, second, *rows, last = (
            rules.pattern.words if rules.pattern else [None] * (partials + 3)
        )
        everything, lengths = (
            np.arange(len(word_table), dtype=np.int32),
            word_table.spellings.lengths,
        )
        multiplicands, multipliers, totals = (
            everything[[word_table.numbers[word]]] if word else everything
            for word in (first, second, last or rules.sum)
        )
        if not rules.leading_zeros and not (rules.repeat_words and lengths[0] == 1):
            longest = lengths[totals].max(initial=0)
            multiplicands = multiplicands[lengths[multiplicands] + partials - 1 <= longest]
        placed = np.array(
            [word_table.numbers[word] if word else ANY_WORD for word in rows], np.int32
        )
        multipliers = multipliers[lengths[multipliers] == partials]
        if has_distinct_digits(rules):
            spellings = np.sort(word_table.spellings.letters[multipliers, :partials])
            multipliers = multipliers[np.diff(spellings).all(axis=1) & (partials < rules.base)]
        return cls(multiplicands, multipliers, placed, totals)

    def combinations(self, multiplicands: int) -> int:
        """How many there are with so many of the multiplicands."""
        return multiplicands * len(self.multipliers) * len(self.totals)


def plan_long_multiplications(word_table: WordTable, rules: Rules) -> Plan:
    """A section for each length of multiplier. One letter would make the total its only row."""
    lengths = range(2, int(word_table.spellings.lengths.max()) + 1)
    sections = []
    for partials in [len(rules.pattern.words) - 3] if rules.pattern else lengths:
        choices = Choices.of(word_table, rules, partials)
        count = len(choices.multiplicands)
        if combinations := choices.combinations(count):
            # Large bases have far more digits to try, and long multipliers far fewer words to fit.
            work = count * len(word_table) * max(rules.base - 9, 1) ** 2 / max(partials - 2, 1) ** 2
            shards = min(ceil(work / _PAIRS_A_SHARD), count)
            shard = partial(MultiplicandStride, partials, stride=shards)
            sections.append(Section(shards, combinations, shard))
    return Plan(sections)
