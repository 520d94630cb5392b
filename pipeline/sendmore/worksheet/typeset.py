"""PDFs and pictures, typeset by the templates in `typst/`."""

import json
from pathlib import Path
from typing import Literal

from sendmore.worksheet.content import Content

_TEMPLATES = Path(__file__).parent / "typst"
_PIXELS_PER_INCH = 300


def sheet(content: Content) -> bytes:
    """One version of a sheet, as a PDF."""
    return _typeset("sheet.typ", content, "pdf")


def answers(content: Content) -> bytes:
    """The answers and hints of every version, as a PDF."""
    return _typeset("answers.typ", content, "pdf")


def picture(puzzle: Content, kind: Literal["svg", "png"], is_solved: bool) -> bytes:
    """One puzzle or its answer, cropped. An SVG has outlines in place of fonts, and no ground."""
    content = {"puzzle": puzzle, "is_solved": is_solved, "is_transparent": kind == "svg"}
    return _typeset("picture.typ", content, kind)


def _typeset(template: str, content: Content, kind: Literal["pdf", "svg", "png"]) -> bytes:
    import typst

    inputs = {"data": json.dumps(content)}
    made = typst.compile(
        str(_TEMPLATES / template), format=kind, ppi=_PIXELS_PER_INCH, sys_inputs=inputs
    )
    assert isinstance(made, bytes)
    return made
