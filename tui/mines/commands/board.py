"""The BOARD options that the `mines` commands share."""

from typing import Annotated
from unicodedata import normalize

import typer

from engines.errors import InputError
from engines.mines.settings import LEVELS, PRESETS, Settings
from tui.commands.cells import TIMES, read_numbers
from tui.locale import tr

PresetOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help=tr("One of {names}.", names=", ".join(PRESETS)), show_default="standard"
    ),
]
SizeOption = Annotated[
    str | None, typer.Option(metavar="WxH[xN]", help=tr("A custom size, and its mines: 30x16x99."))
]
MinesOption = Annotated[int | None, typer.Option(help=tr("How many mines the custom board holds."))]
ClassicOption = Annotated[bool, typer.Option("--classic", help=tr("A random board, which may need guesses."))]
LevelOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help=tr("How hard the logic is: one of {names}.", names=", ".join(LEVELS))),
]
StartOption = Annotated[str | None, typer.Option(metavar="X,Y", help=tr("The safe starting cell, from 0,0."))]


def _name(text: str) -> str:
    return normalize("NFKC", text).strip().lower()


def of_kind(board: tuple[int, int, int], classic: bool, level: str | None) -> Settings:
    return Settings(*board, no_guess=not classic, level=None if level is None else _name(level))


def board(preset: str | None, size: str | None, mines: int | None) -> tuple[int, int, int]:
    """The width, height and mine count that the options ask for."""
    if size is None and mines is None:
        name = "standard" if preset is None else _name(preset)
        if name not in PRESETS:
            raise InputError(
                tr("there is no preset {name!r}; choose from {names}", name=preset, names=", ".join(PRESETS))
            )
        return PRESETS[name]
    if preset is not None:
        raise InputError(tr("give either --preset, or --size and --mines"))
    numbers = [] if size is None else read_numbers(size, TIMES + "/")
    if size is not None and len(numbers) < 2:
        raise InputError(
            tr("a size is WIDTHxHEIGHT or WIDTHxHEIGHTxMINES, such as 30x16x99, not {text!r}", text=size)
        )
    if mines is not None and numbers[2:] not in ([], [mines]):
        raise InputError(
            tr("--size says {first} mines, but --mines says {second}", first=numbers[2], second=mines)
        )
    if mines is not None:
        numbers[2:] = [mines]
    if len(numbers) < 3:
        raise InputError(tr("a custom board needs both --size and --mines"))
    width, height, mines = numbers
    Settings(width, height, mines)  # raises if no board can be like that
    return width, height, mines


def start_cell(text: str | None, settings: Settings) -> int:
    """The cell that `--start` names, or else the center."""
    if text is None:
        return settings.center
    if len(place := read_numbers(text, ", ")) != 2:
        raise InputError(tr("a starting cell is X,Y counted from 0, such as 3,4, not {text!r}", text=text))
    x, y = place
    if x >= settings.width or y >= settings.height:
        raise InputError(
            tr(
                "the starting cell {x},{y} is outside the {width}x{height} board",
                x=x,
                y=y,
                width=settings.width,
                height=settings.height,
            )
        )
    return y * settings.width + x
