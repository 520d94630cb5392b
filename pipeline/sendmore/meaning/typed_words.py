"""Keeps the words of a pattern where the user typed them, when a judge chooses an order."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from sendmore.rules import Rules


def typed_words(words: Sequence[str], rules: Rules) -> dict[int, int]:
    """For each place that the pattern fills, the number of its word among `words`."""
    typed = rules.pattern.words if rules.pattern else ()
    return {place: words.index(word) for place, word in enumerate(typed) if word}


def place_typed_words(
    terms: NDArray[np.int32], typed: Mapping[int, int], interchangeable: slice
) -> tuple[NDArray[np.int32], list[int]]:
    """A copy of the terms with the `typed_words` in their places, and the places still free."""
    terms, puzzles = terms.copy(), np.arange(len(terms))
    free = list(range(terms.shape[1])[interchangeable])
    for place, word in typed.items():
        if place in free:
            found = np.array(free)[(terms[:, free] == word).argmax(axis=1)]
            terms[puzzles, found] = terms[:, place]
            terms[:, place] = word
            free.remove(place)
    return terms, free
