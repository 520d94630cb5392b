"""The words that still fit a game in progress, and the best guess to make next."""

import hashlib
import logging
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sendmore.display.prose import counted
from sendmore.errors import BadInput
from sendmore.games.interface import Answer, Field, Game
from sendmore.games.marks import GREEN, GREY, YELLOW, mark, read_marks
from sendmore.games.wordle.lists import Lists, choose_lists, lists_of
from sendmore.games.words import WordList, read_word, small

_log = logging.getLogger(__name__)

_PROOF_WORK = 3 * 10**8
_MOST_SHOWN = 120


class Turn(NamedTuple):
    guess: str
    marks: str

    @property
    def revealed(self) -> Counter[str]:
        return Counter(x for x, own in zip(*self, strict=True) if own != GREY)

    def allows(self, word: str) -> bool:
        """Whether hard mode allows a guess after this turn."""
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
    turns = read_history(history or [])
    if turns and length not in (None, len(turns[0].guess)):
        raise BadInput(f"{small(turns[0].guess)} does not have {length} letters")
    lists = choose_lists(answers, guesses, len(turns[0].guess) if turns else length)
    candidates, note = _fitting(lists.answers, turns), None
    if not candidates:
        candidates, note = (
            _fitting(lists.guesses, turns),
            "No likely answer fits, so these are from all allowed words.",
        )
    if not candidates:
        return {"guess": None, "candidates": [], "note": _why_none(turns)}
    allowed = [word for word in lists.guesses if not is_hard or all(t.allows(word) for t in turns)]
    guess = _best_guess(lists_of(candidates, allowed), is_hard, len(turns))
    return {"guess": small(guess), "candidates": sorted(map(small, candidates)), "note": note}


def _fitting(words: Sequence[str], turns: Sequence[Turn]) -> list[str]:
    return [word for word in words if all(mark(guess, word) == marks for guess, marks in turns)]


def _best_guess(lists: Lists, is_hard: bool, played: int) -> str:
    if len(lists.answers) <= 2:
        return lists.answers[0]
    if not played:
        return _opening(lists, is_hard)
    from sendmore.games.wordle.planner import TURNS, Planner

    planner = Planner(lists, is_hard)
    return lists.guesses[
        planner.plan(planner.start._replace(turns=TURNS - played), _PROOF_WORK).guess
    ]


def _opening(lists: Lists, is_hard: bool) -> str:
    """The best first guess. It takes seconds and is the same every day, so it is kept."""
    from sendmore.system.cache import cache_folder

    path = cache_folder() / "openings" / hashlib.sha256(repr((lists, is_hard)).encode()).hexdigest()
    with suppress(OSError, ValueError):
        if (kept := path.read_text(encoding="utf-8")) in lists.guesses:
            return kept
    from sendmore.games.wordle.tree import FEW_ANSWERS, best_opening

    if len(lists.answers) > FEW_ANSWERS:
        _log.warning("Working out the best first word for these lists; this is done only once")
    word, _ = best_opening(lists, is_hard)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(word, encoding="utf-8")
    return word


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
    yield from filter(None, [answer["note"]])
    if candidates := answer["candidates"]:
        shown = " ".join(candidates[:_MOST_SHOWN]) + " ... (all with --json)" * (
            len(candidates) > _MOST_SHOWN
        )
        yield textwrap.fill(f"{counted(len(candidates), 'candidate')}: {shown}", 80)
        yield f"Best guess: {answer['guess']}"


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
        Field("answers", "list", "The possible answers. Default: common built-in words."),
        Field("guesses", "list", "The allowed guesses. Default: the built-in dictionary."),
    ),
    solve=solve,
    describe=describe,
)
