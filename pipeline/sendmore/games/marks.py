"""The green, yellow and grey marks of Wordle and Waffle."""

from collections import Counter

from sendmore.errors import BadInput

GREEN, YELLOW, GREY = "g", "y", "-"

# Orange and blue are the game's high-contrast green and yellow.
_SPELLINGS = {GREEN: "gG🟩🟢🟧", YELLOW: "yY🟨🟡🟦", GREY: "-bBxX._–−⬛⬜⚫⚪🔲🔳◼◻"}
_MARKS = {spelling: mark for mark, own in _SPELLINGS.items() for spelling in own}
# What a word processor makes of dashes and dots, and separators.
_REWRITES = str.maketrans(
    {"—": "--", "…": "...", "\ufe0f": "", "\ufe0e": "", "/": "", "|": "", ",": ""}
)


def mark(guess: str, answer: str) -> str:
    """The marks that a guess gets.

    A repeated letter is yellow only as often as the answer has it to spare, from the left.
    """
    spare = Counter(wanted for given, wanted in zip(guess, answer, strict=True) if given != wanted)
    marks = ""
    for given, wanted in zip(guess, answer, strict=True):
        marks += GREEN if given == wanted else YELLOW if spare[given] > 0 else GREY
        spare[given] -= given != wanted
    return marks


def read_marks(text: str) -> str:
    symbols = "".join(text.translate(_REWRITES).split())
    for symbol in symbols:
        if symbol not in _MARKS:
            raise BadInput(
                f"{symbol!r} is not a mark; use g for green, y for yellow and - for grey"
            )
    return "".join(_MARKS[symbol] for symbol in symbols)
