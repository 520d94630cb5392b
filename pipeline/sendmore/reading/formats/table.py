"""The formats that are read as entries. To add one, write its module and give it a line here."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sendmore.reading.formats import (
    chats,
    fortunes,
    json_records,
    quotation_lines,
    quotation_tables,
    subtitles,
    telegram_pages,
)
from sendmore.reading.formats.entry import Entry, TextFile

HEAD_SIZE = 8 << 10


class Format(NamedTuple):
    """How to know a format, by a file's suffix or its first `HEAD_SIZE` characters, and read it."""

    suffixes: tuple[str, ...]
    is_start: Callable[[str], bool]
    entries: Callable[[TextFile], Iterator[Entry]]
    is_html: bool = False


FORMATS = (
    Format((".srt", ".vtt", ".sbv"), subtitles.is_cues, subtitles.cue_entries),
    Format((".ass", ".ssa", ".ttml", ".dfxp"), subtitles.is_styled, subtitles.styled_entries),
    Format((".json",), json_records.is_start, json_records.entries),
    Format((".csv", ".tsv"), quotation_tables.is_start, quotation_tables.entries),
    Format((), telegram_pages.is_start, telegram_pages.entries, is_html=True),
    Format((), chats.is_start, chats.entries),
    Format((".fortune", ".fortunes"), fortunes.is_start, fortunes.entries),
    Format((), quotation_lines.is_start, quotation_lines.entries),
)


def format_of(suffix: str, head: str) -> Format | None:
    """A file's format, by its name or else by its content."""
    by_name = (own for own in FORMATS if suffix in own.suffixes)
    by_content = (own for own in FORMATS if own.is_start(head[:HEAD_SIZE]))
    return next(by_name, None) or next(by_content, None)
