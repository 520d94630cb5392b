"""Puts the commands together, and turns their failures into messages and exit statuses."""

import sys
from typing import Annotated

import typer

from sendmore import __version__, signals
from sendmore.errors import BadInput, CannotFinish
from sendmore.terminal import OutputClosed, Terminal
from sendmore_cli import best, config, generate, solve, submit, tail, worksheet
from sendmore_cli.common import new_app

app = new_app(add_completion=True)
for command in (
    generate.generate,
    submit.submit,
    tail.tail,
    best.best,
    config.config,
    solve.solve,
    worksheet.worksheet,
):
    # An equation or a row of marks may start with a dash.
    app.command(context_settings={"ignore_unknown_options": command is solve.solve})(command)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"sendmore {__version__}")
        raise typer.Exit


@app.callback()
def sendmore(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Finds cryptarithms like SEND + MORE = MONEY whose words someone really wrote.

    \b
    Example:
      sendmore generate --corpus book.epub
    """


def main() -> None:
    signals.install()
    try:
        app(prog_name="sendmore")
    except (BadInput, CannotFinish) as error:
        Terminal().say(f"sendmore: {error}")
        sys.exit(2 if isinstance(error, BadInput) else 1)
    except OSError as error:
        Terminal().say(f"sendmore: {error.filename or 'cannot go on'}: {error.strerror or error}")
        sys.exit(1)
    except OutputClosed:
        sys.exit(0)
    except (KeyboardInterrupt, SystemExit):
        if status := signals.exit_status():
            sys.exit(status)
        raise
