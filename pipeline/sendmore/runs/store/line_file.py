"""A file that grows by whole lines, since someone may be tailing it."""

import os
from collections.abc import Iterator
from pathlib import Path

from sendmore.messages import Buffer

_CACHED_BYTES = 128 << 20


class LineFile:
    """The file, open for appending."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = path.open("ab", buffering=0)
        self.size = path.stat().st_size

    def ends_a_line(self, offset: int) -> bool:
        with self._path.open("rb") as file:
            file.seek(max(offset - 1, 0))
            return offset == 0 or file.read(1) == b"\n"

    def recover(self, offset: int) -> Iterator[bytes]:
        """The whole lines from `offset` on. Cuts off what a crash left after them."""
        with self._path.open("rb") as file:
            file.seek(offset)
            for line in file:
                if not line.endswith(b"\n") or b"\0" in line:
                    self._file.truncate(offset)
                    break
                offset += len(line)
                yield line
        self.size = offset

    def append(self, lines: Buffer) -> None:
        data, written = memoryview(lines if isinstance(lines, bytes) else lines.data), 0
        try:
            while written < len(data):
                written += self._file.write(data[written:])
        except OSError:
            self._file.truncate(self.size + bytes(data[:written]).rfind(b"\n") + 1)
            raise
        self.size += written
        if self.size > _CACHED_BYTES and hasattr(os, "posix_fadvise"):
            # Starts writing to disk now, and frees what is written. That is several times as fast.
            start = max(self.size - written - 2 * _CACHED_BYTES, 0)
            os.posix_fadvise(self._file.fileno(), start, 0, os.POSIX_FADV_DONTNEED)

    def sync(self) -> None:
        os.fsync(self._file.fileno())

    def close(self) -> None:
        self._file.close()
