"""Turns lists into the arrays that `Thesaurus` reads."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

Row = Mapping[int, float]


def table(name: str, rows: Iterable[Row]) -> dict[str, Any]:
    """Rows of numbers with weights from 0 to 1, as `Links` reads them."""
    listed = [sorted(row.items()) for row in rows]
    numbers, weights = zip(*(pair for row in listed for pair in row), strict=True)
    return {
        f"{name}_sizes": np.array(list(map(len, listed)), np.uint16),
        f"{name}_numbers": np.array(numbers, np.uint16),
        f"{name}_weights": np.round(np.array(weights) * 255).astype(np.uint8),
    }


def text(words: Iterable[str]) -> Any:
    """Words or names, a line each."""
    return np.frombuffer("\n".join(words).upper().replace("_", " ").encode(), np.uint8)
