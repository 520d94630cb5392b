"""A puzzle as a grid of letters, and the sums and products that its rows make.

All of it is read off the rows that a kind draws, so a new kind needs nothing here. Rows are
numbered from the top, and columns from the units.
"""

from typing import Any

from sendmore.kinds.kind import Row
from sendmore.kinds.table import KINDS
from sendmore.puzzle import Puzzle
from sendmore.words.letters import letters_of

_MINUS = "−"


def grid_of(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle's `width` and `rows`, where its `carries` go, and its `sums` and `products`.

    For OUT - GO = TO, the second row has the `cells` `["", "G", "O"]`, and the one sum has the
    `terms` `[1, 2]` and the `total` 0.
    """
    rows = KINDS[puzzle.kind].rows(puzzle.words)
    width = max(map(_reach, rows))
    return {
        "width": width,
        "rows": [_drawn(row, width) for row in rows],
        "carries": _carries(rows, width),
        "sums": _sums(rows),
        "products": _products(rows),
    }


def _reach(row: Row) -> int:
    return len(letters_of(row.word)) + row.shift


def _drawn(row: Row, width: int) -> dict[str, Any]:
    cells = [""] * (width - _reach(row)) + [*letters_of(row.word)] + [""] * row.shift
    return {"sign": row.sign.replace("-", _MINUS), "cells": cells, "is_ruled": row.is_ruled}


def _signed(rows: list[Row], sign: str) -> list[int]:
    """The numbers of the rows that this sign joins."""
    marked = [number for number, row in enumerate(rows) if row.sign == sign]
    return [marked[0] - 1, *marked] if marked else []


def _sums(rows: list[Row]) -> list[dict[str, Any]]:
    if added := _signed(rows, "+"):
        return [{"terms": added, "total": added[-1] + 1}]
    if subtracted := _signed(rows, "-"):
        return [{"terms": [number + 1 for number in subtracted], "total": subtracted[0]}]
    return []


def _products(rows: list[Row]) -> list[dict[str, Any]]:
    """Each has the letters of its `factors`, and the `row` and `shift` of their product."""
    multiplied = _signed(rows, "×")
    if not multiplied:
        return []
    factors = [list(letters_of(rows[number].word)) for number in multiplied]
    partials = [
        {
            "factors": [factors[0], [factors[1][-1 - rows[number].shift]]],
            "row": number,
            "shift": rows[number].shift,
        }
        for number in _signed(rows, "+")
    ]
    return partials or [{"factors": factors, "row": len(rows) - 1, "shift": 0}]


def _carries(rows: list[Row], width: int) -> dict[str, Any] | None:
    """The small boxes above a `row`: one for each column but the units, which has no carry."""
    if added := _signed(rows, "+"):
        name, row = "carry", added[0]
    elif _signed(rows, "-"):
        name, row = "borrow", 0
    elif len(rows) == 3 and _reach(rows[1]) == 1:
        name, row = "carry", 0  # only a product by one digit is worked in one pass
    else:
        return None
    cells = [column > 0 for column in reversed(range(width))]
    return {"name": name, "row": row, "cells": cells} if width > 1 else None
