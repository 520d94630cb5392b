"""`sendmore generate`."""

import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sendmore.terminal import Terminal
from sendmore_cli.common import (
    AddressOption,
    ConfigOption,
    CorpusOption,
    LimitOption,
    OutputFormatOption,
    SetOption,
    SourceOption,
    WordsOption,
    as_flags,
    program_name,
    require_absolute,
)

if TYPE_CHECKING:
    from sendmore.runs.inputs import Inputs
    from sendmore.runs.store.writer import RunWriter


def generate(
    config: ConfigOption = None,
    assignments: SetOption = None,
    words: WordsOption = None,
    corpus: CorpusOption = None,
    source: SourceOption = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The run directory; give it again to resume.")
    ] = None,
    limit: LimitOption = None,
    output_format: OutputFormatOption = None,
    address: AddressOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only estimate the time, puzzles, disk and cost.")
    ] = False,
) -> None:
    """Find puzzles, and write them to a run directory.

    \b
    Examples:
      sendmore generate
      sendmore generate --corpus book.epub --set puzzles.max_clues=1
      sendmore generate --words animals.txt --source none --out runs/animals
    """
    from sendmore.runs.inputs import Inputs
    from sendmore.settings.loading import load_settings
    from sendmore.system.scratch import scratch_folder

    terminal = Terminal()
    flags = as_flags(words, corpus, source, out, limit, output_format) | {"--address": address}
    settings = load_settings(config, assignments or [], flags)
    with scratch_folder() as scratch:
        inputs = Inputs.read(settings, scratch, dry_run)
        if dry_run:
            from sendmore.runs.estimate import estimate

            for line in estimate(inputs):
                terminal.write(f"{line}\n")
        else:
            _run(inputs, terminal)


def _run(inputs: "Inputs", terminal: Terminal) -> None:
    from sendmore.reading.files import expand_user
    from sendmore.runs.session import sit
    from sendmore.runs.store.directory import RunDirectory
    from sendmore_actors.runtime import cluster_address, running_ray

    address = cluster_address(inputs.settings.cluster.address)
    out = inputs.settings.output.directory
    if "RAY_JOB_CONFIG_JSON_ENV_VAR" in os.environ:
        require_absolute(expand_user(out or ""))
    directory = RunDirectory(out) if out else RunDirectory.fresh()
    arguments = sys.argv[1:] if out else [*sys.argv[1:], "--out", str(directory.path)]
    resume = os.environ.get("SENDMORE_RESUME") or shlex.join([program_name(), *arguments])

    def work(writer: "RunWriter") -> str | None:
        terminal.keep_results_apart()
        with running_ray(address):
            from sendmore_actors.job import Job

            return Job(inputs, writer, terminal).run()

    sit(inputs, directory, terminal, work, resume)
