"""`mines bench`: the solver's win rate on uniformly random boards."""

from enum import StrEnum
from functools import partial
from math import sqrt
from typing import Annotated

import typer

from tui.commands.bench import GamesOption, JobsOption, play_games
from tui.commands.cells import places
from tui.commands.opening import SeedOption, seed_or_random
from tui.commands.output import JsonOption, emit
from tui.mines.commands.board import MinesOption, PresetOption, SizeOption, board


class FirstClick(StrEnum):
    CORNER = "corner"
    OPENING = "opening"


FirstClickOption = Annotated[
    FirstClick,
    typer.Option(case_sensitive=False, help="Keep 0,0 free of mines, or 3,3 and its neighbors."),
]


def win_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest when nearly every game is won or lost."""
    z = 1.96
    middle = wins + z * z / 2
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4)
    return max(0.0, middle - margin) / (games + z * z), (middle + margin) / (games + z * z)


def bench(
    preset: PresetOption = None,
    size: SizeOption = None,
    mines: MinesOption = None,
    first_click: FirstClickOption = FirstClick.CORNER,
    games: GamesOption = 1000,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    json: JsonOption = False,
) -> None:
    """Let the solver play random boards, and print how often it wins."""
    from engines.mines.solver.selfplay import first_cells, play

    width, height, mines = board(preset, size, mines)
    free = first_cells(width, height, mines, first_click is FirstClick.OPENING)
    seed = seed_or_random(seed)
    wins = 0
    for outcome in play_games(partial(play, width, height, mines, free), seed, games, jobs):
        wins += outcome.won
        if json:
            emit(
                {
                    "mines": places(outcome.mines, width),
                    "opened": places(outcome.opened, width),
                    "won": outcome.won,
                }
            )
    if not json:
        low, high = win_interval(wins, games)
        print(f"{width}x{height}/{mines}, {first_click} start, seed {seed}")
        print(f"Won {wins:,} of {games:,}: {wins / games:.2%} (95% interval {low:.2%} to {high:.2%})")
