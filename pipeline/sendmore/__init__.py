"""Cryptarithms whose words mean something.

The names in `__all__` are the public Python interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sendmore.api import find_puzzles
    from sendmore.cryptarithm.deduction.steps import Step
    from sendmore.cryptarithm.solve import Solved, solve
    from sendmore.errors import BadInput
    from sendmore.meaning.live.source import (
        Hit,
        RateLimited,
        Refused,
        Reply,
        SourceSettings,
        TextSource,
        TryAgain,
    )
    from sendmore.puzzle import Evidence, Puzzle

__version__ = "0.1.0"
__all__ = [
    "BadInput",
    "Evidence",
    "Hit",
    "Puzzle",
    "RateLimited",
    "Refused",
    "Reply",
    "Solved",
    "SourceSettings",
    "Step",
    "TextSource",
    "TryAgain",
    "__version__",
    "find_puzzles",
    "solve",
]

# The quickest to import first.
_HOMES = ("errors", "puzzle", "cryptarithm.solve", "meaning.live.source", "api")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports on first use, so that a command loads only what it needs."""
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := import_module(f"sendmore.{home}"), name):
                return getattr(module, name)
        raise AttributeError(f"module 'sendmore' has no attribute {name!r}")
