"""A puzzle of any kind as variables and rules, and what is known of it at some point."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice, permutations
from typing import NamedTuple

from sendmore.cryptarithm.deduction.columns import Columns, column_of
from sendmore.cryptarithm.deduction.masks import Masks, between, highest, is_single
from sendmore.cryptarithm.deduction.products import Ending, Multiplication, Size, is_short_work
from sendmore.cryptarithm.deduction.rules import NeededDigit, Rule, Spelled
from sendmore.cryptarithm.equations.syntax import is_digit

_MOST_ORDERS = 120  # of factors, that are compared to find a pattern


class State(NamedTuple):
    """What has been worked out. A letter with one digit left is not fixed until that is said."""

    masks: Masks  # the values open to each variable; a fixed letter's digit is open to no other
    fixed: int = 0  # a bit a letter


class Problem:
    """Words in reading order, as a kind of puzzle.

    The letters are the first variables. They are numbered by how they are used, so that neither
    their names nor the order of addends or factors matters. Any carries follow.
    """

    def __init__(
        self,
        kind: str,
        words: Sequence[Spelled],
        base: int,
        clues: Mapping[str, int],
        leading_zeros: bool,
    ) -> None:
        self.kind, self.words, self.base, self.clues = kind, words, base, clues
        self.leading = {word[0] for word in words if len(word) > 1 and not leading_zeros}
        self._rows, self._multiplications = _parts(kind, words)
        self.letters, shape = self._by_first_use() if self._multiplications else self._by_column()
        self.pattern = f"{base} {shape}"  # the same for puzzles that give each other away

    @cached_property
    def columns(self) -> Columns | None:
        """Its addition, unless it is a plain product."""
        return Columns(self._rows, self.letters, self.base) if self._rows else None

    @cached_property
    def plain_rules(self) -> list[Rule]:
        """What an easy puzzle needs."""
        count = len(self.letters)
        rules: list[Rule] = [*self._endings(advanced=False)]
        rules += self.columns.singly if self.columns else []
        rules += [Size(whole, self.letters, self.base, False) for whole in self._multiplications]
        return rules + [NeededDigit(digit, count) for digit in range(count) if count == self.base]

    @cached_property
    def advanced_rules(self) -> list[Rule]:
        """What a person tries before turning to cases."""
        long = [whole for whole in self._multiplications if not is_short_work(whole.factors)]
        rules: list[Rule] = [Size(whole, self.letters, self.base, True) for whole in long]
        rules += self._endings(advanced=True)
        return [*rules, *(self.columns.in_pairs() if self.columns else [])]

    @cached_property
    def blank(self) -> State:
        """What is known before any clue."""
        digits = [between(1 if x in self.leading else 0, self.base - 1) for x in self.letters]
        return State((*digits, *(self.columns.possible_carries() if self.columns else [])))

    @cached_property
    def start(self) -> State:
        """What is known from the clues."""
        given = {self.letters.index(letter): 1 << digit for letter, digit in self.clues.items()}
        return self.narrow(self.blank, given)

    def is_letter(self, variable: int) -> bool:
        """Whether a variable is a letter, and not a carry."""
        return variable < len(self.letters)

    def value(self, state: State, variable: int) -> int | None:
        """A variable's value, if it is known."""
        mask = state.masks[variable]
        is_known = state.fixed >> variable & 1 if self.is_letter(variable) else is_single(mask)
        return highest(mask) if is_known else None

    def open_letters(self, state: State, variables: Sequence[int]) -> list[int]:
        """Those of the variables that are letters, and not yet fixed."""
        count = len(self.letters)
        return [v for v in variables if v < count and not state.fixed >> v & 1]

    def narrow(self, state: State, found: Mapping[int, int]) -> State:
        """The state with new masks for some variables. A letter given one digit is fixed."""
        masks, fixed, count = list(state.masks), state.fixed, len(self.letters)
        taken = 0
        for variable, mask in found.items():
            masks[variable] = mask
            if variable < count and is_single(mask):
                fixed, taken = fixed | 1 << variable, taken | mask
        if taken:
            for letter in range(count):
                if not fixed >> letter & 1:
                    masks[letter] &= ~taken
        return State(tuple(masks), fixed)

    def values_in(self, solution: Mapping[str, int]) -> list[int]:
        """The value of every variable in a solution."""
        carries = self.columns.carries_in(solution) if self.columns else []
        return [solution[letter] for letter in self.letters] + carries

    def _endings(self, advanced: bool) -> list[Ending]:
        """The longest first, since of two that are as easy it teaches more."""
        endings = []
        for whole in self._multiplications:
            longest = max(map(len, (*whole.factors, whole.product)))
            # In a long multiplication the rows and their sum say all that the whole ending does.
            if whole.row is not None or not self._rows:
                for count in range(longest, 1 if advanced else 0, -1):
                    endings.append(Ending(whole, count, self.letters, self.base, advanced))
        return endings

    def _by_column(self) -> tuple[list[str], str]:
        """The letters by the columns that they stand in, from the left; and those columns."""
        width = max(map(len, self._rows))
        columns = [column_of(self._rows, place) for place in reversed(range(width))]

        def role(letter: str) -> tuple[object, ...]:
            uses = [(added.count(letter), letter == total) for added, total in columns]
            return uses, letter in self.leading, self.clues.get(letter, -1)

        letters = sorted(_letters_in(self._rows), key=role, reverse=True)
        names = _names(letters)
        shown = (
            "".join(sorted(names.get(s, s) for s in added)) + "=" + names.get(total, total)
            for added, total in columns
        )
        return letters, " ".join(shown)

    def _by_first_use(self) -> tuple[list[str], str]:
        """The letters as they appear, with the factors in a standard order; and the words so."""
        orders = [list(self.words)]
        if self.kind == "product":
            factors = sorted(self.words[:-1], key=len, reverse=True)
            orders = [[*o, self.words[-1]] for o in islice(permutations(factors), _MOST_ORDERS)]

        def described(words: list[Spelled]) -> tuple[list[int], str, list[int], list[str]]:
            letters = _letters_in(words)
            names = _names(letters)
            shape = " ".join("".join(names.get(s, s) for s in word) for word in words)
            given = [self.clues.get(letter, -1) for letter in letters]
            return [-len(word) for word in words], shape, given, letters

        _, shape, _, letters = min(map(described, orders))
        return letters, f"{self.kind} {shape}"


def _parts(kind: str, words: Sequence[Spelled]) -> tuple[list[Spelled], list[Multiplication]]:
    """The rows of a kind's addition with the sum last, if it has one; and its multiplications."""
    if kind == "product":
        return [], [Multiplication(tuple(words[:-1]), words[-1])]
    if kind == "long_multiplication":
        top, multiplier, *rows, total = words
        partial = [
            Multiplication((top, (multiplier[-1 - place],)), row, place)
            for place, row in enumerate(rows)
        ]
        shifted = [row + ("",) * place for place, row in enumerate(rows)]
        return [*shifted, total], [*partial, Multiplication((top, multiplier), total)]
    return [*words[1:], words[0]] if kind == "subtraction" else list(words), []


def _letters_in(words: Sequence[Spelled]) -> list[str]:
    return list(dict.fromkeys(s for word in words for s in word if s and not is_digit(s)))


def _names(letters: Sequence[str]) -> dict[str, str]:
    return {letter: chr(ord("A") + number) for number, letter in enumerate(letters)}
