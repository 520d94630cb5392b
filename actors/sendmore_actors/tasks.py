"""Spreads plain functions over the cluster as Ray tasks."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import ray
from ray.exceptions import RayError

from sendmore.errors import CannotFinish
from sendmore.system import signals
from sendmore_actors.master import cause_of

Result = TypeVar("Result")

POLL_SECONDS = 0.2
_QUEUED_A_CPU = 2


def cluster_cpus() -> int:
    return max(int(ray.cluster_resources().get("CPU", 0)), 1)


def map_in_order(
    function: Callable[[Any, Any], Result], items: Iterable[Any], shared: object
) -> Iterator[Result]:
    """`function(item, shared)` for each item, with `shared` sent once and few results waiting."""
    task, reference = ray.remote(function), ray.put(shared)
    running: deque[Any] = deque()
    for item in items:
        running.append(task.remote(item, reference))
        if len(running) > _QUEUED_A_CPU * cluster_cpus():
            yield result_of(running.popleft())
    while running:
        yield result_of(running.popleft())


def result_of(reference: Any) -> Any:
    while not ray.wait([reference], timeout=POLL_SECONDS)[0]:
        signals.check()
    try:
        return ray.get(reference)
    except RayError as error:
        raise CannotFinish(f"a task failed: {cause_of(error)}") from None
