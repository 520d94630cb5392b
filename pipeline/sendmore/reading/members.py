"""Tells what kind of text a file is, and reads it accordingly."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import PurePosixPath

from sendmore.reading import documents, footnotes, gutenberg, markup
from sendmore.reading.archives import Member, suffix_of, unpacked_name
from sendmore.reading.decoding import NotText, decode
from sendmore.reading.files import join_blocks
from sendmore.reading.formats.entry import Entry, TextFile
from sendmore.reading.formats.posts import POST_FIELDS, TEXT_FIELDS, parse_post
from sendmore.reading.formats.quotation_tables import row_entries
from sendmore.reading.formats.table import HEAD_SIZE, format_of
from sendmore.reading.passages import Kind, Passage, cut

Warn = Callable[[str], None]

MAX_ENTRIES_SIZE = 512 << 20  # a file of entries is read whole
_MARKUP: dict[str, Kind] = {
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
}
_JSON_LINES = (".jsonl", ".ndjson", ".json")
_PROSE_SUFFIXES = {*_MARKUP, *_JSON_LINES, "", ".txt", ".text", ".rst", ".utf-8", ".utf8"}
_TITLES: dict[Kind, Callable[[str], str | None]] = {
    "html": markup.html_title,
    "markdown": markup.markdown_title,
    "plain": gutenberg.plain_title,
}
_HTML_START = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|body|p>)", re.I | re.S
)
_XML_START = re.compile(
    r"\s*(?:<\?xml|<!DOCTYPE|<([A-Za-z][\w:-]*)(?: [^<>]*)?>(?:\s*<\w|.*</\1>))"
)
_OPENS_A_DOCUMENT = re.compile(r"\s*(?:\[|\{\s*\n|\{[^\n]*[\[{][ \t]*\n|window\.)")
_COMMON_TAG = re.compile(r"</(?:a|b|i|u|p|em|strong|span|div)>|<br ?/?>")
# The mark of a retweet, and the codes by which Slack and Discord mention people and link.
_NOT_WORDS = re.compile(r"\ART @\w+: |<(?:[@#!]|a?:\w+:|https?://)[^<>\n]*>")
_STRUCTURED_SUFFIXES = frozenset(
    ".yaml .yml .toml .ini .tex .bib .sql .po .mbox .eml .ics .vcf .js .py .conllu .lrc".split()
)
_STRUCTURED_LINE = re.compile(
    r'\s*(?:- )?"?[a-z_][\w.-]*"?(?::| ?=)(?:\s|"|$)|\s*\\\w|.*\S\t\S|.*[{};]$|.*\|.*\|'
)


def member_passages(member: Member, encoding: str | None, warn: Warn) -> Iterator[Passage]:
    """The passages of one file. Raises `NotText` if it cannot be read as any."""
    suffix, title = suffix_of(member.name), PurePosixPath(unpacked_name(member.name)).name
    if member.document:
        yield from _document_passages(member, title, warn)
        return
    rest = decode(member.stream, member.name, encoding, warn)
    head = next(rest)
    blocks = chain([head], rest)
    kind = "html" if member.is_chapter else _MARKUP.get(suffix) or _json_lines_kind(suffix, head)
    own_format = format_of(suffix, head) if kind in (None, "html") else None
    if own_format and (not kind or own_format.is_html):
        text = join_blocks(blocks, member.name, MAX_ENTRIES_SIZE)
        file = TextFile(text, member.name, title, warn, member.is_one_of_many, member.title or "")
        yield from _entry_passages(own_format.entries(file), title)
        return
    if member.is_one_of_many and not member.is_chapter and suffix not in _PROSE_SUFFIXES:
        raise NotText(f"{member.name} is not a known kind of text; name it by itself to read it")
    if not kind and suffix in _JSON_LINES and head.strip():
        raise NotText(f'{member.name} is not JSON Lines with a "text" field in each line')
    kind = kind or _prose_kind(suffix, head[:HEAD_SIZE], member.name, warn)
    own_title = _TITLES[kind](head) if kind in _TITLES else None
    yield from cut(blocks, kind, member.title or own_title or title, member.name)


def _document_passages(member: Member, title: str, warn: Warn) -> Iterator[Passage]:
    if member.document in documents.SPREADSHEETS:
        file = TextFile("", member.name, title, warn, member.is_one_of_many)
        for rows in documents.sheets(member):
            yield from _entry_passages(row_entries(rows, file), title)
    else:
        prose = documents.read(member)
        where = prose.credit or gutenberg.plain_title(prose.text) or title
        yield from cut(iter([prose.text]), "plain", where, member.name)


def _entry_passages(entries: Iterable[Entry], title: str) -> Iterator[Passage]:
    for text, where, url in entries:
        if _COMMON_TAG.search(text):
            text = markup.html_prose(footnotes.html_without_marks(text))
        text = footnotes.without_marks(_NOT_WORDS.sub("", text))
        yield Passage("plain", text, where or title, url)


def _json_lines_kind(suffix: str, head: str) -> Kind | None:
    """JSON Lines are left for the workers to parse, and so may be of any size."""
    if suffix not in _JSON_LINES and not head[:HEAD_SIZE].lstrip().startswith("{"):
        return None
    if _OPENS_A_DOCUMENT.match(head) and suffix not in (".jsonl", ".ndjson"):
        return None
    lines = head.lstrip().split("\n", 100)[:100]
    if any(parse_post(line, POST_FIELDS) for line in lines):
        return "jsonl"
    if any(parse_post(line, TEXT_FIELDS) for line in lines):
        return "records"
    is_one_long_line = len(lines) == 1 and len(head) >= 1 << 18
    return "jsonl" if is_one_long_line and suffix in (".jsonl", ".ndjson") else None


def _prose_kind(suffix: str, head: str, name: str, warn: Warn) -> Kind:
    """For a file that is of no known structure, with a warning if it seems to have one."""
    if _HTML_START.match(head[:4096]):
        return "html"
    if suffix == ".xml" or _XML_START.match(head):
        warn(f"{name} is XML of an unknown kind, so the text of every element is read")
        return "html"
    lines = [line[:200] for line in head.split("\n", 100)[:100] if line.strip()]
    is_structured = sum(bool(_STRUCTURED_LINE.match(line)) for line in lines) > 1 + len(lines) / 2
    if suffix in _STRUCTURED_SUFFIXES or is_structured:
        warn(
            f"{name} seems to have a structure that is not known, and is read as plain text, so "
            'quotations may show it; save it as CSV with the columns "text" and "author"'
        )
    return "plain"
