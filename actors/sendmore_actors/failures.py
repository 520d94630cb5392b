"""Turns Ray's errors into short messages that carry the worker's traceback."""

import re

from ray.exceptions import RayActorError, RayError, RayTaskError

from sendmore.errors import CannotFinish, in_brief

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_MISSING_MODULE = re.compile(r"No module named '(\w+)")


def failure(what: str, error: RayError) -> CannotFinish:
    """The error to end a run with. `what` says what failed, and the cause follows it."""
    trace = _COLOURS.sub("", str(error)).strip()
    if isinstance(error, RayTaskError):
        cause = in_brief(error.cause)
    elif isinstance(error, RayActorError) and not error.actor_init_failed:
        cause = "its process died"
    else:
        cause = trace.rpartition("\n")[2]
    if missing := _MISSING_MODULE.search(trace):
        cause = (
            f"a node lacks {missing[1]}; install sendmore on every node, "
            "or use `sendmore submit --install`"
        )
    return CannotFinish(f"{what}: {cause}", trace)
