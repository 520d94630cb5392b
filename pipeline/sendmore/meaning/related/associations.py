"""What each subject brings to mind, as `scripts/thesaurus_data` had a language model list it.

An embedding knows that TENNIS is like GOLF. These lists know that it has a NET and a COURT.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.related.links import Links, Reals
from sendmore.meaning.related.thesaurus import thesaurus
from sendmore.words.dictionary import DATA

PATH, TOPICS_PATH = DATA / "associations.npz", DATA / "topics.npz"


class Associations:
    """For each cue, some of the thesaurus's singulars, with strengths from 0 to 1."""

    def __init__(self) -> None:
        with np.load(PATH) as file:
            self.links = Links.stored(file, "associations")
            cues = file["cues"].tobytes().decode().split("\n")
            #: Whether each word can be in a list at all. The model spells the others in pieces.
            self.can_be_recalled: NDArray[np.bool_] = file["can_be_recalled"]
        with np.load(TOPICS_PATH) as file:
            self._topics = Links.stored(file, "topics")
        book = thesaurus()
        self._cues = {cue: number for number, cue in enumerate(cues)}
        own = np.array([self._cues.get(word, -1) for word in book.words])
        #: Each word's cue, or else its singular's, or else -1.
        self.cue_of = np.where(own < 0, own[book.singulars], own)

    def cues(self, phrase: str, words: Iterable[int]) -> list[int]:
        """The cue of a whole phrase, or else those of its words."""
        if phrase in self._cues:
            return [self._cues[phrase]]
        return [cue for cue in self.cue_of[list(words)].tolist() if cue >= 0]

    def called_up(self, cues: Sequence[int]) -> Reals:
        """How strongly these cues bring each word to mind, on average."""
        book = thesaurus()
        totals = self.links.totals(cues, len(book.words))[book.singulars]
        return np.asarray(totals / max(len(cues), 1), np.float32)

    def calling_up(self, singulars: Sequence[int]) -> Reals:
        """How strongly each word brings these to mind, on average."""
        is_wanted = np.zeros(len(thesaurus().words), bool)
        is_wanted[list(singulars)] = True
        places = np.flatnonzero(is_wanted[self.links.numbers])
        cues = np.searchsorted(self.links.starts, places, "right") - 1
        totals = np.bincount(cues, self.links.weights[places], len(self._cues) + 1)
        return np.asarray(totals[self.cue_of] / max(len(singulars), 1), np.float32)

    def filed_under(self, singulars: Sequence[int]) -> Reals:
        """How surely the model names these as each word's topic, on average.

        This reaches the words that cannot be recalled: TINSEL has the topic CHRISTMAS.
        """
        book, topics = thesaurus(), self._topics
        places = np.flatnonzero(np.isin(topics.numbers, singulars))
        words = np.searchsorted(topics.starts, places, "right") - 1
        totals = np.bincount(words, topics.weights[places], len(book.words))[book.singulars]
        return np.asarray(totals / max(len(singulars), 1), np.float32)


@cache
def associations() -> Associations:
    """The one copy."""
    return Associations()
