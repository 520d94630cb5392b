"""Which words may take part in a puzzle."""

from dataclasses import dataclass

from sendmore.words.dictionary import offensive_words
from sendmore.words.letters import is_word, letters_of


@dataclass(frozen=True)
class WordRule:
    """The `words` settings, with the lists read."""

    min_length: int
    max_length: int
    excluded: frozenset[str] = frozenset()
    family_friendly: bool = False
    listed: frozenset[str] | None = None  # if there are word lists, only their words
    fixed: frozenset[str] = frozenset()  # are admitted whatever else is set
    built_in: frozenset[str] | None = None  # if a theme or a count chose the words, only those
    too_grim: frozenset[str] = frozenset()  # are left out even if they are listed

    @property
    def shortest(self) -> int:
        """No word that is admitted has fewer letters."""
        return min([self.min_length, *(len(letters_of(word)) for word in self.fixed)])

    def admits(self, word: str) -> bool:
        """Whether a word, in capitals, may take part."""
        if word in self.fixed:
            return True
        if not is_word(word) or word in self.excluded or word in self.too_grim:
            return False
        if self.built_in is not None and word not in self.built_in:
            return False
        if not self.min_length <= len(letters_of(word)) <= self.max_length:
            return False
        if self.listed is not None:
            return word in self.listed
        return not (self.family_friendly and word in offensive_words())
