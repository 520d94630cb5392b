"""The two ways in which a command fails. Each message names the cause and the mend."""


class BadInput(ValueError):
    """The input cannot be used as it is (exit status 2)."""


class CannotFinish(RuntimeError):
    """The work cannot go on for now, and can be resumed (exit status 1)."""
