"""Compiled code is reused only while all that it was made from stays the same."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import sendmore
from sendmore.cryptarithm.search import bulk_output, screening
from sendmore.kernels import cache

KERNEL = """
from sendmore.kernels.compiling import kernel
from sendmore.rules import MAX

@kernel
def limit():
    return MAX
"""


def test_a_constant_from_another_folder_is_never_stale(tmp_path):
    package = shutil.copytree(Path(sendmore.__file__).parent, tmp_path / "sendmore")
    (package / "games/limit.py").write_text(KERNEL)
    (package / "rules.py").write_text("from sendmore.words import letters\nMAX = letters.MAX")
    environment = {"PYTHONPATH": str(tmp_path), "SENDMORE_CACHE": str(tmp_path / "cache")}
    script = "from sendmore.games.limit import limit as f; print(f(), len(f.stats.cache_hits))"
    outputs = []
    for value in (30, 30, 31):
        (package / "words/letters.py").write_text(f"MAX = {value}")
        command = [sys.executable, "-B", "-c", script]
        outputs.append(subprocess.check_output(command, env=os.environ | environment, text=True))
    assert outputs == ["30 0\n", "30 1\n", "31 0\n"]


def test_the_real_kernels_depend_on_their_constants():
    for module, constants in ((bulk_output, "puzzle_text.py"), (screening, "letters.py")):
        assert constants in {path.name for path in cache._with_imports(Path(module.__file__))}


def test_old_caches_are_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("SENDMORE_CACHE", str(tmp_path))
    kernels, module = tmp_path / "kernels", tmp_path / "mine.py"
    for name in ("unused", "other-1"):
        (kernels / name).mkdir(parents=True)
    os.utime(kernels / "unused", (0, 0))
    folders = []
    for version in range(5):
        module.write_text(f"VERSION = {version}")
        folders.append(cache.folder_for.__wrapped__(module))
        os.utime(folders[-1], (0, folders[-1].stat().st_mtime - 100 + version))
    assert set(kernels.iterdir()) == {kernels / "other-1", *folders[-3:]}
