"""Model-labelled phrases: `worth` printing, whole but `dull`, or `broken`."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import yaml

from sendmore import Puzzle

LABELS = ("worth", "dull", "broken")


def read_labels(name: str, part: str | None = None) -> dict[str, str]:
    """The label of each phrase in one of this folder's files, or in one part of it."""
    parts = yaml.safe_load((Path(__file__).parent / f"{name}.yaml").read_text())
    return _by_phrase([parts[part]] if part else parts.values())


def read_wholeness() -> dict[str, str]:
    """Labels that were made apart from the others: `whole`, `arguable` or `fragment`."""
    return _by_phrase([yaml.safe_load((Path(__file__).parent / "whole.yaml").read_text())])


def _by_phrase(parts: Iterable[dict[str, str]]) -> dict[str, str]:
    return {
        phrase.strip().upper(): label
        for groups in parts
        for label, phrases in groups.items()
        for phrase in phrases.split(",")
    }


def phrase_of(puzzle: Puzzle) -> str:
    """As `read_labels` has it."""
    return " ".join(puzzle.words)


def tally(labels: Iterable[str | None]) -> str:
    """As in `13 worth, 6 dull, 1 broken, 0 unlabelled`."""
    counts = Counter(label or "unlabelled" for label in labels)
    return ", ".join(f"{counts[label]} {label}" for label in (*LABELS, "unlabelled"))
