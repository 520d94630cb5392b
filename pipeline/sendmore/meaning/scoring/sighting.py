"""A phrase as someone wrote it."""

from typing import NamedTuple

from sendmore.puzzle import Evidence


class Sighting(NamedTuple):
    """The words in their written order, with their best quotation."""

    words: tuple[str, ...]
    evidence: Evidence
    closes: int | None = None  # how many of its uses end a clause, if all were seen
