"""Waiting for work that cannot be stopped, such as compiled code or a stalled request."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")


def interruptibly(work: Callable[[], Result], timeout: float | None = None) -> Result:
    """A signal or the timeout ends the wait. The work is then left to die with the process."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(timeout)
