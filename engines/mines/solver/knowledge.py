"""What is known about each cell, and the deductions that need only one number or two.

Invariant: a cell leaves UNKNOWN only when every layout that fits the numbers agrees on it.

Sets of nearby cells are bit masks. Each cell's *tag* is one of 25 bits, repeating every five columns and
rows, so the cells around two numbers that share a cell never share a tag.
"""

from functools import lru_cache
from typing import Final

from librt.vecs import append, extend, pop, vec
from mypy_extensions import i64

from engines.mines.grid import COVERED, neighbors
from engines.mines.position import Position

UNKNOWN: Final = 0
SAFE: Final = 1
MINED: Final = 2
OPEN: Final = 3
TAG_PERIOD: Final = 5


def count_bits(mask: i64) -> i64:
    count: i64 = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


def _tag(x: i64, y: i64) -> i64:
    return 1 << (y % TAG_PERIOD * TAG_PERIOD + x % TAG_PERIOD)


class Geometry:
    """The tables that all boards of one size share."""

    def __init__(self, width: i64, height: i64) -> None:
        self.width = width
        self.size = width * height
        self.around = vec[vec[i64]]([vec[i64](cells) for cells in neighbors(width, height)])
        self.tags = vec[i64]([_tag(cell % width, cell // width) for cell in range(self.size)])
        self.rooms = vec[i64]([len(cells) for cells in self.around])
        self.masks = vec[i64]([0] * self.size)
        for cell in range(self.size):
            for other in self.around[cell]:
                self.masks[cell] |= self.tags[other]


@lru_cache(maxsize=10)
def geometry_of(width: int, height: int) -> Geometry:
    return Geometry(width, height)


class Knowledge:
    """An untouched board, or a copy of `source`, to which facts are then added one by one."""

    def __init__(self, geometry: Geometry, mines: i64, source: "Knowledge | None" = None) -> None:
        self.geometry = geometry
        self.mines_left = mines
        self.unknown_left: i64 = source.unknown_left if source else geometry.size
        self.possible: bool = source.possible if source else True
        self.state: vec[i64] = source.state[:] if source else vec[i64]([UNKNOWN] * geometry.size)
        # For each cell: its number (0 until it opens) less the proven mines around it; how many unknown
        # cells are around it; their tags; and the tags of the numbers around it.
        self.need: vec[i64] = source.need[:] if source else vec[i64]([0] * geometry.size)
        self.room: vec[i64] = source.room[:] if source else geometry.rooms[:]
        self.unknown: vec[i64] = source.unknown[:] if source else geometry.masks[:]
        self.seen_by: vec[i64] = source.seen_by[:] if source else vec[i64]([0] * geometry.size)
        # Cells proven safe, which may have been opened since.
        self.safe: vec[i64] = source.safe[:] if source else vec[i64]()
        # Numbers that settle all their cells; numbers that changed; how many of those have been compared.
        self.decisive = vec[i64]()
        self.changed = vec[i64]()
        self.compared: i64 = 0

    def copy(self) -> "Knowledge":
        return Knowledge(self.geometry, self.mines_left, self)

    def cells_in(self, state: i64) -> vec[i64]:
        return vec[i64]([cell for cell in range(self.geometry.size) if self.state[cell] == state])

    def settle(self, cell: i64, verdict: i64) -> None:
        """Record that an unknown cell is SAFE, MINED or OPEN."""
        state, need, room, unknown = self.state, self.need, self.room, self.unknown
        mines: i64 = 1 if verdict == MINED else 0
        tag = self.geometry.tags[cell]
        state[cell] = verdict
        self.unknown_left -= 1
        self.mines_left -= mines
        if verdict == SAFE:
            self.safe = append(self.safe, cell)
        for other in self.geometry.around[cell]:
            need[other] -= mines
            room[other] -= 1
            unknown[other] ^= tag
            if state[other] == OPEN:
                self.review(other)

    def open(self, cell: i64, number: i64) -> None:
        if self.state[cell] == UNKNOWN:
            self.settle(cell, OPEN)
        self.state[cell] = OPEN
        self.need[cell] += number
        if self.room[cell]:
            seen_by, tag = self.seen_by, self.geometry.tags[cell]
            for other in self.geometry.around[cell]:
                seen_by[other] |= tag
        self.review(cell)

    def review(self, number: i64) -> None:
        """Take note that a number's need or room has changed."""
        need, room = self.need[number], self.room[number]
        if need < 0 or need > room:
            self.possible = False
        elif 0 < need < room:
            self.changed = append(self.changed, number)
        elif room:
            self.decisive = append(self.decisive, number)

    def take_changed(self) -> vec[i64]:
        changed = extend(self.changed, self.decisive)
        self.changed = vec[i64]()
        self.compared = 0
        return changed

    def take_safe(self) -> vec[i64]:
        safe = self.safe
        self.safe = vec[i64]()
        return safe

    def propagate(self) -> None:
        """Settle all that single numbers prove."""
        while len(self.decisive) and self.possible:
            self.decisive, number = pop(self.decisive)
            need, room = self.need[number], self.room[number]
            if room and (need == 0 or need == room):
                self._settle_around(number, self.unknown[number], MINED if need else SAFE)

    def compare(self) -> None:
        """Settle all that single numbers and overlapping pairs prove."""
        self.propagate()
        while self.compared < len(self.changed) and self.possible:
            number = self.changed[self.compared]
            self.compared += 1
            if self.room[number]:
                self._compare_with_others(number)
                self.propagate()

    def is_dead(self, cell: i64) -> bool:
        """Whether opening the cell is sure to tell nothing, as the numbers nearby already give its own."""
        geometry, state = self.geometry, self.state
        untold, own = self.unknown[cell], geometry.tags[cell]
        for other in geometry.around[cell]:
            if state[other] == UNKNOWN and untold & geometry.tags[other]:
                for number in geometry.around[other]:
                    told = self.unknown[number] & ~own
                    if state[number] == OPEN and told & ~untold == 0:
                        untold ^= told
                if untold & geometry.tags[other]:
                    return False
        return True

    def _compare_with_others(self, number: i64) -> None:
        geometry, state = self.geometry, self.state
        tried = geometry.tags[number]
        for cell in geometry.around[number]:
            if state[cell] == UNKNOWN and self.seen_by[cell] & ~tried:
                for other in geometry.around[cell]:
                    if state[other] == OPEN and not tried & geometry.tags[other]:
                        tried |= geometry.tags[other]
                        if self._outweighs(number, other) or self._outweighs(other, number):
                            self.review(number)
                            return

    def _outweighs(self, high: i64, low: i64) -> bool:
        """If `high` needs all its own cells to exceed `low` as it does, the own cells of `low` are safe."""
        excess = self.need[high] - self.need[low]
        only_high = self.unknown[high] & ~self.unknown[low]
        only_low = self.unknown[low] & ~self.unknown[high]
        if excess < 0 or not only_high | only_low or excess < count_bits(only_high):
            return False
        self._settle_around(high, only_high, MINED)
        self._settle_around(low, only_low, SAFE)
        return True

    def _settle_around(self, number: i64, tags: i64, verdict: i64) -> None:
        for cell in self.geometry.around[number]:
            if tags & self.geometry.tags[cell]:
                self.settle(cell, verdict)


def read_position(position: Position) -> Knowledge:
    """The numbers of a position, with nothing deduced yet."""
    knowledge = Knowledge(geometry_of(position.width, position.height), position.mines)
    cells = position.cells
    for cell in range(len(cells)):
        if cells[cell] != COVERED:
            knowledge.settle(cell, SAFE)
    for number in knowledge.take_safe():
        knowledge.open(number, cells[number])
    return knowledge
