"""Turns bytes into text, whatever the encoding and line ends. Every reader goes through here."""

import codecs
import io
import logging
import re
import unicodedata
from collections.abc import Iterator
from typing import IO

from sendmore.errors import BadInput

_log = logging.getLogger(__name__)

_BLOCK = 1 << 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"
_NOT_TEXT = {
    b"%PDF-": "a PDF; convert it to text first, for instance with pdftotext",
    b"{\\rtf": "an RTF document; save it as plain text",
    b"PK\x03\x04": "a zip archive; unpack it",
    OFFICE_MAGIC: "an office document; save it as plain text or CSV",
}
_CONTROLS = bytes([*range(9), *range(14, 27), *range(28, 32), 127])
_ASCII_CODES = _CONTROLS + b"\x1b"
_NEVER_WRITTEN = re.compile(
    # Terminal codes, soft hyphens with any line break they caused, controls, and invisible marks.
    r"\x1b\[[0-9;]*[A-Za-z]|\xad(?:\n[ \t]*(?=\w))?"
    r"|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_QUOTES = ('""', "''", "“”", "‘’", "«»", "„“")
_TYPESETTING = {"\x85": "\n", "\u2028": "\n", "\u2029": "\n\n", "\u2010": "-", "\u2011": "-"}
_TYPESETTING |= {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}


class NotText(BadInput):
    """A file that is not text.

    Fatal for a file that was named; a folder or an archive just has it skipped.
    """


def decode(stream: IO[bytes], name: str) -> Iterator[str]:
    """The text in blocks, with `\\n` line ends."""
    block = stream.read(_BLOCK)
    encoding = _evident_encoding(block)
    _refuse_other_formats(block, encoding, name)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    while block.isascii() and not encoding:
        yield newlines.decode(block.decode("ascii"), final=not block)
        if not block:
            return
        block = stream.read(_BLOCK)
    block += stream.read(_BLOCK)  # more to judge by, should the first accent come late in a block
    encoding = encoding or _guess_encoding(block, name)
    errors = _WESTERN if encoding in ("utf-8", "cp1252") else "strict"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    try:
        while block:
            yield newlines.decode(decoder.decode(block).removeprefix("\ufeff"))
            block = stream.read(_BLOCK)
        yield newlines.decode(decoder.decode(b"", final=True), final=True)
    except UnicodeError:
        raise BadInput(f"{name} is cut short or is not all {encoding}; save it as UTF-8") from None


def tidy(text: str) -> str:
    """Composes accents, and drops what no reader sees, so that it cannot split a word."""
    if text.isascii() and len(text.encode().translate(None, _ASCII_CODES)) == len(text):
        return text
    text = _NEVER_WRITTEN.sub("", text)
    if text.isascii():
        return text
    for typeset, plain in _TYPESETTING.items():
        text = text.replace(typeset, plain)
    return unicodedata.normalize("NFC", text)


def unquote(text: str) -> str:
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in _QUOTES else text


def _evident_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # UTF-16 without a mark: the high bytes of an alphabet's letters are all small.
    for high, low, encoding in ((head[1::2], head[::2], "le"), (head[::2], head[1::2], "be")):
        small = len(high) - len(high.translate(None, bytes(range(7))))
        if len(high) > 1 and small > 0.7 * len(high) and low.count(0) < 0.02 * len(low):
            return f"utf-16-{encoding}"
    return None


def _refuse_other_formats(head: bytes, encoding: str | None, name: str) -> None:
    for magic, description in _NOT_TEXT.items():
        if head.startswith(magic):
            raise NotText(f"{name} is {description}")
    if encoding:
        head = head.decode(encoding, "replace").encode()
    if len(head) - len(head.translate(None, _CONTROLS)) > 2 + len(head) // 25:
        raise NotText(f"{name} is a binary file, not text")


def _guess_encoding(block: bytes, name: str) -> str:
    """UTF-8 unless most accents are not; then Western, unless that would read as nonsense."""
    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(block)
    invalid = as_utf8.count("\ufffd") - block.count("\ufffd".encode())
    valid = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - invalid
    if valid >= invalid:
        return "utf-8"
    high_bytes = len(re.findall(rb"[\x80-\xff]", block))
    in_long_runs = sum(map(len, re.findall(rb"[\xc0-\xff]{4,}", block)))
    symbols_in_words = len(
        re.findall(rb"[A-Za-z][\xa1-\xa9\xaf\xb1-\xb3\xb5\xb6\xb9\xbc-\xbf][a-z]", block)
    )
    if in_long_runs < high_bytes / 3 and symbols_in_words < 1 + high_bytes / 20:
        return "cp1252"
    from charset_normalizer import from_bytes

    guess = from_bytes(block).best()
    if guess is None:
        raise NotText(f"{name} is not text in any known encoding; save it as UTF-8")
    _log.warning(f"{name} is not UTF-8 and is read as {guess.encoding}; if wrong, save it as UTF-8")
    return guess.encoding


def _read_as_western(error: UnicodeError) -> tuple[str, int]:
    """Decodes bytes that are not UTF-8.

    Stray bytes in UTF-8 nearly always come from Windows-1252.
    """
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "ignore"), error.end


_WESTERN = "sendmore-western"
codecs.register_error(_WESTERN, _read_as_western)
