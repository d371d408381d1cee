"""`mines` and `mines open`: the commands that open the app."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from engines.errors import InputError
from engines.record import Record
from tui.commands.batch import naming
from tui.commands.opening import AsciiOption, SeedOption, open_app, seed_or_random
from tui.locale import tr
from tui.mines.commands.board import (
    ClassicOption,
    LevelOption,
    MinesOption,
    PresetOption,
    SizeOption,
    StartOption,
    board,
    of_kind,
    start_cell,
)

app = typer.Typer(name="mines")


@app.callback(
    invoke_without_command=True,
    help=tr("Play Minesweeper. Logic alone wins every board, unless it is --classic."),
)
def play(
    context: typer.Context,
    preset: PresetOption = None,
    size: SizeOption = None,
    mines: MinesOption = None,
    classic: ClassicOption = False,
    level: LevelOption = None,
    strict: Annotated[
        bool, typer.Option("--strict", help=tr("A guess loses if a cell was proven safe."))
    ] = False,
    seed: SeedOption = None,
    start: StartOption = None,
    ascii: AsciiOption = False,
) -> None:
    chosen = (
        classic or strict or any(given is not None for given in (preset, size, mines, level, seed, start))
    )
    if command := context.invoked_subcommand:
        if chosen:
            raise InputError(tr("the options of `mines {command}` go after `{command}`", command=command))
        return
    record = None
    if chosen:
        settings = replace(of_kind(board(preset, size, mines), classic, level), strict=strict)
        if seed is not None or start is not None:
            settings = replace(settings, start=start_cell(start, settings))
        record = Record("mines", asdict(settings), seed_or_random(seed), known_deal=seed is not None)
    open_app(context, "mines", record)


@app.command("open", help=tr("Play an MBF board, watch a replay, or analyze a position."))
def open_file(
    context: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(
            help=tr("An .mbf or .abf board; an .avf, .evf, .mvf or .rmv replay; or a position as text.")
        ),
    ],
    ascii: AsciiOption = False,
) -> None:
    from tui.mines.formats.loading import load_game

    with naming(file):
        loaded = load_game(file)
    if context.parent:  # an --ascii before `open` counts too
        context.params["ascii"] |= context.parent.params["ascii"]
    if isinstance(loaded, Record):
        open_app(context, "mines", loaded)
    else:
        open_app(context, "mines", sketch=loaded)
