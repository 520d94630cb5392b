"""What an explanation is made of."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

Difficulty = Literal["easy", "medium", "hard", "fiendish"]


@dataclass(frozen=True, kw_only=True)
class Step:
    text: str
    fixes: dict[str, int] = field(default_factory=dict)
    leaves: dict[str, list[int]] = field(default_factory=dict)  # the digits still open to a letter
    cases: list["Step"] = field(default_factory=list)  # each supposes something, and fails
    steps: list["Step"] = field(default_factory=list)  # of a case: they hold only within it

    def to_dict(self) -> dict[str, Any]:
        nested = {
            name: [step.to_dict() for step in getattr(self, name)] for name in ("cases", "steps")
        }
        optional = {"leaves": self.leaves, **nested}
        return {"text": self.text, "fixes": self.fixes} | {k: v for k, v in optional.items() if v}

    def outline(self, depth: int = 0) -> Iterator[tuple[int, str]]:
        """Its own text and that of all within it, each with its depth."""
        yield depth, self.text
        for inner in (*self.cases, *self.steps):
            yield from inner.outline(depth + 1)
