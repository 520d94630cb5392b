"""Takes Project Gutenberg's header and licence off a book."""

import re
from collections.abc import Iterator

_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,400}\*\*\*", re.I)
_END = re.compile(r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG", re.I)
_OLD_END = re.compile(r"^\s*End of (?:the |this )?Project Gutenberg", re.I | re.M)
_FIRST_LINE = re.compile(
    r"^[^\w\n]*(?:The )?Project Gutenberg(?:'s| E-?(?:Book|text))", re.I | re.M
)
_LAST_LINE = re.compile(r"hear\s+about\s+new\s+eBooks\.")
_CREDITS = re.compile(r"\s*(?:Produced|E-?text prepared|Transcribed) (?:by|from)\b.*?\n\s*\n", re.S)
_LONGEST_HEADER = 10_000


def split_books(text: str, title: str) -> Iterator[tuple[str, str]]:
    """Titles and texts. A text may be any part of one book, or several put end to end."""
    if "***" not in text:
        yield title, text
        return
    position = 0
    for start in _START.finditer(text):
        earliest = max(position, start.start() - _LONGEST_HEADER)
        licence_end = _LAST_LINE.search(text, earliest, start.start())
        first_line = _FIRST_LINE.search(
            text, licence_end.end() if licence_end else earliest, start.start()
        )
        header = first_line.start() if first_line else earliest
        yield title, _without_licence(text[position:header])
        title = _credit(text[header : start.start()]) or title
        credits = _CREDITS.match(text, start.end(), start.end() + 1000)
        position = (credits or start).end()
    yield title, _without_licence(text[position:])


def _without_licence(text: str) -> str:
    end = _END.search(text)
    if not end:
        return text
    old_end = _OLD_END.search(text, max(end.start() - 1000, 0), end.start())
    last_line = _LAST_LINE.search(text, end.end())
    return (
        text[: (old_end or end).start()] + "\n\n" + (text[last_line.end() :] if last_line else "")
    )


def _credit(header: str) -> str:
    found = (re.search(rf"^\s*{field}: *(.+)", header, re.M) for field in ("Author", "Title"))
    return ", ".join(match[1].strip() for match in found if match)
