"""Open the app, for the commands that do."""

from typing import Annotated, Any

import typer

from engines.record import Record
from tui.launch import Launch, data_folder, random_seed
from tui.locale import tr

SeedOption = Annotated[
    int | None, typer.Option(min=0, max=2**63 - 1, help=tr("The same seed gives the same game everywhere."))
]
AsciiOption = Annotated[
    bool, typer.Option("--ascii", help=tr("Draw with ASCII only, as for the Linux console."))
]


def seed_or_random(seed: int | None) -> int:
    return random_seed() if seed is None else seed


def open_app(
    context: typer.Context, tab: str | None = None, record: Record | None = None, **options: Any
) -> None:
    """Run the app until the player quits. `--ascii` counts before or after the game's name.

    The entry point leaves the way to run it in `context.obj`, as the app stands above every command.
    """
    plain = bool(context.params.get("ascii") or context.find_root().params.get("ascii"))
    raise typer.Exit(context.obj(Launch(data_folder(), plain, tab, record, options)))
