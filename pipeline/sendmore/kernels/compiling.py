"""The decorators that compile kernels, once a machine."""

import fcntl
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler_lock import global_compiler_lock

from sendmore.kernels.cache import Locator, folder_for

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compiles a function that Python calls, on its first call."""
    return _cached(function, numba.njit(function, nogil=True, error_model="numpy"))


def lean_kernel(function: Function) -> Function:
    """Compiles a kernel that other kernels call too, or that calls itself. It makes no arrays."""
    return _cached(function, numba.njit(function, nogil=True, error_model="numpy", _nrt=False))


def _cached(function: Function, dispatcher: Any) -> Function:
    if folder := folder_for(Path(function.__code__.co_filename)):
        usual = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{Locator.__module__}.{Locator.__name__}"
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = usual
        _take_turns(dispatcher, folder / f"{function.__name__}.lock")
    return cast(Function, dispatcher)


def step(function: Function) -> Function:
    """Compiles a function that only kernels call, and that makes no arrays.

    Counting references to its arguments would cost more than most steps do.
    """
    compile_ = numba.njit(
        error_model="numpy", forceinline=True, no_cpython_wrapper=True, _nrt=False
    )
    return cast(Function, compile_(function))


def _take_turns(dispatcher: Any, lock_path: Path) -> None:
    """Lets one process a machine compile, so that the others can load its work."""
    compile_or_load = dispatcher.compile

    def compile_in_turn(signature: Any) -> Any:
        with global_compiler_lock:  # numba's own, which keeps this process's threads apart
            dispatcher.targetctx.refresh()  # slow the first time, and no reason to hold others up
            lock_path.parent.mkdir(parents=True, exist_ok=True)  # it may have been removed as old
            with lock_path.open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                return compile_or_load(signature)

    dispatcher.compile = compile_in_turn
