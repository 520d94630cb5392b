"""The search for subtractions: that for additions, with each sum moved to the front."""

import numpy as np

from sendmore.cryptarithm.search.additions import AdditionSearch
from sendmore.cryptarithm.search.found import Checked, Found
from sendmore.cryptarithm.search.shards import Shard
from sendmore.cryptarithm.search.word_table import Bits, Ints, Longs, Spellings
from sendmore.kernels.compiling import kernel, step
from sendmore.kernels.lanes import signed

_UNSEEN = -1


class SubtractionSearch(AdditionSearch):
    """Finds MONEY - MORE = SEND as MORE + SEND = MONEY."""

    def check(self, shard: Shard) -> Checked:
        """Finds the shard's puzzles."""
        combinations, candidates, sums = super().check(shard)
        terms = np.roll(sums.terms, 1, axis=1)
        _repack(self._words, sums, terms)
        return Checked(combinations, candidates, sums._replace(terms=terms))


@kernel
def _repack(words: Spellings, found: Found, terms: Ints) -> None:
    """Moves the digits of solutions and clues into the order in which `terms` use the letters."""
    old_places, new_places = np.full((2, words.alphabet_size), _UNSEEN, np.int64)
    letters, first = np.empty(16, np.int64), 0
    for row in range(len(terms)):
        _place_letters(words, found.terms[row], old_places, letters)
        count = _place_letters(words, terms[row], new_places, letters)
        _move_digits(
            found.solutions[first : first + found.listed[row]], letters[:count], old_places
        )
        _move_digits(found.clues[row : row + 1], letters[:count], old_places)
        for letter in letters[:count]:
            old_places[letter] = new_places[letter] = _UNSEEN
        first += found.listed[row]


@step
def _place_letters(words: Spellings, terms: Ints, places: Longs, letters: Longs) -> int:
    """Lists the letters in order of first use, notes each one's place, and counts them."""
    count = 0
    for word in terms:
        for place in range(words.lengths[word] - 1, -1, -1):
            letter = words.letters[word, place]
            if places[letter] == _UNSEEN:
                places[letter], letters[count] = count, letter
                count += 1
    return count


@step
def _move_digits(packed: Bits, letters: Longs, old_places: Longs) -> None:
    for index in range(len(packed)):
        moved = 0
        for place, letter in enumerate(letters):
            moved |= (signed(packed[index]) >> 4 * old_places[letter] & 15) << 4 * place
        packed[index] = moved
