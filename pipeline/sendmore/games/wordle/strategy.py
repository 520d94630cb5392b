"""What `wordle tree` is asked, and how its first word is then chosen."""

from typing import NamedTuple

from sendmore.errors import BadInput
from sendmore.games.interface import Answer
from sendmore.games.wordle.lists import Lists, choose_lists, lists_of, without_offensive_probes
from sendmore.games.wordle.tree import Spread, best_opening, grow_tree, in_process
from sendmore.games.words import WordList, read_word

_MOST_TRIES_IN_ONE_PROCESS = 100


class Question(NamedTuple):
    """A checked request for a whole strategy."""

    lists: Lists
    is_hard: bool
    first: str | None
    tries: int | None  # how many first words to try, if none is given

    @classmethod
    def of(
        cls,
        first: str | None,
        is_hard: bool,
        length: int | None,
        answers: WordList | None,
        guesses: WordList | None,
        tries: int | None,
    ) -> "Question":
        """Checks the options, and raises `BadInput`."""
        word = None if first is None else read_word(first, "--first")
        if word and (tries is not None or length not in (None, len(word))):
            raise BadInput("--first leaves no choice of --tries or --length; leave those out")
        if tries is not None and tries < 1:
            raise BadInput(f"--tries should be a number above 0, or all, not {tries}")
        lists = choose_lists(answers, guesses, len(word) if word else length)
        if not guesses:
            lists = without_offensive_probes(lists)
        if word and word not in lists.guesses:
            if guesses:
                raise BadInput(f"--first {first} is in neither the guesses nor the answers")
            lists = lists_of(list(lists.answers), [*lists.guesses, word])
        return cls(lists, is_hard, word, tries and min(tries, len(lists.guesses)))

    @property
    def is_worth_spreading(self) -> bool:
        """Whether there are so many first words to try that starting Ray pays."""
        return (self.tries or 0) > _MOST_TRIES_IN_ONE_PROCESS

    def opening(self, spread: Spread = in_process) -> tuple[str, bool]:
        """The first word, and whether it was given or no other does better."""
        if self.first:
            return self.first, True
        return best_opening(self.lists, self.is_hard, self.tries, spread)

    def tree(self, opening: tuple[str, bool]) -> Answer:
        """The guesses for every answer."""
        return grow_tree(self.lists, self.is_hard, *opening)
