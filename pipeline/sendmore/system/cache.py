"""Where sendmore keeps what can be made again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("SENDMORE_CACHE") or user_cache_path("sendmore")).expanduser()
