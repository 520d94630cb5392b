"""A damaged run directory is mended, or says how it can be."""

import sqlite3
from contextlib import closing

import pytest

from running import lines_in

DAMAGE = {
    "torn": lambda line: line[:40] + "\n",
    "run into the next": lambda line: line[:40],
    "hollowed": lambda line: line[:45] + line[70:],
    "zeroed": lambda line: "\0" * len(line),
    "overwritten": lambda line: "x" * (len(line) - 1) + "\n",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_line_is_set_aside_and_found_again(cli, undisturbed, damage):
    cli.generate_locally(*undisturbed.arguments, "--format", "none")
    lines = lines_in(cli.run)
    lines[100] = DAMAGE[damage](lines[100])
    (cli.run / "puzzles.jsonl").write_text("".join(lines))
    if damage != "hollowed":
        assert "line 101" in cli("tail", cli.run, "--format", "jsonl", status=2).err
    assert "1 damaged line" in cli.generate_locally(*undisturbed.arguments).err
    undisturbed.check(cli.run)
    assert (cli.run / "damaged.txt").read_text().startswith(lines[100])


def test_a_ledger_with_zeros_says_what_to_do(cli, undisturbed):
    cli.generate_locally(*undisturbed.arguments, "--limit", 50)
    ledger = cli.run / "ledger.sqlite"
    ledger.write_bytes(ledger.read_bytes().replace(b'"finished"', bytes(10)))
    assert "delete ledger.sqlite" in cli.generate_locally(*undisturbed.arguments, status=1).err
    ledger.unlink()
    cli.generate_locally(*undisturbed.arguments)
    undisturbed.check(cli.run)


def test_a_lost_record_is_restored_from_the_ledger(cli, undisturbed):
    cli.generate_locally(*undisturbed.arguments, "--limit", 50)
    (cli.run / "run.json").unlink()
    assert "restores it" in cli("best", cli.run, status=2).err
    other_rules = [*undisturbed.arguments, "--set", "puzzles.max_clues=1"]
    assert "max_clues was 0" in cli.generate_locally(*other_rules, status=2).err
    (cli.run / "run.json").write_text("{")
    assert "restored" in cli.generate_locally(*undisturbed.arguments).err
    undisturbed.check(cli.run)

    (cli.run / "run.json").unlink()
    with closing(sqlite3.connect(cli.run / "ledger.sqlite")) as ledger:
        ledger.executescript("DROP TABLE record")  # as the first release left it
    assert "another --out" in cli.generate_locally(*undisturbed.arguments, status=2).err
    assert sorted(lines_in(cli.run)) == undisturbed.lines
