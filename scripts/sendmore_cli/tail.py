"""`sendmore tail`."""

from sendmore.errors import CannotFinish
from sendmore_cli.common import Format, FormatOption, RunPath
from sendmore_cli.terminal import Terminal


def tail(path: RunPath, output_format: FormatOption = Format.TEXT) -> None:
    """Follow a run, from its start until it ends.

    \b
    Example:
      sendmore tail runs/animals --format jsonl | jq -r .id
    """
    from sendmore.messages import Lines
    from sendmore.runs.store.directory import RunDirectory
    from sendmore.runs.store.reader import follow
    from sendmore_cli.reporting import show, show_counts

    terminal, directory = Terminal(), RunDirectory(path)
    for block in follow(directory):
        terminal.check_reader()
        show(terminal, Lines(block.count(b"\n"), block), output_format)
    record = directory.read_record()
    show_counts(terminal, record, output_format)
    if record["status"] == "running":
        raise CannotFinish(
            "the run died before it finished; run it again with the same --out to resume"
        )
    if record["status"] == "failed":
        raise CannotFinish(f"the run failed: {record['reason']}")
    if record["status"] == "stopped":
        terminal.say(f"The run stopped: {record['reason']}")
