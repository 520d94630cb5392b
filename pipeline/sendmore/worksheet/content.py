"""All that a sheet says, as plain data. Every format's template gets the same."""

import unicodedata
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from sendmore.cryptarithm.deduction.steps import Step
from sendmore.cryptarithm.grading import LEVELS, explain, grade, hints, short_form
from sendmore.cryptarithm.puzzle_lists import as_list_line, with_one_solution
from sendmore.display.puzzle_text import base_note, in_digits, printable
from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle, starts_with_zero
from sendmore.words.letters import letters_of
from sendmore.worksheet.arithmetic import grid_of
from sendmore.worksheet.credits import quotation_of
from sendmore.worksheet.examples import example_for
from sendmore.worksheet.options import SheetOptions

Content = dict[str, Any]

_PLACES = "units tens hundreds thousands ten-thousands hundred-thousands millions".split()

# The largest sum that leaves room to work on a quarter of a page, and on half of one.
_QUARTER_PAGE_COLUMNS, _QUARTER_PAGE_ROWS = 9, 6
_HALF_PAGE_ROWS = 12
# Past these numbers to a page, the cards are too small for a quotation, and for the empty sum.
_MOST_WITH_QUOTATIONS, _MOST_WITH_BOXES = 4, 8
_LEAST_FOR_ACROSS = {1: 1, 2: 4, 3: 9}  # cards to a page, for so many side by side


def describe_sheets(
    versions: Sequence[Sequence[Puzzle]], options: SheetOptions, decodes: Mapping[Puzzle, str]
) -> list[Content]:
    """A sheet for each version. They have the same rules, example and arrangement."""
    checked = {puzzle: with_one_solution(puzzle) for puzzle in dict.fromkeys(chain(*versions))}
    described = {
        given: _describe(puzzle, decodes.get(given), options.leading_zeros)
        for given, puzzle in checked.items()
    }
    everything = list(checked.values())
    longest = max(map(len, versions))
    shared = {
        "title": printable(options.title),
        "paper": options.paper.lower(),
        "rules": _rules(everything, options),
        "worked": _describe_example(everything) if options.example else None,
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


def _rules(puzzles: Sequence[Puzzle], options: SheetOptions) -> str:
    if options.instructions is not None:
        return "\n".join(map(printable, options.instructions.strip().splitlines()))
    if options.leading_zeros:
        zeros = "A number may start with 0."
    elif any(map(starts_with_zero, puzzles)):
        zeros = "No number starts with 0, unless its puzzle says so."
    else:
        zeros = "No number starts with 0."
    sentences = [
        "Find the digit that each letter stands for, so that the arithmetic is right.",
        "A letter is the same digit wherever it is in a puzzle, and different letters are "
        "different digits.",
        zeros,
        "Each puzzle has exactly one solution.",
    ]
    for base in sorted({puzzle.base for puzzle in puzzles} - {10}):
        sentences.append(
            f"In base {base} the digits are 0 to {base - 1}, and each {base} carries 1."
        )
    return " ".join(sentences)


def _arrangement(puzzles: list[Content], count: int, per_page: int | None) -> Content:
    """How many cards go on a page, how many of them side by side, and what they have room for."""
    cards = per_page or _roomy_per_page(puzzles, count)
    return {
        "per_page": cards,
        "per_page_is_set": per_page is not None,
        "across": max(across for across, least in _LEAST_FOR_ACROSS.items() if cards >= least),
        "has_quotations": cards <= _MOST_WITH_QUOTATIONS,
        "has_boxes": cards <= _MOST_WITH_BOXES,
    }


def _roomy_per_page(puzzles: list[Content], count: int) -> int:
    widest = max(puzzle["width"] for puzzle in puzzles)
    tallest = max(len(puzzle["rows"]) for puzzle in puzzles)
    if count == 1 or tallest > _HALF_PAGE_ROWS:
        return 1
    if count == 2 or tallest > _QUARTER_PAGE_ROWS or widest > _QUARTER_PAGE_COLUMNS:
        return 2
    return 4


def _describe(puzzle: Puzzle, decode: str | None, leading_zeros: bool) -> Content:
    has_zeros = leading_zeros or starts_with_zero(puzzle)
    solution, grid = puzzle.solutions[0], grid_of(puzzle)
    steps = explain(puzzle, leading_zeros=has_zeros)
    level = grade(puzzle, leading_zeros=has_zeros).level
    firsts = [word[0] for word in map(letters_of, puzzle.words) if len(word) > 1]
    return {
        **grid,
        "line": as_list_line(puzzle),
        "equation": str(puzzle),
        "level": level,
        "rank": LEVELS.index(level) + 1,
        "notes": _notes(puzzle, has_zeros),
        "places": [_place(column, puzzle.base) for column in range(grid["width"])],
        # Alphabetical, because the order of the digits would give the answer away.
        "letters": sorted(puzzle.letters, key=lambda x: unicodedata.normalize("NFD", x.casefold())),
        "leading": [] if has_zeros else firsts,
        "base": puzzle.base,
        "clues": puzzle.clues,
        "solution": solution,
        "answer": in_digits(puzzle.words, solution, puzzle.kind) + base_note(puzzle.base),
        "decode": _spelled(decode, puzzle) if decode else None,
        "quotation": quotation_of(puzzle),
        "hints": hints(steps),
        "steps": [_describe_step(step) for step in short_form(steps) if step.technique != "given"],
    }


def _describe_example(puzzles: Sequence[Puzzle]) -> Content | None:
    if not (example := example_for(puzzles)):
        return None
    in_other_bases = any(puzzle.base != 10 for puzzle in puzzles)
    return {
        **grid_of(example.puzzle),
        "solution": example.puzzle.solutions[0],
        "notes": (["Base 10"] if in_other_bases else []) + _notes(example.puzzle, False),
        "working": example.working,
    }


def _describe_step(step: Step) -> Content:
    return {
        "lines": list(step.outline()),
        "fixes": list(step.fixes),
        "narrows": list(step.leaves),
        "columns": step.columns,
    }


def _notes(puzzle: Puzzle, has_zeros: bool) -> list[str]:
    """What a player must know about this puzzle alone. They stay, whatever the instructions."""
    notes = []
    if puzzle.base != 10:
        notes.append(f"Base {puzzle.base}")
    if puzzle.clues:
        given = (f"{letter} = {digit}" for letter, digit in puzzle.clues.items())
        notes.append(f"Given: {', '.join(given)}")
    if has_zeros:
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
