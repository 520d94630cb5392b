"""On the local engine too, each fault ends with exactly the puzzles of an undisturbed run."""

import os
import resource
import signal
import subprocess

import pytest

from running import hooked, lines_in, record_of


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_a_signal(cli, undisturbed, number, status):
    process = cli.start_generating("--local", *undisturbed.arguments, env=hooked(seconds=0.5))
    cli.wait_for_more_puzzles()
    process.send_signal(number)
    assert ("To resume" in process.finish(status, seconds=20).err) == (status > 0)
    cli.generate_locally(*undisturbed.arguments)
    undisturbed.check(cli.run)


def test_a_checkers_traceback_is_kept_and_its_message_is_short(cli, undisturbed):
    result = cli.generate_locally(*undisturbed.arguments, env=hooked(raise_on_slice=6), status=1)
    assert "shard 0 of 24 failed: ZeroDivisionError('a long story" in result.err
    assert max(map(len, result.err.splitlines())) < 300
    assert "in faulty_check" in (cli.run / "errors.log").read_text()
    assert record_of(cli.run)["status"] == "failed"
    cli.generate_locally(*undisturbed.arguments)
    undisturbed.check(cli.run)


def test_a_full_disk(cli, undisturbed):
    cli.run.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=300k", "tmpfs", cli.run]
    if os.geteuid() or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root; the next test stands in")
    try:
        assert (
            "No space left on device" in cli.generate_locally(*undisturbed.arguments, status=1).err
        )
        assert record_of(cli.run)["status"] == "failed"
        assert lines_in(cli.run)[-1].endswith("\n")
        subprocess.run(["mount", "-o", "remount,size=20m", cli.run], check=True)
        cli.generate_locally(*undisturbed.arguments)
        undisturbed.check(cli.run)
    finally:
        subprocess.run(["umount", "--lazy", cli.run], check=True)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_write_that_fails_half_way(cli, undisturbed):
    process = cli.start_generating(
        "--local", *undisturbed.arguments, "--format", "none", env=hooked(seconds=0.2)
    )
    cli.wait_for_more_puzzles()
    size = len("".join(undisturbed.lines)) * 2 // 3
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, size))
    assert "File too large" in process.finish(1).err
    assert lines_in(cli.run)[-1].endswith("\n")
    cli.generate_locally(*undisturbed.arguments)
    undisturbed.check(cli.run)
