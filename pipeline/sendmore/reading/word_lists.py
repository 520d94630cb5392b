"""Reads word lists in the forms in which people keep them."""

import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from sendmore.display.puzzle_text import printable
from sendmore.errors import BadInput
from sendmore.reading.archives import Member, unpack, unpacked_name
from sendmore.reading.decoding import decode, tidy, unquote
from sendmore.reading.files import display_name, join_blocks, open_bytes
from sendmore.reading.tables import NUMBER, Row, table_rows, word_columns
from sendmore.words.letters import MAX_WORD_LENGTH, capitalize, is_word, letters_of

_log = logging.getLogger(__name__)

MAX_SIZE = 64 << 20
_TABLES = (".csv", ".tsv")
_LINE_SHAPE = bytes(byte if byte == ord("\n") else ord("x") for byte in range(256))
_COMMENT = re.compile(r"(?:^|\s)#.*")
_BULLET = re.compile(
    r"^(?:[-*+]\s+(?:\[[ xX]\]\s+)?|[•◦‣▪·–—]\s*|\(?\d+[.):]\s*(?=\D)|\d+\s+(?=\w))"
)
_COUNT_AFTER = re.compile(rf"(?<! ) +{NUMBER.pattern}$")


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
    """Whether there is one word of letters on each line."""
    may_be_too_long = b"x" * (MAX_WORD_LENGTH + 1) in text.encode().translate(_LINE_SHAPE)
    return _suffix(name) not in _TABLES and not may_be_too_long and text.replace("\n", "").isalpha()


def _entries(text: str, name: str) -> Iterator[str]:
    suffix = _suffix(name)
    is_table = suffix in _TABLES
    lines = [
        line
        for line in text.split("\n")
        if line.strip() and not line.lstrip().startswith(("#", "```"))
    ]
    if lines and lines[0].strip().isdigit() and (suffix == ".dic" or "/" in text):
        # Hunspell: a count, then word/FLAGS and perhaps fields like po:noun.
        stems = (re.split(r"/|\t| \w\w:", line)[0].strip() for line in lines[1:])
        yield from filter(None, stems)
        return
    rows = table_rows(lines, name) if is_table else [_cells(line) for line in lines]
    for row in word_columns(rows, is_table, name):
        yield from (cell for cell in row if cell and not NUMBER.fullmatch(cell))


def _cells(line: str) -> Row:
    line = _BULLET.sub("", _COMMENT.sub("", line).strip())
    cells = re.findall(r'(?:^|[,;\t，、])( *"[^"]{0,200}" *(?=[,;\t]|$)|[^,;\t，、]*)', line)
    return [_COUNT_AFTER.sub("", unquote(cell.strip())) for cell in cells]
