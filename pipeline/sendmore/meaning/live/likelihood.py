"""Guesses offline how likely it is that anyone wrote a phrase, so the likeliest are asked first."""

from itertools import pairwise, permutations
from math import log

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.language.model import UNSEEN, all_grams
from sendmore.meaning.language.vocabulary import numbers_of_keys
from sendmore.meaning.text.arrays import Keys
from sendmore.meaning.text.usage import CLOSES, OPENS, USES, Usage

MOST_ADDENDS = 4  # every order of the addends is asked about

_USAGE_SHARE = 0.1
_DISCOUNT = 0.75  # taken from each pair's count, for the pairs never seen
_UNSEEN_USES = 3.0


def orders(addends: int) -> list[tuple[int, ...]]:
    """The positions of a puzzle's words, in every order that keeps the sum last."""
    return [(*order, addends) for order in permutations(range(addends))]


def log_likelihoods(usage: Usage, keys: Keys) -> NDArray[np.float64]:
    """For each row of word keys, a column for each of its `orders`.

    It is mostly the built-in model of English. `usage` speaks for the words that it lacks.
    """
    in_english = log(1 - _USAGE_SHARE) + _in_english(keys)
    return np.asarray(np.logaddexp(in_english, log(_USAGE_SHARE) + _by_usage(usage, keys)))


def _in_english(keys: Keys) -> NDArray[np.float64]:
    """The chance of the words in the middle of a sentence."""
    grams, columns = all_grams(), []
    numbers = numbers_of_keys(keys)
    for order in orders(keys.shape[1] - 1):
        words = numbers[:, order].T
        total, pairs = grams.chances[words[0]], np.full(len(keys), UNSEEN)
        for last, word in pairwise(words):
            step = grams.step(pairs, last, word)
            total, pairs = total + step.chance, step.pair
        columns.append(total)
    return np.stack(columns, axis=1, dtype=np.float64)


def _by_usage(usage: Usage, keys: Keys) -> NDArray[np.float64]:
    """A smoothed word-pair model."""
    counts = usage.words(keys)
    uses = counts[..., USES] + _UNSEEN_USES
    share = uses / (usage.words.values[:, USES].sum() + 1.0)
    # How often a word has a neighbour at all; and rarer words are more often in a new pair.
    goes_on = 1 - (counts[..., CLOSES] + 0.5) / uses
    follows = 1 - (counts[..., OPENS] + 0.5) / uses
    novelty = np.minimum(uses**-0.25, 0.8)

    def next_word(one: int, other: int) -> NDArray[np.float64]:
        seen = (
            np.maximum(usage.pair_uses(keys[:, one], keys[:, other]) - _DISCOUNT, 0) / uses[:, one]
        )
        unseen = novelty[:, one] * goes_on[:, one] * follows[:, other] * share[:, other]
        return np.asarray(np.log(seen + unseen))

    last = keys.shape[1] - 1
    steps = {
        (one, other): next_word(one, other)
        for one, other in permutations(range(last + 1), 2)
        if one < last
    }
    columns = [
        np.log(share[:, order[0]]) + np.sum([steps[pair] for pair in pairwise(order)], axis=0)
        for order in orders(last)
    ]
    return np.stack(columns, axis=1)
