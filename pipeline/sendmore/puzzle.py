"""A puzzle as it is stored in `puzzles.jsonl`."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from sendmore.words.letters import letters_of


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """Someone wrote the phrase."""

    source: str
    text: str
    where: str
    url: str | None = None
    count: int = 1


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A sum of words. `unique` and `solutions` hold once the `clues` are given."""

    addends: tuple[str, ...]
    sum: str
    base: int = 10
    unique: bool = True
    solutions: list[dict[str, int]]
    more_solutions: bool = False
    clues: dict[str, int] = field(default_factory=dict)
    score: float | None = None
    evidence: Evidence | None = None

    @property
    def id(self) -> str:
        """The equation with its addends sorted."""
        return f"{'+'.join(sorted(self.addends))}={self.sum}"

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.addends, self.sum)

    @property
    def letters(self) -> list[str]:
        """Each letter once, in order of first use."""
        return list(dict.fromkeys(letter for word in self.words for letter in letters_of(word)))

    def __str__(self) -> str:
        return f"{' + '.join(self.addends)} = {self.sum}"

    def to_json(self) -> str:
        evidence = self.evidence and asdict(self.evidence)
        return json.dumps({"id": self.id, **vars(self), "evidence": evidence}, ensure_ascii=False)

    @classmethod
    def from_json(cls, line: str | bytes) -> "Puzzle":
        record = json.loads(line)
        record["addends"] = tuple(record["addends"])
        if record["evidence"]:
            record["evidence"] = Evidence(**_known(Evidence, record["evidence"]))
        return cls(**_known(cls, record))


def _known(shape: Any, record: dict[str, Any]) -> dict[str, Any]:
    """Leaves out what a later release may have added."""
    return {key: value for key, value in record.items() if key in shape.__dataclass_fields__}
