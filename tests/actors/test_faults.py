"""Each fault ends with exactly the puzzles of an undisturbed run."""

import os
import random
import resource
import shlex
import signal
import subprocess
import time

import pytest

from running import hooked, lines_in, record_of, wait_for


def test_killed_actors_are_replaced(cli, undisturbed):
    process = cli.start_generating(*undisturbed.arguments, env=hooked(seconds=0.5))
    for name in ("SumChecker", "Meaningfulness", "Master"):
        cli.wait_for_more_puzzles()
        victim = wait_for(lambda name=name: process.actors(name))[0]
        victim.kill()
        old = set(process.family)
        wait_for(lambda name=name, old=old: set(process.actors(name)) - old)
    assert "A sum checker was lost" in process.finish().err
    undisturbed.check(cli.run)


def test_signals_stop_the_run_and_print_the_command_that_resumes(cli, undisturbed):
    stops = [
        (lambda pid: os.killpg(pid, signal.SIGINT), 130),  # as Ctrl-C does
        (lambda pid: os.kill(pid, signal.SIGTERM), 143),
        (lambda pid: os.killpg(pid, signal.SIGTERM), 143),  # as a batch scheduler does
    ]
    arguments = ["generate", *undisturbed.arguments]
    for stop, status in stops:
        process = cli.start(*arguments, env=hooked(seconds=0.6), start_new_session=True)
        wait_for(lambda process=process: process.out)
        assert process.pid not in {os.getpgid(child.pid) for child in process.children()}
        process.descendants()
        stop(process.pid)
        process.finish(status, seconds=20)
        wait_for(lambda process=process: not process.descendants(), seconds=10)
        _, *arguments = shlex.split(process.err.partition("To resume: ")[2])
        (run,) = (cli.folder / "runs").iterdir()
        assert record_of(run)["status"] == "stopped"
    cli(*arguments)
    undisturbed.check(run)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_while_ray_starts(cli, undisturbed, number, status):
    process = cli.start_generating(*undisturbed.arguments, start_new_session=True)
    wait_for(lambda: len(process.descendants()) > 2)
    os.killpg(process.pid, number)
    assert "To resume" in process.finish(status, seconds=20).err


def test_a_driver_killed_again_and_again(cli, undisturbed):
    chance, seen = random.Random(4), []
    for _ in range(4):
        process = cli.start_generating(*undisturbed.arguments, env=hooked(seconds=0.8))
        cli.wait_for_more_puzzles()
        time.sleep(chance.uniform(0, 2))
        process.descendants()
        process.kill()
        process.wait()
        cli.end_leftovers()
        lines = lines_in(cli.run)
        assert lines[: len(seen)] == seen
        seen = [line for line in lines if line.endswith("\n")]
    assert "the run died" in cli("tail", cli.run, status=1).err
    cli.generate(*undisturbed.arguments)
    assert lines_in(cli.run)[: len(seen)] == seen
    undisturbed.check(cli.run)


def test_a_full_disk(cli, undisturbed):
    cli.run.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=300k", "tmpfs", cli.run]
    if os.geteuid() or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root; the next test stands in")
    try:
        assert "No space left on device" in cli.generate(*undisturbed.arguments, status=1).err
        assert record_of(cli.run)["status"] == "failed"
        assert lines_in(cli.run)[-1].endswith("\n")
        subprocess.run(["mount", "-o", "remount,size=20m", cli.run], check=True)
        cli.generate(*undisturbed.arguments)
        undisturbed.check(cli.run)
    finally:
        subprocess.run(["umount", "--lazy", cli.run], check=True)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_write_that_fails_half_way(cli, undisturbed):
    process = cli.start_generating(
        *undisturbed.arguments, "--format", "none", env=hooked(seconds=0.2)
    )
    cli.wait_for_more_puzzles()
    size = len("".join(undisturbed.lines)) * 2 // 3
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, size))
    assert "File too large" in process.finish(1).err
    assert lines_in(cli.run)[-1].endswith("\n")
    cli.generate(*undisturbed.arguments)
    undisturbed.check(cli.run)


def test_a_shard_that_always_crashes(cli, undisturbed):
    result = cli.generate(*undisturbed.arguments, env=hooked(crash_on_slice=6), status=1)
    assert "shard 0 of 24 failed 4 times: its process died" in result.err
    assert record_of(cli.run)["status"] == "failed"
    cli.generate(*undisturbed.arguments)
    undisturbed.check(cli.run)
