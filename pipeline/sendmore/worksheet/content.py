"""All that a sheet says, as plain data. Every format's template gets the same."""

import unicodedata
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from sendmore.cryptarithm.deduction.steps import Step
from sendmore.cryptarithm.puzzle_lists import as_list_line, with_one_solution
from sendmore.cryptarithm.solve import solve
from sendmore.display.puzzle_text import base_note, in_digits, printable
from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle, starts_with_zero
from sendmore.words.letters import letters_of
from sendmore.worksheet.arithmetic import grid_of
from sendmore.worksheet.credits import quotation_of
from sendmore.worksheet.examples import example_for
from sendmore.worksheet.options import SheetOptions

LEVELS = ("beginner", "easy", "medium", "hard", "fiendish")
Content = dict[str, Any]

_PLACES = "units tens hundreds thousands ten-thousands hundred-thousands millions".split()

# What a card of half a page's width holds, with room to work.
_NARROW_COLUMNS, _SHORT_ROWS = 8, 5
# Past these numbers to a page, the cards are too small for a quotation, and for the empty sum.
_MOST_WITH_QUOTATIONS, _MOST_WITH_BOXES = 4, 8


def describe_sheets(
    versions: Sequence[Sequence[Puzzle]], options: SheetOptions, decodes: Mapping[Puzzle, str]
) -> list[Content]:
    """A sheet for each version. They have the same rules, example and arrangement."""
    checked = {puzzle: with_one_solution(puzzle) for puzzle in dict.fromkeys(chain(*versions))}
    described = {given: _describe(puzzle, decodes.get(given)) for given, puzzle in checked.items()}
    everything = list(checked.values())
    example = example_for(everything) if options.example else None
    longest = max(map(len, versions))
    shared = {
        "title": printable(options.title),
        "paper": options.paper.lower(),
        "rules": _rules(everything, options.instructions),
        "worked": example and _describe(example, None),
        "has_answers": options.answers is None,
        "top_rank": len(LEVELS),
        **_arrangement(list(described.values()), longest, options.per_page),
    }
    return [
        {
            **shared,
            "version": f"Version {number}" if len(versions) > 1 else None,
            "puzzles": [described[puzzle] for puzzle in version],
        }
        for number, version in enumerate(versions, 1)
    ]


def describe_answers(sheets: list[Content]) -> Content:
    """One file of answers for all these sheets."""
    return {key: sheets[0][key] for key in ("title", "paper", "has_quotations")} | {
        "sheets": sheets
    }


def _rules(puzzles: Sequence[Puzzle], instructions: str | None) -> str:
    if instructions is not None:
        return "\n".join(map(printable, instructions.strip().splitlines()))
    has_zero_first = any(map(starts_with_zero, puzzles))
    sentences = [
        "Find the digit that each letter stands for, so that the arithmetic is right.",
        "A letter is the same digit wherever it is in a puzzle, and different letters are "
        "different digits.",
        f"No number starts with 0{', unless its puzzle says so' if has_zero_first else ''}.",
        "Each puzzle has exactly one solution.",
    ]
    for base in sorted({puzzle.base for puzzle in puzzles} - {10}):
        sentences.append(f"In base {base} the digits are 0 to {base - 1}, and {base} carries 1.")
    return " ".join(sentences)


def _arrangement(puzzles: list[Content], count: int, per_page: int | None) -> Content:
    """How many cards go on a page, how many of them side by side, and what they have room for."""
    is_narrow = all(puzzle["width"] <= _NARROW_COLUMNS for puzzle in puzzles)
    is_short = all(len(puzzle["rows"]) <= _SHORT_ROWS for puzzle in puzzles)
    cards = per_page or (4 if is_narrow and is_short and count > 2 else 2)
    if cards > _MOST_WITH_BOXES:
        across = 3
    elif cards > (3 if is_narrow else 4):
        across = 2
    else:
        across = 1
    return {
        "per_page": cards,
        "per_page_is_set": per_page is not None,
        "across": across,
        "has_quotations": cards <= _MOST_WITH_QUOTATIONS,
        "has_boxes": cards <= _MOST_WITH_BOXES,
    }


def _describe(puzzle: Puzzle, decode: str | None) -> Content:
    solution, grid = puzzle.solutions[0], grid_of(puzzle)
    solved = solve(puzzle, explain=True)
    steps, level = solved.steps or [], solved.difficulty or "easy"
    reasoning = [step for step in steps if not step.fixes.keys() & puzzle.clues.keys()]
    firsts = [word[0] for word in map(letters_of, puzzle.words) if len(word) > 1]
    return {
        **grid,
        "line": as_list_line(puzzle),
        "equation": str(puzzle),
        "level": level,
        "rank": LEVELS.index(level) + 1,
        "notes": _notes(puzzle),
        "places": [_place(column, puzzle.base) for column in range(grid["width"])],
        # Alphabetical, because the order of the digits would give the answer away.
        "letters": sorted(puzzle.letters, key=lambda x: unicodedata.normalize("NFD", x.casefold())),
        "leading": [] if starts_with_zero(puzzle) else firsts,
        "base": puzzle.base,
        "clues": puzzle.clues,
        "solution": solution,
        "answer": in_digits(puzzle.words, solution, puzzle.kind) + base_note(puzzle.base),
        "decode": _spelled(decode, puzzle) if decode else None,
        "quotation": quotation_of(puzzle),
        "hints": [step.text for step in reasoning[:3]],
        "steps": list(map(_describe_step, reasoning)),
    }


def _describe_step(step: Step) -> Content:
    return {"lines": list(step.outline()), "fixes": list(step.fixes), "columns": []}


def _notes(puzzle: Puzzle) -> list[str]:
    """What a player must know about this puzzle alone. They stay, whatever the instructions."""
    notes = []
    if puzzle.base != 10:
        notes.append(f"Base {puzzle.base}")
    if puzzle.clues:
        given = (f"{letter}\xa0=\xa0{digit}" for letter, digit in puzzle.clues.items())
        notes.append(f"Given: {', '.join(given)}")
    if starts_with_zero(puzzle):
        notes.append("A number may start with 0")
    return notes


def _place(column: int, base: int) -> str:
    if column < (len(_PLACES) if base == 10 else 1):
        return f"{_PLACES[column]} column"
    return f"column {column + 1} from the right"


def _spelled(decode: str, puzzle: Puzzle) -> list[list[str]]:
    words = [list(letters_of(word)) for word in decode.split()]
    if not {letter for word in words for letter in word} <= set(puzzle.letters):
        raise BadInput(f"{decode} cannot be spelled with the letters of {puzzle}")
    return words
