"""The ways in which a command fails. Each message names the cause and the mend."""

from traceback import format_exception

_LONGEST_CAUSE = 200


class BadInput(ValueError):
    """The input cannot be used as it is (exit status 2)."""


class CannotFinish(RuntimeError):
    """The work cannot go on for now, and can be resumed (exit status 1).

    `trace` is a worker's traceback. It goes to the run directory, and not to the user.
    """

    def __init__(self, message: str, trace: str | None = None) -> None:
        super().__init__(message)
        self.trace = trace


class Cancelled(Exception):
    """Nobody wants the results any more. The message says why."""


def in_brief(error: BaseException) -> str:
    """An unexpected error, as part of a one-line message."""
    text = repr(error)
    return text if len(text) <= _LONGEST_CAUSE else f"{text[:_LONGEST_CAUSE]}…"


def trace_of(error: BaseException) -> str:
    """The traceback of an error, as Python would print it."""
    return "".join(format_exception(error))
