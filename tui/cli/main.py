"""The `puzzle-tui` command."""

import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from engines.errors import InputError
from tui.cli import mines, records, serve, snake, twentyfour
from tui.cli.opening import AsciiOption, open_app
from tui.cli.output import BAD_INPUT, READER_GONE, complain

app = typer.Typer(pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]})
for commands in (mines, twentyfour, snake, records, serve):
    app.add_typer(commands.app)


@app.callback(invoke_without_command=True)
def resume(
    context: typer.Context,
    ascii: AsciiOption = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Minesweeper, 24 and Snake in the terminal. With no command, carry on where you left off."""
    if version:
        from importlib import metadata

        print("puzzle-tui", metadata.version("puzzle-tui"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_app(context)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows is not UTF-8
    try:
        if sys.stdout is None:
            raise InputError("standard output is closed")
        code = app(standalone_mode=False)
        sys.stdout.flush()
        sys.exit(code)
    except InputError as error:
        complain(error)
    except OSError as error:
        complain(error)
        sys.stdout = None  # or Python would try to flush it once more, and exit with 120
    except typer.TyperException as error:
        complain(error.format_message())
    except SystemExit as leaving:
        if isinstance(leaving.__context__, BrokenPipeError):  # Typer's 1 would read as a clean no
            sys.exit(READER_GONE)
        raise
    sys.exit(BAD_INPUT)
