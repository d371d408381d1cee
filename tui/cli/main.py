"""The `puzzle-tui` command."""

import gc
import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from engines.catalog import GAMES
from engines.errors import InputError
from tui.catalog import entry_of, explain, load
from tui.commands.opening import AsciiOption, open_app
from tui.commands.output import BAD_INPUT, READER_GONE, complain
from tui.launch import Launch
from tui.locale import speak, tr


def run_app(launch: Launch) -> int:
    gc.disable()  # until the first frame: what is made before it lives on, so collecting only costs time
    from tui.app import run

    return run(launch)


def program(first_word: str = "") -> typer.Typer:
    """Typer studies every command that it is given, so a line that begins with a game gets only its own."""
    app = typer.Typer(
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "obj": run_app},
    )
    about = tr("Minesweeper, 24 and Snake in the terminal. With no command, carry on where you left off.")
    app.callback(invoke_without_command=True, help=about)(resume)
    for game in [first_word] if first_word in GAMES else GAMES:
        app.add_typer(load(entry_of(game).commands))
    if first_word not in GAMES:
        from tui.cli import records, serve, standings
        from tui.train import commands as train

        app.add_typer(train.app)
        app.add_typer(records.app)
        app.add_typer(serve.app)
        app.add_typer(standings.app)
    return app


def resume(
    context: typer.Context,
    ascii: AsciiOption = False,
    version: Annotated[bool, typer.Option("--version", help=tr("Print the version."))] = False,
) -> None:
    if version:
        from importlib import metadata

        from tui.build import build_notes

        print(f"puzzle-tui {metadata.version('puzzle-tui')}", *build_notes(), sep="\n")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_app(context)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows is not UTF-8
    if sys.argv[1:2] == ["--lang"]:
        speak(sys.argv[2])
        del sys.argv[1:3]
    try:
        if sys.stdout is None:
            raise InputError(tr("standard output is closed"))
        code = program("".join(sys.argv[1:2]))(standalone_mode=False)
        sys.stdout.flush()
        sys.exit(code)
    except InputError as error:
        complain(explain(error))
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
