"""Opens the files that a user names, and says plainly why one cannot be opened."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

from sendmore.errors import BadInput
from sendmore.reading.decoding import decode
from sendmore.system.escapes import codes_spelled_out

STDIN = "-"


def expand_user(path: str | Path) -> Path:
    """Puts the home folder for `~`.

    Unlike `Path.expanduser`, leaves a name like `~notes.txt` alone.
    """
    return Path(os.path.expanduser(path))  # noqa: PTH111


def display_name(path: str | Path) -> str:
    """A file's name as it is safe to print, with control characters spelled out."""
    name = "stdin" if path == STDIN else os.fsencode(path).decode(errors="replace")
    return codes_spelled_out(name).replace("\n", "\\n")


@contextmanager
def open_bytes(path: str | Path) -> Iterator[IO[bytes]]:
    """Opens a file, or stdin for `-`."""
    try:
        file = nullcontext(sys.stdin.buffer) if path == STDIN else expand_user(path).open("rb")
    except FileNotFoundError:
        raise BadInput(f"{display_name(path)} does not exist; check the path") from None
    except IsADirectoryError:
        raise BadInput(f"{display_name(path)} is a folder; name a file in it") from None
    except OSError as error:
        raise BadInput(f"{display_name(path)} cannot be read: {error.strerror}") from None
    with file as stream:
        yield stream


def read_text(path: str | Path, max_size: int) -> str:
    """The whole of a file, decoded."""
    with open_bytes(path) as stream:
        return join_blocks(decode(stream, display_name(path)), display_name(path), max_size)


def join_blocks(blocks: Iterator[str], name: str, max_size: int) -> str:
    """The blocks as one text, which may not be longer than `max_size`."""
    kept, size = [], 0
    for block in blocks:
        kept.append(block)
        size += len(block)
        if size > max_size:
            raise BadInput(f"{name} is larger than {max_size >> 20} MB, the limit for such a file")
    return "".join(kept)
