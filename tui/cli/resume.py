"""`puzzle-tui` with no command, and the options that go before any."""

from typing import Annotated

import typer

from tui.commands.opening import AsciiOption, open_app
from tui.locale import LANGUAGES, tr

LangOption = Annotated[
    str | None,
    typer.Option(
        metavar="|".join(LANGUAGES),
        help=tr(
            "The language, for any command: {names}. The app remembers it.",
            names=", ".join(LANGUAGES.values()),
        ),
    ),
]
"""Only for the help and for completion: `language.py` reads it."""


def resume(
    context: typer.Context,
    ascii: AsciiOption = False,
    lang: LangOption = None,
    version: Annotated[bool, typer.Option("--version", help=tr("Print the version."))] = False,
) -> None:
    if version:
        from importlib import metadata

        from tui.build import build_notes

        print(f"puzzle-tui {metadata.version('puzzle-tui')}", *build_notes(), sep="\n")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_app(context)
