"""`mines generate`: boards from seeds."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from engines.errors import InputError, RefusedError
from engines.mines.settings import Settings
from tui.catalog import explain
from tui.commands.cells import place, places
from tui.commands.opening import SeedOption, seed_or_random
from tui.commands.output import JsonOption, emit, with_progress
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

MOST_BOARDS = 1_000_000

app = typer.Typer()


def _dealt(settings: Settings, seed: int) -> dict[str, list[int]]:
    from engines.mines.rules import deal_or_refuse

    assert settings.start is not None
    try:
        return deal_or_refuse(settings, seed, settings.start)
    except RefusedError as error:
        nearest = error.details.get("nearest")
        option = f"--level {nearest}" if nearest else "--classic"
        raise InputError(tr("{cause} ({option})", cause=explain(error), option=option)) from None


@app.command(
    help=tr(
        "Make boards that logic alone clears from the start, which is the center unless --start is given."
    )
)
def generate(
    preset: PresetOption = None,
    size: SizeOption = None,
    mines: MinesOption = None,
    classic: ClassicOption = False,
    level: LevelOption = None,
    seed: SeedOption = None,
    start: StartOption = None,
    count: Annotated[int, typer.Option(min=1, max=MOST_BOARDS, help=tr("Boards to make, a seed apart."))] = 1,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE.mbf", help=tr("Save the board as MBF."))
    ] = None,
    json: JsonOption = False,
) -> None:
    from engines.mines.grid import bbbv
    from tui.formats.files import write_file
    from tui.mines.formats.mbf import Board, write_mbf

    if output and count > 1:
        raise InputError(tr("an MBF file holds one board, so --output can't go with --count"))
    settings = of_kind(board(preset, size, mines), classic, level)
    width, height = settings.width, settings.height
    first_cell, first_seed = start_cell(start, settings), seed_or_random(seed)
    settings = replace(settings, start=first_cell)
    seeds: Iterable[int] = range(first_seed, first_seed + count)
    # Boards that scroll by are progress enough, and would tear the bar.
    for number in seeds if sys.stdout.isatty() else with_progress(seeds, count, tr("Generating")):
        layout = _dealt(settings, number)["mines"]
        clicks = bbbv(width, height, layout)
        if output:
            write_file(output, write_mbf(Board(width, height, layout)))
        if json:
            cells = {"mines": places(layout, width), "start": place(first_cell, width)}
            asked = {"level": settings.level} if settings.level else {}
            emit({"width": width, "height": height, **cells, "bbbv": clicks, "seed": number, **asked})
        else:
            from tui.mines.commands.printing import print_board

            print_board(settings, number, layout, clicks)
