"""The main job, end to end, on a private Ray."""

import ipaddress
import json
import os
import pty
import re
import subprocess
import tempfile
from contextlib import suppress

import psutil

from running import hooked, lines_in, puzzles_in, record_of, wait_for
from sendmore.display.puzzle_text import as_text
from sendmore.puzzle import Puzzle


def test_the_default_run_finds_the_speeches_puzzles(cli):
    result = cli("generate", "--set", "words.family_friendly=false")
    (run,) = (cli.folder / "runs").iterdir()
    puzzles = {puzzle["id"]: puzzle for puzzle in puzzles_in(run)}
    assert len(puzzles) == 184
    lend = puzzles["LEND+MORE=MONEY"]
    assert lend["solutions"] == [{"L": 9, "E": 5, "N": 6, "D": 7, "M": 1, "O": 0, "R": 8, "Y": 2}]
    assert lend["evidence"]["where"] == "Calvin Coolidge, 1927"
    assert "lend more money" in lend["evidence"]["text"]
    assert puzzles["CARE+HEALTH=SYSTEM"]["addends"] == ["HEALTH", "CARE"]
    assert result.out == "".join(as_text(Puzzle.from_json(line)) for line in lines_in(run))
    assert "     LEND\n  +  MORE\n  =======\n    MONEY\nE.g. " in result.out
    assert "184 puzzles" in result.err
    assert "\x1b" not in result.out + result.err

    best = cli("best", run, "-n", "60", "--format", "jsonl").out.splitlines()
    scores = [json.loads(line)["score"] for line in best]
    assert scores == sorted((puzzle["score"] for puzzle in puzzles.values()), reverse=True)[:60]


def test_a_local_run_stays_local_is_quiet_and_leaves_nothing(cli, undisturbed):
    with tempfile.TemporaryDirectory(dir="/tmp") as temporary:
        environment = hooked(seconds=0.1) | {"TMPDIR": temporary}
        process = cli.start_generating(*undisturbed.arguments, "--format", "jsonl", env=environment)
        addresses, commands = set(), set()
        while process.poll() is None:
            for member in [process, *process.descendants()]:
                with suppress(psutil.Error):
                    commands.add(" ".join(member.cmdline()))
                    for socket in member.net_connections():
                        addresses |= {end.ip for end in (socket.laddr, socket.raddr) if end}
        process.finish()
        assert not os.listdir(temporary)  # noqa: PTH208
    wait_for(lambda: not process.descendants(), seconds=10)
    assert addresses
    assert all(ipaddress.ip_address(ip.removeprefix("::ffff:")).is_loopback for ip in addresses)
    assert not [command for command in commands if "dashboard.py" in command]
    assert {"ray::Master", "ray::Meaningfulness", "ray::SumChecker"} <= set(
        map(str.strip, commands)
    )
    undisturbed.check(cli.run)
    assert process.out == "".join(lines_in(cli.run))
    ours = r" *[\d,]+ [a-z]|Written to |Waiting for |\d+%"
    assert all(re.match(ours, line) for line in process.err.splitlines()), process.err


def test_both_strategies_give_the_same_puzzles(cli, undisturbed):
    puzzles = [Puzzle.from_json(line) for line in undisturbed.lines[::40]]
    sentences = [
        " ".join(p.words if n % 2 else (*p.addends[::-1], p.sum)) for n, p in enumerate(puzzles)
    ]
    (cli.folder / "text.txt").write_text(
        ". ".join([*sentences, " ".join(undisturbed.words)]).lower()
    )
    for strategy in ("auto", "exhaustive"):
        cli(
            "generate",
            "--corpus",
            "text.txt",
            "--set",
            f"search.strategy={strategy}",
            "--out",
            strategy,
        )
    found = sorted(lines_in(cli.folder / "auto"))
    assert found == sorted(lines_in(cli.folder / "exhaustive"))
    assert set(sentences) <= {" ".join(Puzzle.from_json(line).words) for line in found}


def test_settings_reach_the_checkers_and_a_terminal_gets_colour(cli):
    (cli.folder / "one.txt").write_text("two\nfour\n")
    (cli.folder / "two.txt").write_text("TWO\nsix\nten\nforty\nsixty\n")
    (cli.folder / "mine.yaml").write_text(
        "words: {files: [one.txt, two.txt]}\npuzzles: {max_addends: 3, repeat_words: true}\n"
    )
    (cli.folder / "text").write_text("Say two two four. Add forty ten ten sixty, and ten ten ten.")
    screen, terminal = pty.openpty()
    with (cli.folder / "text").open() as text:
        process = cli.start_generating(
            *["--config", "mine.yaml", "--set", "puzzles.solutions=any", "--corpus", "-"],
            stdin=text,
            stdout=terminal,
            stderr=terminal,
            env={"TERM": "xterm", "NO_COLOR": ""},
        )
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while block := os.read(screen, 4096):
            shown += block
    process.finish()
    counts = {puzzle["id"]: len(puzzle["solutions"]) for puzzle in puzzles_in(cli.run)}
    assert counts == {"TWO+TWO=FOUR": 7, "FORTY+TEN+TEN=SIXTY": 1}
    assert b"Say \x1b[1;36mtwo two four\x1b[0m." in shown
    assert b"The best" in shown


def test_finding_nothing_says_what_to_try(cli):
    (cli.folder / "words.txt").write_text("a\ndemocracy\ngood\n")
    result = cli.generate("--words", "words.txt", "--source", "none", "--set", "words.min_length=1")
    assert result.out == ""
    assert "3 ruled out by their lengths or letters" in result.err
    assert "No puzzle was found. Try more words" in result.err


def test_a_limit_can_be_raised_and_a_finished_run_does_no_work(cli, undisturbed):
    first = cli.generate(*undisturbed.arguments, "--limit", 7, "--format", "jsonl")
    assert first.out == "".join(lines_in(cli.run))
    assert (len(lines_in(cli.run)), record_of(cli.run)["status"]) == (7, "stopped")
    assert "raise --limit" in cli.generate(*undisturbed.arguments, "--limit", 7).err
    rest = cli.generate(
        *undisturbed.arguments, "--set", "cluster.sum_checkers=1", "--format", "jsonl"
    )
    undisturbed.check(cli.run)
    assert first.out + rest.out == "".join(lines_in(cli.run))

    before = {path: path.read_bytes() for path in cli.run.iterdir()}
    assert "already finished" in cli.generate(*undisturbed.arguments).err
    (cli.folder / "more.txt").write_text("zebra")
    changed = cli.generate(
        *undisturbed.arguments, "--words", "more.txt", "--set", "puzzles.base=9", status=2
    )
    assert "puzzles.base was 10 and is now 9" in changed.err
    assert "the word list gains 1 (ZEBRA)" in changed.err
    assert before == {path: path.read_bytes() for path in cli.run.iterdir()}


def test_tail_follows_and_a_second_process_is_refused(cli, undisturbed):
    process = cli.start_generating(*undisturbed.arguments, env=hooked(seconds=0.25))
    follower = cli.start("tail", cli.run)
    cli.wait_for_more_puzzles()
    assert "another sendmore is running" in cli.generate(*undisturbed.arguments, status=2).err
    assert follower.finish().out == process.finish().out
    undisturbed.check(cli.run)


def test_a_closed_pipe_ends_the_run_quietly(cli, undisturbed):
    process = cli.start_generating(
        *undisturbed.arguments, env=hooked(seconds=2), stdout=subprocess.PIPE
    )
    assert process.stdout.readline().strip()
    process.stdout.close()
    process.finish()
    assert all(re.match(r"Waiting for |\d+%", line) for line in process.err.splitlines())
    assert record_of(cli.run)["status"] == "stopped"
