"""Reads word lists in the forms in which people keep them."""

import csv
import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from sendmore.errors import BadInput
from sendmore.letters import MAX_WORD_LENGTH, capitalize, is_word, letters_of
from sendmore.reading.archives import Member, unpack, unpacked_name
from sendmore.reading.decoding import decode, tidy
from sendmore.reading.files import display_name, join_blocks, open_bytes
from sendmore.rendering import printable

_log = logging.getLogger(__name__)

MAX_SIZE = 64 << 20
_TABLES = (".csv", ".tsv")
_LINE_SHAPE = bytes(byte if byte == ord("\n") else ord("x") for byte in range(256))
_COMMENT = re.compile(r"(?:^|\s)#.*")
_BULLET = re.compile(
    r"^(?:[-*+]\s+(?:\[[ xX]\]\s+)?|[•◦‣▪·–—]\s*|\(?\d+[.):]\s*(?=\D)|\d+\s+(?=\w))"
)
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?%?")
_COUNT_AFTER = re.compile(rf"(?<! ) +{_NUMBER.pattern}$")
_QUOTES = ('""', "''", "“”", "‘’", "«»", "„“")

_WORD_HEADINGS = "word words term lemma headword entry wort mot palabra name".split()
_OTHER_HEADINGS = frozenset(
    "category count definition description example freq frequency id length level meaning note "
    "notes pos rank score theme translation type".split()
)

Row = list[str]


def read_word_list(path: str | Path) -> list[str]:
    """The distinct words in capitals, in the file's order. Other entries are reported."""
    return list(dict.fromkeys(read_word_lines(path).split()))


def read_word_lines(path: str | Path) -> str:
    """The same as lines, among which may be blank ones and repeats. Quick for a plain list."""
    name = display_name(path)
    with open_bytes(path) as stream:
        texts = [
            (
                tidy(join_blocks(decode(member.stream, member.name), member.name, MAX_SIZE)),
                member.name,
            )
            for member in unpack(Member(name, stream))
        ]
    if len(texts) == 1 and _is_plain(*texts[0]):
        return capitalize(texts[0][0])
    return "\n".join(_usable([entry for text in texts for entry in _entries(*text)], name))


def _usable(entries: Sequence[str], name: str) -> list[str]:
    words: dict[str, None] = {}
    unusable = []
    for entry in dict.fromkeys(entries):
        word = capitalize(entry)
        if is_word(word) and len(letters_of(word)) <= MAX_WORD_LENGTH:
            words[word] = None
        else:
            unusable.append(entry)
    examples = ", ".join(f'"{printable(entry[:40])}"' for entry in unusable[:3])
    rule = f"not one word of at most {MAX_WORD_LENGTH} letters"
    if not words:
        reason = f"its entries are {rule}, such as {examples}" if unusable else "it is empty"
        raise BadInput(f"{name} has no words: {reason}; put one word on each line")
    if unusable:
        _log.warning(
            f"{name}: left out {len(unusable):,} entries that are {rule}, such as {examples}"
        )
    return list(words)


def _suffix(name: str) -> str:
    return Path(unpacked_name(name)).suffix.lower()


def _is_plain(text: str, name: str) -> bool:
    """One word of letters on each line."""
    may_be_too_long = b"x" * (MAX_WORD_LENGTH + 1) in text.encode().translate(_LINE_SHAPE)
    return _suffix(name) not in _TABLES and not may_be_too_long and text.replace("\n", "").isalpha()


def _entries(text: str, name: str) -> Iterator[str]:
    suffix = _suffix(name)
    is_table = suffix in _TABLES
    lines = [
        line for line in text.split("\n") if line.strip() and not line.lstrip().startswith("#")
    ]
    if lines and lines[0].strip().isdigit() and (suffix == ".dic" or "/" in text):
        # Hunspell: a count, then word/FLAGS and perhaps fields like po:noun.
        stems = (re.split(r"/|\t| \w\w:", line)[0].strip() for line in lines[1:])
        yield from filter(None, stems)
        return
    rows = _table_rows(lines, name) if is_table else [_cells(line) for line in lines]
    for row in _word_columns(rows, is_table, name):
        yield from (cell for cell in row if cell and not _NUMBER.fullmatch(cell))


def _cells(line: str) -> Row:
    line = _BULLET.sub("", _COMMENT.sub("", line).strip())
    cells = re.findall(r'(?:^|[,;\t，、])( *"[^"]{0,200}" *(?=[,;\t]|$)|[^,;\t，、]*)', line)
    return [_COUNT_AFTER.sub("", _unquote(cell.strip())) for cell in cells]


def _unquote(cell: str) -> str:
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] + cell[-1] in _QUOTES else cell


def _table_rows(lines: Sequence[str], name: str) -> list[Row]:
    if lines and re.fullmatch(r"sep=.", lines[0].strip()):  # as Excel writes it
        delimiter, lines = lines[0].strip()[-1], lines[1:]
    else:
        delimiter = max(",;\t", key=re.sub(r'"[^"]*"', "", "".join(lines[:1])).count)
    try:
        rows = csv.reader(
            (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True
        )
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise BadInput(f"{name} is not valid CSV ({error}); check its quotes") from None


def _word_columns(rows: list[Row], is_table: bool, name: str) -> list[Row]:
    """Drops a header, and the columns that it shows to hold something other than the words."""
    if len(rows) < 2:
        return rows
    header, body = [cell.lower() for cell in rows[0]], rows[1:]
    columns = [[row[n] for row in body if n < len(row) and row[n]] for n in range(len(header))]
    numeric = [n for n, cells in enumerate(columns) if cells and all(map(_NUMBER.fullmatch, cells))]
    textual = [n for n, cells in enumerate(columns) if cells and n not in numeric]
    named = [header.index(heading) for heading in _WORD_HEADINGS if heading in header]
    has_header = any(header[n] and not _NUMBER.fullmatch(header[n]) for n in numeric)
    is_even = len({len(row) for row in rows}) == 1
    has_header |= bool(named and (is_table or (is_even and _OTHER_HEADINGS.intersection(header))))
    if has_header and (named or len(textual) == 1):
        column = (named or textual)[0]
        return [row[column : column + 1] for row in body]
    if len(textual) > 1 and (has_header or is_table):
        raise BadInput(
            f"{name} has several columns of text ({', '.join(rows[0][:4])}), so it is "
            'unclear which holds the words: head that column "word", or rename it to .txt to '
            "take every cell"
        )
    if is_table and len(header) == 1:
        _log.warning(
            f'{name}: "{rows[0][0]}" is taken for a word; if it is a heading, change it to "word"'
        )
    return rows
