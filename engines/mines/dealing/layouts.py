"""Dealing the mines: at random, or so that logic alone clears the board.

A no-guess board is dealt at random and played by the solver. Dealing again until it wins is unbiased,
and quick on the usual boards. On large or dense ones it would never end, so there the last deal is
mended wherever the solver gets stuck, and played again.

Invariant: a no-guess layout is returned only after the solver has cleared it from the start, unaided.
"""

from collections.abc import Callable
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
    return scatter(width * height, mines, kept_free(width, height, mines, start), Chance(seed, "mines"))


def no_guess_layout(width: int, height: int, mines: int, start: int, seed: int) -> list[int] | None:
    """A layout that logic alone clears from `start`, or None if none is found within the work allowed."""
    size, free = width * height, kept_free(width, height, mines, start)
    chance = Chance(seed, "mines", "no-guess")
    for _ in range(min(FRESH_DEALS, FRESH_CELLS // size)):
        layout = scatter(size, mines, free, chance)
        player = Player(width, height, mines, numbers(width, height, layout))
        player.click(start)
        if player.play_safe_moves() is None:
            return layout

    def mender(layout: list[int]) -> Mender:
        return Mender(width, height, layout, free, chance)

    return mended(mender, scatter(size, mines, free, chance), start, min(MOST_WORK, WORK_PER_CELL * size))[0]


def mended(
    mender_of: Callable[[list[int]], Mender], layout: list[int], start: int, most_work: int
) -> tuple[list[int] | None, int]:
    """Mend and play again until a pass needs no mending. Returns that layout or None, and the work spent."""
    work = 0
    while work < most_work:
        mender = mender_of(layout)
        cleared = mender.clear(start, most_work - work)
        work += mender.work
        if cleared:
            return layout, work
        layout, before = mender.layout(), layout
        if layout == before:
            break
    return None, work


def kept_free(width: int, height: int, mines: int, start: int) -> list[int]:
    """The start, and its neighbors too unless the mines need the room."""
    opening = [start, *neighbors(width, height)[start]]
    return opening if mines <= width * height - len(opening) else [start]
