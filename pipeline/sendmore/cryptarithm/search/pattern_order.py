"""Puts a puzzle's words where a pattern has them, when no judge chooses their order."""

import numpy as np

from sendmore.cryptarithm.search.word_table import Ints, WordTable
from sendmore.rules import Rules


def as_in_pattern(terms: Ints, word_table: WordTable, rules: Rules) -> Ints:
    """The rows reordered: for `SEND+?=?`, MORE + SEND = MONEY becomes SEND + MORE = MONEY."""
    if not rules.pattern:
        return terms
    readings, typed = terms.copy(), rules.pattern.words[rules.interchangeable]
    moving, rows = readings[:, rules.interchangeable], np.arange(len(terms))
    is_free, places = np.ones(moving.shape, bool), np.empty(moving.shape, np.int64)
    for place, word in enumerate(typed):
        if word:
            columns = (is_free & (moving == word_table.numbers[word])).argmax(axis=1)
            places[rows, columns], is_free[rows, columns] = place, False
    places[is_free] = np.tile([place for place, word in enumerate(typed) if not word], len(terms))
    np.put_along_axis(moving, places, moving.copy(), axis=1)
    return readings
