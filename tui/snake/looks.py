"""What a cell of the board shows, as two small numbers: its content, and a mark laid over that.

Each is a kind plus *links*, the sides on which the body, the wall or the line goes on.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
LINKS, KIND = 0x0F, 0xF0
FACING = {"": 0, "U": UP, "D": DOWN, "L": LEFT, "R": RIGHT}

EMPTY, CHECKER, BODY, HEAD, FOOD, WALL, OUTSIDE = range(0, 0x70, 0x10)
STRUCK, FLASHING, FADED = 0x100, 0x200, 0x400
DETAIL_SHIFT = 11
"""Above that lies the body's shade, the side that the head faces, or whether a wall's corner is filled."""

ROUTE, VISITED, WAITING, DEAD_END, CYCLE, PATH, TIP, SHORTEST = range(0x10, 0x90, 0x10)
LINES = (ROUTE, CYCLE, PATH, TIP, SHORTEST)
OVER_THE_BODY = PATH
"""Marks from this one up are drawn on the body too, as they enter cells that it will have left."""

Marks = dict[int, int]


@lru_cache(maxsize=4)
def sides(width: int, height: int) -> dict[int, tuple[int, int]]:
    """From the difference of two neighbors to the side on which each touches the other."""
    onward = {
        1: (RIGHT, LEFT),
        width: (DOWN, UP),
        1 - width: (RIGHT, LEFT),
        width - width * height: (DOWN, UP),
    }
    return onward | {-step: (back, forth) for step, (forth, back) in onward.items()}


def line(kind: int, cells: Sequence[int], width: int, height: int) -> Marks:
    """Each of the cells is a neighbor of the one before."""
    marks, touching = dict.fromkeys(cells, kind), sides(width, height)
    for cell, following in pairwise(cells):
        forth, back = touching[following - cell]
        marks[cell] |= forth
        marks[following] |= back
    return marks


def each(kind: int, cells: Iterable[int]) -> Marks:
    return dict.fromkeys(cells, kind)
