"""The words for a mistake in a setting."""

from collections.abc import Iterable
from difflib import get_close_matches


def nearest(name: str, names: Iterable[str]) -> str:
    """The name that was most likely meant, also if it was given without its section."""
    names = list(names)
    last = name.rpartition(".")[2]
    same_end = [other for other in names if other.rpartition(".")[2] == last]
    return get_close_matches(name, same_end or names, 1, cutoff=0)[0]


def complaint(message: str) -> str:
    """Pydantic's message, cut to follow a key's name."""
    message = message.removeprefix("Value error, ").removeprefix("Input ").partition(", unable")[0]
    return message.replace("a valid boolean", "true or false").replace(
        "valid integer", "whole number"
    )
