"""What a game tells the command line and `sendmore batch` about itself."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

Answer = dict[str, Any]  # as JSON, with words in small letters


def as_json_lines(answers: Iterable[Answer]) -> str:
    return "".join(json.dumps(answer, ensure_ascii=False) + "\n" for answer in answers)


class Field(NamedTuple):
    """An argument or option of the command, and the field of that name in a batch line.

    `list` is a word list's path to the user, and a `WordList` or None to the solver.
    """

    name: str
    kind: Literal["text", "texts", "number", "flag", "list", "digits"]
    help: str
    default: Any = None
    is_required: bool = False  # and so an argument on the command line
    is_addition: bool = False  # to a released kind, whose stored answers must still be known


class Game(NamedTuple):
    help: str
    fields: tuple[Field, ...]
    solve: Callable[..., Answer]  # takes the fields' values in order; may raise BadInput
    describe: Callable[[Answer], Iterator[str]]


WORDS = Field("words", "list", "A word list. Default: the built-in dictionary.")
