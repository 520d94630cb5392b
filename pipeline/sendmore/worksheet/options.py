"""The choices that shape a sheet, whichever puzzles it has."""

from dataclasses import dataclass
from pathlib import Path

from sendmore.errors import BadInput

PAPERS = ("a4", "letter")
MOST_PER_PAGE = 12


@dataclass(frozen=True, kw_only=True)
class SheetOptions:
    """How a sheet looks, and where its answers go. Raises `BadInput` for a value out of range."""

    title: str = "Word sums"
    paper: str = "a4"
    per_page: int | None = None  # None: as many as leave room to work
    instructions: str | None = None  # in place of the rules
    answers: Path | None = None  # a file for the answers and hints, which then leave the sheet
    example: bool = True  # whether a worked example comes first
    leading_zeros: bool = False  # whether any puzzle may have them, or only those that do

    def __post_init__(self) -> None:
        if self.paper.lower() not in PAPERS:
            raise BadInput(f"the paper should be {' or '.join(PAPERS)}, not {self.paper}")
        if self.per_page is not None and not 1 <= self.per_page <= MOST_PER_PAGE:
            raise BadInput(f"a page holds 1 to {MOST_PER_PAGE} puzzles, not {self.per_page}")
