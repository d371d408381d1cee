"""`mines generate`: boards from seeds."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from engines.errors import InputError
from engines.mines.settings import Settings
from tui.catalog import explain
from tui.commands.cells import place, places
from tui.commands.opening import SeedOption, seed_or_random
from tui.commands.output import JsonOption, emit, with_progress
from tui.locale import tr
from tui.mines.commands.board import (
    ClassicOption,
    MinesOption,
    PresetOption,
    SizeOption,
    StartOption,
    board,
    start_cell,
)

MOST_BOARDS = 1_000_000

app = typer.Typer()


def _dealt(settings: Settings, seed: int) -> dict[str, list[int]]:
    from engines.mines.rules import deal, no_board_error

    assert settings.start is not None
    dealt = deal(settings, seed, settings.start)
    if dealt is None:
        raise InputError(tr("{cause} (--classic)", cause=explain(no_board_error(settings))))
    return dealt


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
    width, height, total = board(preset, size, mines)
    settings = Settings(width, height, total, no_guess=not classic)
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
            emit({"width": width, "height": height, **cells, "bbbv": clicks, "seed": number})
        else:
            from tui.mines.commands.printing import print_board

            print_board(settings, number, layout, clicks)
