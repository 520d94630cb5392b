"""The vector code gives the same bytes on a processor without vector extensions."""

import os
import subprocess
import sys
from pathlib import Path

import searching

SCRIPT = """
import sys
from numba.core.registry import cpu_target
from searching import find
from sendmore.rules import Rules

assert cpu_target.target_context.codegen().magic_tuple()[1:] == ("generic", "")
print(*sorted(puzzle.to_json() for puzzle in find(sys.argv[1:], Rules()).values()), sep="\\n")
"""


def test_code_for_a_generic_processor_finds_the_same_puzzles(undisturbed):
    environment = {"NUMBA_CPU_NAME": "generic", "PYTHONPATH": str(Path(searching.__file__).parent)}
    command = [sys.executable, "-c", SCRIPT, *undisturbed.words]
    output = subprocess.check_output(command, env=os.environ | environment, text=True)
    assert output.splitlines(keepends=True) == undisturbed.lines
