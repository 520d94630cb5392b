"""Anki's exports of notes and cards, which open with lines like `#separator:tab`."""

import re

from sendmore.reading.lists.list_file import ListFile
from sendmore.reading.markup import html_prose
from sendmore.reading.tables import split_rows

_HEADER = re.compile(r"#(separator|html|tags|columns|notetype|deck|\w+ column):(.*)", re.I)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_CLOZE = re.compile(r"\{\{c\d+::(.*?)(?:::.*?)?\}\}")


def entries(file: ListFile) -> list[str] | None:
    """The first field of each note, which is the front of its card."""
    if not file.text.lstrip().startswith(("#", "```")):
        return None
    lines = [line for line in file.text.strip().split("\n") if not line.startswith("```")]
    headers = {}
    while lines and (header := _HEADER.match(lines[0])):
        headers[header[1].lower()] = header[2].strip("\t") or "\t"
        del lines[0]
    if not headers.keys() - {"tags", "deck", "columns"}:  # these might be a plain list's comments
        return None
    separator = headers.get("separator", "tab")
    delimiter = _SEPARATORS.get(separator.strip().lower(), separator[0])
    not_fields = {value.strip() for key, value in headers.items() if key.endswith(" column")}
    first = next(n for n in range(len(not_fields) + 1) if str(n + 1) not in not_fields)
    fronts = (row[first] for row in split_rows(lines, delimiter) if len(row) > first)
    return [
        entry for front in fronts for entry in _CLOZE.findall(front) or [_plain(front)] if entry
    ]


def _plain(field: str) -> str:
    return " ".join(html_prose(re.sub(r"\[sound:[^]]*\]", "", field)).split())
