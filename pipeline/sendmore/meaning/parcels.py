"""Reads a corpus through once, before Ray starts, so that bad input is refused early."""

import hashlib
import pickle
from collections.abc import Iterable, Iterator
from pathlib import Path

from sendmore.reading.passages import PASSAGE_SIZE, Passage

Parcel = list[Passage]


def in_parcels(passages: Iterable[Passage]) -> Iterator[Parcel]:
    """Groups passages so that each group is worth a task."""
    parcel: Parcel = []
    size = 0
    for passage in passages:
        parcel.append(passage)
        size += len(passage.text)
        if size >= 1.5 * PASSAGE_SIZE:
            yield parcel
            parcel, size = [], 0
    if parcel:
        yield parcel


class StagedText:
    """Parcels set aside in a file: stdin cannot be read twice, and memory may not hold them."""

    def __init__(self, passages: Iterable[Passage], path: Path) -> None:
        self._path, self.parcels = path, 0
        digest = hashlib.sha256()
        with path.open("wb") as file:
            for parcel in in_parcels(passages):
                for passage in parcel:
                    digest.update(passage.text.encode(errors="ignore"))
                pickle.dump(parcel, file)
                self.parcels += 1
        self.digest = digest.hexdigest()

    def take(self) -> Iterator[Parcel]:
        """The parcels, once."""
        with self._path.open("rb") as file:
            self._path.unlink()
            for _ in range(self.parcels):
                yield pickle.load(file)
