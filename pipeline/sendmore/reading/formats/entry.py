"""What a format's reader is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sendmore.reading.decoding import tidy


class Entry(NamedTuple):
    """One post, message, quotation or speech. No phrase or quotation runs from one to the next."""

    text: str
    where: str = ""  # who said it and when; if empty, the file is credited
    url: str | None = None


@dataclass(frozen=True)
class TextFile:
    """A decoded file."""

    text: str
    name: str  # for messages
    title: str  # to credit
    warn: Callable[[str], None]
    is_one_of_many: bool = False  # and so is skipped, not guessed at, if its fields are unknown
    owner: str = ""  # the author of entries that name none


def credit(*parts: str) -> str:
    """Joins the parts that are known: `Pat Example, 2020-01-02`."""
    return " ".join(tidy(", ".join(filter(None, parts))).split())
