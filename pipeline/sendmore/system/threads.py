"""Threads for work that cannot be stopped, such as compiled code or a stalled request."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")

_NAME = "sendmore"


def local_cpus() -> int:
    """How many CPUs this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Starts the work on a thread that does not keep the process alive."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name=_NAME, daemon=True).start()
    return outcome


def interruptibly(work: Callable[[], Result], timeout: float | None = None) -> Result:
    """Waits for the work until a signal or the timeout, and then leaves it to itself."""
    return in_background(work).result(timeout)


def any_in_background() -> bool:
    """Whether any work is still going on."""
    return any(thread.name == _NAME for thread in threading.enumerate())
