"""Unpacks compressed files and archives, within limits, into a stream for each file inside."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import IO, Any

from sendmore.errors import BadInput
from sendmore.reading import epub, x_archive
from sendmore.reading.decoding import OFFICE_MAGIC
from sendmore.reading.files import display_name

MAX_EXPANSION = 200  # prose packs about four to one
_ALWAYS_ALLOWED = 32 << 20
_MAX_NESTING = 4
_HEAD = 512

_OPENERS: dict[tuple[bytes, ...], Callable[[IO[bytes]], Any]] = {
    (b"\x1f\x8b\x08",): gzip.open,
    tuple(
        b"BZh%d%s" % (level, start) for level in range(1, 10) for start in (b"1AY", b"\x17rE")
    ): bz2.open,
    (b"\xfd7zXZ\x00",): lzma.open,
}
_DOCUMENTS_BY_MAGIC = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf", OFFICE_MAGIC: ".ole"}
_DOCUMENTS_BY_PART = {"word/document.xml": ".docx", "xl/workbook.xml": ".xlsx"}
_PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".dz", ".tgz", ".tar", ".zip")
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError, OSError)


@dataclass(frozen=True)
class Member:
    """A file, perhaps from inside an archive."""

    name: str  # for messages: the archive's name, then the path inside
    stream: IO[bytes]
    is_one_of_many: bool = False
    title: str | None = None  # whom the archive credits: an EPUB's author, an X account
    is_chapter: bool = False  # of an EPUB, and so HTML
    document: str | None = None  # a format that is not text, by its usual suffix: ".pdf"


def unpacked_name(name: str) -> str:
    """A file's name without suffixes such as `.gz`."""
    while name.lower().endswith(_PACKED_SUFFIXES):
        name = name.rpartition(".")[0]
    return name


def suffix_of(name: str) -> str:
    """The suffix, in small letters, that tells a file's format; empty if it has none."""
    match = re.search(r"(?<=[^/])\.[A-Za-z][\w-]{0,7}$", unpacked_name(name))
    return match[0].lower() if match else ""


def unpack(member: Member) -> Iterator[Member]:
    """The files inside a stream, or the stream itself.

    Goes by content, not by name. Each stream is valid until the next is asked for.
    """
    yield from _Unpacker(member.name).unpack(member, 0)


class _Unpacker:
    def __init__(self, name: str) -> None:
        self._name = name
        self._bytes_by_depth = [0] * (_MAX_NESTING + 1)

    def unpack(self, member: Member, depth: int) -> Iterator[Member]:
        """The files inside a stream, or the stream itself."""

        if depth > _MAX_NESTING:
            raise BadInput(f"{self._name} has archives nested more than {_MAX_NESTING} deep")
        stream = io.BufferedReader(_Metered(member, lambda size: self._count(size, depth)))
        member, head = replace(member, stream=stream), stream.peek(_HEAD)
        opener = next(
            (opener for magic, opener in _OPENERS.items() if head.startswith(magic)), None
        )
        if opener:
            yield from self.unpack(replace(member, stream=opener(stream)), depth + 1)
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            for inner in _zip_members(member):
                yield from [inner] if inner.document else self.unpack(inner, depth + 1)
        elif head[257:263] in (b"ustar\x00", b"ustar "):
            for inner in _tar_members(member):
                yield from self.unpack(inner, depth + 1)
        else:
            found = (kind for magic, kind in _DOCUMENTS_BY_MAGIC.items() if head.startswith(magic))
            yield replace(member, document=next(found, None))

    def _count(self, size: int, depth: int) -> None:
        self._bytes_by_depth[depth] += size
        if self._bytes_by_depth[depth] > max(
            _ALWAYS_ALLOWED, MAX_EXPANSION * self._bytes_by_depth[0]
        ):
            raise BadInput(
                f"{self._name} expands more than {MAX_EXPANSION} times, which text does not; "
                "if you trust it, unpack it yourself"
            )


class _Metered(io.RawIOBase):
    """Counts what is read, and names the file when reading fails."""

    def __init__(self, member: Member, count: Callable[[int], None]) -> None:
        self._member, self._count = member, count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _naming_damage(self._member.name):
            data = self._member.stream.read(len(buffer))
        self._count(len(data))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def _naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except (*_DAMAGE, ValueError) as error:
        raise BadInput(f"{name} is truncated or damaged ({error}); get it again") from None


def _zip_members(outer: Member) -> Iterator[Member]:
    with tempfile.SpooledTemporaryFile(16 << 20) as seekable:
        shutil.copyfileobj(outer.stream, seekable)
        with _naming_damage(outer.name), zipfile.ZipFile(seekable) as archive:
            try:
                if document := _office_format(archive):
                    _refuse_great_expansion(archive, outer.name)
                    seekable.seek(0)
                    yield replace(outer, stream=seekable, document=document)
                    return
                book = epub.contents(archive, outer.name)
                everything = None, sorted(archive.namelist())
                title, names = book or x_archive.contents(archive) or everything
                for name in names:
                    if book or not (name.endswith("/") or _is_hidden(name)):
                        with archive.open(name) as stream:
                            path = f"{outer.name}/{display_name(name)}"
                            yield Member(path, stream, True, title, is_chapter=bool(book))
            except (RuntimeError, KeyError) as error:  # a password, an odd method, a missing part
                raise BadInput(f"{outer.name} cannot be unpacked: {error.args[0]}") from None


def _office_format(archive: zipfile.ZipFile) -> str | None:
    names = set(archive.namelist())
    if "[Content_Types].xml" in names:
        return next((kind for part, kind in _DOCUMENTS_BY_PART.items() if part in names), ".ooxml")
    if {"mimetype", "content.xml"} <= names:
        with archive.open("mimetype") as stream:
            return ".ods" if b"spreadsheet" in stream.read(99) else ".odt"
    return None


def _refuse_great_expansion(archive: zipfile.ZipFile, name: str) -> None:
    """A document is unpacked by its own library, past the meter."""
    parts = archive.infolist()
    packed, unpacked = sum(p.compress_size for p in parts), sum(p.file_size for p in parts)
    if unpacked > max(_ALWAYS_ALLOWED, MAX_EXPANSION * packed):
        raise BadInput(f"{name} expands more than {MAX_EXPANSION} times; save it as plain text")


def _tar_members(outer: Member) -> Iterator[Member]:
    with _naming_damage(outer.name), tarfile.open(fileobj=outer.stream, mode="r|") as archive:
        for entry in archive:
            if (
                entry.isfile()
                and not _is_hidden(entry.name)
                and (stream := archive.extractfile(entry))
            ):
                yield Member(f"{outer.name}/{display_name(entry.name)}", stream, True)
    while outer.stream.read(1 << 20):  # a compressor checks its sum at the very end
        pass


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in name.split("/") if part.strip("."))
