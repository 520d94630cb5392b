"""The words that still fit a game in progress, and the best guess to make next."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sendmore.display.prose import counted
from sendmore.errors import BadInput
from sendmore.games.interface import Answer, Field, Game
from sendmore.games.marks import GREEN, GREY, YELLOW, mark, read_marks
from sendmore.games.wordle.advice import best_guess
from sendmore.games.wordle.lists import (
    ANY_WEIGHT,
    answer_weights,
    choose_lists,
    lists_of,
    without_offensive_probes,
)
from sendmore.games.words import WordList, read_word, small

_MOST_SHOWN = 120
_MOST_UNLIKELY_SHOWN = 20
_LONG_SHOT = 5  # a candidate this many times less likely than the first is shown apart


class Turn(NamedTuple):
    """A guess, and the marks that it got."""

    guess: str
    marks: str

    @property
    def revealed(self) -> Counter[str]:
        """The letters that the answer is known to have."""
        return Counter(x for x, own in zip(*self, strict=True) if own != GREY)

    def allows(self, word: str) -> bool:
        """Whether hard mode lets `word` follow this turn."""
        tiles = zip(self.guess, self.marks, word, strict=True)
        return all(x == y for x, own, y in tiles if own == GREEN) and self.revealed <= Counter(word)


def read_history(texts: Sequence[str]) -> list[Turn]:
    """Guesses and marks in turn, however they are parted."""
    pieces, turns = re.findall(r"[^\s:=,;/]+(?:\s*[:=])?", " ".join(texts))[::-1], []
    while pieces:
        guess, marks = read_word(pieces.pop().rstrip(":="), "a guess"), ""
        while pieces and len(marks) < len(guess) and pieces[-1][-1] not in ":=":
            marks += read_marks(pieces.pop())
        if len(marks) != len(guess):
            raise BadInput(
                f"{small(guess)} needs {len(guess)} marks, not {len(marks)}, as in salet:-y--g"
            )
        turns.append(Turn(guess, marks))
        if len(guess) != len(turns[0].guess):
            raise BadInput(f"{small(turns[0].guess)} and {small(guess)} differ in length")
    return turns


def solve(
    history: list[str] | None,
    is_hard: bool,
    length: int | None,
    answers: WordList | None,
    guesses: WordList | None,
) -> Answer:
    """The candidates, likeliest first, and the best guess."""
    turns = read_history(history or [])
    if turns and length not in (None, len(turns[0].guess)):
        raise BadInput(f"{small(turns[0].guess)} does not have {length} letters")
    lists = choose_lists(answers, guesses, len(turns[0].guess) if turns else length, ANY_WEIGHT)
    candidates, note = _fitting(lists.answers, turns), None
    others = [] if candidates and answers else _fitting(lists.guesses[len(lists.answers) :], turns)
    if not candidates:
        candidates, others = others, []
        note = "No likely answer fits, so these are from all allowed words."
    if not candidates:
        return {
            "guess": None,
            "candidates": [],
            "chances": [],
            "others": [],
            "note": _why_none(turns),
        }
    weights = _weigh(candidates, are_equal=bool(answers) and not note)
    allowed = [word for word in lists.guesses if not is_hard or all(t.allows(word) for t in turns)]
    left = lists_of(weights, allowed)
    if not guesses:
        left = without_offensive_probes(left)
    total = sum(weights.values())
    ranked = sorted(weights, key=lambda word: (-weights[word], word))
    return {
        "guess": small(best_guess(left, list(weights.values()), is_hard, len(turns))),
        "candidates": list(map(small, ranked)),
        "chances": [round(weights[word] / total, 6) for word in ranked],
        "others": list(map(small, others)),
        "note": note,
    }


def _weigh(candidates: list[str], are_equal: bool) -> dict[str, int]:
    """Each candidate's weight. Those from the user's own list of answers are equally likely."""
    known = {} if are_equal else answer_weights(len(candidates[0]))
    return {word: known.get(word, ANY_WEIGHT) for word in candidates}


def _fitting(words: Sequence[str], turns: Sequence[Turn]) -> list[str]:
    return [word for word in words if all(mark(guess, word) == marks for guess, marks in turns)]


def _why_none(turns: Sequence[Turn]) -> str:
    if clash := next(_contradictions(turns), None):
        return f"The marks contradict each other: {clash}. Check them."
    return "No word of the list fits these marks. Check them, or give a longer list with --guesses."


def _contradictions(turns: Sequence[Turn]) -> Iterator[str]:
    tiles = [(n, x, own) for turn in turns for n, (x, own) in enumerate(zip(*turn, strict=True))]
    greens = {n: x for n, x, own in tiles if own == GREEN}
    needed, length = Counter[str](), len(turns[0].guess)
    for place, letter, own in tiles:
        if place in greens and (greens[place] == letter) != (own == GREEN):
            yield f"letter {place + 1} cannot both be {small(greens[place])} and not be it"
    for turn in turns:
        needed |= turn.revealed
    needed |= Counter(greens.values())
    for turn in turns:
        for letter in {x: None for x, own in zip(*turn, strict=True) if own == GREY}:
            own_marks = "".join(own for x, own in zip(*turn, strict=True) if x == letter)
            if YELLOW in own_marks.partition(GREY)[2]:
                yield f"in {small(turn.guess)}, a yellow {small(letter)} cannot follow a grey one"
            if turn.revealed[letter] < needed[letter]:
                yield f"{small(turn.guess)} has a grey {small(letter)} that other marks call for"
    for letter, count in needed.items():
        barred = {n for n, x, own in tiles if (x == letter) != (own == GREEN)}
        if length - len(barred) < count:
            yield f"no place is left for {small(letter)}"
    if needed.total() > length:
        yield f"they call for {needed.total()} letters"


def describe(answer: Answer) -> Iterator[str]:
    """The answer as lines of text."""
    yield from filter(None, [answer["note"]])
    if not (candidates := answer["candidates"]):
        return
    chances = answer["chances"]
    likely = sum(chance * _LONG_SHOT > chances[0] for chance in chances)
    order = ", likeliest first" if chances[0] > chances[-1] else ""
    yield _shown(
        f"{counted(len(candidates), 'candidate')}{order}", candidates[:likely], _MOST_SHOWN
    )
    if candidates[likely:]:
        yield _shown("Less likely", candidates[likely:], _MOST_UNLIKELY_SHOWN)
    if answer["others"]:
        yield _shown("Plurals and rare words that fit too", answer["others"], _MOST_UNLIKELY_SHOWN)
    yield f"Best guess: {answer['guess']}"


def _shown(heading: str, words: list[str], most: int) -> str:
    more = " ... (all with --json)" if len(words) > most else ""
    return textwrap.fill(f"{heading}: {' '.join(words[:most])}{more}", 80)


GAME = Game(
    help="""List the words that still fit, and the best next guess.

    \b
    Examples:
      sendmore wordle hint salet:-y--g
      sendmore wordle hint --interactive --hard
    """,
    fields=(
        Field("history", "texts", "The turns so far. g is green, y yellow, - grey."),
        Field(
            "hard", "flag", "Hard mode: every guess must use all that was revealed.", default=False
        ),
        Field("length", "number", "Of the words. Default: that of the guesses or the lists, or 5."),
        Field("answers", "list", "The possible answers. Default: built-in words, weighed."),
        Field("guesses", "list", "The allowed guesses. Default: the built-in dictionary."),
    ),
    solve=solve,
    describe=describe,
)
