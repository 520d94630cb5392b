"""`scripts/run` chooses a Python that can install, and is never blocked by an earlier try."""

import shutil
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[1] / "scripts"
TOO_NEW = f"""#!/bin/sh
exec {sys.executable} -c "import sys; sys.version_info = (3, 15, 0); $2"
"""


@pytest.fixture
def checkout(cli):
    """A project that cannot be built, so that nothing is fetched."""
    (cli.folder / "scripts").mkdir()
    for name in ("run", "set_up.sh", "constraints.txt"):
        shutil.copy(SCRIPTS / name, cli.folder / "scripts")
    (cli.folder / "pyproject.toml").write_text("not toml")
    (cli.folder / "python3.15").write_text(TOO_NEW)
    (cli.folder / "python3.15").chmod(0o755)
    return cli.folder


def test_a_python_that_is_too_new_is_refused_before_anything_is_made(cli, checkout):
    result = cli(program=["scripts/run"], env={"PYTHON": "./python3.15"}, status=1)
    assert "needs Python 3.11 to 3.14, which ./python3.15 is not" in result.err
    assert not (checkout / ".venv").exists()


def test_what_a_failed_try_left_is_made_again(cli, checkout):
    (checkout / ".venv/bin").mkdir(parents=True)
    shutil.copy(checkout / "python3.15", checkout / ".venv/bin/python")
    cli.start(program=["scripts/run"], env={"PYTHON": sys.executable, "PIP_NO_INDEX": "1"}).wait()
    assert (checkout / ".venv/bin/python").resolve() == Path(sys.executable).resolve()
