"""Dealing the mines: at random, or so that logic alone clears the board.

A no-guess board is dealt at random and played by the solver. Dealing again until it wins is unbiased,
and quick on the usual boards. On large or dense ones it would never end, so there the last deal is
mended wherever the solver gets stuck, and played again.

Invariant: a no-guess layout is returned only after the solver has cleared it from the start, unaided.
"""

from typing import Final

from engines.chance import Chance
from engines.mines.dealing.mending import Mender
from engines.mines.grid import neighbors, numbers
from engines.mines.solver.player import Player

FRESH_DEALS: Final = 64
FRESH_CELLS: Final = 40_000
"""Boards are dealt afresh that many times, or until they add up to that many cells."""
MOST_WORK: Final = 200_000_000
WORK_PER_CELL: Final = 40_000
"""What mending may spend, in the units of `Survey.work`."""


def scatter(size: int, mines: int, free: list[int], chance: Chance) -> list[int]:
    """A uniformly random layout that leaves the `free` cells alone."""
    cells = list(range(size))
    for cell in sorted(free, reverse=True):
        del cells[cell]
    return sorted(chance.sample(cells, mines))


def classic_layout(width: int, height: int, mines: int, start: int, seed: int) -> list[int]:
    return scatter(width * height, mines, _kept_free(width, height, mines, start), Chance(seed, "mines"))


def no_guess_layout(width: int, height: int, mines: int, start: int, seed: int) -> list[int] | None:
    """A layout that logic alone clears from `start`, or None if none is found within the work allowed."""
    size, free = width * height, _kept_free(width, height, mines, start)
    chance = Chance(seed, "mines", "no-guess")
    for _ in range(min(FRESH_DEALS, FRESH_CELLS // size)):
        layout = scatter(size, mines, free, chance)
        player = Player(width, height, mines, numbers(width, height, layout))
        player.click(start)
        if player.play_safe_moves() is None:
            return layout
    layout = scatter(size, mines, free, chance)
    work_left = min(MOST_WORK, WORK_PER_CELL * size)
    while work_left > 0:
        mender = Mender(width, height, layout, free, chance)
        if mender.clear(start, work_left):
            return layout
        layout, before = mender.layout(), layout
        if layout == before:
            break
        work_left -= mender.work
    return None


def _kept_free(width: int, height: int, mines: int, start: int) -> list[int]:
    """The start, and its neighbors too unless the mines need the room."""
    opening = [start, *neighbors(width, height)[start]]
    return opening if mines <= width * height - len(opening) else [start]
