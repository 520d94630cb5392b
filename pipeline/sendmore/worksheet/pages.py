"""Lays out exercises as a PDF or a web page. Both templates get the same plain data."""

import json
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sendmore.display.puzzle_text import DIGITS, base_note, in_digits, printable, split_at_phrase
from sendmore.errors import BadInput
from sendmore.reading.files import expand_user
from sendmore.words.letters import letters_of
from sendmore.worksheet.choosing import Exercise

_TEMPLATES = Path(__file__).parent
_PRINTED_HINTS = 3


def as_pdf(exercises: Sequence[Exercise], title: str, paper: str) -> bytes:
    import typst

    inputs = {"sheet": json.dumps(_sheet(exercises, title, paper))}
    pdf = typst.compile(str(_TEMPLATES / "sheet.typ"), sys_inputs=inputs)
    assert isinstance(pdf, bytes)
    return pdf


def as_html(exercises: Sequence[Exercise], title: str, paper: str) -> bytes:
    from jinja2 import Environment, FileSystemLoader

    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("sheet.html").render(_sheet(exercises, title, paper)).encode()


MAKERS = {".pdf": as_pdf, ".html": as_html, ".htm": as_html}


def write_sheet(exercises: Sequence[Exercise], path: Path, title: str, paper: str) -> None:
    """Writes the kind of file that the path's ending names."""
    if not (make := MAKERS.get(path.suffix.lower())):
        raise BadInput(f"{path} should end in .pdf or .html")
    try:
        expand_user(path).write_bytes(make(exercises, title, paper))
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}") from None


def _sheet(exercises: Sequence[Exercise], title: str, paper: str) -> dict[str, Any]:
    rules = "Each letter stands for a digit, and different letters for different digits."
    if not exercises[0].leading_zeros:
        rules += " No number starts with 0."
    if (base := exercises[0].puzzle.base) != 10:
        rules += f" The sums are in base {base}, with the digits {' '.join(DIGITS[:base])}."
    rules += " Each puzzle has exactly one solution."
    puzzles = list(map(_describe, exercises))
    return {"title": printable(title), "paper": str(paper), "rules": rules, "puzzles": puzzles}


def _describe(exercise: Exercise) -> dict[str, Any]:
    puzzle, evidence = exercise.puzzle, exercise.puzzle.evidence
    spelled = [list(letters_of(word)) for word in puzzle.words]
    width = max(map(len, spelled))
    reasoning = exercise.steps[len(puzzle.clues) :]
    is_web_link = evidence and (evidence.url or "").startswith(("https://", "http://"))
    return {
        "equation": str(puzzle),
        "difficulty": exercise.difficulty,
        "rows": [[""] * (width - len(word)) + word for word in spelled],
        # Alphabetical, because the order of the digits would give the answer away.
        "letters": sorted(
            puzzle.letters, key=lambda letter: unicodedata.normalize("NFD", letter.casefold())
        ),
        "leading": [word[0] for word in spelled if len(word) > 1 and not exercise.leading_zeros],
        "digits": DIGITS[: puzzle.base],
        "clues": {letter: DIGITS[digit] for letter, digit in puzzle.clues.items()},
        "solution": {letter: DIGITS[digit] for letter, digit in puzzle.solutions[0].items()},
        "answer": in_digits(puzzle.words, puzzle.solutions[0]) + base_note(puzzle.base),
        "quotation": evidence and split_at_phrase(printable(evidence.text), puzzle.words),
        "where": evidence and printable(evidence.where),
        "url": evidence.url if evidence and is_web_link else None,
        "hints": [step.text for step in reasoning[: min(_PRINTED_HINTS, len(reasoning) // 2 or 1)]],
        "steps": [{"lines": list(step.outline()), "fixes": list(step.fixes)} for step in reasoning],
    }
