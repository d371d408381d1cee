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
from tui.locale import tr
from tui.mines.commands.board import MinesOption, PresetOption, SizeOption, board

app = typer.Typer()


class FirstClick(StrEnum):
    CORNER = "corner"
    OPENING = "opening"


FirstClickOption = Annotated[
    FirstClick,
    typer.Option(case_sensitive=False, help=tr("Keep 0,0 free of mines, or 3,3 and its neighbors.")),
]


def win_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest when nearly every game is won or lost."""
    z = 1.96
    middle = wins + z * z / 2
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4)
    return max(0.0, middle - margin) / (games + z * z), (middle + margin) / (games + z * z)


@app.command(help=tr("Let the solver play random boards, and print how often it wins."))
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
    from engines.mines.solver.selfplay import first_cells, play

    width, height, mines = board(preset, size, mines)
    opening = first_click is FirstClick.OPENING
    free = first_cells(width, height, mines, opening)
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
        about = {"board": f"{width}x{height}/{mines}", "seed": seed}
        title = (
            tr("{board}, opening start, seed {seed}", **about)
            if opening
            else tr("{board}, corner start, seed {seed}", **about)
        )
        print(title)
        print(
            tr(
                "Won {wins:,} of {games:,}: {rate:.2%} (95% interval {low:.2%} to {high:.2%})",
                wins=wins,
                games=games,
                rate=wins / games,
                low=low,
                high=high,
            )
        )
