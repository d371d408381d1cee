"""The BOARD options that the `mines` commands share."""

from typing import Annotated
from unicodedata import normalize

import typer

from engines.errors import InputError
from engines.mines.settings import PRESETS, Settings
from tui.commands.cells import read_pair, read_size

PresetOption = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"One of {', '.join(PRESETS)}.", show_default="standard")
]
SizeOption = Annotated[str | None, typer.Option(metavar="WxH", help="A custom size; give --mines too.")]
MinesOption = Annotated[int | None, typer.Option(help="How many mines the custom board holds.")]
ClassicOption = Annotated[bool, typer.Option("--classic", help="A random board, which may need guesses.")]
StartOption = Annotated[str | None, typer.Option(metavar="X,Y", help="The safe starting cell, from 0,0.")]


def board(preset: str | None, size: str | None, mines: int | None) -> tuple[int, int, int]:
    """The width, height and mine count that the options ask for."""
    if size is None and mines is None:
        name = "standard" if preset is None else normalize("NFKC", preset).strip().lower()
        if name not in PRESETS:
            raise InputError(f"there is no preset {preset!r}; choose from {', '.join(PRESETS)}")
        return PRESETS[name]
    if preset is not None:
        raise InputError("give either --preset, or --size and --mines")
    if size is None or mines is None:
        raise InputError("a custom board needs both --size and --mines")
    settings = Settings(*read_size(size), mines)
    return settings.width, settings.height, settings.mines


def start_cell(text: str | None, settings: Settings) -> int:
    """The cell that `--start` names, or else the center."""
    if text is None:
        return settings.center
    if (place := read_pair(text, ", ")) is None:
        raise InputError(f"a starting cell is X,Y counted from 0, such as 3,4, not {text!r}")
    x, y = place
    if x >= settings.width or y >= settings.height:
        raise InputError(f"the starting cell {x},{y} is outside the {settings.width}x{settings.height} board")
    return y * settings.width + x
