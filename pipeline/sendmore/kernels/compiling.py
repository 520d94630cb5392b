"""Compiles kernels once a machine.

Numba's own cache is keyed by a file's path and does not see edits to the files that it calls into.
A cluster job unpacks the code to a new path every time, so this cache is keyed by the content of
the kernel's whole folder, and of this one, instead.
"""

import fcntl
import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from sendmore.system.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compiles a function that Python calls, on its first call."""
    return _cached(function, numba.njit(function, nogil=True, error_model="numpy"))


def lean_kernel(function: Function) -> Function:
    """Likewise, for one that kernels call too, or that calls itself. It makes no arrays."""
    return _cached(function, numba.njit(function, nogil=True, error_model="numpy", _nrt=False))


def _cached(function: Function, dispatcher: Any) -> Function:
    if folder := _cache_for(Path(function.__code__.co_filename).parent):
        usual = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{_Locator.__name__}"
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
        dispatcher.targetctx.refresh()  # slow the first time, and no reason to hold others up
        with lock_path.open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            return compile_or_load(signature)

    dispatcher.compile = compile_in_turn


@cache
def _cache_for(package: Path) -> Path | None:
    """None where nothing can be written, as in some containers."""
    paths = [*sorted(package.glob("*.py")), *sorted(Path(__file__).parent.glob("*.py"))]
    sources = b"".join(path.read_bytes() for path in paths)
    digest = hashlib.sha256(sources + numba.__version__.encode()).hexdigest()
    folder = cache_folder() / "kernels" / digest[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


class _Locator:
    """Numba's cache locator protocol. Numba itself keeps processors and Pythons apart."""

    def __init__(self, package: Path) -> None:
        self._package = package

    @classmethod
    def from_function(cls, function: object, path: str) -> "_Locator":
        return cls(Path(path).parent)

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(_cache_for(self._package))

    def get_source_stamp(self) -> str:
        return ""

    def get_disambiguator(self) -> str:
        return "0"
