"""Finds the words in a spreadsheet's rows."""

import csv
import logging
import re
from collections.abc import Sequence

from sendmore.errors import BadInput

_log = logging.getLogger(__name__)

NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?%?")

_FIGURE = re.compile(r"\W*\d[\W\d]*|[\d.]+e[-+]?\d+", re.I)  # however it is punctuated
_FAILED_FIGURE = re.compile(r"#.*|n/?a|nan|null|-?inf(?:inity)?|\W*|.*\s\d+", re.I)
_WORD_HEADINGS = "word words term lemma headword entry wort mot palabra name".split()
_OTHER_HEADINGS = frozenset(
    "category count definition description example freq frequency id length level meaning note "
    "notes pos rank score theme translation type".split()
)
_MOST_TITLE_ROWS = 5

Row = list[str]


def table_rows(lines: Sequence[str], name: str) -> list[Row]:
    if lines and re.fullmatch(r"sep=.", lines[0].strip()):  # as Excel writes it
        delimiter, lines = lines[0].strip()[-1], lines[1:]
    else:
        heads = [re.sub(r'"[^"]*"', "", line) for line in lines[:20]]
        delimiter = max("\t;,", key=lambda mark: sum(mark in head for head in heads))
    try:
        rows = csv.reader(
            (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True
        )
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise BadInput(f"{name} is not valid CSV ({error}); check its quotes") from None


def word_columns(rows: list[Row], is_table: bool, name: str) -> list[Row]:
    """Drops titles, a header, a total, and the columns that hold something other than the words."""
    rows = _without_titles(rows) if is_table else rows
    if not rows or (len(rows) < 2 and not _is_known_header(rows[0])):
        return rows
    header, body = [cell.lower() for cell in rows[0]], rows[1:]
    columns = [[row[n] for row in body if n < len(row) and row[n]] for n in range(len(header))]
    numeric = [n for n, cells in enumerate(columns) if _are_figures(cells)]
    textual = [n for n, cells in enumerate(columns) if cells and n not in numeric]
    if (
        numeric
        and "total" in map(str.lower, body[-1])
        and _is_total([row[numeric[0]] for row in rows if len(row) > numeric[0]])
    ):
        _log.warning(f"{name}: the last row is a total, and is left out")
        body.pop()
    named = [header.index(heading) for heading in _WORD_HEADINGS if heading in header]
    has_header = not all(_is_figure(header[n]) for n in numeric)
    is_even = len({len(row) for row in rows}) == 1
    has_header |= bool(named and (is_table or (is_even and _is_known_header(rows[0]))))
    if (has_header and named) or (len(textual) == 1 and (has_header or (is_table and numeric))):
        column = (named if has_header and named else textual)[0]
        return [row[column : column + 1] for row in (body if has_header else [rows[0], *body])]
    if len(textual) > 1 and (has_header or is_table):
        raise BadInput(
            f"{name} has several columns of text ({', '.join(rows[0][:4])}), so it is unclear "
            'which holds the words: head that column "word", or rename it to .txt for every cell'
        )
    if is_table and len(header) == 1:
        _log.warning(
            f'{name}: "{rows[0][0]}" is taken for a word; if it is a heading, change it to "word"'
        )
    return [rows[0], *body]


def _without_titles(rows: list[Row]) -> list[Row]:
    headers = (n for n, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]) if _is_known_header(row))
    return rows[next(headers, 0) :]


def _is_known_header(row: Row) -> bool:
    cells = {cell.lower() for cell in row}
    return bool(len(row) > 1 and cells.intersection(_WORD_HEADINGS) and cells & _OTHER_HEADINGS)


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell) or _FAILED_FIGURE.fullmatch(cell))


def _are_figures(cells: Sequence[str]) -> bool:
    return all(map(_is_figure, cells)) and any(map(_FIGURE.fullmatch, cells))


def _is_total(figures: Sequence[str]) -> bool:
    *parts, last = (int(re.sub(r"\D", "", figure)[:30] or 0) for figure in figures)
    return len(parts) > 1 and sum(parts) == last
