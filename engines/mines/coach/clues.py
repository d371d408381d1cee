"""A position read as clues. A set of cells is a *mask*: an integer in which bit n stands for cell n.

A flag is never evidence, but a hint must follow from what is on the screen. So a mine is *given* only if it
is certain, and also either flagged or plain to see: beside a number with no more covered cells than it shows.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from engines.mines.coach.proof import Cells
from engines.mines.grid import COVERED, neighbors
from engines.mines.position import Position

MINE_COUNT = -1
"""Stands for a number's cell in the clue that the count of all mines gives."""


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def cells_of(mask: int) -> Cells:
    cells = []
    while mask:
        cells.append(mask.bit_length() - 1)
        mask ^= 1 << cells[-1]
    return tuple(reversed(cells))


def nearest_first(cells: Iterable[int], center: int, width: int) -> list[int]:
    y, x = divmod(center, width)
    return sorted(cells, key=lambda cell: ((cell % width - x) ** 2 + (cell // width - y) ** 2, cell))


class Facts(NamedTuple):
    """What a proof has shown or supposed so far."""

    safe: int = 0
    mined: int = 0

    @property
    def settled(self) -> int:
        return self.safe | self.mined

    def plus(self, cells: int, mined: bool) -> "Facts":
        return Facts(self.safe, self.mined | cells) if mined else Facts(self.safe | cells, self.mined)


class Clue(NamedTuple):
    """Besides its `given` mines, a number has `need` more among `cells`."""

    number: int
    need: int
    cells: int
    given: int

    @property
    def value(self) -> int:
        return self.need + self.given.bit_count()

    def after(self, facts: Facts) -> "Clue":
        if not (settled := self.cells & facts.settled):
            return self
        mined = settled & facts.mined
        return Clue(self.number, self.need - mined.bit_count(), self.cells ^ settled, self.given | mined)

    def holds(self, mines: bool) -> int:
        """How many of its cells are mines, or how many are safe."""
        return self.need if mines else self.cells.bit_count() - self.need


class Reading:
    """The clues of a position, read as they are asked for. `certain` holds every mine that is proven."""

    def __init__(self, position: Position, flags: Collection[int], certain: Collection[int]) -> None:
        self.position, self.flags, self.certain = position, flags, certain
        self._around = neighbors(position.width, position.height)
        self._clues: dict[int, Clue] = {}

    def clue(self, number: int) -> Clue:
        if number not in self._clues:
            self._clues[number] = self._read(number, self.position.cells[number], self._covered(number))
        return self._clues[number]

    def mine_count(self) -> Clue:
        covered = [cell for cell, face in enumerate(self.position.cells) if face == COVERED]
        return self._read(MINE_COUNT, self.position.mines, covered)

    def beside(self, cell: int) -> list[Clue]:
        return [self.clue(number) for number in self._numbers(cell)]

    def partners(self, clue: Clue) -> list[Clue]:
        """The other clues that share a cell with this one."""
        numbers = {number for cell in cells_of(clue.cells) for number in self._numbers(cell)}
        return [self.clue(number) for number in sorted(numbers - {clue.number})]

    def linked(self, cells: Iterable[int]) -> Iterator[Clue]:
        """The clues beside the cells, then their partners, and so on outward."""
        queue = list(dict.fromkeys(clue for cell in cells for clue in self.beside(cell)))
        reached = {clue.number for clue in queue}
        for clue in queue:
            yield clue
            found = [partner for partner in self.partners(clue) if partner.number not in reached]
            reached.update(partner.number for partner in found)
            queue += found

    def witness(self, mine: int) -> int | None:
        """A number that makes the mine plain to see."""
        faces = self.position.cells
        return next((n for n in self._numbers(mine) if faces[n] == len(self._covered(n))), None)

    def _read(self, number: int, value: int, covered: list[int]) -> Clue:
        certain = (cell for cell in covered if cell in self.certain)
        given = mask_of(cell for cell in certain if cell in self.flags or self.witness(cell) is not None)
        return Clue(number, value - given.bit_count(), mask_of(covered) ^ given, given)

    def _covered(self, number: int) -> list[int]:
        faces = self.position.cells
        return [cell for cell in self._around[number] if faces[cell] == COVERED]

    def _numbers(self, cell: int) -> list[int]:
        faces = self.position.cells
        return [other for other in self._around[cell] if faces[other] != COVERED]
