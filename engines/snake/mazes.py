"""The built-in mazes.

A maze is a rule that says which aligned 2×2 blocks are wall, so it scales with the board. The open
blocks are always connected, which gives every maze a Hamiltonian cycle.
"""

from collections.abc import Callable
from typing import NamedTuple

SMALLEST_MAZE = 10
"""The shortest side, in cells, on which every maze keeps its shape."""


class Place(NamedTuple):
    """Where a block lies along one side of the board."""

    number: int
    blocks: int

    @property
    def inset(self) -> int:
        """How many blocks lie between this one and the nearer edge."""
        return min(self.number, self.blocks - 1 - self.number)

    @property
    def central(self) -> bool:
        return self.inset == (self.blocks - 1) // 2

    @property
    def quarter(self) -> int:
        return (self.blocks - 1) // 4

    @property
    def mirrored(self) -> "Place":
        return Place(self.blocks - 1 - self.number, self.blocks)


def pillars(x: Place, y: Place) -> bool:
    return x.inset % 3 == 1 and y.inset % 3 == 1


def cross(x: Place, y: Place) -> bool:
    return (x.central and y.inset >= y.quarter) or (y.central and x.inset >= x.quarter)


def rooms(x: Place, y: Place) -> bool:
    def door(along: Place) -> bool:
        return along.quarter - along.blocks // 9 <= along.inset <= along.quarter

    return (x.central and not door(y)) or (y.central and not door(x))


def courtyard(x: Place, y: Place) -> bool:
    def gate(along: Place) -> bool:
        return along.inset >= (along.blocks - 1) // 2 - along.blocks // 12

    return min(x.inset - 1 - x.blocks // 12, y.inset - 1 - y.blocks // 12) == 0 and not (gate(x) or gate(y))


def zigzag(x: Place, y: Place) -> bool:
    if y.inset == (y.blocks - 1) // 3:
        return (x if y.number == y.inset else x.mirrored).number < x.blocks * 2 // 3
    return False


def pinwheel(x: Place, y: Place) -> bool:
    def blade(along: Place, across: Place) -> bool:
        return across.number == across.quarter and along.number < along.blocks // 2

    return blade(x, y) or blade(y, x.mirrored) or blade(x.mirrored, y.mirrored) or blade(y.mirrored, x)


def diamond(x: Place, y: Place) -> bool:
    depth = x.inset / ((x.blocks - 1) // 2) + y.inset / ((y.blocks - 1) // 2)
    return depth > 1.7 or depth < 0.3


MAZES: dict[str, Callable[[Place, Place], bool]] = {
    maze.__name__: maze for maze in (pillars, cross, rooms, courtyard, zigzag, pinwheel, diamond)
}


def maze_walls(name: str, width: int, height: int) -> list[int]:
    """The maze's wall cells, in order."""
    is_wall = MAZES[name]
    return [
        y * width + x
        for y in range(height)
        for x in range(width)
        if is_wall(Place(x // 2, width // 2), Place(y // 2, height // 2))
    ]
