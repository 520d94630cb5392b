"""Hunspell dictionaries: a count, then `word/FLAGS`, in the encoding that their `.aff` names."""

import re
from contextlib import suppress
from pathlib import Path
from typing import IO

from sendmore.reading.encodings import codec_for
from sendmore.reading.files import expand_user
from sendmore.reading.lists.list_file import ListFile


def entries(file: ListFile) -> list[str] | None:
    """The stems, without their flags or fields like `po:noun`."""
    if not file.lines or not re.fullmatch(r"\s*\d+(?:\s+(?:[#/].*|\d+))?\s*", file.lines[0]):
        return None
    if file.suffix != ".dic" and "/" not in file.text:
        return None
    stems = (re.split(r"/|\t| \w\w:| #", line)[0].strip() for line in file.lines[1:])
    return list(filter(None, stems))


def affix_file(path: str | Path) -> Path | None:
    """The `.aff` that lies beside a `.dic`."""
    path = expand_user(path)
    if path.suffix.lower() != ".dic":
        return None
    return next(filter(Path.is_file, map(path.with_suffix, (".aff", ".AFF"))), None)


def encoding_beside(path: str | Path) -> str | None:
    """The encoding of a `.dic`, by the `.aff` beside it."""
    with suppress(OSError):
        if affixes := affix_file(path):
            with affixes.open("rb") as stream:
                return encoding_in(stream)
    return None


def encoding_in(affixes: IO[bytes]) -> str | None:
    """What the `SET` line of an `.aff` names."""
    match = re.search(rb"^(?:\xef\xbb\xbf)?SET[ \t]+([\w-]+)", affixes.read(1 << 20), re.M)
    return codec_for(match[1].decode()) if match else None
