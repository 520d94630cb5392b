"""Stored runs of the kinds whose records have a `kind`. Never make these fixtures again."""

import shutil
from pathlib import Path

import pytest

import sendmore
from running import lines_in, puzzles_in, record_of

FIXTURES = Path(__file__).parent / "fixtures"
WORDS = FIXTURES / "format-2.txt"


@pytest.mark.parametrize("name", ["format-2", "format-2-long"])
def test_a_run_can_be_read(cli, name):
    shutil.copytree(FIXTURES / name, cli.run)
    lines = lines_in(cli.run)
    assert cli("tail", cli.run, "--format", "jsonl").out == "".join(lines)
    assert cli("best", cli.run).out.count("×") == 2 * len(lines) > 0
    assert [f"{puzzle.to_json()}\n" for puzzle in sendmore.open_run(cli.run)] == lines


def test_a_stopped_run_of_products_resumes(cli):
    shutil.copytree(FIXTURES / "format-2", cli.run)
    before = lines_in(cli.run)
    cli.generate_locally("--kind", "product", "--source", "none", "--words", WORDS)
    expected = sendmore.find_puzzles(WORDS.read_text().split(), kind="product")
    assert lines_in(cli.run)[:3] == before
    assert sorted(p["id"] for p in puzzles_in(cli.run)) == sorted(p.id for p in expected)
    assert record_of(cli.run)["format"] == 2
