"""Unpacks compressed files and archives, within limits, into a stream for each file inside."""

import bz2
import gzip
import io
import lzma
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
from sendmore.reading import epub
from sendmore.reading.decoding import OFFICE_MAGIC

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
_PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".dz", ".tgz", ".tar", ".zip")
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError, OSError)


@dataclass(frozen=True)
class Member:
    name: str  # for messages: the archive's name, then the path inside
    stream: IO[bytes]
    is_one_of_many: bool = False
    title: str | None = None  # set for the chapters of an EPUB, which are HTML


def unpacked_name(name: str) -> str:
    while name.lower().endswith(_PACKED_SUFFIXES):
        name = name.rpartition(".")[0]
    return name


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
                yield from self.unpack(inner, depth + 1)
        elif head[257:263] in (b"ustar\x00", b"ustar "):
            for inner in _tar_members(member):
                yield from self.unpack(inner, depth + 1)
        else:
            yield member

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
    except _DAMAGE as error:
        raise BadInput(f"{name} is truncated or damaged ({error}); get it again") from None


def _zip_members(outer: Member) -> Iterator[Member]:
    with tempfile.SpooledTemporaryFile(16 << 20) as seekable:
        shutil.copyfileobj(outer.stream, seekable)
        with _naming_damage(outer.name), zipfile.ZipFile(seekable) as archive:
            if "[Content_Types].xml" in archive.namelist() or _is_open_document(archive):
                yield replace(outer, stream=io.BytesIO(OFFICE_MAGIC))  # for the decoder to refuse
                return
            try:
                title, names = epub.contents(archive, outer.name) or (
                    None,
                    sorted(archive.namelist()),
                )
                for name in names:
                    if title or not (name.endswith("/") or _is_hidden(name)):
                        with archive.open(name) as stream:
                            yield Member(f"{outer.name}/{name}", stream, True, title)
            except (RuntimeError, KeyError) as error:  # a password, an odd method, a missing part
                raise BadInput(f"{outer.name} cannot be unpacked: {error.args[0]}") from None


def _is_open_document(archive: zipfile.ZipFile) -> bool:
    return {"mimetype", "content.xml"} <= set(archive.namelist())


def _tar_members(outer: Member) -> Iterator[Member]:
    with _naming_damage(outer.name), tarfile.open(fileobj=outer.stream, mode="r|") as archive:
        for entry in archive:
            if (
                entry.isfile()
                and not _is_hidden(entry.name)
                and (stream := archive.extractfile(entry))
            ):
                yield Member(f"{outer.name}/{entry.name}", stream, True)
    while outer.stream.read(1 << 20):  # a compressor checks its sum at the very end
        pass


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in name.split("/") if part.strip("."))
