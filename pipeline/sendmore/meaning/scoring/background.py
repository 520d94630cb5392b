"""How the built-in corpus uses words: evidence for texts too short to give much of their own."""

import os
from contextlib import suppress
from zipfile import BadZipFile

import numpy as np

from sendmore.meaning.text.chunks import in_chunks
from sendmore.meaning.text.counting import Counts
from sendmore.meaning.text.tokens import tokenize, word_keys
from sendmore.meaning.text.usage import Usage
from sendmore.reading.decoding import tidy
from sendmore.reading.texts import built_in_passages
from sendmore.system.cache import cache_folder

_CACHED = "background-2.npz"  # a new name whenever keys, tokens or the corpus change


def background_usage() -> Usage:
    """How the built-in corpus uses words. It is counted once, and then read from the cache."""
    path = cache_folder() / _CACHED
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(path) as saved:
        arrays = list(saved.values())
        return Usage(Counts(*arrays[:2]), Counts(*arrays[2:]))
    usage = _count()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}.npz")
        np.savez(unfinished, *usage.words, *usage.pairs)
        unfinished.replace(path)
        for older in set(path.parent.glob("background-?.npz")) - {path}:
            older.unlink()
    return usage


def _count() -> Usage:
    parts = []
    for chunk in in_chunks(built_in_passages()):
        tokens = tokenize(tidy("\n\n".join(passage.text for passage in chunk)))
        parts.append(
            Usage.of(tokens, word_keys(tokens.spellings), np.ones(len(tokens.spelling), bool))
        )
    return Usage.merge(parts)
