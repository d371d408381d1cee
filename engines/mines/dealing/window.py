"""A part of a board that is graded as a board of its own, with its rim taken as solved.

A stop of rung 3 comes only when the lower rungs have opened all that they can, anywhere. So a window's
hard stops are the whole board's, if the rest is easier, and a try costs the same on a board of any size.
"""

from math import isqrt
from typing import Final

from engines.chance import Chance

MOST_CELLS: Final = 600
CELLS_A_MINE: Final = 9
"""A window is no larger than the board's mines can fill this thickly, which is as thick as Beginner."""
CELLS_A_GATHERED_MINE: Final = 7
"""On a board that is sparser than this, mines are brought into the window from outside."""


class Window:
    """A random window, or the whole of a small board. Its cells are numbered as those of a board are."""

    def __init__(
        self, width: int, height: int, layout: list[int], start: int, free: list[int], chance: Chance
    ) -> None:
        size = min(MOST_CELLS, CELLS_A_MINE * max(1, len(layout)))
        self.height = min(height, max(isqrt(size), size // width))
        self.width = min(width, size // self.height)
        left, top = _edge(width - self.width, chance), _edge(height - self.height, chance)
        self._cells = [(top + y) * width + left + x for y in range(self.height) for x in range(self.width)]
        places = {cell: place for place, cell in enumerate(self._cells)}
        columns = {left, left + self.width - 1} - {0, width - 1}
        rows = {top, top + self.height - 1} - {0, height - 1}
        self.given = [
            place
            for cell, place in places.items()
            if cell == start or cell % width in columns or cell // width in rows
        ]
        """The rim and the start."""
        self.fixed = {*self.given, *[places[cell] for cell in free if cell in places]}
        """Where no mine may come or go."""
        self.mines = [places[mine] for mine in layout if mine in places]
        self._outside = [mine for mine in layout if mine not in places]
        self._gather(chance)

    def layout(self, mines: list[int]) -> list[int]:
        """The whole board's mines, if those are the window's."""
        return sorted([self._cells[mine] for mine in mines] + self._outside)

    def _gather(self, chance: Chance) -> None:
        size, outside = len(self._cells), self._outside
        room = [place for place in range(size) if place not in self.fixed and place not in self.mines]
        count = min(size // CELLS_A_GATHERED_MINE - len(self.mines), len(outside), len(room))
        if count > 0:
            self.mines += chance.sample(room, count)
            self._outside = chance.sample(outside, len(outside) - count)


def _edge(slack: int, chance: Chance) -> int:
    """Where a window begins: as often as not at the board's edge, where numbers tell the least."""
    return chance.choice([0, slack, chance.below(slack + 1), chance.below(slack + 1)])
