"""Remembers what grading found, in the cache folder. Whatever goes wrong, it only forgets."""

import json
import os
import sqlite3
import threading
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from sendmore.system.cache import cache_folder

VERSION = 2  # raise it with any change to a level, an effort or a choice of clues
_PATIENCE = 0.2  # seconds to wait for another process
_MOST_ROWS = 500_000  # about 35 MB; then it starts afresh

_lock = threading.Lock()
# By process too, since a connection must not be used across a fork. None is one that failed.
_connections: dict[tuple[int, Path], sqlite3.Connection | None] = {}


def recall(key: str) -> Any:
    """What was remembered under a key, or None."""
    rows = _execute("SELECT value FROM grades WHERE key = ?", _digest(key))
    try:
        return json.loads(rows[0][0]) if rows else None
    except (TypeError, ValueError):
        return None


def remember(key: str, value: Any) -> None:
    """Keeps a value that JSON can hold, if the cache can be written."""
    _execute("INSERT OR REPLACE INTO grades VALUES (?, ?)", _digest(key), json.dumps(value))


def _digest(key: str) -> bytes:
    return blake2b(key.encode(errors="surrogatepass"), digest_size=16).digest()


def _execute(statement: str, *values: object) -> list[Any]:
    path = cache_folder() / f"grades-{VERSION}.sqlite"
    owner = os.getpid(), path
    with _lock:
        try:
            if owner not in _connections:
                _connections[owner] = None
                _connections[owner] = _open(path)
            connection = _connections[owner]
            return connection.execute(statement, values).fetchall() if connection else []
        except (OSError, sqlite3.OperationalError):  # read-only, full or busy
            return []
        except sqlite3.DatabaseError:  # damaged
            with suppress(OSError):
                path.unlink()
                del _connections[owner]
            return []


def _open(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(
        path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
    )
    with suppress(sqlite3.OperationalError):  # a read-only file can still be read
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("CREATE TABLE IF NOT EXISTS grades (key BLOB PRIMARY KEY, value TEXT)")
        if (connection.execute("SELECT max(rowid) FROM grades").fetchone()[0] or 0) > _MOST_ROWS:
            connection.execute("DELETE FROM grades")
    return connection
