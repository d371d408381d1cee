"""Whole games on uniformly random boards, to measure the solver."""

from typing import NamedTuple

from engines.chance import Chance
from engines.errors import RefusedError
from engines.mines.dealing.layouts import scatter
from engines.mines.grid import neighbors, numbers
from engines.mines.guess import best_guess
from engines.mines.problems import Problem
from engines.mines.solver.player import Player


class Outcome(NamedTuple):
    mines: list[int]
    opened: list[int]
    """The cells clicked, in order."""
    won: bool


def first_cells(width: int, height: int, mines: int, opening: bool) -> list[int]:
    """The cells kept free of mines, the first click first: [3, 3] and its neighbors, or else [0, 0]."""
    if opening and min(width, height) < 4:
        raise RefusedError(Problem.OPENING_OUTSIDE, width=width, height=height)
    start = 3 * width + 3
    free = [start, *neighbors(width, height)[start]] if opening else [0]
    if mines > width * height - len(free):
        raise RefusedError(Problem.NO_ROOM_FOR_START, mines=mines, most=width * height - len(free))
    return free


def play(width: int, height: int, mines: int, free: list[int], seed: int) -> Outcome:
    layout = scatter(width * height, mines, free, Chance(seed, "mines", "bench"))
    player = Player(width, height, mines, numbers(width, height, layout))
    cell = free[0]
    while player.click(cell):
        survey = player.play_safe_moves()
        if survey is None:
            return Outcome(layout, player.clicks, True)
        cell = best_guess(survey)
    return Outcome(layout, player.clicks, False)
