"""`sendmore batch`."""

from typing import Annotated

import typer

from sendmore.display.prose import counted
from sendmore.games.interface import as_json_lines
from sendmore.terminal import Terminal
from sendmore_cli.common import AddressOption


def batch(
    path: Annotated[
        str, typer.Argument(metavar="FILE.jsonl", help="One puzzle a line; - is stdin.")
    ],
    address: AddressOption = None,
) -> None:
    """Solve many puzzles as Ray tasks. Each is answered with a line of JSON, in order.

    A line is like {"kind": "squaredle", "id": 1, "rows": ["rea", "ood", "bmo"]}, with the
    arguments and options of the command of that name.

    \b
    Example:
      sendmore batch puzzles.jsonl > answers.jsonl
    """
    from sendmore.batch.answering import answer_all, chunks
    from sendmore.batch.entries import read_batch
    from sendmore_actors.runtime import cluster_address, running_ray

    terminal, address = Terminal(), cluster_address(address)
    entries, lists = read_batch(path)
    done = failed = 0
    terminal.keep_results_apart()
    with running_ray(address):
        from sendmore_actors.tasks import cluster_cpus, map_in_order

        for answers in map_in_order(answer_all, chunks(entries, cluster_cpus()), lists):
            terminal.write(as_json_lines(answers))
            done, failed = done + len(answers), failed + sum("error" in own for own in answers)
            terminal.status(f"{done:,} of {len(entries):,} puzzles", done / len(entries))
    terminal.say(f"{counted(done, 'puzzle')}, {failed or 'none'} with an error")
