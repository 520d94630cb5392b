"""Puzzles as plain text, to paste into a layout in a font of fixed width."""

from sendmore.display.puzzle_text import DIGITS
from sendmore.worksheet.content import Content


def sheet(content: Content) -> bytes:
    """One puzzle alone, or several under their title and rules. No answers."""
    puzzles = content["puzzles"]
    if len(puzzles) == 1:
        return _joined([_puzzle_lines(puzzles[0])])
    blocks = [[_dotted(content["title"], content["version"])], content["rules"].splitlines()]
    for number, puzzle in enumerate(puzzles, 1):
        blocks.append([f"{number}. ({puzzle['level']})", *_puzzle_lines(puzzle)])
    return _joined(blocks)


def answers(content: Content) -> bytes:
    """The answers of every version, and then the hints."""
    blocks = [[content["title"]]]
    for name, lines_of in (("Answers", _answer_lines), ("Hints", lambda puzzle: puzzle["hints"])):
        for version in content["sheets"]:
            blocks.append([_dotted(name, version["version"])])
            for number, puzzle in enumerate(version["puzzles"], 1):
                indented = [f"   {line}" for line in lines_of(puzzle)]
                blocks.append([f"{number}. {puzzle['equation']}", *indented])
    return _joined(blocks)


def _puzzle_lines(puzzle: Content) -> list[str]:
    lines = []
    for row in puzzle["rows"]:
        if row["is_ruled"]:
            lines.append("-" * (puzzle["width"] + 2))
        sign = row["sign"].replace("−", "-")
        lines.append(f"{sign:1} {''.join(cell or ' ' for cell in row['cells'])}".rstrip())
    lines += puzzle["notes"]
    if puzzle["decode"]:
        words = ("".join(DIGITS[puzzle["solution"][x]] for x in word) for word in puzzle["decode"])
        lines.append(f"Decode: {' '.join(words)}")
    return lines


def _answer_lines(puzzle: Content) -> list[str]:
    key = ", ".join(f"{letter} = {puzzle['solution'][letter]}" for letter in puzzle["letters"])
    lines = [puzzle["answer"], key]
    if puzzle["decode"]:
        lines.append(f"Decoded: {' '.join(map(''.join, puzzle['decode']))}")
    return lines


def _dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def _joined(blocks: list[list[str]]) -> bytes:
    return ("\n\n".join("\n".join(lines) for lines in blocks if lines) + "\n").encode()
