"""`extra.jsonl`. Each answer bears a digest of its entry, so a resumed run solves only the rest."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from sendmore.batch.answering import with_lists
from sendmore.batch.entries import Batch, Entry
from sendmore.batch.solvers import FIELDS
from sendmore.games.interface import Answer, as_json_lines
from sendmore.runs.store.line_file import LineFile

Pending = tuple[str, Entry]


def unanswered(path: Path, batch: Batch) -> list[Pending]:
    """The entries that have no answer in the file, each with its digest."""
    answered: Counter[str] = Counter()
    if batch.entries and path.exists():
        with closing(LineFile(path)) as file:
            for line in file.recover(0):
                with suppress(ValueError, LookupError, TypeError):
                    answered[json.loads(line)["digest"]] += 1
    contents, pending = {name: _digest(words) for name, words in batch.lists.items()}, []
    for entry in batch.entries:
        digest = _digest(json.dumps([entry.kind, entry.id, *_telling_values(entry, contents)]))
        answered[digest] -= 1
        if answered[digest] < 0:
            pending.append((digest, entry))
    return pending


def append_answers(path: Path, pending: Sequence[Pending], answers: Sequence[Answer]) -> None:
    """Adds the answers to these entries, and waits for the disk."""
    records = (
        answer | {"digest": digest} for (digest, _), answer in zip(pending, answers, strict=True)
    )
    with closing(LineFile(path)) as file:
        file.append(as_json_lines(records).encode(errors="replace"))
        file.sync()


def _telling_values(entry: Entry, contents: Mapping[str, str]) -> Iterator[object]:
    """An entry's values. A field that an earlier release lacked counts only if it is used."""
    for field, value in zip(FIELDS[entry.kind], with_lists(entry, contents), strict=True):
        if not field.is_addition:
            yield value
        elif value != field.default:
            yield {field.name: value}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
